// What the browser keeps, and what the page says of it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open } from "./harness.js";
import { corridor, linkOf, room } from "./levels.js";
import { pageUrl } from "./places.js";

test("what is typed without Enter is saved, outlasts a reload, and stays with its level", async (t) => {
  const playground = await open(t, { text: room });
  const { page } = playground;
  const typeSpeed = async (value) => {
    await playground.click([0, 0]);
    await playground.field("Speed").fill(value);
  };
  const save = async () => (await Promise.all([page.waitForEvent("download"), playground.press("Control+s")]))[0];
  await typeSpeed("2");
  assert.match(readFileSync(await (await save()).path(), "utf8"), /speed: 2/);
  await page.fill("#name", "Hall");
  assert.equal((await save()).suggestedFilename(), "hall.yaml");

  await typeSpeed("4");
  await playground.reload();
  assert.equal(await playground.tick(), 2);
  assert.equal(await page.inputValue("#name"), "Hall");

  await typeSpeed("8");
  await playground.drop("#map", "other.yaml", corridor);
  await playground.opened("other");
  await page.click("#hint");
  assert.equal(await playground.yaml(), corridor);
  await playground.openLevel("Hall");
  assert.equal(await playground.tick(), 1);
});

test("the last good text and the undo history outlast a reload", async (t) => {
  const playground = await open(t, { text: room });
  await playground.drag([8, 0], [5, 0]);
  const good = await playground.yaml();
  await playground.typeYaml("w");
  await playground.reload();
  assert.equal(await playground.yaml(), "w");
  assert.equal(await playground.tick(), 5);

  // Without the history, one step still leads back.
  await playground.openLevel("Heist");
  await playground.openLevel("Test");
  await playground.page.click("#undo");
  assert.equal(await playground.yaml(), good);

  await playground.typeYaml(corridor);
  await playground.settled();
  await playground.reload();
  await playground.page.click("#undo");
  assert.equal(await playground.yaml(), good);
});

test("a link or a file that equals a level opens beside it, as a duplicate does", async (t) => {
  const playground = await open(t, { text: room });
  await playground.visit(pageUrl + linkOf({ name: "Test", text: room }));
  await playground.drag([8, 0], [5, 0]);
  await playground.drop("#map", "file.yaml", room);
  await playground.opened("file");
  await playground.page.click("#browse");
  await playground.page.getByLabel("Duplicate Test", { exact: true }).click();
  await playground.opened("Test 3");
  await playground.drag([8, 0], [3, 0]);
  assert.deepEqual(await playground.ownLevels(), ["Test", "Test 2", "Test 3", "file"]);
  await playground.openLevel("Test");
  assert.equal(await playground.yaml(), room);
});

test("a tab follows another's renaming, and says when the other has changed or deleted its level", async (t) => {
  const first = await open(t, { text: room });
  const second = await first.newTab();
  const rename = async ({ page }, name) => (await page.fill("#name", name), page.press("#name", "Enter"));
  await rename(second, "Hall");
  await first.opened("Hall");
  await first.drag([8, 0], [5, 0]);
  await second.shows("#kept", "Changed in another tab");
  await rename(second, "Yard");
  await first.opened("Yard");
  await first.reload();
  assert.equal(await first.tick(), 5);
  assert.deepEqual(await first.ownLevels(), ["Yard"]);

  await second.page.click("#browse");
  second.page.once("dialog", (dialog) => dialog.accept());
  await second.page.getByLabel("Delete Yard").click();
  await first.shows("#kept", "Deleted in another tab");
  await first.drag([5, 0], [4, 0]);
  assert.equal(await first.text("#kept"), "Kept in this browser");
});

test("a level for which there is no room is marked, and is stored once there is", async (t) => {
  const playground = await open(t, { text: `${room}# ${"wide ".repeat(100)}\n` });
  const { page } = playground;
  await page.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size > 0;) {
      try {
        localStorage.setItem(`other ${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await playground.drop("#map", "late.yaml", corridor);
  await playground.opened("late");
  assert.match(await playground.text("#kept"), /Not kept/);
  await page.click("#browse");
  await playground.shows("#yours li:has-text('late')", "Not kept");
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByLabel("Delete Test").click();
  await playground.shows("#kept", "Kept in this browser");
  await playground.reload();
  assert.equal(await playground.yaml(), corridor);
});

test("a level and a link in the first format open whole", async (t) => {
  const playground = await open(t);
  const level = { name: "n".repeat(80), question: "latest", text: room };
  const holdsLevel = async () => {
    assert.equal(await playground.yaml(), level.text);
    assert.equal(await playground.page.inputValue("#name"), level.name);
    assert.equal(await playground.page.inputValue("#question"), level.question);
  };
  await playground.page.evaluate(
    (entry) => {
      localStorage.setItem("sidestep.level.1-2", JSON.stringify(entry));
      sessionStorage.setItem("sidestep.open", '{"id":"1-2"}');
    },
    { ...level, id: "1-2", saved: 1.7e12 },
  );
  await playground.reload();
  await holdsLevel();
  Object.assign(level, { name: "m".repeat(80), question: "margin", text: corridor });
  await playground.visit(pageUrl + linkOf(level));
  await holdsLevel();
});
