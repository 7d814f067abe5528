// The form shows what the level holds, and says in its own words why it refuses a value.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { open } from "./harness.js";
import { room } from "./levels.js";

const guarded = `${room}gates: [{name: door, cells: [4, 3], shut: [[0, 4]]}]
hazards:
  - {type: mover, name: ann, route: [[1, 2], [3, 2], [3, 3]]}
`;

test("after undo and after a refusal, a field shows what the level holds", async (t) => {
  const playground = await open(t, { text: guarded });
  const { page } = playground;
  const shown = async (label) => (await playground.settled()).field(label).inputValue();
  await playground.click([0, 0]);
  await playground.setField("Speed", "2");
  assert.equal(await playground.tick(), 4);
  await playground.press("Control+z");
  assert.deepEqual([await shown("Speed"), await playground.yaml()], ["", guarded]);
  await playground.press("Control+y");
  assert.equal(await shown("Speed"), "2");
  for (const key of ["Control+z", "Escape"]) {
    await page.keyboard.insertText("7");
    await playground.press(key);
    assert.deepEqual([await shown("Speed"), await playground.tick()], ["2", 4]);
  }

  await playground.setField("Speed", "1,5");
  assert.equal(await shown("Speed"), "2");
  assert.match(await playground.text("#refusal"), /^Speed cannot be “1,5”\. It is not a whole number/);
  await playground.field("Speed").fill("2,5");
  await playground.click([3, 2]);
  await playground.shows("#notice", "Speed cannot be “2,5”");

  await playground.setField("Sight angle", "60");
  await playground.setField("Sight range", "1");
  await page.click("#further summary");
  await playground.setField("Width", "2");
  assert.match(await playground.yaml(), /sight: \{angle: 60, range: 1\}, size: \[2, 1\]/);
  assert.deepEqual([await shown("Sight angle"), await shown("Width"), await shown("Height")], ["60", "2", "1"]);

  await page.selectOption("#things", "Gate: door");
  await playground.setField("Shut during", "always");
  assert.match(await playground.yaml(), /\{name: door, cells: \[4, 3\]\}/);
  assert.equal(await playground.text("#refusal"), "");
});

test("undo keeps the selected waypoint, although its number changes", async (t) => {
  const playground = await open(t, { text: guarded });
  await playground.click([3, 2]);
  await playground.press("Delete");
  await playground.settled();
  await playground.click([3, 3]);
  await playground.press("Control+z");
  await playground.shows("#adds", "Remove waypoint 3");
  await playground.press("Delete");
  assert.equal(await playground.yaml(), guarded.replace(", [3, 3]", ""));
});

test("a map keeps its border when its size changes, and is not cut through what is on it", async (t) => {
  const level = (...rows) => `sidestep: 1\nmap: ${JSON.stringify(rows)}\nagents: [{name: hero, start: S, goal: G}]\n`;
  const playground = await open(t, { text: level("#####", "#S.G#", "#####") });
  await playground.setField("Width", "7");
  await playground.setField("Height", "4");
  await playground.setField("Width", "6");
  const resized = level("######", "#S.G.#", "#....#", "######");
  assert.deepEqual(parse(await playground.yaml()), parse(resized));
  await playground.setField("Width", "4");
  assert.equal(
    await playground.text("#refusal"),
    "Width cannot be “4”. That would cut off a goal of hero. Move or erase it first.",
  );
  assert.equal(await playground.field("Width").inputValue(), "6");
});
