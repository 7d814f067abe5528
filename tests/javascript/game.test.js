// A world that is being played: editing, resuming and fleeing.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { check, solve, travel_map, World } from "sidestep";
import { example } from "./support.js";

const worldOf = (map, more) => new World({ sidestep: 1, map, ...more });

/** Plans anew at every tick, and returns the tick of arrival. */
function walk(world, agent, options) {
  for (let tick = 1; tick < 100; tick++) {
    const result = world.solve(agent, options);
    if (result.tick <= tick) return result.tick;
    agent = world.resume(agent, result, tick);
  }
  return "never";
}

// It comes first, while the engine has no memory to spare.
test("a loop that never yields keeps its memory flat by freeing each old world", () => {
  let world = worldOf({ width: 64, walls: new Uint8Array(64 * 64) });
  let agent = { start: [0, 0] };
  const play = (first, end, frees) => {
    const before = process.memoryUsage().external;
    for (let tick = first; tick < end; tick++) {
      const [old, cell] = [world, [tick % 64, 9 + (tick % 50)]];
      const add = { type: "timed", name: `bomb${tick}`, cells: cell, during: [[tick + 1, tick + 2]] };
      world = old.edit(tick, { [tick % 3 ? "floor" : "walls"]: cell, add });
      if (frees) old.free();
      agent = { ...agent, goal: [tick % 7, 3] };
      agent = world.resume(agent, world.solve(agent), tick + 1);
    }
    return process.memoryUsage().external - before;
  };
  assert.ok(play(0, 20_000, true) < 1e6);
  assert.ok(world.scenario.hazards.length <= 3);
  assert.ok(play(20_000, 30_000, false) > 1e6);
});

test("an agent that is resumed at every tick arrives as planned", () => {
  const locked = worldOf("k...D.", { gates: [{ cells: "D", key: "k" }] });
  assert.equal(walk(locked, { start: [1, 0], goal: [5, 0] }), 6);
  const muddy = worldOf(["Smmmm.", "#mmmmG"], { terrain: [{ cells: "m", cost: 5 }] });
  for (const kind of [
    {},
    { moves: 8, diagonal_cost: Math.SQRT2 },
    { turn_cost: 2, heading: "up" },
    { speed: "2/3", via: [{ at: [2, 1], dwell: 3 }], collect: [[3, 0]] },
    { radius: 0.3 },
    { energy: 9, drain: 1 },
  ]) {
    const agent = { start: "S", goal: "G", ...kind };
    for (const typed of [false, true]) assert.equal(walk(muddy, agent, { typed }), muddy.solve(agent).tick);
  }
});

test("resume changes only what the plan does, for one agent or many", () => {
  const world = worldOf("Sk.DT#G", {
    items: [{ name: "gem", cells: "k" }],
    gates: [{ cells: "D", needs: { gem: 1 } }],
  });
  const agents = [Object.freeze({ name: "Zoë", start: "S", goal: [4, 0] }), { start: "T", goal: "G" }];
  const result = world.solve(agents);
  const [walker, stander] = world.resume(agents, result, 2);
  assert.deepEqual({ ...walker, state: 0 }, { name: "Zoë", start: [2, 0], goal: [4, 0], start_tick: 2, state: 0 });
  assert.deepEqual(walker.state.rested_on, [[1, 0]]);
  assert.deepEqual([stander.start, stander.start_tick, stander.goal], [[4, 0], 2, "G"]);
  for (const plan of [result.agents[0], result.agents[0].steps]) {
    assert.deepEqual(world.resume(agents[0], plan, 2), walker);
  }
  assert.equal(world.solve({ start: [2, 0], goal: [4, 0], state: { items: { gem: 1 } } }).tick, 2);
  assert.throws(() => world.resume(agents[0], result, 2), /each agent needs a plan/);
  assert.throws(() => world.resume(agents[0], [[0, 0]], 2), /\[x, y, tick\]/);
  assert.throws(() => world.resume(agents, world.solve(agents, { plans: false }), 2), /that has plans/);
  assert.throws(() => world.resume(agents, result), /tick must be a whole number/);
});

test("an edit leaves the past and the old world alone, and can be saved", async () => {
  const before = worldOf("F.#........", { hazards: [{ type: "spread", name: "fire", sources: "F", speed: "1/4" }] });
  const after = before.edit(50, { floor: [2, 0], terrain: { cells: [7, 0], cost: 3 } });
  const agent = { start: [6, 0], start_tick: 50, goal: [10, 0] };
  assert.deepEqual([before.since, after.since, before.solve(agent).tick, after.solve(agent).tick], [0, 50, 54, 56]);
  assert.deepEqual(after.danger_map().cells[0].slice(0, 4), [50, 50, 52, 56]);
  const saved = JSON.parse(JSON.stringify(after.scenario));
  assert.deepEqual(new World(saved).danger_map(), after.danger_map());
  assert.ok((await check({ ...saved, agents: [agent] }, after.solve(agent))).valid);
  assert.deepEqual(after.edit(51, { remove: "fire" }).scenario.hazards, []);
  assert.throws(() => after.solve({ ...agent, start_tick: 49 }), { name: "InputError" });
  assert.throws(() => after.edit(49), { name: "InputError" });
  assert.throws(() => after.edit({ walls: [0, 0] }), /tick must be a whole number/);
  assert.throws(() => after.edit(50, { wall: [0, 0] }), { message: "unknown key 'wall'; did you mean 'walls'?" });
});

test("an agent flees by survive's plan, and closest keeps clear", () => {
  const world = worldOf("....#.", { hazards: [{ type: "timed", cells: { rect: [1, 0, 3, 1] }, during: [[4, 5]] }] });
  const [{ tick, through, steps }] = world.survive({ start: [2, 0] }, { ticks: 6 }).agents;
  assert.deepEqual([tick, through], ["forever", 6]);
  assert.deepEqual(world.resume({ start: [2, 0] }, steps, 4).start, [0, 0]);
  const chaser = { start: [0, 0], goal: [4, 0] };
  const result = world.solve(chaser, { closest: true });
  assert.deepEqual(world.resume(chaser, result, 5).start, [0, 0]);
  assert.deepEqual(world.resume(chaser, result, 20).start, [3, 0]);
});

test("a batch may be empty or have an agent on a wall, and travel needs no start", async () => {
  const world = worldOf("#..");
  assert.deepEqual(world.solve([]).agents, []);
  assert.deepEqual(world.resume([], world.solve([]), 1), []);
  const agents = [0, 1].map((x) => ({ start: [x, 0], goal: [2, 0] }));
  const result = world.solve(agents);
  assert.match(result.agents[0].reason, /wall/);
  assert.deepEqual([result.agents[0].verdict, result.agents[1].tick], ["impossible", 1]);
  assert.deepEqual(
    world.resume(agents, result, 1).map(({ start }) => start[0]),
    [0, 2],
  );
  assert.deepEqual(world.travel_map({ goal: [2, 0] }).cells, [[null, 1, 0]]);
  assert.deepEqual((await travel_map({ sidestep: 1, map: "#.G", agents: [{ goal: "G" }] })).cells, [[null, 1, 0]]);
  const walled = await solve(
    { sidestep: 1, map: "S.#", agents: [{ start: "S", goal: [2, 0] }] },
    { closest: true, on_warning() {} },
  );
  assert.deepEqual(walled.agents[0].closest.cell, [1, 0]);
});

test("the example game can be won and lost", () => {
  const source = readFileSync(example("bombs.mjs"), "utf8");
  const end = (input, row) => {
    const wall = "#".repeat(row?.length);
    writeFileSync("bombs.mjs", row ? source.replace(/(?<=level = )[^;]*/, JSON.stringify([wall, row, wall])) : source);
    return spawnSync(process.execPath, ["bombs.mjs"], { input, encoding: "utf8" }).stdout.split("\n").at(-2);
  };
  assert.equal(end("b...."), "You were blown up.");
  assert.equal(end("....", "#@.M#"), "A monster caught you.");
  assert.equal(end("baaaa....", "#....@.M#"), "You win!");
  assert.match(end("ddq."), /^Turn 2, monsters 3/);
});
