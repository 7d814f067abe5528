import assert from "node:assert/strict";
import { test } from "node:test";
import { check, solve, stuck, World } from "sidestep";

const hero = { name: "hero", start: [2, 0], goal: [4, 0] };
const softLock = {
  sidestep: 1,
  map: "ckSvG",
  items: [{ name: "key", cells: "k" }],
  gates: [
    { name: "cellar", cells: "c", spends: "key" },
    { name: "vault", cells: "v", spends: "key" },
  ],
  agents: [hero],
};

test("stuck gives the plan, its events and the state", async () => {
  const result = await stuck(softLock);
  const [answer] = result.agents;
  assert.deepEqual([result.verdict, result.tick], ["found", 2]);
  assert.deepEqual(answer.state, { rested_on: [[1, 0]], unlocked: ["cellar"], on: [] });
  assert.deepEqual(answer.events, [
    [1, "take", "key"],
    [2, "unlock", "cellar"],
  ]);
  assert.ok((await check(softLock, result)).valid);
});

test("a world keeps its items, and its plans always have events", async () => {
  const world = new World(softLock);
  assert.deepEqual(world.scenario.items, [{ name: "key", cells: [1, 0] }]);
  assert.deepEqual(world.solve(hero), await solve(softLock));
  assert.deepEqual(world.without_hazard("vault").solve(hero).agents[0].events, []);
  assert.equal(world.without_hazard("cellar").stuck(hero).verdict, "impossible");
  assert.ok((await check(softLock, world.solve(hero, { any: true }))).valid);
  assert.throws(() => world.with_hazard({ type: "spread", sources: "G", while: "winch" }), /has no levers/);
});
