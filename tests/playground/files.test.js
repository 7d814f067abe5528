// Opening, dropping and saving files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { open } from "./harness.js";
import { corridor, linkOf, room } from "./levels.js";
import { checkout, example, library, pageUrl } from "./places.js";

const sidestep = await import(pathToFileURL(join(library, "node.js")).href);

const tiled = (tilesets, classes = ["start", "goal"]) =>
  JSON.stringify({
    ...{ type: "map", orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8, tilesets },
    layers: [
      { type: "tilelayer", name: "Walls", width: 3, height: 2, data: [0, 1, 0, 0, 0, 0] },
      {
        type: "objectgroup",
        name: "Things",
        objects: classes.map((type, i) => ({ id: i + 1, type, point: true, x: [4, 20, 12][i], y: [4, 4, 12][i] })),
      },
    ],
  });
const tileset = { type: "tileset", name: "stone", tilewidth: 8, tileheight: 8, tilecount: 1, columns: 1 };

test("a scenario opens as it was saved, with an error at its line if it has one", async (t) => {
  const playground = await open(t);
  await playground.choose({ "windows.yaml": `\uFEFF${room.replaceAll("\n", "\r\n")}` });
  await playground.opened("windows");
  assert.equal(await playground.yaml(), room);
  await playground.choose({ "wide.yaml": Buffer.from(`\uFEFF${corridor}`, "utf16le") });
  await playground.opened("wide");
  assert.equal(await playground.tick(), 7);

  await playground.drop(".cm-content", "typo.yaml", room.replace("goal", "gaol"));
  await playground.opened("typo");
  assert.match(await playground.text("#remarks"), /^Line 9 /);
  assert.ok(await playground.page.isHidden("#map"));
  await playground.openLevel("wide");
  assert.doesNotMatch(await playground.yaml(), /gaol/);

  await playground.choose({
    "building_fire.csv": example("building_fire.csv"),
    "b.yaml": example("building_fire.yaml"),
  });
  await playground.opened("b");
  assert.equal(await playground.text("#verdict"), "found");
});

test("a Tiled map is dropped, or opened with its tileset, and can be edited", async (t) => {
  const playground = await open(t);
  await playground.drop("#map", "cave.tmj", tiled([{ firstgid: 1, ...tileset }]));
  await playground.opened("cave");
  assert.equal(await playground.tick(), 4);
  await playground.tool("Erase");
  await playground.click([1, 0]);
  assert.equal(await playground.tick(), 2);
  const map = tiled([{ firstgid: 1, source: "../tiles/stone.tsj" }]);
  await playground.choose({ "stone.tsj": JSON.stringify(tileset), "mine.tmj": map });
  await playground.opened("mine");
  assert.equal(await playground.tick(), 4);
});

test("a level in doubt asks its questions, and the main button takes the answers that are shown", async (t) => {
  const playground = await open(t, { text: room });
  const { page } = playground;
  const map = tiled([{ firstgid: 1, ...tileset }], ["Player", "goal", "Enemy"]);
  const role = page.getByLabel("Role of Enemy");
  await playground.drop("#map", "guarded.tmj", map);
  assert.equal(await role.inputValue(), "guard");
  assert.equal(await page.getByLabel("Role of Player").inputValue(), "start");
  await page.click("#accept");
  await playground.opened("guarded");
  assert.equal(await playground.text("#verdict"), "impossible");

  await playground.drop("#map", "free.tmj", map);
  await role.fill("ignor");
  await playground.shows("#findings .error", "ignor");
  assert.ok(await page.isDisabled("#accept"));
  await playground.press("End", "e", "Enter");
  await playground.opened("free");
  assert.equal(await playground.tick(), 4);
});

test("Enter opens with the roles just typed, and Escape opens nothing", async (t) => {
  const playground = await open(t, { text: room });
  const { page } = playground;
  const map = tiled([{ firstgid: 1, ...tileset }], ["Anna", "goal"]);
  await playground.drop("#map", "dropped.tmj", map);
  await page.fill("#roles", "Anna");
  await playground.shows("#findings .error", "Give 'Anna' a role");
  // In one go, so that the engine cannot answer before the dialog has closed.
  await page.locator("#roles").evaluate((field) => {
    field.value = "Anna=start";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.closest("dialog").close();
  });
  await playground.shows("#findings", "All of it was read");

  await playground.drop("#map", "typed.tmj", map);
  await page.fill("#roles", "Anna: start");
  await playground.press("Enter");
  await playground.opened("typed");
  assert.equal(await playground.tick(), 4);
  assert.deepEqual(await playground.ownLevels(), ["Test", "typed"]);
});

test("an LDtk project gets the library's questions and answers, and other files are refused", async (t) => {
  const playground = await open(t, { text: room });
  const { page } = playground;
  await playground.drop("#map", "photo.png", "\x89PNG\0\0");
  await playground.shows("#findings .error", /./);
  assert.ok(await page.isDisabled("#accept"));
  await playground.press("Escape");
  assert.equal(await playground.yaml(), room);

  const project = example("ldtk/keep.ldtk");
  const refusal = await sidestep.parse(project, "keep.ldtk").catch((error) => error);
  await playground.choose({ "keep.ldtk": project });
  assert.equal(await page.locator("#doubts").getByLabel("Level", { exact: true }).inputValue(), "all");
  const asked = await page.textContent("#doubts");
  for (const { message } of refusal.ambiguities) assert.ok(asked.includes(/ .([^;]*)/.exec(message)[1]), message);
  assert.doesNotMatch(asked, /--/);
  await page.click("#accept");
  await playground.opened("keep");
  const scenario = await sidestep.parse(project, "keep.ldtk", { ...refusal.suggested(), on_warning() {} });
  assert.equal((await playground.download("#save-yaml")).text, await sidestep.to_yaml(scenario));
});

test("a ROS map opens with its picture and a scenario that names it, in any order", async (t) => {
  const playground = await open(t, { text: room });
  const { page } = playground;
  const inRos = (name) => join(checkout, "examples/ros", name);
  const files = (...names) => Object.fromEntries(names.map((name) => [name, readFileSync(inRos(name))]));
  const { tick } = await sidestep.solve(await sidestep.load(inRos("delivery.yaml")));
  await playground.choose(files("office.png", "office.yaml", "delivery.yaml"));
  await playground.opened("delivery");
  assert.equal(await playground.tick(), tick);

  await playground.choose(files("office.yaml", "office.png"));
  await page.getByLabel("Robot radius (m)").fill("0,25");
  await playground.shows("#findings .error", "takes a number");
  await page.getByLabel("Robot radius (m)").fill("0.25");
  await page.getByLabel("Cell size (m)").fill("0.01");
  await playground.shows("#findings .error", "“Cell size (m)” is 0.01");
  await page.getByLabel("Cell size (m)").fill("0.5");
  await playground.press("Enter");
  await playground.opened("office");
  const office = await sidestep.load(inRos("office.yaml"), { robot_radius: 0.25, cell_size: 0.5 });
  assert.equal((await playground.download("#save-yaml")).text, await sidestep.to_yaml(office));

  const turned = example("ros/office.yaml").replace("office.png", "maps/tiny.pgm").replace("0.0]", "1.0]");
  await playground.drop("#map", "tiny.yaml", turned);
  await playground.shows("#findings .error", "It needs tiny.pgm");
  await playground.drop("#import", "tiny.pgm", "P2 3 1 4\n4 0 4\n");
  await page.getByLabel("The yaw").selectOption("yaw");
  assert.doesNotMatch(await page.innerText("#import"), /--/);
  await page.click("#accept");
  await playground.opened("tiny");
  assert.match(await playground.yaml(), /\.#\.[^]*origin: \[-2, -1, 1\]/);
});

test("a .map opens with its .scen, given together or one after the other", async (t) => {
  const playground = await open(t, { text: room });
  const map = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
  const scen = "version 1\n0\tmaps/u.map\t3\t2\t0\t0\t2\t0\t4\n0\tmaps/u.map\t3\t2\t0\t1\t1\t1\t1\n";
  await playground.choose({ "renamed.map": map, "both.scen": scen });
  await playground.page.click("#accept");
  await playground.opened("both");
  assert.equal(await playground.tick(), 4);
  assert.match(await playground.yaml(), /agent1/);

  await playground.drop("#map", "u.map", map);
  await playground.opened("u");
  await playground.drop("#map", "first.scen", scen);
  await playground.shows("#findings", "It uses the file u.map that you gave earlier");
  await playground.page.getByLabel("Number of agents").fill("1");
  await playground.press("Enter");
  await playground.opened("first");
  assert.doesNotMatch(await playground.yaml(), /agent1/);
});

test("every level among the files opens, and a file that is none gets a hint and is not kept", async (t) => {
  const playground = await open(t, { text: room });
  const map = tiled([{ firstgid: 1, source: "tileset.json" }]);
  await playground.choose({
    "tileset.json": JSON.stringify(tileset),
    "z.json": map,
    "b.yaml": corridor,
    "a.yaml": room,
    "notes.txt": "To do",
  });
  await playground.shows("#notice", "3 levels were opened. They are all under Levels. No level needs notes.txt.");
  for (const [name, text, hint] of [
    ["result.json", JSON.stringify(await sidestep.solve(room)), "This is a result"],
    ["input.txt", "1\n2 3\nM.G\nZ.Z\n", "the input of a contest problem"],
    ["fire.yaml", example("building_fire.yaml"), "It needs building_fire.csv"],
  ]) {
    await playground.drop("#map", name, text);
    await playground.shows("#import[open] #findings .error", hint);
    await playground.press("Escape");
  }
  assert.deepEqual(await playground.ownLevels(), ["Test", "a", "b", "z"]);
});

test("a link opens with a full stop after it, and ends what was said of the last level", async (t) => {
  const playground = await open(t, { text: room });
  const { page } = playground;
  await playground.visit(`${pageUrl}#level=abc`);
  await playground.shows("#notice.shown", "damaged");
  await playground.drop("#map", "good.yaml", room);
  await playground.opened("good");
  assert.equal(await page.locator("#notice.shown").count(), 0);
  await page.click("#save");
  await page.locator("#saving").waitFor();
  await playground.visit(`${pageUrl}${linkOf({ name: "Sent", text: corridor })}).`);
  assert.equal(await playground.tick(), 7);
  assert.ok(await page.isHidden("#saving"));
  assert.match(await playground.text("#notice"), /Your own work is under Levels/);
});

test("saved YAML keeps the question and a replay the agent, and a refused question has no replay", async (t) => {
  const text = `${room}  - {name: second, start: [0, 3], goal: [2, 3]}\n`;
  const playground = await open(t, { url: pageUrl + linkOf({ name: "Pair", question: "latest", text }) });
  const { page } = playground;
  await playground.drop("#map", "again.yaml", (await playground.download("#save-yaml")).text);
  await playground.opened("again");
  assert.deepEqual([await page.inputValue("#question"), await playground.yaml()], ["latest", text]);
  await playground.click([0, 3]);
  await playground.settled();
  assert.match((await playground.download("#save-replay")).text, /id="headline">second /);

  await playground.drop("#map", "aimless.yaml", room.replace(", goal: G", ""));
  await playground.opened("aimless");
  await page.click("#save");
  await page.click("#save-replay");
  await playground.shows("#saving-status", /^There is no answer to replay: .*goal/);
});

test("the YAML and the replay are saved, and the replay plays by itself", async (t) => {
  const playground = await open(t, { text: room });
  await playground.drag([8, 0], [5, 0]);
  await playground.page.fill("#name", "My room/2");
  assert.deepEqual(await playground.download("#save-yaml"), { name: "my_room_2.yaml", text: await playground.yaml() });
  const { name, text } = await playground.download("#save-replay");
  assert.equal(name, "my_room_2.html");
  const replay = await playground.page.context().newPage();
  await replay.setContent(text);
  await replay.locator("#message").waitFor({ state: "hidden" });
  assert.match(await replay.textContent("#headline"), /at tick 5/);
  await replay.locator("#last", { hasText: "of 5" }).waitFor();
});
