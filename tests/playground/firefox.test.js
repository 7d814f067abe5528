// The main path in Firefox, through WebDriver BiDi.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findProgram } from "../viewer/browser.js";
import { room } from "./levels.js";
import { pageUrl } from "./places.js";

test("Firefox opens, draws, types, undoes, reloads, links and saves", { timeout: 400_000 }, async (t) => {
  const scratch = mkdtempSync(join(tmpdir(), "sidestep-firefox-"));
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    defaultViewport: { width: 1300, height: 800 },
    timeout: 120_000,
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": scratch,
      "browser.download.alwaysOpenPanel": false,
    },
  });
  t.after(async () => {
    await browser.close();
    rmSync(scratch, { recursive: true });
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(90_000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  const shows = (selector, words) =>
    page.waitForFunction(
      (where, what) =>
        document.querySelector("[aria-busy=false]") && document.querySelector(where)?.textContent.includes(what),
      {},
      selector,
      words,
    );
  const pixelOf = (cell) =>
    page.$eval(
      "#map",
      (canvas, [x, y]) => {
        const [{ left, top, scale }, corner] = [canvas.dataset, canvas.getBoundingClientRect()];
        return [corner.x + Number(left) + (x + 0.5) * scale, corner.y + Number(top) + (y + 0.5) * scale];
      },
      cell,
    );
  const saved = async (button, name) => {
    await page.click(button);
    const path = join(scratch, name);
    while (!existsSync(path) || readFileSync(path).length === 0) await pause(50, null, { signal: t.signal });
    return path;
  };

  await page.goto(pageUrl);
  await shows("#headline", "thief reaches the goal");
  writeFileSync(join(scratch, "Start.yml"), room);
  await (await page.$("#picker")).uploadFile(join(scratch, "Start.yml"));
  await shows("#headline", "hero reaches the goal at tick 8");

  await page.keyboard.press("w");
  await page.mouse.move(...(await pixelOf([4, 0])));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf([4, 3])));
  await page.mouse.up();
  await shows("#verdict", "impossible");
  await page.click("#undo");
  await shows("#headline", "at tick 8");
  await page.mouse.click(...(await pixelOf([4, 0])));
  await shows("#headline", "at tick 10");
  await shows("#editor", "S...#...G");

  await page.click(".cm-line:last-child");
  await page.keyboard.type("hazards: [{type: spread, sources: [8, 3], speed: 1/9}");
  await shows("#remarks", "Line");
  await page.keyboard.type("]");
  await shows("#figures", "Margin");
  await page.click("#heat [value=slack]");
  await shows("#legend", "Time to spare");

  await page.reload();
  await shows("#editor", "type: spread");
  await page.click("#save");
  await page.waitForSelector("#saving[open]");
  const link = await page.$eval("#link", ({ value }) => value);
  assert.match(readFileSync(await saved("#save-yaml", "start.yaml"), "utf8"), /S\.\.\.#\.\.\.G[^]*speed: 1\/9\}\]$/);
  const replay = await saved("#save-replay", "start.html");
  await page.evaluate(() => [localStorage, sessionStorage].forEach((store) => store.clear()));
  await page.goto(pathToFileURL(replay).href);
  await page.waitForFunction(() => document.querySelector("#last").textContent === "of 10");
  await page.goto(link);
  await shows("#headline", "hero reaches the goal at tick 10");
  assert.deepEqual(problems, []);
});
