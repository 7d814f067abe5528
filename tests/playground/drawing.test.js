// Editing on the map, by mouse, touch and keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, phone } from "./harness.js";
import { room } from "./levels.js";

test("a stroke paints walls, is solved as it goes, and is one step of undo and redo", async (t) => {
  const playground = await open(t, { text: room });
  assert.equal(await playground.tick(), 8);
  assert.ok(await playground.page.isDisabled("#undo"));
  await playground.tool("Wall");
  await playground.hold([4, 0], [4, 1]);
  await playground.shows("#headline", "at tick 12");
  await playground.page.mouse.move(...(await playground.pixelOf([4, 2])));
  await playground.page.mouse.up();
  assert.equal(await playground.tick(), 14);
  const walled = await playground.yaml();
  assert.equal(walled, room.replace(/S.*\n.*\n.*/, "S...#...G\n  ....#....\n  ....#...."));

  await playground.page.click("#undo");
  assert.equal(await playground.yaml(), room);
  assert.equal(await playground.tick(), 8);
  await playground.press("Control+y");
  assert.equal(await playground.yaml(), walled);
  await playground.tool("Erase");
  await playground.drag([4, 2], [4, 0]);
  assert.equal(await playground.yaml(), room);
});

test("Escape gives up a drag", async (t) => {
  const playground = await open(t, { text: room });
  await playground.hold([8, 0], [3, 0]);
  await playground.shows("#headline", "at tick 3");
  await playground.press("Escape");
  await playground.page.mouse.up();
  assert.equal(await playground.tick(), 8);
  assert.equal(await playground.yaml(), room);
});

test("slow ground, one-way cells, fire and traps change the answer", async (t) => {
  const playground = await open(t, { text: room });
  await playground.tool("Slow");
  await playground.page.getByLabel("Cost", { exact: true }).selectOption("5");
  await playground.drag([2, 0], [2, 3]);
  assert.equal(await playground.tick(), 12);
  await playground.tool("One way");
  await playground.page.getByLabel("Going", { exact: true }).selectOption("left");
  await playground.drag([5, 0], [5, 1]);
  assert.equal(await playground.tick(), 16);
  await playground.tool("Trap");
  await playground.drag([1, 0], [1, 3]);
  assert.ok((await playground.tick()) > 16);
  await playground.tool("Fire");
  await playground.click([8, 2]);
  assert.equal(await playground.text("#verdict"), "impossible");
  assert.match((await playground.figures())["Blocked by"], /fire/);
  assert.match(await playground.yaml(), /terrain:\n {2}- \{cells: \{rect: \[2, 0, 1, 4\]\}, cost: 5\}\n/);
});

test("gates, keys, links, stops, starts and goals are placed and dragged", async (t) => {
  const playground = await open(t, { text: room });
  await playground.tool("Gate");
  await playground.drag([4, 0], [4, 3]);
  assert.equal((await playground.figures())["Blocked by"], "gate");
  await playground.tool("Key");
  await playground.click([0, 3]);
  assert.equal(await playground.tick(), 14);
  await playground.tool("Select");
  await playground.drag([0, 3], [0, 1]);
  assert.equal(await playground.tick(), 10);
  await playground.drag([4, 2], [6, 2]);
  assert.match(await playground.yaml(), /cells: \{rect: \[6, 0, 1, 4\]\}, key: \[0, 1\]/);

  await playground.tool("Link");
  await playground.click([1, 0]);
  await playground.click([8, 3]);
  assert.equal(await playground.tick(), 5);
  await playground.tool("Select");
  await playground.drag([8, 3], [8, 1]);
  assert.equal(await playground.tick(), 3);
  await playground.tool("Stop");
  await playground.click([7, 3]);
  assert.equal(await playground.tick(), 9);
  await playground.tool("Select");
  await playground.drag([7, 3], [7, 1]);
  await playground.setField("Dwell at stop 1", "10");
  assert.equal(await playground.tick(), 15);
  await playground.drag([0, 0], [1, 0]);
  assert.equal(await playground.tick(), 14);

  await playground.tool("Start");
  await playground.click([0, 3]);
  await playground.settled();
  await playground.click([3, 3]);
  assert.match(await playground.text("#headline"), /^agent reaches the goal at tick 3/);
  assert.match(await playground.yaml(), /^# A comment that must stay\.\n[^]*\} {2}# and this one\n/);
});

test("a guard's route is drawn, reshaped, moved whole, set in the form and removed", async (t) => {
  const playground = await open(t, { text: room });
  const guard = async () => /\{type: mover.*/.exec(await playground.yaml())?.[0];
  await playground.tool("Guard");
  for (const x of [2, 6]) await playground.click([x, 2]);
  await playground.click([6, 3]);
  assert.equal(await guard(), "{type: mover, name: guard, route: [[2, 2], [6, 2], [6, 3]], ending: bounce}");
  await playground.tool("Select");
  await playground.drag([6, 3], [7, 3]);
  await playground.drag([4, 2], [4, 1]);
  assert.match(await guard(), /route: \[\[2, 1\], \[6, 1\], \[7, 2\]\]/);
  await playground.click([6, 1]);
  await playground.press("Delete");
  await playground.setField("Radius", "9");
  await playground.setField("At the end", "loop");
  await playground.setField("Name", "no: 1");
  assert.equal(await guard(), '{type: mover, name: "no: 1", route: [[2, 1], [7, 2]], ending: loop, radius: 9}');
  assert.equal((await playground.figures())["Blocked by"], "no: 1");
  await playground.page.click("#delete");
  assert.equal(await guard(), undefined);
  assert.equal(await playground.tick(), 8);
});

test("an edit that the engine refuses changes nothing, and says why", async (t) => {
  const text = room.replace("S.......G", "S..#....G");
  const playground = await open(t, { text });
  await playground.drag([0, 0], [1, 0], [3, 0]);
  await playground.shows("#notice", "That is a wall");
  assert.equal(await playground.tick(), 10);
  await playground.setField("Speed", "fast");
  await playground.shows("#refusal", "fast");
  assert.equal(await playground.yaml(), text);
  await playground.setField("Speed", "2");
  assert.equal(await playground.tick(), 5);
  assert.equal(await playground.text("#refusal"), "");
  await playground.page.selectOption("#things", "The level");
  await playground.setField("Height", "2");
  assert.match(await playground.yaml(), /G\n {2}\.{9}\nagents/);
});

test("the keyboard alone paints, places, carries and undoes", async (t) => {
  const playground = await open(t, { text: room });
  await playground.page.focus("#map");
  await playground.press("ArrowRight", "ArrowRight", "w", "Shift+ArrowDown", "Shift+ArrowDown");
  assert.equal(await playground.tick(), 14);
  await playground.press("ArrowRight", "s", "Enter");
  assert.match(await playground.yaml(), /via: \[\[2, 2\]\]/);
  await playground.press("v", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown");
  assert.match(await playground.yaml(), /via: \[\[4, 3\]\]/);
  await playground.press("Delete");
  assert.doesNotMatch(await playground.yaml(), /via/);
  await playground.press(...Array(7).fill("Control+z"));
  assert.equal(await playground.yaml(), room);
  await playground.press(".", ".");
  await playground.drawn();
  assert.equal(await playground.page.inputValue("#tick"), "2");
});

test("on a phone one finger draws and drags, and two move the view", async (t) => {
  const playground = await open(t, { text: room, ...phone });
  const { page } = playground;
  const protocol = await page.context().newCDPSession(page);
  const touch = async (...moments) => {
    const pixels = [];
    for (const cells of moments) pixels.push(await Promise.all(cells.map((cell) => playground.pixelOf(cell))));
    for (const [i, fingers] of pixels.entries()) {
      const type = fingers.length > (pixels[i - 1]?.length ?? 0) ? "touchStart" : "touchMove";
      await protocol.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
      });
    }
    await protocol.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
  await touch([[8, 0]], [[7, 0]], [[6, 0]]);
  assert.equal(await playground.tick(), 6);
  await page.locator("#palette button", { hasText: "Wall" }).tap();
  await touch([[3, 0]], [[3, 1]]);
  assert.equal(await playground.tick(), 10);

  const [before, scale] = [await playground.yaml(), await page.getAttribute("#map", "data-scale")];
  // prettier-ignore
  await touch([[4, 2]], [[4, 2], [5, 2]], [[3, 2], [7, 2]]);
  assert.equal(await playground.yaml(), before);
  assert.ok(Number(await page.getAttribute("#map", "data-scale")) > 1.5 * scale);
});
