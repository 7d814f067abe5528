// Items, levers, energy, new kinds of ground, sizes and dead ends in the replay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hostile, openReplay, save, sidestep } from "./harness.js";

const crypt = save("crypt.json", {
  sidestep: 1,
  map: ["S.k.D.L.J.G", "###########", "ii.b......."],
  terrain: [
    { cells: "i", slide: "ahead", drain: 2 },
    { cells: "b", sight: "cover" },
    { cells: [1, 1], sight: "clear" },
  ],
  items: [{ name: hostile, cells: "k" }],
  levers: [{ name: "pump", cells: "L" }],
  gates: [{ name: "door", cells: "D", spends: hostile }],
  agents: [{ name: "hero", start: "S", goal: "G", energy: 20, drain: 1 }],
  hazards: [{ type: "timed", name: "jet", cells: "J", during: [[0, null]], unless: "pump" }],
});
sidestep("solve", crypt, "--html", "crypt.html");

const heldIn = async (replay) => {
  await replay.drawn();
  return replay.page.locator("#agents .held > span").allTextContents();
};

test("the agent's items, levers and energy follow the tick", async (t) => {
  const replay = await openReplay(t, "crypt.html");
  assert.deepEqual(await heldIn(replay), ["energy: 20"]);
  await replay.scrubTo(3);
  assert.deepEqual(await heldIn(replay), ["energy: 17", `${hostile}: 1`]);
  assert.equal((await replay.factsOf([2, 0])).Item, `${hostile} (taken)`);
  assert.equal((await replay.factsOf([4, 0])).Gate, `door, shut, spends ${hostile}`);
  assert.equal((await replay.factsOf([8, 0])).Danger, "jet");
  await replay.scrubTo(7);
  assert.deepEqual(await heldIn(replay), ["energy: 13", "pump is on"]);
  assert.equal((await replay.factsOf([4, 0])).Gate, `door, open, spends ${hostile}`);
  assert.equal((await replay.factsOf([6, 0])).Lever, "pump (on)");
  assert.equal((await replay.factsOf([8, 0])).Danger, "none");
});

test("pointing and the key tell ice, bushes and windows", async (t) => {
  const replay = await openReplay(t, "crypt.html");
  assert.equal((await replay.factsOf([0, 2])).Ground, "ice, drains 2");
  assert.equal((await replay.factsOf([3, 2])).Ground, "never seen");
  assert.equal((await replay.factsOf([1, 1])).Ground, "hides nothing");
  assert.match(await replay.text("#key"), /Ice.*Bush.*Window/);
  assert.notEqual(await replay.colourAt([1.4, 1.2]), await replay.colourAt([2.4, 1.2]));
});

test("large figures are on all that they cover", async (t) => {
  const file = save("large.json", {
    sidestep: 1,
    map: ["S....G", "......", "......", "a..b..", "......"],
    agents: [{ name: "ogre", start: "S", goal: "G", size: [2, 2] }],
    hazards: [{ type: "mover", name: "log", route: ["a", "b"], ending: "wrap", size: [3, 2] }],
  });
  sidestep("solve", file, "--html", "large.html");
  const replay = await openReplay(t, "large.html");
  assert.equal((await replay.factsOf([1, 1])).Here, "ogre");
  assert.equal((await replay.factsOf([2, 4])).Danger, "log");
  assert.equal((await replay.factsOf([3, 4])).Later, "log at tick 1");
});

test("a replay of stuck is bad news, and opens where there is no way back", async (t) => {
  const file = save("trap.json", {
    sidestep: 1,
    map: ["A.kS..B.G"],
    items: [{ name: "key", cells: "k" }],
    gates: ["A", "B"].map((cells) => ({ cells, spends: "key" })),
    agents: [{ name: "hero", start: "S", goal: "G" }],
  });
  assert.equal(sidestep("stuck", file, "--html", "trap.html").tick, 3);
  const replay = await openReplay(t, "trap.html");
  assert.deepEqual([await replay.text("#verdict"), await replay.tick()], ["stuck", "3"]);
  assert.ok("no way back: stuck" in (await replay.labels()));
  assert.equal(await replay.page.locator("#notches .event").count(), 1);
});
