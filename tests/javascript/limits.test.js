// Cancelling, and running out of time, memory and stack.
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrival_map, check, LimitReached, meet, parse, solve, World } from "sidestep";
import { corridor, endless, native } from "./support.js";

test("progress is reported, and false cancels", async () => {
  const reports = [];
  const result = await solve(endless, { on_progress: (progress) => reports.push(progress) < 2 });
  assert.deepEqual([result.verdict, result.limit, reports.length], ["undecided", "cancelled", 2]);
  assert.deepEqual(
    { ...reports[1], tick: 0 },
    { tick: 0, agents_done: 0, agents: 1, sum_of_costs: null, sum_of_costs_bound: 0 },
  );
  assert.equal((await solve(corridor)).tick, 10);
});

test("what a callback throws ends the call and reaches the caller", async () => {
  await assert.rejects(solve(endless, { on_progress: () => assert.fail("enough") }), /enough/);
  const hazards = [{ type: "mover", route: [[0, 1], "G"] }];
  await assert.rejects(solve({ ...corridor, hazards }, { on_warning: assert.fail }), /wall/);
  assert.equal((await solve(corridor)).tick, 10);
});

test("a limit makes a question undecided, even while its scenario is read", async () => {
  assert.equal((await solve(endless, { max_seconds: 0.05 })).limit, "seconds");
  assert.equal((await solve(corridor, { max_ticks: 5 })).limit, "ticks");
  const common = { sidestep: 1, verdict: "undecided", tick: null, limit: "memory", searched_through: -1 };
  assert.deepEqual(await meet(corridor, { max_memory: 9 }), { ...common, question: "meet", cell: null, agents: [] });
  assert.deepEqual(await arrival_map(corridor, { max_memory: 9 }), { ...common, question: "map", kind: "arrival" });
  await assert.rejects(parse(corridor, "a", { max_memory: 9 }), { name: "LimitReached", limit: "memory" });
  assert.throws(() => new World(corridor, { max_memory: 9 }), LimitReached);
});

test("the engine and its worlds work on after its memory has run out", async () => {
  const world = new World(corridor);
  // The map's ticks alone would take 2 GiB.
  const rows = `${".".repeat(16384)}\n`.repeat(16384);
  const huge = { sidestep: 1, map: { file: "rows" }, agents: [{ start: [0, 0] }] };
  const result = await arrival_map(huge, { files: { rows }, max_memory: Infinity });
  assert.equal(result.limit, "memory");
  assert.equal(world.solve(corridor.agents).tick, 10);
  assert.equal((await solve(corridor)).tick, 10);
});

test("the deepest input fits the stack", async () => {
  const nested = (inner, depth) => (depth === 0 ? inner : [nested(inner, depth - 1)]);
  const chain = (count, depth) => ({
    ...corridor,
    places: Object.fromEntries(
      Array.from({ length: count }, (_, i) => [`p${i}`, nested(i + 1 < count ? `p${i + 1}` : "G", depth)]),
    ),
  });
  for (const level of [chain(1, 95), chain(1, 500), chain(95, 0), chain(95, 95), chain(20_000, 1)]) {
    const { stdout, stderr } = native(["solve", "-", "--json"], JSON.stringify(level));
    if (stdout) assert.deepEqual(await solve(level), JSON.parse(stdout));
    else await assert.rejects(solve(level), ({ reason }) => stderr.endsWith(`${reason}\n`));
  }
});

test("a tick that a number cannot hold is not rounded", async () => {
  const terrain = [{ cells: "edge", cost: 1e6 }];
  const level = {
    sidestep: 1,
    map: "S".padEnd(10_000, "."),
    terrain,
    agents: [{ start: "S", goal: [9999, 0], speed: "1/1000000" }],
  };
  assert.match(native(["solve", "-", "--json"], JSON.stringify(level)).stdout, /"found", "tick": 999\d{13},/);
  assert.equal((await solve(level)).limit, "ticks");
});

test("a failure of the engine loses its worlds, and the next call starts another", async (context) => {
  const world = new World(corridor);
  const clock = context.mock.method(performance, "now", () => assert.fail("the clock is broken"));
  assert.throws(() => world.solve(corridor.agents), /engine failed/);
  clock.mock.restore();
  assert.throws(() => world.solve(corridor.agents), /world was lost/);
  world.free();
  assert.equal((await solve(corridor)).tick, 10);
});

test("hundreds of keys and stops are within the limits", async () => {
  const gates = Array.from({ length: 300 }, (_, i) => ({ cells: [2 * i + 2, 0], key: [2 * i + 1, 0] }));
  const collect = Array.from({ length: 100 }, (_, x) => [x, 0]);
  const level = { sidestep: 1, map: [".".repeat(602)], gates, agents: [{ start: [0, 0], goal: [601, 0], collect }] };
  const result = await solve(level);
  assert.equal(result.tick, 601);
  assert.equal((await check(level, result)).valid, true);
});
