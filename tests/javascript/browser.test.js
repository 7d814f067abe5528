// The installed package in Chromium, without a bundler.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { load, solve } from "sidestep";
import { checkout, corridor } from "./support.js";

const { launch } = await import(pathToFileURL(join(checkout, "tests/viewer/browser.js")));

const PAGE = `<!doctype html><script type="importmap">{"imports": {"sidestep": "/node_modules/sidestep/index.js"}}</script>`;
const WORKER = `import { solve } from "/node_modules/sidestep/index.js";
  onmessage = async ({ data }) => postMessage(await solve(data));`;
const TYPES = { "": "text/html", ".js": "text/javascript" };

const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  const file = join(path.startsWith("/examples/") ? checkout : ".", path);
  const content = { "/": PAGE, "/worker.js": WORKER }[path] ?? (await readFile(file).catch(() => null));
  response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(content);
});
let browser;

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await launch();
});
after(async () => {
  await browser?.close();
  server.close();
});

async function inPage(script, argument) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return page.evaluate(script, argument);
}

test("a page fetches a level and its table, and solves it as Node does", async () => {
  const result = await inPage(async () => {
    const sidestep = await import("sidestep");
    return sidestep.solve(await sidestep.load("examples/building_fire.yaml"));
  });
  assert.equal(result.verdict, "found");
  assert.deepEqual(result, await solve(await load(join(checkout, "examples/building_fire.yaml"))));
});

test("a page loads a file that its user has chosen", async () => {
  const { map } = await inPage(async () => (await import("sidestep")).load(URL.createObjectURL(new Blob(["S#G"]))));
  assert.deepEqual(map, [".#."]);
});

test("a worker solves a level", async () => {
  const result = await inPage((level) => {
    const worker = new Worker("worker.js", { type: "module" });
    worker.postMessage(level);
    return new Promise((resolve, reject) =>
      Object.assign(worker, { onmessage: (e) => resolve(e.data), onerror: reject }),
    );
  }, corridor);
  assert.equal(result.tick, 10);
});

test("a world needs init, which can be tried again, and a missing file is named", async () => {
  const outcomes = await inPage(async (level) => {
    const sidestep = await import("sidestep");
    const said = [];
    for (const step of [
      () => new sidestep.World(level),
      () => sidestep.init("elsewhere.wasm"),
      async () => sidestep.init(await (await fetch("node_modules/sidestep/sidestep.wasm")).arrayBuffer()),
      () => new sidestep.World(level).solve(level.agents).tick,
      () => sidestep.load("examples/none.yaml"),
    ]) {
      said.push(
        await Promise.resolve()
          .then(step)
          .catch(({ message }) => message),
      );
    }
    return said;
  }, corridor);
  assert.deepEqual(outcomes, [
    "in a browser, `await init()` before making a World",
    "Sidestep's engine is not at elsewhere.wasm; give init() the place of sidestep.wasm",
    undefined,
    10,
    "/examples/none.yaml: cannot open the file: No such file or directory",
  ]);
});
