// Prints what replay pages cost the browser's main thread, in CPU time: node tests/viewer/measure.js PAGE.html...
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";

/** Plays from a tenth of the way in, and returns how many pictures were drawn. */
async function play() {
  const button = document.querySelector("#play");
  const scrub = document.querySelector("#scrub");
  scrub.valueAsNumber = scrub.max / 10;
  scrub.dispatchEvent(new Event("input"));
  button.click();
  let pictures = 0;
  do await new Promise(requestAnimationFrame);
  while (++pictures < 150 && button.ariaLabel === "Pause");
  return pictures;
}

const browser = await launch();
for (const file of process.argv.slice(2)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const milliseconds = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  await page.goto(pathToFileURL(file).href);
  await page.locator("#message").waitFor({ state: "hidden" });
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const opening = await milliseconds();
  const pictures = await page.evaluate(play);
  const each = ((await milliseconds()) - opening) / pictures;
  const megabytes = (statSync(file).size / 1e6).toFixed(2);
  console.log(`${file}: ${megabytes} MB, ${opening.toFixed(0)} ms to open, ${each.toFixed(1)} ms a picture`);
  await page.close();
}
await browser.close();
