// A first visit, on a desk and on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, phone } from "./harness.js";
import { corridor, room } from "./levels.js";

test("the guide follows a first level, moves nothing, spares earlier work and stays dismissed", async (t) => {
  const playground = await open(t, { text: room });
  const { page } = playground;
  const places = () => Promise.all(["#map", "#palette"].map((part) => page.locator(part).boundingBox()));
  const before = await places();
  const follow = async (step, ...cells) => {
    await playground.shows("#tour p", `${step} of 6`);
    assert.deepEqual(await places(), before);
    await page.click(".next");
    if (cells.length > 0) await playground.drag(...cells);
  };
  assert.match(await playground.text("#tour p"), /^Draw a level/);
  await page.click("#begin");
  await follow(1, [6, 4], [6, 8]);
  await follow(2, [10, 2], [10, 10]);
  await follow(3);
  await follow(4, [15, 0], [15, 12]);
  assert.equal(await playground.text("#verdict"), "impossible");
  await follow(5, [3, 2]);
  await playground.shows("#tour p", "6 of 6");
  assert.equal(await playground.text("#verdict"), "found");

  await page.getByLabel("Dismiss the guide").click();
  await playground.shows("#tour p", "Draw a level");
  assert.deepEqual(await places(), before);
  assert.deepEqual(await playground.ownLevels(), ["Test", "Untitled"]);
  await playground.reload();
  assert.ok(await page.isHidden("#begin"));
});

test("on a phone, words explain themselves, and tools, reasons and errors are in sight either way up", async (t) => {
  const text = `${corridor}gates: [{name: the great door of the inner treasury, cells: [3, 0], key: G}]\n`;
  const playground = await open(t, { text, ...phone });
  const { page } = playground;
  /** Whether each match is wholly on the screen, and neither covered nor cut off. */
  const inSight = (selector) =>
    page.locator(selector).evaluateAll(
      (elements) =>
        elements.length > 0 &&
        elements.every((element) => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
        }),
    );
  const screens = [{ width: 844, height: 390 }, phone.viewport];
  const turn = async (screen) => {
    await page.setViewportSize(screen);
    // The page first scrolls by itself, to keep the panel that was in use where it was.
    await playground.settled();
    await playground.drawn();
    await page.evaluate(() => scrollTo(0, 0));
    await playground.drawn();
  };
  assert.match(await playground.text("#detail"), /treasury alone blocks it.*closest/);
  for (const screen of screens) {
    await turn(screen);
    for (const part of ["#new", "#palette button", "#map", "#stuck", "#detail"])
      assert.ok(await inSight(part), `${part} at ${screen.width}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }

  await page.selectOption("#things", "Agent: thief");
  for (const [word, meaning] of Object.entries({ "Most energy": /refill/, "Blocked by": /impossible/ })) {
    await page.locator(".term", { hasText: word }).scrollIntoViewIfNeeded();
    await playground.drawn();
    await page.locator(".term", { hasText: word }).tap();
    assert.match(await page.textContent("#meaning"), meaning);
  }

  await playground.typeYaml(text.replace("every", "evrey"));
  assert.match(await playground.text("#trouble"), /^Line 6 .*evrey/);
  for (const screen of screens) {
    await turn(screen);
    assert.ok(await inSight("#trouble li"));
  }
});
