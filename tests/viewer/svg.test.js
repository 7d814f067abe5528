import assert from "node:assert/strict";
import { test } from "node:test";
import { hall, hostile, open, placeAt, save, sidestep } from "./harness.js";

const result = sidestep("solve", save("loop.json", hall(hostile)), "--svg", "loop.svg");

test("the SVG has the agent where the plan has, at the tick that its clock shows", async (t) => {
  const page = await open(t, "loop.svg");
  assert.equal(await page.locator("b, script, parsererror").count(), 0);
  for (let tick = 0; tick <= result.tick; tick++) {
    const shown = await page.evaluate(
      ({ seconds, name }) => {
        document.documentElement.pauseAnimations();
        document.documentElement.setCurrentTime(seconds);
        const texts = [...document.querySelectorAll("text")];
        const actor = texts.find((text) => text.textContent === name).parentNode;
        const { e, f } = actor.transform.animVal[0].matrix;
        const lit = (text) => text.textContent.startsWith("tick") && getComputedStyle(text).opacity === "1";
        return { place: [Math.floor(e), Math.floor(f)], clock: texts.filter(lit).map((text) => text.textContent) };
      },
      { seconds: tick / 4, name: hostile },
    );
    assert.deepEqual(shown, { place: placeAt(result.agents[0].steps, tick), clock: [`tick ${tick}`] });
  }
});

test("the SVG plays inside an <img>", async (t) => {
  const page = await open(t, save("readme.html", '<link rel="icon" href="data:,"><img src="loop.svg">'));
  const first = await page.screenshot();
  let later = first;
  for (let tries = 0; tries < 50 && later.equals(first); tries++) later = await page.screenshot();
  assert.ok(!later.equals(first));
});
