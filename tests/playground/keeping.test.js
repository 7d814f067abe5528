// Links, reloads, and never losing work.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { open } from "./harness.js";
import { corridor, linkOf, room } from "./levels.js";
import { pageUrl } from "./places.js";

test("a link carries the level, its name and its question to another browser", async (t) => {
  const text = room.replace("hero", "Zoë 猫");
  const sender = await open(t, { text });
  await sender.page.selectOption("#question", "latest");
  const receiver = await open(t, { url: await sender.link() });
  assert.equal(await receiver.yaml(), text);
  assert.equal(await receiver.page.inputValue("#name"), "Test");
  assert.match(await receiver.text("#headline"), /^Zoë 猫 can stand on the start/);
});

test("work survives a reload, examples, links and new levels", async (t) => {
  const playground = await open(t);
  const tick = await playground.tick();
  await playground.drag([1, 1], [1, 6]);
  const edited = await playground.tick();
  assert.notEqual(edited, tick);
  await playground.reload();
  assert.equal(await playground.tick(), edited);

  await playground.openLevel("Heist");
  assert.equal(await playground.tick(), tick);
  const link = pageUrl + linkOf({ name: "Heist, edited", text: room });
  await playground.visit(link);
  const unfinished = room.replace("goal: G}", "goal: [");
  await playground.typeYaml(unfinished);
  await playground.reload();
  assert.equal(await playground.yaml(), unfinished);
  await playground.visit(link);
  assert.equal(await playground.yaml(), room);
  await playground.page.click("#new");
  assert.deepEqual(await playground.ownLevels(), ["Heist, edited", "Heist, edited 2", "Heist, edited 3", "Untitled"]);
  await playground.openLevel("Heist, edited 2");
  assert.equal(await playground.yaml(), unfinished);
  await playground.openLevel("Heist, edited");
  assert.equal(await playground.tick(), edited);

  await playground.page.click("#browse");
  for (const [name, answer] of Object.entries({ "Heist, edited 2": "dismiss", Untitled: "accept" })) {
    playground.page.once("dialog", (dialog) => dialog[answer]());
    await playground.page.getByLabel(`Delete ${name}`).click();
  }
  await playground.press("Escape");
  assert.deepEqual(await playground.ownLevels(), ["Heist, edited", "Heist, edited 2", "Heist, edited 3"]);
});

test("two tabs that edit one level keep both versions", async (t) => {
  const first = await open(t, { text: room });
  const second = await first.newTab();
  await second.drag([8, 0], [3, 0]);
  assert.equal(await second.tick(), 3);
  // Tabs are separate processes, and storage reaches the other a moment later.
  await first.page.waitForFunction(() => Object.values(localStorage).some((value) => value.includes("S..G")));
  await first.drag([8, 0], [5, 0]);
  await first.shows("#notice", "Another tab");
  await first.reload();
  assert.equal(await first.tick(), 5);
  await first.openLevel("Test");
  assert.equal(await first.tick(), 3);
});

test("when the browser will not store a level, the page says so and holds on to it", async (t) => {
  const script = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const playground = await open(t, { text: room, script });
  await playground.drag([8, 0], [3, 0]);
  assert.match(await playground.text("#kept"), /Not kept/);
  await playground.openLevel("Dungeon");
  await playground.openLevel("Test");
  assert.equal(await playground.tick(), 3);
});

test("text from a link stays text", async (t) => {
  const hostile = "</script><img src=x onerror=alert(1)><u>";
  const text = corridor.replace("thief", `"${hostile}"`).replace("laser", `'<script id="parts">${hostile}'`);
  const playground = await open(t, { url: pageUrl + linkOf({ name: hostile, question: "constructor", text }) });
  const { page } = playground;
  assert.equal(await playground.text("#headline"), `${hostile} reaches the goal at tick 7, in 4 steps.`);
  await page.click("#figures dd button");
  await page.mouse.move(...(await playground.pixelOf([2, 0])));
  assert.ok((await playground.text("#cell")).includes(hostile));
  assert.deepEqual(await playground.ownLevels(), [hostile]);
  assert.ok(!(await playground.download("#save-replay")).text.includes("<img"));
  await playground.typeYaml(`${text}"<u>": 1\n`);
  assert.match(await playground.text("#remarks"), /<u>/);
  assert.equal(await page.locator("u, img[src=x]").count(), 0);
});

test("a link that is damaged or too large gets a message, and the open level stays", async (t) => {
  const playground = await open(t, { text: room });
  const good = linkOf({ name: "Other", text: corridor });
  const noise = randomBytes(60_000).toString("hex");
  for (const [link, message] of [
    [good.slice(0, -9), /damaged/],
    [good.slice(0, 40) + (good[40] === "A" ? "B" : "A") + good.slice(41), /damaged/],
    ["#level=%%%", /damaged/],
    ["#level=", /damaged/],
    [linkOf({ name: "No text", text: 5 }), /damaged/],
    [linkOf(null), /damaged/],
    [linkOf({ name: "Long", text: noise }), /too large/],
    [linkOf({ name: "Swells", text: " ".repeat(30e6) }), /too large/],
  ]) {
    await playground.visit(pageUrl + link);
    assert.match(await playground.text("#notice"), message, link.slice(0, 60));
    await playground.page.click("#notice button");
  }
  assert.equal(await playground.yaml(), room);
  assert.deepEqual(await playground.ownLevels(), ["Test"]);

  await playground.typeYaml(`${room}# ${noise}`);
  assert.equal(await playground.link(), "");
  assert.match(await playground.text("#saving-status"), /too large for a link/);
});
