// The answers, and searches that take long.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { sceneOf } from "../../apps/playground/captions.js";
import { packedSceneIn } from "../../apps/playground/worker/packed.js";
import { open } from "./harness.js";
import { corridor, endless, room } from "./levels.js";
import { example, library, pageUrl, site } from "./places.js";

const sidestep = await import(pathToFileURL(join(library, "node.js")).href);

test("it opens on a solved example, and every other is answered", async (t) => {
  const playground = await open(t);
  assert.equal(await playground.page.inputValue("#name"), "Heist");
  assert.equal(await playground.tick(), (await sidestep.solve(example("heist.yaml"))).tick);
  const names = await playground.page.locator("#examples b").allTextContents();
  assert.ok(names.length >= 10);
  for (const name of names.filter((one) => !["Heist", "Nightmare", "Arcade"].includes(one))) {
    await playground.openLevel(name);
    assert.equal(await playground.text("#verdict"), name === "Stealth" ? "impossible" : "found", name);
    assert.equal(await playground.text("#remarks"), "", name);
  }
  await playground.openLevel("Nightmare");
  assert.equal(await playground.tick(), (await sidestep.meet(example("contests/nightmare.yaml"))).tick);
  await playground.openLevel("Arcade");
  assert.equal(await playground.tick(), (await sidestep.solve(example("contests/arcade.yaml"))).tick);
  assert.deepEqual(await playground.ownLevels(), []);
});

test("it works from any folder of a static host, with one request", async (t) => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(join(site, "index.html")));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close());
  const playground = await open(t, { url: `http://127.0.0.1:${server.address().port}/some/folder/` });
  assert.equal(await playground.text("#verdict"), "found");
  assert.deepEqual(requests, ["/some/folder/"]);
  assert.match(readFileSync(join(site, "licences.txt"), "utf8"), /Sidestep[^]*@codemirror\/view[^]*== yaml ==/);
});

test("it gives the plan, the margin, the blockers, the heat maps and other questions", async (t) => {
  const playground = await open(t, { text: corridor });
  const { page } = playground;
  assert.deepEqual(await playground.figures(), {
    Agent: "thief",
    Plan: "4 steps, to tick 7",
    Margin: "0 ticks",
    "Limited by": "laser",
    "Safest plan": "margin of 3 ticks",
  });
  await page.getByText("margin of 3 ticks").click();
  assert.deepEqual(await playground.figures(), {
    Agent: "thief",
    Plan: "4 steps, to tick 10",
    Margin: "3 ticks early or late",
    "Limited by": "laser",
  });
  await page.selectOption("#question", "solve");
  await playground.settled();
  await page.check("#heat [value=arrival]");
  await page.click("#figures dd button");
  await playground.setField("On during", "[[0, 6]]");
  await playground.settled();
  await page.mouse.move(...(await playground.pixelOf([3, 0])));
  assert.match(await playground.text("#cell"), /Arrival8/);
  assert.ok(await page.isVisible("#legend"));
  await page.check("#heat [value='']");

  await page.selectOption("#question", "latest");
  assert.match(await playground.text("#headline"), /can stand on the start forever/);
  assert.deepEqual(await playground.figures(), { Agent: "thief", "Sets out": "as late as it likes" });
  await page.selectOption("#question", "solve");
  await playground.setField("On during", "[[0, null]]");
  assert.equal(await playground.text("#verdict"), "impossible");
  assert.deepEqual(await playground.figures(), { Agent: "thief", Plan: "none", "Blocked by": "laser" });
  await playground.typeYaml(corridor.replace(", goal: G", ""));
  assert.equal(await playground.text("#detail"), "thief has no goal, and this question needs one.");
  await playground.typeYaml(corridor.replace("[[0, 4]], every: 12", "[[8, 9]]"));
  assert.equal((await playground.figures()).Margin, "5 ticks early or late");
});

test("the blockers and heat maps are those of the selected agent, however many there are", async (t) => {
  const agents = [0, 1, 2, 3, 4, 5].map((x) => ({ name: `a${x}`, start: [x, 0], goal: x < 5 ? "G" : "H" }));
  const hazards = ["G", "H"].map((cells) => ({ type: "timed", name: `lock ${cells}`, cells, during: [[0, null]] }));
  const playground = await open(t, { text: JSON.stringify({ sidestep: 1, map: ["......GH"], agents, hazards }) });
  assert.equal((await playground.figures())["Blocked by"], "lock G");
  await playground.click([5, 0]);
  assert.equal((await playground.figures()).Agent, "a5");
  assert.match((await playground.figures())["Blocked by"], /^lock/);
  await playground.page.mouse.move(...(await playground.pixelOf([2, 0])));
  assert.match(await playground.text("#cell"), /Fora5.*Arrival3/);
  await playground.page.selectOption("#things", "Trap: lock G");
  assert.equal((await playground.figures()).Agent, "a5");
});

test("a long search leaves the page alive, and the next edit ends it", async (t) => {
  const playground = await open(t, { text: room });
  const { page } = playground;
  const ended = Promise.any(page.workers().map((worker) => new Promise((done) => worker.once("close", done))));
  await playground.typeYaml(endless);
  await playground.shows("#verdict", "searching");
  await page.selectOption("#things", "Agent: hermit");
  await page.locator("#form [name=speed]").waitFor();
  assert.equal(await page.textContent("#verdict"), "searching");
  await playground.typeYaml(corridor);
  assert.equal(await playground.tick(), 7);
  await ended;
  assert.equal((await playground.figures())["Safest plan"], "margin of 3 ticks");
});

test("the verdict waits for no heat map, blocker or other question", async (t) => {
  // Holds back the jobs that add to a verdict.
  const script = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (!window.holds || !(message.request?.searches || message.job === "stuck")) post.call(this, message);
    };
  };
  const playground = await open(t, { text: corridor, script });
  const { page } = playground;
  await page.check("#heat [value=arrival]");
  await page.evaluate(() => (window.holds = true));
  await playground.typeYaml(corridor.replace("[[0, 4]]", "[[0, 5]]"));
  await playground.shows("#headline", "at tick 8");
  assert.match(await page.textContent("#detail"), /heat map is being brought up to date/);
  await playground.typeYaml(corridor.replace("[[0, 4]]", "[[0, null]]"));
  await playground.shows("#verdict", "impossible");
  assert.equal(await page.textContent("#stuck"), "…");
});

test("a limit is named without the command line's option", async () => {
  const result = await sidestep.solve(corridor, { max_ticks: 2 });
  const parts = packedSceneIn(await sidestep.to_html(corridor, result));
  const { caption, figures } = await sceneOf({ parts, result }, { isFirst: false, searches: true });
  for (const [, headline] of [caption, figures[0].facts.caption]) assert.match(headline, /limit on ticks was reached/);
});

test("levels and links that the second release saved open whole, with the same answers", async (t) => {
  const { link, storage, levels } = JSON.parse(readFileSync(new URL("saved/71cc526.json", import.meta.url), "utf8"));
  const playground = await open(t);
  await playground.page.evaluate((saved) => (sessionStorage.clear(), void Object.assign(localStorage, saved)), storage);
  await playground.reload();
  for (const [i, { name, question, text, headline }] of levels.entries()) {
    if (i > 0) await playground.visit(pageUrl + link);
    assert.equal(await playground.page.inputValue("#name"), name);
    assert.equal(await playground.page.inputValue("#question"), question);
    assert.ok((await playground.download("#save-yaml")).text.endsWith(text));
    assert.equal(await playground.text("#headline"), headline);
  }
});

test("it answers a level with hundreds of keys and stops", async (t) => {
  const gates = Array.from({ length: 300 }, (_, i) => ({ cells: [2 * i + 2, 0], key: [2 * i + 1, 0] }));
  const collect = Array.from({ length: 100 }, (_, x) => [x, 0]);
  const agents = [{ start: [0, 0], goal: [601, 0], collect }];
  const playground = await open(t, { text: JSON.stringify({ sidestep: 1, map: [".".repeat(602)], gates, agents }) });
  assert.equal(await playground.tick(), 601);
  assert.equal(await playground.text("#remarks"), "");
});
