import assert from "node:assert/strict";
import { test } from "node:test";
import { check, InputError, World } from "sidestep";
import { corridor, endless } from "./support.js";

const [thief] = corridor.agents;
const door = { type: "timed", name: "door", cells: "b", during: [[0, 19]] };

test("a world gains and loses hazards, and outlives the one that it came from", async () => {
  const guarded = new World(corridor);
  const empty = guarded.without_hazard("guard");
  const shut = empty.with_hazard(door);
  assert.deepEqual(
    [guarded, empty, shut].map((world) => world.solve(thief).tick),
    [10, 7, 21],
  );
  guarded.free();
  guarded.free();
  empty.free();
  assert.throws(() => guarded.solve(thief), /has been freed/);
  assert.deepEqual(shut.scenario.hazards, [{ ...door, cells: [6, 0] }]);
  assert.ok((await check(shut.scenario, shut.solve(thief))).valid);
});

test("it takes one agent or many, and none for a danger map", () => {
  const world = new World({ sidestep: 1, map: "S.G", hazards: [{ type: "spread", sources: "G", start: 9 }] });
  const { agents } = world.solve([0, 1].map((x) => ({ start: [x, 0], goal: "G" })));
  assert.deepEqual(
    agents.map(({ name, tick }) => `${name} ${tick}`),
    ["agent0 2", "agent1 1"],
  );
  assert.deepEqual(world.danger_map().cells, [[11, 10, 9]]);
});

test("bad input leaves it usable", () => {
  const world = new World(corridor);
  assert.throws(() => world.solve(), { message: "there are no agents to plan for" });
  assert.throws(() => world.solve({ start: [0, 1], goal: "G" }), /start \[0, 1\] is in a wall/);
  assert.throws(() => world.solve({ start: [0, 1], goal: [0, 0] }), /start \[0, 1\] is in a wall/);
  assert.throws(() => world.solve({ start: "S", goal: [0, 1] }), /goal \[0, 1\] is a wall/);
  assert.throws(() => world.solve({ start: "Q" }), { message: /^start: .*'Q'/ });
  assert.throws(() => world.with_hazard({ ...door, name: "guard" }), InputError);
  assert.throws(() => world.without_hazard("dog"), InputError);
  assert.equal(world.solve(thief).tick, 10);
});

test("a callback can neither use nor free it", () => {
  const world = new World(endless);
  const during = (on_progress) => () => world.solve(endless.agents, { on_progress });
  assert.throws(
    during(() => world.danger_map()),
    /cannot be used from a callback/,
  );
  assert.throws(
    during(() => world.free()),
    /cannot be freed from a callback/,
  );
  assert.equal(world.danger_map().verdict, "found");
});
