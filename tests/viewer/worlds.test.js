// Terrain, links, gates, keys, floors and margins in the replay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, openReplay, save, sidestep } from "./harness.js";

const keep = save("keep.json", {
  sidestep: 1,
  map: { floors: { cellar: ["k.SmD.s", "T......"], attic: ["t.oL..G", "#######"] } },
  terrain: [
    { cells: "m", cost: "5/2" },
    { cells: "o", enter: ["right"] },
  ],
  links: [{ from: "s", to: "t" }],
  gates: [{ name: "door", cells: ["D", [4, 1]], key: "k" }],
  agents: [
    { name: "thief", start: "S", goal: "G" },
    { name: "cat", start: "T", goal: "T" },
  ],
  hazards: [{ type: "timed", name: "laser", cells: "L", during: [[0, null]], until: "s" }],
});
const { steps } = sidestep("solve", keep, "--html", "keep.html", "--svg", "keep.svg").agents[0];
const tickOn = ([x, y]) => steps.find((step) => step[0] === x && step[1] === y)[2];

test("pointing tells the terrain, the links and the floor", async (t) => {
  const replay = await openReplay(t, "keep.html");
  assert.equal((await replay.factsOf([3, 0])).Cost, "2.5");
  const ledge = await replay.factsOf([10, 0]);
  assert.deepEqual([ledge.cell, ledge["Enter going"], ledge["Leave going"]], ["attic [2, 0]", "right", undefined]);
  assert.equal((await replay.factsOf([6, 0])).Link, "to attic [0, 0]");
  await replay.page.keyboard.press("End");
  assert.equal(await replay.text("#agents .place"), "attic [6, 0]");
  await replay.factsOf([1, 1]);
  assert.equal(await replay.colourAt([7, 0]), "#000000", "nothing is drawn between the floors");
});

test("a gate opens, and a hazard stops, for the agent that holds the key", async (t) => {
  const replay = await openReplay(t, "keep.html");
  await replay.scrubTo(tickOn([0, 0]));
  assert.equal((await replay.factsOf([4, 0])).Gate, "door, shut");
  await replay.scrubTo(tickOn([0, 0]) + 1);
  assert.equal((await replay.factsOf([4, 0])).Gate, "door, open");
  assert.equal(await replay.text("#agents .held"), "key to door");
  assert.equal((await replay.factsOf([11, 0])).Danger, "laser");
  await replay.page.keyboard.press("End");
  assert.equal((await replay.factsOf([11, 0])).Danger, "none");
  assert.ok("laser (off)" in (await replay.labels()));
  await replay.page.click("#agents button:has-text('cat')");
  assert.equal((await replay.factsOf([4, 0])).Gate, "door, shut");
  assert.equal((await replay.factsOf([11, 0])).Danger, "laser");
});

test("in the SVG an agent is never between the ends of a link", async (t) => {
  const page = await open(t, "keep.svg");
  const xs = await page.evaluate(
    (tick) => {
      const body = [...document.querySelectorAll("text")].find((text) => text.textContent === "thief").parentNode;
      document.documentElement.pauseAnimations();
      return [0.8, 0.6, 0.4, 0.2].map((before) => {
        document.documentElement.setCurrentTime((tick - before) / 4);
        return body.transform.animVal[0].matrix.e;
      });
    },
    tickOn([8, 0]),
  );
  assert.deepEqual(xs, [6.5, 6.5, 8.5, 8.5]);
});

test("an agent that turns shows its heading", async (t) => {
  const agents = [{ start: [0, 0], heading: "right", turn_cost: 2, goal: [0, 2] }];
  sidestep("solve", save("turn.json", { sidestep: 1, map: ["..", "..", ".."], agents }), "--html", "turn.html");
  const replay = await openReplay(t, "turn.html");
  const [floor, agent] = [await replay.ink("floor"), await replay.ink("agent0")];
  const tips = async () => [await replay.colourAt([-0.08, -0.16]), await replay.colourAt([-0.16, -0.08])];
  assert.deepEqual(await tips(), [floor, agent]);
  await replay.scrubTo(2);
  assert.deepEqual(await tips(), [agent, floor]);
});

const gap = save("gap.json", {
  sidestep: 1,
  map: ["S.L.G"],
  agents: [{ name: "thief", start: "S", goal: "G" }],
  hazards: [{ type: "timed", name: "laser", cells: "L", during: [[0, 4]], every: 12 }],
});

test("a margin is told, drawn along the route, and its blocker marked", async (t) => {
  sidestep("margin", gap, "--html", "gap.html");
  const replay = await openReplay(t, "gap.html");
  assert.match(await replay.text("#headline"), /^thief can be 3 ticks early or late .* with 4, laser blocks it/);
  assert.match(await replay.text("#key"), /Blocks the way/);
  await replay.page.uncheck("#wave");
  const floor = await replay.ink("floor");
  assert.equal(await replay.colourAt([3, 0.25]), floor);
  await replay.scrubTo(6);
  assert.notEqual(await replay.colourAt([3, 0.25]), floor);
});

test("danger and travel maps have the engine's values, and a partial map says what it lacks", async (t) => {
  const { partial } = sidestep("map", gap, "--max-ticks", "3", "--html", "partial.html");
  const [danger, travel] = ["danger", "travel"].map((kind) => sidestep("map", gap, "--kind", kind).cells[0]);
  const replay = await openReplay(t, "partial.html");
  assert.equal(await replay.text("#verdict"), "undecided");
  assert.equal((await replay.factsOf([1, 0])).Arrival, `${partial[0][1]}`);
  const facts = await replay.factsOf([2, 0]);
  assert.deepEqual(
    [facts.Arrival, facts["First deadly"], facts.Travel],
    ["not settled", `${danger[2]}`, `${travel[2]}`],
  );
});

test("each of 300 keys opens its own gate", async (t) => {
  const gates = Array.from({ length: 300 }, (_, i) => ({ cells: [i % 30, 10 + Math.floor(i / 30)] }));
  gates.forEach((gate) => (gate.key = [gate.cells[0], gate.cells[1] - 10]));
  // To and fro along the rows of keys, which ends on [0, 9].
  const via = Array.from({ length: 10 }, (_, y) => (y % 2 ? [29, 0] : [0, 29]).map((x) => [x, y])).flat();
  const agents = [{ start: [0, 0], via, goal: [0, 9] }];
  const file = save("keys.json", { sidestep: 1, map: Array(20).fill(".".repeat(30)), gates, agents });
  assert.equal(sidestep("solve", file, "--html", "keys.html").tick, 299);
  const replay = await openReplay(t, "keys.html");
  await replay.scrubTo(280);
  assert.equal((await replay.factsOf([17, 19])).Gate, "gate287, shut");
  assert.equal((await replay.factsOf([21, 19])).Gate, "gate291, open");
  assert.equal(await replay.page.locator("#agents .held > span").count(), 281);
});
