// Opens the built playground in Chromium, and works it as a user would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { launch } from "../viewer/browser.js";
import { linkOf } from "./levels.js";
import { pageUrl } from "./places.js";

const browser = await launch();
after(() => browser.close());

export const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/**
 * A browser profile of its own, with one tab. The test fails if a page throws, or asks for anything but itself.
 * `text` is opened through a link, and `script` runs before the page's own.
 */
export async function open(
  t,
  { text, url = pageUrl + (text ? linkOf({ name: "Test", text }) : ""), script, ...options } = {},
) {
  const context = await browser.newContext({ viewport: { width: 1300, height: 800 }, ...options });
  context.setDefaultTimeout(90_000);
  const problems = [];
  context.on("weberror", (error) => problems.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on("request", (request) => {
    if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) problems.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  if (script) await context.addInitScript(script);
  return new Playground(await context.newPage()).visit(url);
}

class Playground {
  constructor(page) {
    this.page = page;
  }

  async visit(url) {
    await this.page.goto(url);
    // The page takes a link out of the address once it has dealt with it.
    await this.page.waitForFunction(() => !location.hash);
    return this.settled();
  }

  async reload() {
    await this.page.reload();
    return this.settled();
  }

  async newTab(url = pageUrl) {
    const tab = await new Playground(await this.page.context().newPage()).visit(url);
    return tab;
  }

  drawn() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Waits until every edit has been solved and shown. */
  async settled() {
    await this.drawn();
    await this.page.locator("main[aria-busy=false]").waitFor({ state: "attached" });
    return this;
  }

  async text(selector) {
    await this.settled();
    return this.page.locator(selector).first().textContent();
  }

  /** Waits for an element to have some words. */
  shows(selector, words) {
    return this.page.locator(selector, { hasText: words }).first().waitFor({ state: "attached" });
  }

  /** The tick in the headline. */
  async tick() {
    const headline = await this.text("#headline");
    return Number(/at tick (\d+)/.exec(headline)?.[1] ?? assert.fail(headline));
  }

  /** The editor's text, which must be short enough to be in the document whole. */
  async yaml() {
    await this.settled();
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async typeYaml(text) {
    await this.page.click(".cm-content");
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async figures() {
    await this.settled();
    return this.page
      .locator("#figures dt")
      .evaluateAll((keys) => Object.fromEntries(keys.map((key) => [key.textContent, key.nextSibling.textContent])));
  }

  tool(label) {
    return this.page.locator("#palette").getByText(label, { exact: true }).click();
  }

  async pixelOf([x, y]) {
    await this.drawn();
    return this.page.locator("#map").evaluate(
      (canvas, cell) => {
        canvas.scrollIntoView({ block: "nearest" });
        const { left, top, scale } = canvas.dataset;
        const corner = canvas.getBoundingClientRect();
        return [corner.x + Number(left) + (cell.x + 0.5) * scale, corner.y + Number(top) + (cell.y + 0.5) * scale];
      },
      { x, y },
    );
  }

  async click(cell) {
    await this.page.mouse.click(...(await this.pixelOf(cell)));
  }

  /** Presses on the first cell and moves through the rest, without letting go. */
  async hold(first, ...rest) {
    await this.page.mouse.move(...(await this.pixelOf(first)));
    await this.page.mouse.down();
    for (const cell of rest) await this.page.mouse.move(...(await this.pixelOf(cell)));
  }

  async drag(...cells) {
    await this.settled();
    await this.hold(...cells);
    await this.page.mouse.up();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  field(label) {
    return this.page.locator("#form").getByLabel(label, { exact: true });
  }

  async setField(label, value) {
    await this.settled();
    const field = this.field(label);
    if (await field.evaluate((element) => element instanceof HTMLSelectElement)) return field.selectOption(value);
    await field.fill(value);
    await field.press("Enter");
  }

  async openLevel(name) {
    await this.page.click("#browse");
    await this.page.locator("#levels .card", { has: this.page.getByText(name, { exact: true }) }).click();
    await this.settled();
  }

  /** Gives files, by their names, to the Open button. */
  async choose(files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.page.click("#open")]);
    await chooser.setFiles(
      Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) })),
    );
  }

  async drop(selector, name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    for (const type of ["dragover", "drop"]) await this.page.dispatchEvent(selector, type, { dataTransfer });
  }

  /** Waits until the level of this name is open and solved. */
  async opened(name) {
    await this.page.waitForFunction((wanted) => document.querySelector("#name").value === wanted, name);
    await this.settled();
  }

  async ownLevels() {
    await this.page.click("#browse");
    await this.page.locator("#levels").waitFor();
    const names = await this.page.locator("#yours b").allTextContents();
    await this.press("Escape");
    return names.sort();
  }

  async link() {
    await this.page.click("#save");
    await this.page.locator("#saving").waitFor();
    const link = await this.page.inputValue("#link");
    await this.press("Escape");
    return link;
  }

  async download(button) {
    await this.page.click("#save");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(button)]);
    await this.press("Escape");
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }
}
