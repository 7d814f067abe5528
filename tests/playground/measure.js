// Prints how long after an edit the playground has drawn its verdict, on 64 by 64 cells with 20 guards.
import assert from "node:assert/strict";
import { launch } from "../viewer/browser.js";
import { linkOf, plaza } from "./levels.js";
import { pageUrl } from "./places.js";

const levels = {
  found: plaza(),
  // The goal turns deadly before the runner can have made its stops.
  impossible: `${plaza()}  - {type: timed, cells: [30, 63], during: [[110, null]]}\n`,
};

const browser = await launch();
for (const [verdict, text] of Object.entries(levels)) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(pageUrl + linkOf({ name: "Plaza", text }));
  await page.locator("main[aria-busy=false] #headline", { hasText: "runner" }).waitFor();
  await page.keyboard.press("w");
  const { left, top, scale } = await page.locator("#map").evaluate(({ dataset }) => ({ ...dataset }));
  const corner = await page.locator("#map").boundingBox();

  // Each new scene sets the map's scale anew, in the frame that draws it.
  await page.evaluate(() => {
    const main = document.querySelector("main");
    let began, answer;
    addEventListener("pointerup", ({ timeStamp }) => ([began, answer] = [timeStamp, undefined]), true);
    new MutationObserver(() => {
      if (document.querySelector("#verdict").textContent !== "searching") answer ??= performance.now() - began;
    }).observe(document.querySelector("#map"), { attributeFilter: ["data-scale"] });
    new MutationObserver(() => {
      if (main.ariaBusy === "false" && answer) window.report?.([answer, performance.now() - began]);
    }).observe(main, { attributes: true });
  });
  const times = [];
  for (let i = 0; i < 30; i++) {
    await page.evaluate(() => void (window.times = new Promise((resolve) => (window.report = resolve))));
    const [x, y] = [2 * i + 2, 3 * ((i * 5) % 21)];
    await page.mouse.click(corner.x + Number(left) + (x + 0.5) * scale, corner.y + Number(top) + (y + 0.5) * scale);
    times.push(await page.evaluate(() => window.times));
    assert.equal(await page.textContent("#verdict"), verdict);
  }
  for (const [column, name] of ["the verdict", "heat maps, blockers, stuck and margins too"].entries()) {
    const sorted = times.map((row) => Math.round(row[column])).sort((a, b) => a - b);
    console.log(`${verdict}, ${name}: median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms`);
  }
  await page.close();
}
await browser.close();
