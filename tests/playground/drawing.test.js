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

test("Shift with the arrows is one drag with any tool, and one step of undo", async (t) => {
  const playground = await open(t, { text: room });
  const { keyboard } = playground.page;
  const drag = async (tool, ...ways) => {
    await playground.press(tool);
    await keyboard.down("Shift");
    await playground.press(...ways.map((way) => `Arrow${way}`));
    await keyboard.up("Shift");
    return playground.yaml();
  };
  await playground.page.focus("#map");
  await playground.press("ArrowRight", "ArrowRight");
  assert.match(await drag("w", "Down", "Down"), /S#.*\n {2}\.#.*\n {2}\.#/);
  await playground.press("Control+z", "ArrowRight");
  assert.equal(await playground.yaml(), room);
  assert.match(await drag("l", "Right", "Right"), /\{from: \[2, 2\], to: \[4, 2\]\}/);
  assert.match(await drag("r", "Up", "Right"), /route: \[\[4, 2\], \[5, 1\]\]/);
  await playground.press("Enter");
  assert.match(await playground.yaml(), /\[5, 1\]\], ending/, "a second click adds no pause");
  assert.match(await drag("g", "Right", "Down"), /\.GG\.\.\n {2}\.{5}GG\.\./);
});

test("items, levers, ice, belts and energy are drawn, and the page says whether one can get stuck", async (t) => {
  const text = "sidestep: 1\nmap: [..S......G]\nagents: [{name: hero, start: S, goal: G}]\n";
  const playground = await open(t, { text });
  const { page } = playground;
  const put = async (tool, x) => {
    await playground.tool(tool);
    await playground.click([x, 0]);
    await playground.settled();
  };
  assert.equal(await playground.text("#stuck"), "No");
  await put("Gate", 4);
  await put("Item", 3);
  assert.equal(await playground.tick(), 7);
  await playground.setField("Name", "true");
  await put("Gate", 1);
  await playground.setField("Spends item", "true");
  assert.equal(await playground.text("#stuck"), "Yes, at tick 3");
  await page.click("#stuck button");
  assert.match(await playground.text("#headline"), /^hero can be stuck at tick 3, having spent/);
  await page.selectOption("#question", "solve");
  await put("Erase", 1);

  await put("Gate", 6);
  assert.equal(await playground.text("#verdict"), "impossible");
  await put("Lever", 5);
  assert.match(await playground.yaml(), /cells: \[6, 0\], unless: lever/);
  await put("Ice", 7);
  assert.equal(await playground.tick(), 7);
  await put("Belt", 1);
  await page.getByLabel("Going", { exact: true }).selectOption("left");
  await put("Belt", 8);
  assert.equal(await playground.text("#verdict"), "impossible");
  await page.click("#undo");

  await page.selectOption("#things", "Agent: hero");
  await playground.setField("Energy", "6");
  await playground.setField("Drain a step", "1");
  assert.equal(await playground.text("#verdict"), "impossible");
  await put("Refill", 5);
  assert.equal(await playground.tick(), 7);
  await put("Drain", 7);
  await put("Erase", 3);
  assert.match(await playground.text("#notice"), /Removed true\. It no longer works gate\./);
  assert.deepEqual((await page.locator("#things option").allTextContents()).slice(-5), [
    "Lever: lever",
    ...["Ice: 1", "Belt: 2", "Refill: 3", "Drain: 4"],
  ]);
});

test("a key is for a gate and a switch for a hazard, and the hint says for which", async (t) => {
  const playground = await open(t, { text: room });
  await playground.tool("Gate");
  await playground.click([4, 0]);
  await playground.tool("Guard");
  await playground.click([4, 3]);
  await playground.tool("Key");
  assert.equal(await playground.text("#hint"), "Click to place the key to gate.");
  await playground.click([1, 1]);
  await playground.tool("Switch");
  assert.match(await playground.text("#hint"), /turns off guard/);
  await playground.click([2, 1]);
  assert.match(await playground.yaml(), /name: gate, cells: \[4, 0\], key: \[1, 1\][^]*name: guard.*until: \[2, 1\]/);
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
