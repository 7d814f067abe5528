// A click, a key or a stroke changes only what it was aimed at.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, phone } from "./harness.js";
import { room } from "./levels.js";

const guards = `${room}hazards:
  - {type: mover, name: ann, route: [[1, 2], [3, 2], [3, 3]], ending: bounce}
  - {type: mover, name: bob, route: [[5, 2], [7, 2]], ending: bounce}
  - {type: mover, name: cyd, route: [[5, 3], [7, 3]], ending: bounce}
`;

const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
};

/** A double-click, between whose clicks the page has done all that it does in answer to the first. */
async function slowDoubleClick(playground, pixel) {
  const { mouse } = playground.page;
  await mouse.move(...pixel);
  for (const clickCount of [1, 2]) {
    await mouse.down({ clickCount });
    await mouse.up({ clickCount });
    await playground.settled();
  }
}

for (const [screen, options] of Object.entries({ desk: {}, phone })) {
  test(`the editor stays under the pointer when a click in it selects, on a ${screen}`, async (t) => {
    const playground = await open(t, { text: guards, ...options });
    const line = playground.page.locator(".cm-line", { hasText: "bob" });
    await line.scrollIntoViewIfNeeded();
    await playground.drawn();
    const pixel = await line.evaluate((element) => {
      const range = new Range();
      range.selectNode([...element.childNodes].find(({ textContent }) => textContent.includes("bounce")));
      const { x, y, width, height } = [...range.getClientRects()].at(-1);
      return [x + width / 2, y + height / 2];
    });
    await slowDoubleClick(playground, pixel);
    await playground.page.keyboard.insertText("loop");
    assert.equal(await playground.yaml(), guards.replace("[7, 2]], ending: bounce", "[7, 2]], ending: loop"));
  });
}

test("the second click of a double-click reaches nothing that the first uncovered, and repeats no edit", async (t) => {
  const playground = await open(t, { text: guards });
  const { page } = playground;
  await playground.tool("Start");
  await slowDoubleClick(playground, await playground.pixelOf([4, 1]));
  assert.match(await playground.yaml(), /\{name: agent, start: \[4, 1\]\}\nhazards/);

  await playground.tool("Wall");
  const pixels = await Promise.all([1, 3].flatMap((y) => [2, 3].map((x) => playground.pixelOf([x, y]))));
  await slowDoubleClick(playground, await centreOf(page.locator("#browse")));
  const names = await page.evaluate(
    (all) => all.map(([x, y]) => document.elementFromPoint(x, y).closest(".card")?.querySelector("b").textContent),
    pixels,
  );
  const [map, name] = [pixels[names.findIndex(Boolean)], names.find(Boolean)];
  await slowDoubleClick(playground, map);
  assert.equal(await page.inputValue("#name"), name);
  assert.deepEqual(await playground.ownLevels(), ["Test"]);
});

test("removing twice, however slow the engine is, removes one thing", async (t) => {
  const playground = await open(t, { text: guards });
  const { page } = playground;
  const twice = (selector) => page.locator(selector).evaluate((button) => (button.click(), button.click()));
  await playground.click([3, 2]);
  await twice("#adds button:has-text('Remove waypoint 2')");
  const shorter = guards.replace("[3, 2], ", "");
  assert.equal(await playground.yaml(), shorter);
  await playground.press("Delete");
  assert.equal(await playground.yaml(), shorter);
  await twice("#delete");
  assert.equal(await playground.yaml(), guards.replace(/.*ann.*\n/, ""));

  await playground.click([7, 2]);
  await playground.settled();
  await slowDoubleClick(playground, await centreOf(page.getByText("Remove waypoint 2")));
  assert.match(await playground.yaml(), /bob, route: \[\[5, 2\]\]/);
});

test("Delete removes what was clicked and says so, but not while another tool is in hand", async (t) => {
  const text = `${guards}gates: [{name: door, cells: [4, 0], key: [0, 3]}]\n`;
  const playground = await open(t, { text });
  await playground.click([4, 0]);
  await playground.tool("Wall");
  await playground.click([8, 3]);
  await playground.press("Backspace");
  assert.match(await playground.yaml(), /door/);
  await playground.press("v", "Backspace");
  assert.doesNotMatch(await playground.yaml(), /door/);
  assert.equal(await playground.text("#notice"), "Removed door and its key.");

  // The guard stands on its first waypoint.
  await playground.click([5, 2]);
  await playground.press("Delete");
  assert.doesNotMatch(await playground.yaml(), /bob/);
  await playground.click([5, 3]);
  await playground.press("Control+z");
  assert.equal(await playground.text("#things :checked"), "Guard: cyd");
});

test("a stroke paints nothing while it is off the map, and a wall covers slow ground", async (t) => {
  const text = 'sidestep: 1\nmap: ["######", "#.m..#", "######"]\nterrain: [{cells: m, cost: 2}]\n';
  const playground = await open(t, { text });
  await playground.tool("Erase");
  await playground.drag([1, 1], [1, -1], [4, -1]);
  assert.equal(await playground.yaml(), text.replace("######", "#.####"));
  await playground.tool("Wall");
  await playground.drag([1, 1], [4, 1]);
  assert.match(await playground.yaml(), /\["#.####", "######", "######"\]\nterrain: \[\]/);
});

test("a field changes one value of one thing", async (t) => {
  const playground = await open(t, {
    text: `${room}terrain: [{cells: [[2, 1], [6, 1]], cost: 2}]
hazards:
  # The night watch.
  - &watch {type: mover, name: ann, route: [[1, 3]], sight: {range: 2, angle: 90, facing: [90]}}
  # Its twin.
  - {<<: *watch, name: bob, route: [[7, 3]]}
`,
  });
  await playground.click([6, 1]);
  await playground.setField("Cost", "7");
  assert.match(await playground.yaml(), /\[\{cells: \[2, 1\], cost: 2\}, \{cells: \[6, 1\], cost: 7\}\]/);

  await playground.click([1, 3]);
  await playground.setField("Sight range", "");
  assert.match(await playground.yaml(), /ann.*sight: \{range: 0, angle: 90, facing: \[90\]\}/);
  await playground.click([7, 3]);
  await playground.settled();
  assert.equal(await playground.field("Sight range").inputValue(), "2");

  await playground.press("Delete");
  await playground.settled();
  await playground.click([1, 3]);
  await playground.press("Delete");
  assert.match(await playground.yaml(), /hazards: \[\]\n {2}# The night watch\.\n {2}# Its twin\.\n/);
});
