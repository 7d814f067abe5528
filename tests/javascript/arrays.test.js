// Typed arrays in and out, and data that crosses as numbers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrival_map, check, InputError, parse, solve, World } from "sidestep";
import { corridor } from "./support.js";

const fromArrays = (map, more) => parse({ sidestep: 1, map, ...more });

test("walls and costs come as flat arrays with a width", async () => {
  const bits = [0, 7, 0, 0, 0, 256];
  for (const walls of [bits, bits.map(Boolean), Uint8Array.from(bits, Boolean), new Int32Array(bits)]) {
    assert.deepEqual((await fromArrays({ width: 3, height: 2, walls })).map, [".#.", "..#"]);
  }
  const map = { width: 3, walls: bits, costs: Float32Array.of(1, 0, Infinity, 1.1, 1.1, NaN) };
  assert.deepEqual((await fromArrays(map, { terrain: [{ cells: [1, 1], cost: 4 }] })).terrain, [
    { cells: { rect: [0, 1, 2, 1] }, cost: "11/10" },
    { cells: [1, 1], cost: 4 },
    { cells: [2, 0], enter: [] },
  ]);
  const agents = [{ start: [0, 0], goal: [3, 0] }];
  assert.equal((await solve({ sidestep: 1, map: { width: 4, costs: Uint8Array.of(9, 2, 3, 1) }, agents })).tick, 6);
});

test("an array that could be misread is refused", async () => {
  const walls = new Uint8Array(6);
  for (const [map, message] of [
    [walls, /flat array has no rows; give \{width, walls\}/],
    [[walls, walls], /expected a row of the map/],
    [{ walls }, /need a whole width/],
    [{ width: 4, walls }, /6 entries do not make whole rows of 4/],
    [{ width: 3, height: 3, walls }, /must agree/],
    [{ width: 3, walls, costs: [1, 1, 1] }, /must agree/],
    [{ width: 3 }, /needs walls or costs/],
    [{ width: 3, walls, cost: walls }, /unknown key 'cost'/],
    [{ width: 1, walls: [[0], [1]] }, /one flat array/],
    [{ width: 1, walls: ["0"] }, /one flat array/],
    [{ width: 3, costs: walls }, /the floor cell \[0, 0\] has 0, but a cost is from 1/],
    [{ width: 2, costs: [2, NaN] }, /the floor cell \[1, 0\] has nan/],
  ]) {
    await assert.rejects(fromArrays(map), { name: "InputError", message });
  }
  assert.throws(() => new World(walls), InputError);
  assert.throws(() => new World({ sidestep: 1, map: ["01#", "10."] }).edit(0, { walls }), /no list of cells/);
});

test("with typed, plans and maps are flat arrays, which check takes too", async () => {
  const [plain, typed] = [await solve(corridor), await solve(corridor, { typed: true })];
  assert.deepEqual(typed.agents[0].steps, new Float64Array(plain.agents[0].steps.flat()));
  assert.ok((await check(corridor, typed)).valid);
  const world = new World({ sidestep: 1, map: ["SG#", "#.#"] });
  for (const stats of [false, true]) {
    const { width, height, cells } = world.deadline_map({ start: "S", goal: "G" }, { typed: true, stats });
    assert.deepEqual([width, height, cells], [3, 2, Float64Array.of(Infinity, Infinity, NaN, NaN, Infinity, NaN)]);
    const [answer] = world.solve({ start: "S", goal: [2, 0] }, { typed: true, stats, closest: true }).agents;
    assert.deepEqual([answer.steps, answer.closest.steps], [Float64Array.of(), Float64Array.of(0, 0, 0, 1, 0, 1)]);
  }
  const { partial } = await arrival_map(corridor, { typed: true, max_ticks: 0 });
  assert.deepEqual(partial.slice(0, 2), Float64Array.of(0, -Infinity));
});

// A Map makes input cross as JSON, and `stats` does so for a result.
const outcome = (work) => {
  try {
    return { ...work(), seconds: 0 };
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
};
const dungeon = {
  sidestep: 1,
  map: ["S..k.", ".###.", "..m#D", "##.#.", ".#..G"],
  terrain: [{ cells: "m", cost: 2.5 }],
  gates: [{ name: "door", cells: "D", key: "k" }],
  hazards: [{ type: "mover", name: "bat", route: [[2, 4], "G"], ending: "bounce" }],
};

test("agents and results are the same as numbers and as JSON", () => {
  const rect = [3, 3, 2, 2];
  const values = {
    name: ["cat", "", 7, "é", null],
    start: [[1, 0], "m", [1, 1], [-1, 0], [0.5, 0], [0, 0, 0], "edge", "Q", [[1, 0]], undefined],
    start_tick: [2 ** 40, -1, 0.5, 1e16, NaN, "3"],
    goal: [[0, 4], [1, 1], [9, 9], [], [[0, 2], "G"], { rect }, { rect: [4, 4, 2, 1] }, { rect, x: 1 }, ["S", 1], 3],
    via: ["k", ["k", "m"], [3, 0], [[3, 0]], { at: "k", dwell: 2 }, [{ rect }], [{ dwell: 1 }], [{}], [[]]],
    collect: [["k", [0, 2]], [3, 0], [{ at: "k" }]],
    speed: [2, 0.5, "1/2", "1/0", "1.5/2", "-1/2", 1 / 3, 0, Infinity, true],
    diagonal_cost: [Math.SQRT2, 0.5],
    moves: [8, 6],
    wait: [false, 0, "no"],
    at_goal: ["stay", "STAY", "sit", 1],
    turn_cost: [1, 0],
    radius: [0.4, -1, { cells: 0.3 }],
    size: [[1, 1], [2, 1], [1]],
    clearance: [1, Infinity],
    energy: [3, -1],
    state: [{}, { rested_on: "k" }, { debt: "1/2" }, { items: {} }, { items: { gem: 1 } }, { on: ["x"] }, { x: 1 }],
    Start_Tick: [4],
    gaol: [null],
  };
  for (const frame of [undefined, { cell_size: 2 }]) {
    const world = new World({ ...dungeon, frame });
    for (const [key, value] of Object.entries(values).flatMap(([name, all]) => all.map((one) => [name, one]))) {
      const agent = { start: "S", goal: "G", [key]: value };
      for (const [question, options] of [
        ["solve", { closest: true }],
        ["solve", { plans: false, any: true }],
        ["solve", { max_ticks: 5 }],
        ["survive", { ticks: 4 }],
        ["latest", {}],
        ["arrival_map", {}],
      ]) {
        assert.deepEqual(
          outcome(() => world[question](agent, options)),
          outcome(() => world[question](new Map(Object.entries(agent)), { ...options, stats: true })),
          `${question} ${JSON.stringify(agent)}`,
        );
      }
    }
  }
});

test("edits are the same as numbers and as JSON", () => {
  const world = new World(dungeon);
  const timed = { type: "timed", cells: "k" };
  for (const change of [
    { walls: [1, 0], floor: [[1, 1], { rect: [0, 3, 2, 1] }] },
    { walls: [5, 0] },
    { walls: null, remove: ["door", "bat"] },
    { remove: "cat" },
    ...[3, 1.4, Math.PI, "7/5", 0.5, Infinity].map((cost) => ({ terrain: [{ cells: "S", cost }] })),
    { terrain: { cells: "S", enter: "up", drain: 2, slide: "ahead" } },
    { terrain: { cells: "S", enter: { up: true } } },
    ...[[[4, 5]], [[4, null]], [[4, Infinity]], [[5, 4]], [4, 5], [], undefined].map((during) => ({
      add: [{ ...timed, during }],
    })),
    { add: { type: "spread", sources: "m", start: 3, speed: 0.5, range: 2, lasts: 3, blocked_by: [2, 3] } },
    {
      add: [
        { type: "gate", cells: "m", shut: [[3, 9]], every: 20 },
        { from: "S", to: "G" },
      ],
    },
    { add: { type: "gate", cells: "m", needs: {} } },
    { add: { type: "fire", sources: "m" } },
  ]) {
    assert.deepEqual(
      outcome(() => world.edit(2, change).scenario),
      outcome(() => world.edit(2, new Map(Object.entries(change))).scenario),
      JSON.stringify(change),
    );
  }
});
