// Input, options and errors.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { check, InputError, load, parse, solve, survive, to_html, to_yaml, version, World } from "sidestep";
import { corridor, example, native } from "./support.js";

test("a scenario is an object, JSON, YAML or their bytes", async () => {
  const yaml = await to_yaml(corridor);
  const saved = Buffer.from(`\uFEFF${yaml.replaceAll("\n", "\r\n")}`, "utf16le");
  const expected = JSON.parse(native(["solve", "-", "--json"], yaml).stdout);
  for (const input of [corridor, JSON.stringify(corridor), yaml, saved, new TextEncoder().encode(yaml).buffer]) {
    assert.deepEqual(await solve(input), expected);
  }
  assert.equal(native(["--version"]).stdout, `sidestep ${version}\n`);
});

test("a Map, a Set and a typed array are read as what they hold", async () => {
  const headOn = { sidestep: 1, map: "S..G", agents: [{ start: "S", goal: "G" }] };
  headOn.hazards = new Set([{ type: "mover", route: ["G", "S"] }]);
  assert.equal((await solve(headOn)).verdict, "impossible");
  assert.equal((await solve({ ...headOn, rules: new Map([["swaps", "allowed"]]) })).tick, 3);
  assert.equal((await solve(corridor, new Map([["max_ticks", 0]]))).limit, "ticks");
  const floors = new Map([[2, "."]]).set(1, "..");
  assert.deepEqual(Object.keys((await parse({ sidestep: 1, map: { floors } })).map.floors), ["2", "1"]);
  const hazards = [{ type: "onset", seconds: [new Float32Array([0.7, 0.69])] }];
  const smoky = await parse({ sidestep: 1, map: "..", frame: { tick_seconds: 0.1 }, hazards });
  assert.deepEqual(smoky.hazards[0].ticks, [[7, 6]]);
});

test("what JSON would lose or misread is refused", async () => {
  for (const map of [new Uint8Array(4), [0, 0, 10]]) await assert.rejects(solve({ ...corridor, map }), /flat array/);
  assert.deepEqual((await parse({ ...corridor, places: { map: [1, 0] } })).places.map, [1, 0]);
  await assert.rejects(solve({ ...corridor, hazards: Promise.resolve([]) }), /hazards: .* a Promise/);
  await assert.rejects(solve({ ...corridor, rules: () => ({}) }), /rules: .* a Function/);
});

test("a result lists the warnings of its scenario's load", async () => {
  const bits = { sidestep: 1, map: ["010", "010"], agents: [{ start: [0, 0], goal: [2, 0] }] };
  const guessing = { guess: true, on_warning() {} };
  await assert.rejects(solve(bits), /marked '1'/);
  assert.match((await solve(bits, guessing)).warnings[0], /^map: .*marked '1'/);
  const loaded = await parse(JSON.stringify(bits), "bits.json", guessing);
  for (const result of [await solve(loaded), new World(loaded).solve(bits.agents[0])]) {
    assert.equal(result.warnings.length, 1);
    assert.match(result.warnings[0], /^bits.json:1: .*marked '1'/);
  }
});

test("an error in a text has its place", async () => {
  const text = "sidestep: 1\nmap: S.G\nagents:\n  - {name: é, start: S, gaol: G}\n";
  const reason = "agents[0]: unknown key 'gaol'; did you mean 'goal'?";
  const error = { name: "InputError", message: `a.yaml:4: ${reason}`, reason, file: "a.yaml", line: 4, column: 25 };
  await assert.rejects(parse(text, "a.yaml"), error);
  await assert.rejects(solve(text), InputError);
  await assert.rejects(solve("sidestep: 1\nmap: [S.G\nagents: []"), { file: "<input>", line: 3 });
});

test("an error or a warning about an object has its path and no line", async () => {
  const agents = [{ start: [NaN, 0] }];
  await assert.rejects(solve({ ...corridor, agents }), { message: /^agents\[0\]\.start.*'NaN'/, line: undefined });
  const warnings = [];
  const hazards = [{ type: "mover", name: "ghost", route: [[0, 1], "G"] }];
  await solve({ ...corridor, hazards }, { on_warning: (message) => warnings.push(message) });
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /^\w+ 'ghost'/);
  for (const nonsense of [undefined, null, 7, [], solve(corridor)]) await assert.rejects(solve(nonsense), InputError);
});

test("Infinity, bigints and typed arrays mean what they say", async () => {
  const hazards = [{ type: "timed", cells: Int32Array.of(0, 0), during: [[10n ** 15n, Infinity]] }];
  const level = { sidestep: 1, map: "S", agents: [{ start: "S" }], hazards };
  assert.equal((await survive(level, { max_seconds: Infinity, max_memory: 2 ** 40 })).tick, 10 ** 15 - 1);
});

test("options are the command line's, and last for one call", async () => {
  const two = { ...corridor, agents: [...corridor.agents, { name: "cat", start: [2, 1], goal: "S" }] };
  const result = await solve(two, { agent: "cat", plans: false, stats: true, threads: 4, closest: undefined });
  assert.deepEqual(result.agents, [{ name: "cat", verdict: "found", tick: 3, steps: [] }]);
  assert.deepEqual(Object.keys(result.seconds), ["load", "prepare", "search"]);
  assert.deepEqual(await solve(two, { threads: 4 }), await solve(two));
  assert.equal((await solve(two)).agents.length, 2);
  await assert.rejects(solve(two, { maxTicks: 1 }), { message: "unknown key 'maxTicks'; did you mean 'max_ticks'?" });
  await assert.rejects(solve(two, { agent: "car" }), { message: "no agent is named 'car'; the nearest name is 'cat'" });
});

test("check takes a result, or a solver's plans on a bare map", async () => {
  const result = await solve(corridor);
  assert.deepEqual(await check(corridor, result), { sidestep: 1, question: "check", valid: true });
  result.agents[0].steps[1] = [0, 1, 1];
  const { valid, fault } = await check(corridor, result);
  assert.deepEqual([valid, fault.rule, fault.cell], [false, "wall", [0, 1]]);
  assert.match(await to_html(corridor, result, { check: true }), /class="invalid"/);
  const plans = "Agent 0: (0,0)->(0,1)->\nAgent 1: (0,1)->(0,0)->\n";
  assert.equal((await check({ sidestep: 1, map: "..." }, plans)).fault.rule, "swap");
});

test("a replay without searches has less in it", async () => {
  const result = await solve(corridor);
  const [whole, quick] = await Promise.all([true, false].map((searches) => to_html(corridor, result, { searches })));
  assert.ok(quick.length < whole.length && quick.includes("thief reaches the goal at tick 10"));
});

test("only load reads the disk; the others take files from the caller", async () => {
  const text = readFileSync(example("building_fire.yaml"));
  await assert.rejects(parse(text, example("building_fire.yaml")), /building_fire.csv: cannot open the file/);
  const files = { "tables/building_fire.csv": readFileSync(example("building_fire.csv"), "utf8") };
  const loaded = await load(pathToFileURL(example("building_fire.yaml")));
  assert.deepEqual(await parse(text, "./tables/a.yaml", { files }), loaded);
  await assert.rejects(load("none.yaml"), { message: "none.yaml: cannot open the file: No such file or directory" });
  await assert.rejects(solve({ sidestep: 1, map: { file: "toString" } }, { files }), /cannot open the file/);
});

test("a Tiled map finds its tileset among the files", async () => {
  const layers = [{ type: "tilelayer", name: "Ground", width: 3, height: 1, data: [1, 2, 1] }];
  const tilesets = [{ firstgid: 1, source: "../art/set.tsj" }];
  const size = { width: 3, height: 1, tilewidth: 8, tileheight: 8 };
  const map = { type: "map", orientation: "orthogonal", ...size, layers, tilesets };
  const tiles = [{ id: 1, properties: [{ name: "blocks", type: "bool", value: true }] }];
  const files = { "art/set.tsj": JSON.stringify({ type: "tileset", tilewidth: 8, tileheight: 8, tiles }) };
  assert.deepEqual((await parse(map, "maps/a.tmj", { files, solid: "blocks" })).map, [".#."]);
});

test("a level in doubt gives its ambiguities, and its project gives defaults", async () => {
  const layers = [{ type: "objectgroup", name: "Walls", objects: [{ type: "Enemy", x: 4, y: 4 }] }];
  const map = { type: "map", width: 3, height: 1, tilewidth: 8, tileheight: 8, layers };
  const propertyTypes = [{ name: "Enemy", members: [{ name: "radius", type: "int", value: 2 }] }];
  const files = { "maps/game.tiled-project": JSON.stringify({ propertyTypes }) };
  const error = await parse(map, "maps/a.tmj", { files }).catch((thrown) => thrown);
  assert.deepEqual(error.ambiguities[0].settings, [{ option: "--role", value: "Enemy=guard" }]);
  assert.equal((await parse(map, "maps/a.tmj", error.suggested({ files }))).hazards[0].radius, 2);
});

test("floors that are named by numbers keep their order", async () => {
  const text = "sidestep: 1\nmap: {floors: {roof: S.., 2: ., 1: G}}\nagents: [{start: S, goal: G}]\n";
  const linked = `${text}links: [{from: [2, 0], to: G}]`;
  const parsed = await parse(linked);
  assert.deepEqual(Object.keys(parsed.map.floors), ["roof", "2", "1"]);
  assert.equal(await to_yaml(parsed), await to_yaml(linked));
  assert.equal((await solve(parsed)).tick, 3);
});
