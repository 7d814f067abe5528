// Opening, dropping and saving files.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { open } from "./harness.js";
import { corridor, room } from "./levels.js";
import { example, library } from "./places.js";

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
  assert.equal(await page.getByLabel("Level", { exact: true }).inputValue(), "all");
  for (const { message } of refusal.ambiguities)
    assert.ok((await page.textContent("#doubts")).includes(message.replace(/^\S+ /, "")), message);
  await page.click("#accept");
  await playground.opened("keep");
  const scenario = await sidestep.parse(project, "keep.ldtk", { ...refusal.suggested(), on_warning() {} });
  assert.equal((await playground.download("#save-yaml")).text, await sidestep.to_yaml(scenario));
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
