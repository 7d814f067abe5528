// Opening, dropping and saving files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";
import { corridor, room } from "./levels.js";
import { example } from "./places.js";

const tiled = (tilesets) =>
  JSON.stringify({
    ...{ type: "map", orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8, tilesets },
    layers: [
      { type: "tilelayer", name: "Walls", width: 3, height: 2, data: [0, 1, 0, 0, 0, 0] },
      {
        type: "objectgroup",
        name: "Things",
        objects: ["start", "goal"].map((type, i) => ({ id: i + 1, type, point: true, x: 4 + 16 * i, y: 4 })),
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

test("an LDtk project asks for its roles, and other files are refused", async (t) => {
  const playground = await open(t, { text: room });
  const { page } = playground;
  await playground.drop("#map", "photo.png", "\x89PNG\0\0");
  await playground.shows("#findings .error", /./);
  assert.ok(await page.isDisabled("#accept"));
  await playground.press("Escape");
  assert.equal(await playground.yaml(), room);

  await playground.choose({ "keep.ldtk": example("ldtk/keep.ldtk") });
  await playground.shows("#findings", "--role Player=start");
  await page.fill("#world-level", "all");
  await playground.shows("#findings", "--role Door=gate");
  await page.click("#suggested");
  await page.fill("#roles", `${await page.inputValue("#roles")} --role Item:Crown=goal`);
  await page.click("#accept");
  await playground.opened("keep");
  assert.equal(await playground.tick(), 19);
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
