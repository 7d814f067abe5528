// Finding, choosing and following one agent among others.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hall, openReplay, placeAt, save, sidestep } from "./harness.js";

const robots = Array.from({ length: 40 }, (_, y) => ({ name: `robot${y}`, start: [0, 2 * y], goal: [60 + y, 2 * y] }));
const map = Array(80).fill(".".repeat(120));
const fleet = sidestep("fleet", save("crowd.json", { sidestep: 1, map, agents: robots }), "--html", "crowd.html");

test("a robot in a crowd is found by its name, and followed", async (t) => {
  const replay = await openReplay(t, "crowd.html");
  await replay.page.fill("#find", "robot3");
  await replay.page.keyboard.press("Enter");
  const { tick, steps } = fleet.agents[3];
  assert.match(await replay.text("#headline"), new RegExp(`^robot3 reaches the goal at tick ${tick},`));
  await replay.scrubTo(30);
  const box = await replay.page.locator("#map").boundingBox();
  const [x, y] = await replay.pixelOf(placeAt(steps, 30));
  assert.ok(Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2) < 1);
  assert.equal(await replay.colourAt([25, 6]), await replay.ink("agent3"), "its trail is whole and bold");
});

test("a slow click on a search result chooses it, while the replay plays and another is chosen", async (t) => {
  const replay = await openReplay(t, "crowd.html");
  const { page } = replay;
  await page.click("#agents button:has-text('robot1')");
  await page.click("#play");
  await page.fill("#find", "robot33");
  await page.click("#agents button:has-text('robot33')", { delay: 150 });
  assert.match(await replay.text("#headline"), /^robot33 /);
  assert.equal(await page.inputValue("#find"), "robot33");
});

test("a click chooses a robot, and the first one's values are not given as its own", async (t) => {
  const replay = await openReplay(t, "crowd.html");
  await replay.scrubTo(10);
  assert.equal((await replay.factsOf([10, 40])).For, "robot0");
  await replay.page.mouse.click(...(await replay.pixelOf([10, 40])));
  assert.equal(await replay.text("#agents [aria-pressed=true] b"), "robot20");
  const facts = await replay.factsOf([10, 40]);
  assert.deepEqual([facts.Here, facts.Arrival], ["robot20", undefined]);
  await replay.page.keyboard.press("Escape");
  assert.match(await replay.text("#headline"), /^Found collision-free plans for 40 agents/);
});

test("the caption follows the agent and the map", async (t) => {
  const scenario = hall();
  scenario.agents.push({ name: "snail", start: "S", goal: "G", speed: "1/9" });
  sidestep("solve", save("two.json", scenario), "--html", "two.html");
  const replay = await openReplay(t, "two.html");
  assert.equal(await replay.text("#headline"), "It is impossible for snail to reach the goal.");
  await replay.page.click("#agents button:has-text('thief')");
  assert.equal(await replay.text("#verdict"), "found");
  await replay.page.click("[value=deadline]");
  assert.match(await replay.text("#headline"), /^The last tick .* for thief:/);
});

test("a failed fleet gives its reason", async (t) => {
  const agents = [
    { name: "east", start: "A", goal: "B", at_goal: "stay" },
    { name: "west", start: "B", goal: "A", at_goal: "stay" },
  ];
  const crate = { type: "mover", name: "crate", route: [[2, 0]] };
  for (const [hazards, reason] of [
    [[], /^east and west can each arrive alone, but cannot get out/],
    [[crate], /^east and west cannot arrive even by themselves. crate is in the way/],
  ]) {
    sidestep("fleet", save("pass.json", { sidestep: 1, map: ["A...B"], agents, hazards }), "--html", "pass.html");
    assert.match(await (await openReplay(t, "pass.html")).text("#detail"), reason);
  }
});

test("a route onto the goal that leaves out a stop is called that", async (t) => {
  const agents = [{ name: "courier", start: "S", via: ["v"], goal: "G" }];
  const hazards = [{ type: "timed", name: "door", cells: "D", during: [[0, null]] }];
  sidestep("solve", save("stop.json", { sidestep: 1, map: ["S.G.D.v"], agents, hazards }), "--html", "stop.html");
  const replay = await openReplay(t, "stop.html");
  assert.match(await replay.text("#detail"), /on the goal at tick 2, but only by leaving out a stop/);
  assert.match(await replay.page.getAttribute("#key .term", "title"), /whatever its goal and stops/);
});
