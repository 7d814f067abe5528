// Fleets that fail, and fleets that keep working.
import assert from "node:assert/strict";
import { test } from "node:test";
import { check, dispatch, Dispatcher, fleet, summarize, World } from "sidestep";
import { native } from "./support.js";

const depot = {
  sidestep: 1,
  map: ["S...A", ".###.", "T...B"],
  agents: [{ start: "S" }, { start: "T" }],
  jobs: [
    { name: "pallet", via: ["A", "B"] },
    { name: "crate", via: ["B", "S"] },
  ],
};

test("a fleet that fails names its culprits, and partial plans the rest", async () => {
  const agents = [
    { name: "east", start: [0, 0], goal: [2, 0] },
    { name: "west", start: [2, 0], goal: [0, 0] },
    { name: "free", start: [0, 2], goal: [2, 2] },
  ];
  const lane = { sidestep: 1, map: ["...", "###", "..."], agents };
  const { verdict, culprits } = await fleet(lane);
  assert.deepEqual([verdict, culprits], ["impossible", ["east", "west"]]);
  const partial = await fleet(lane, { partial: true });
  assert.ok(partial.set_aside.length > 0 && partial.set_aside.every((name) => culprits.includes(name)));
  assert.equal(partial.agents[2].tick, 2);
  assert.deepEqual(new World(lane).fleet(agents, { partial: true }), partial);
});

test("dispatch gives the native program's run, which a Dispatcher makes a tick at a time", async () => {
  const result = await dispatch(depot, { ticks: 20 });
  assert.deepEqual(
    result,
    JSON.parse(native(["dispatch", "-", "--ticks", "20", "--json"], JSON.stringify(depot)).stdout),
  );
  assert.ok((await check(depot, result)).valid);
  const { finished, jobs_per_hour } = await summarize(depot, result);
  assert.deepEqual([finished, jobs_per_hour], [2, 360]);
  const dispatcher = new Dispatcher(depot);
  const actions = Array.from({ length: 20 }, () => dispatcher.next()).flat();
  assert.deepEqual(
    new Set(actions.filter(({ finishes }) => finishes).map(({ job }) => job)),
    new Set(["pallet", "crate"]),
  );
  assert.deepEqual([dispatcher.tick, dispatcher.finished, dispatcher.result()], [20, 2, result]);
  dispatcher.free();
  assert.throws(() => dispatcher.next(), /has been freed/);
});

test("a dispatcher hears of new jobs, a late robot and a closed aisle", () => {
  const dispatcher = new Dispatcher({ ...depot, agents: [{ start: "S" }], jobs: [] });
  const first = { step: true, cell: [1, 0], heading: "any", job: "urgent", finishes: false };
  assert.deepEqual(dispatcher.next({ jobs: { name: "urgent", via: "A" } }), [first]);
  assert.deepEqual(dispatcher.next({ cells: [[0, 0]] }), [first]);
  const world = dispatcher.world.edit(dispatcher.tick, { walls: [2, 0] });
  assert.deepEqual(dispatcher.next({ world })[0].cell, [0, 0]);
  for (const [news, message] of [
    [{ cells: [[0.5, 0]] }, /cells\[0\]: expected \[x, y\]/],
    [{ cells: [[0, 0]], headings: ["north"] }, /headings\[0\]: expected one of/],
    [{ job: {} }, /unknown key 'job'/],
    [{ jobs: { via: "Q" } }, /'Q'/],
    [{ world: depot }, /expected an edit of the dispatcher's own world/],
  ]) {
    assert.throws(() => dispatcher.next(news), { name: "InputError", message });
  }
  while (dispatcher.finished === 0 && dispatcher.tick < 50) dispatcher.next();
  assert.equal(dispatcher.tick, 11);
});
