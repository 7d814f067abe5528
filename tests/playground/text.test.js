// The YAML editor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";
import { corridor, room } from "./levels.js";

test("typing changes the map and the form, and shares one history with the map", async (t) => {
  const playground = await open(t, { text: room });
  await playground.drag([8, 0], [6, 0]);
  await playground.settled();
  await playground.page.locator(".cm-line", { hasText: "hero" }).click();
  await playground.press("Home", "ArrowRight", "ArrowRight", "ArrowRight");
  await playground.page.keyboard.type("speed: 2, ");
  assert.equal(await playground.tick(), 3);
  assert.equal(await playground.page.inputValue("#form [name=speed]"), "2");
  while (await playground.page.isEnabled("#undo")) {
    await playground.press("Control+z");
    await playground.settled();
  }
  assert.equal(await playground.yaml(), room);
  assert.equal(await playground.tick(), 8);
});

test("the cursor selects a thing, and a selected thing's text is marked", async (t) => {
  const playground = await open(t, { text: corridor });
  await playground.page.locator(".cm-line", { hasText: "laser" }).getByText("name").click();
  assert.equal(await playground.text("#things :checked"), "Trap: laser");
  await playground.click([0, 0]);
  assert.equal(await playground.text("#things :checked"), "Agent: thief");
  assert.equal(
    (await playground.page.locator(".selected-text").allTextContents()).join(""),
    "{name: thief, start: S, goal: G}",
  );
});

test("an error is shown at its line while the last good level stays", async (t) => {
  const playground = await open(t, { text: corridor });
  const { page } = playground;
  const picture = () => page.locator("#map").evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  const broken = corridor.replace("every", "evrey");
  await playground.typeYaml(broken);
  assert.match(await playground.text("#remarks .error"), /^Line 6 .*unknown key 'evrey'; did you mean 'every'/);
  assert.match(await playground.text(".cm-line:has(.cm-lintRange-error)"), /evrey/);
  assert.equal(await playground.tick(), 7);
  assert.equal(await picture(), before);

  await playground.drag([4, 0], [3, 0]);
  await playground.shows("#notice", "while the YAML has an error");
  assert.equal(await playground.yaml(), broken);
  await playground.typeYaml(corridor.replace("[S.L.G]", "[S.L.G"));
  assert.match(await playground.text("#remarks .error"), /^Line [23] /);
  await playground.typeYaml(`${corridor.replace("S.L.G", "S.L.G#.")}  - {type: mover, route: [G, [6, 0]]}\n`);
  assert.match(await playground.text("#remarks .warning"), /^Line 7 .*wall/);
  assert.equal(await page.locator(".cm-lintRange-error, #remarks .error").count(), 0);
});
