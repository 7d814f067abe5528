// Prints what replay pages cost: node tests/viewer/measure.js PAGE.html...
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";

const browser = await launch();
for (const file of process.argv.slice(2)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(pathToFileURL(file).href);
  await page.locator("#message").waitFor({ state: "hidden" });
  const { ready, gaps } = await page.evaluate(async () => {
    const opened = await new Promise(requestAnimationFrame);
    const play = document.querySelector("#play");
    const scrub = document.querySelector("#scrub");
    scrub.valueAsNumber = scrub.max / 10;
    scrub.dispatchEvent(new Event("input"));
    play.click();
    const times = [];
    do times.push(await new Promise(requestAnimationFrame));
    while (times.length < 300 && play.ariaLabel === "Pause");
    return { ready: opened, gaps: times.slice(1).map((time, i) => time - times[i]) };
  });
  const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap, 0);
  const megabytes = statSync(file).size / 1e6;
  console.log(
    `${file}: ${megabytes.toFixed(2)} MB, ready in ${ready.toFixed(0)} ms, ${rate.toFixed(0)} pictures a second`,
  );
  await page.close();
}
await browser.close();
