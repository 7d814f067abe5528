// Edits to the text, without a browser: however a level is written, an edit must mean the same and spare the rest.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { parse, stringify } from "yaml";
import { forms } from "../../apps/playground/fields.js";
import { codesOf } from "../../apps/playground/worker/cells.js";
import { room } from "./levels.js";
import { checkout, example, library } from "./places.js";

const outfile = join(checkout, "build/playground-jobs.js");
await build({
  stdin: {
    contents: 'export * from "sidestep"; export * from "./apps/playground/worker/jobs.js";',
    resolveDir: checkout,
  },
  alias: { sidestep: join(library, "index.js") },
  tsconfigRaw: {},
  bundle: true,
  format: "esm",
  outfile,
});
const { jobs, ...sidestep } = await import(pathToFileURL(outfile).href);
await sidestep.init(readFileSync(join(library, "sidestep.wasm")));

// Nobody meets in these levels, or not for long, so the question costs little.
const attempt = (text, edit) => jobs.edit({ text, edit, question: "meet", searches: false });
const at = (...cells) => cells.map(([x, y]) => ({ x, y }));

async function edited(text, ...edits) {
  for (const edit of edits) {
    const reading = await attempt(text, edit);
    assert.equal(reading.error, undefined);
    text = reading.text;
  }
  return text;
}

const part = (list, index, key, item) => ({ list, index, key, item });
const move = (selection, from, to) => ({ action: "move", selection, cells: at(from, to) });
const set = (selection, key, value) => ({ action: "set", selection, key, value });

test("a letter that one thing uses moves with it, and nothing else changes", async () => {
  const text = await edited(room, move(part("agents", 0, "goal"), [8, 0], [4, 1]));
  assert.equal(text, room.replace("S.......G\n  .........", "S........\n  ....G...."));
});

test("a letter that two things use stays for the other", async () => {
  const before = example("stealth.yaml");
  const text = await edited(before, move(part("agents", 1, "via", 0), [27, 1], [26, 2]));
  assert.equal(text, before.replace("start: T, via: [P]", "start: T, via: [[26, 2]]"));
});

test("a waypoint keeps its pause and its floor", async () => {
  const before = `sidestep: 1
map: {floors: {2: [...], 1: [...]}}
hazards: [{type: mover, route: [{floor: 1, at: [0, 0], pause: 1e3}, [6, 0]]}]
`;
  const text = await edited(before, move(part("hazards", 0, "route", 0), [4, 0], [5, 0]));
  assert.equal(text, before.replace("floor: 1, at: [0, 0]", 'floor: "1", at: [1, 0]'));
});

test("a key to two gates moves as one", async () => {
  const before = "sidestep: 1\nmap: [k.A.B]\ngates: [{cells: A, key: k}, {cells: B, key: k}]\n";
  assert.equal(await edited(before, move(part("gates", 1, "key"), [0, 0], [1, 0])), before.replace("k.A.B", '".kA.B"'));
});

const dungeon = `sidestep: 1
map: |
  S.k.D..c.N
  ..L..ii#..
  .c.......G
terrain:
  - {cells: i, slide: ahead, drain: 1}
  - {cells: [7, 1], sight: clear}
items:
  - {name: key, cells: k}
  - {name: Coin, cells: c}
levers:
  - {name: pump, cells: L, once: true}
gates:
  - {name: door, cells: D, spends: key}
  - {name: toll, cells: N, needs: &price {Coin: 2}}
  - {name: bridge, cells: [8, 1], needs: *price, unless: pump}
agents:
  - {name: hero, start: S, goal: G, energy: 9, size: [1, 2]}
hazards:
  - {type: mover, route: [[3, 2], [5, 2]], ending: wrap, while: pump, sight: {range: 2, sweep: {from: 0, to: 90, ticks: 3}}}
`;

test("the keys of a dungeon outlast the edits of other things", async () => {
  const before = await sidestep.parse(dungeon);
  const after = await sidestep.parse(
    await edited(
      dungeon,
      set(null, "width", "12"),
      move(part("gates", 0, "cells"), [4, 0], [5, 0]),
      move(part("hazards", 0, "route", 1), [5, 2], [6, 2]),
      set(part("hazards", 0), "sight.range", "3"),
      set(part("agents", 0), "speed", "2"),
      set(part("gates", 1), "needs", "{Coin: 1}"),
      { action: "slow", cells: at([5, 1]), value: "3" },
      { action: "wall", cells: at([0, 2], [1, 2], [2, 1]) },
    ),
  );
  assert.equal(after.map[2], "#...........", "the wall has gaps for the coin and the lever");
  assert.deepEqual([after.items, after.levers], [before.items, before.levers]);
  assert.deepEqual(after.terrain.slice(0, 2), before.terrain);
  assert.deepEqual(after.gates[0], { ...before.gates[0], cells: after.gates[0].cells });
  assert.deepEqual([after.gates[1].needs, after.gates[2]], [{ Coin: 1 }, before.gates[2]]);
  assert.deepEqual(after.agents[0], { ...before.agents[0], speed: 2 });
  const [guard] = before.hazards;
  assert.deepEqual(after.hazards[0], { ...guard, route: after.hazards[0].route, sight: { ...guard.sight, range: 3 } });
});

test("the keys of a game under way, and jobs, outlast the edits of other things", async () => {
  const game = `sidestep: 1
since: 4
map: [S.c.j.pG, F.......]
items: [{name: Coin, cells: c}]
agents: [{name: hero, start: S, start_tick: 4, goal: G, state: {rested_on: c, items: {Coin: 2}, debt: 1/2}}]
hazards:
  - {type: spread, sources: F, range: 3, lasts: 9, since: 4, reached: [{tick: 0, cells: F}]}
  - {type: onset, clears: [[~, 6, ~, ~, ~, ~, ~, ~], [~, ~, ~, ~, ~, ~, ~, ~]]}
jobs: [{via: [j], release: 5}]
open_jobs: 1
park: p
`;
  const before = await sidestep.parse(game);
  const after = await sidestep.parse(
    await edited(game, set(part("hazards", 0), "lasts", "2"), set(part("agents", 0), "speed", "2"), {
      action: "wall",
      cells: at([4, 0], [5, 0], [6, 0]),
    }),
  );
  assert.equal(after.map[0], ".....#..", "the wall has gaps for the job and the parking");
  assert.deepEqual(after.agents, [{ ...before.agents[0], speed: 2 }]);
  assert.deepEqual(after.hazards, [{ ...before.hazards[0], lasts: 2 }, before.hazards[1]]);
  for (const key of ["since", "jobs", "open_jobs", "park"]) assert.deepEqual(after[key], before[key]);
});

test("items, levers and windows can be moved, erased and set", async () => {
  const text = await edited(
    dungeon,
    move(part("levers", 0, "cells"), [2, 1], [3, 1]),
    { action: "erase", cells: at([7, 0]) },
    set(part("terrain", 1), "sight", "cover"),
  );
  assert.equal(text, dungeon.replace("..L.", "...L").replace("D..c", "D...").replace("clear", "cover"));
});

test("what depends on an item or a lever follows its name, and is freed when it goes", async () => {
  const renamed = await edited(dungeon, set(part("levers", 0), "name", "tap"), set(part("items", 1), "name", "gem"));
  const wanted = dungeon.replaceAll("pump", "tap").replaceAll("Coin", "gem");
  assert.deepEqual(await sidestep.parse(renamed), await sidestep.parse(wanted));
  const remove = (list, index) => ({ action: "remove", selection: part(list, index) });
  const bare = await edited(dungeon, remove("levers", 0), remove("items", 1), remove("items", 0));
  assert.doesNotMatch(bare, /pump|Coin|spends|needs/);
});

test("no refusal of a field's value speaks of the engine's keys, or of options", async () => {
  const { outline } = await jobs.read({ text: dungeon, question: "meet" });
  let refusals = 0;
  for (const thing of [undefined, ...new Map(outline.things.map((one) => [one.kind, one])).values()]) {
    const { fields, more = [] } = forms[thing?.kind ?? "level"];
    for (const { key, choices } of [...fields, ...more]) {
      for (const value of choices ?? ["", "x", "-1", "2", "[1]"]) {
        const { error } = await attempt(dungeon, set(thing ? part(thing.list, thing.index) : null, key, value));
        if (!error) continue;
        refusals++;
        assert.doesNotMatch(error.message, /_|--|\w\[|'places'|\w: (4|true)|\b(mover|spread|timed|terrain|scenario)\b/);
      }
    }
  }
  assert.ok(refusals > 50);
});

test("block style, comments, anchors and the case of keys are kept", async () => {
  const before = `sidestep: 1
Map:
  - "....."   # north
  - "....."
hazards:
# The first.
- &guard
  Type: mover
  route:
    - [0, 0]  # post
    - [4, 0]
  speed: 1/2  # slow
# The second.
- {<<: *guard, route: [[0, 1]]}
- type: spread # goes
  sources: [4, 1]
# The end.
`;
  const text = await edited(
    before,
    set(part("hazards", 1), "speed", ""),
    set(part("hazards", 0), "speed", "2"),
    set(part("hazards", 0), "sight.range", "3"),
    { action: "guard", selection: part("hazards", 0, "route", 0), cells: at([2, 1]) },
    { action: "remove", selection: part("hazards", 2) },
    { action: "wall", cells: at([2, 0]) },
  );
  const wanted = before
    .replace('"....."   #', '"..#.."   #')
    .replace("# post\n", "# post\n    - [2, 1]\n")
    .replace("1/2  # slow\n", "2  # slow\n  sight: {range: 3}\n")
    .replace("[[0, 1]]}", "[[0, 1]], speed: null, sight: null}")
    .replace("- type: spread # goes\n  sources: [4, 1]\n", "");
  assert.equal(text, wanted);
});

test("text that only the engine can read is written anew, and the user is told", async () => {
  const text = "sidestep: 1\nmap:\n  - #S.G\n  - #...\nagents: [{start: S, goal: G, corners: one}]\n";
  const reading = await attempt(text, { action: "wall", cells: at([2, 0]) });
  assert.match(reading.notices.join(), /written anew/);
  assert.match(reading.text, /#\.#\.\n.*#\.\.\.\n/);
  assert.match(reading.text, /corners: one/);
});

test("walls cover ground, and tell of the gaps that they leave for markers and letters in use", async () => {
  const terrain = "[{cells: m, cost: 2}, {cells: m, leave: [left]}, {cells: 2, cost: 2}, {cells: [6, 0], cost: 3}]";
  const before = `sidestep: 1
map: ["SmmGG2.#"]
terrain: ${terrain}
agents: [{name: hero, start: S, goal: G, speed: 2}]
`;
  const cells = at(...[0, 1, 2, 3, 4, 5, 6].map((x) => [x, 0]));
  const { text, notices } = await attempt(before, { action: "wall", cells });
  assert.equal(text, before.replace("SmmGG2.#", "S##G####").replace(terrain, "[]"));
  assert.deepEqual(notices, ["The wall has a gap for hero."]);
});

test("a patch of ground is set and removed by itself, and keeps its place among the entries", async () => {
  const level = (map, ...entries) => `sidestep: 1\nmap: [${map}]\nterrain: [${entries.join(", ")}]\n`;
  const [mud, last] = ["{cells: m, cost: 2, leave: [left]}", "{cells: [0, 0], cost: 9}"];
  const selection = { ...part("terrain", 0, "cells"), at: { x: 1, y: 0 } };
  assert.equal(
    await edited(level("mm.m", mud, last), set(selection, "cost", "5")),
    level('"...m"', mud, "{cells: {rect: [0, 0, 2, 1]}, cost: 5, leave: [left]}", last),
  );
  assert.equal(await edited(level("mm.m", mud), { action: "remove", selection }), level('"...m"', mud));
});

test("an edit to what has an anchor leaves every other thing as it was", async () => {
  const start = "sidestep: 1\nmap: [.....]\nhazards:";
  const first = "&a {type: mover, route: &r [[0, 0], [2, 0]], speed: &s 2, sight: &e {range: 3}}";
  const others = [
    "&b {<<: *a, phase: 1}",
    "{<<: *b, radius: 1}",
    "{<<: [*a, *b], route: [[4, 0]]}",
    "*a",
    "{type: mover, route: *r, speed: *s, sight: *e}",
  ];
  const othersIn = async (text) =>
    (await sidestep.parse(text)).hazards.slice(-others.length).map((one) => ({ ...one, name: "" }));
  for (const before of [`${start}\n- ${[first, ...others].join("\n- ")}\n`, `${start} [${first}, ${others}]\n`]) {
    for (const edit of [
      set(part("hazards", 0), "speed", "3"),
      set(part("hazards", 0), "speed", ""),
      set(part("hazards", 0), "sight.angle", "90"),
      set(part("hazards", 0), "sight.range", ""),
      move(part("hazards", 0, "route", 1), [2, 0], [3, 0]),
      { action: "remove", selection: part("hazards", 0) },
    ]) {
      const { text, notices, error } = await attempt(before, edit);
      assert.equal(error, undefined, JSON.stringify(edit));
      assert.deepEqual(await othersIn(text), await othersIn(before), text);
      assert.match(notices.join(), /anchor/);
    }
  }
});

test("the comments among the entries of a list outlast them all", async () => {
  const [a, b, c] = [0, 1, 2].map((x) => `{type: spread, sources: [${x}, 0]}`);
  for (const list of [
    ` # one\n  # two, too\n  - ${a}\n  # three\n  - ${b}\n  # four\n  - ${c}\n`,
    ` [ # one\n  ${a}, # two, too\n  ${b}, # three\n  ${c} # four\n  ]\n`,
  ]) {
    for (const order of [
      [0, 0, 0],
      [2, 1, 0],
      [1, 0, 0],
    ]) {
      let text = `sidestep: 1\nmap: [...]\nhazards:${list}agents: []\n`;
      for (const index of order) {
        text = await edited(text, { action: "remove", selection: part("hazards", index) });
        assert.deepEqual(text.match(/#.*/g), ["# one", "# two, too", "# three", "# four"], text);
      }
      assert.deepEqual(parse(text).hazards, []);
      const again = await edited(text, { action: "fire", cells: at([0, 0]) });
      assert.equal(again.match(/#/g).length, 4, again);
    }
  }
});

test("painted terrain wins over an entry that sets more", async () => {
  const before = "sidestep: 1\nmap: [ab.]\nterrain:\n  - {cells: a, cost: 2}\n  - {cells: b, cost: 5, leave: [left]}\n";
  const text = await edited(before, { action: "slow", value: "2", cells: at([1, 0]) });
  assert.equal(text, `${before}  - {cells: [1, 0], cost: 2}\n`);
});

/** What a reading says of its level, whatever the text looks like. */
async function meaningOf({ text, outline }) {
  const things = outline.things.map(({ kind, read, parts }) => ({
    kind,
    read,
    parts: parts.map(({ key, item, shape }) => [key, item, [...codesOf(shape)].sort()]),
  }));
  return { things, map: (await sidestep.parse(text, "level", { on_warning() {} })).map };
}

for (const name of ["dungeon.yaml", "stealth.yaml", "three_storeys.yaml", "warehouse.yaml"]) {
  test(`random edits mean the same in every way of writing ${name}`, async () => {
    let seed = name.length;
    const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const pick = (items) => items[random(items.length)];
    const own = example(name);
    let texts = [own, stringify(parse(own)), JSON.stringify(parse(own), null, 2), await sidestep.to_yaml(own)];
    let { outline } = await jobs.read({ text: own, question: "meet", searches: false });
    let made = 0;
    for (let round = 0; round < 40; round++) {
      const { list, index, parts } = pick(outline.things);
      const { key, item, shape } = pick(parts);
      const near = () => [Math.max(shape[0] - random(3), 0), Math.max(shape[1] - random(2), 0)];
      const [action, count, value] = pick([
        ...[
          ["move", 2],
          ["move", 2],
          ["erase", 2],
          ["slow", 2, "3"],
          ["oneWay", 2, "up"],
          ["fire", 2],
          ["gate", 1],
        ],
        ...[
          ["stop", 1, "via"],
          ["goal", 2],
          ["key", 1],
          ["guard", 1],
          ["link", 2],
          ["remove", 0],
          ["set", 0, "2/3"],
        ],
      ]);
      const cells = at(...Array.from({ length: count }, near));
      const edit = { action, cells, value, key: "speed", selection: { list, index, key, item } };
      const readings = [];
      for (const text of texts) readings.push(await attempt(text, edit));
      const context = `${JSON.stringify(edit)} on\n${texts[0]}`;
      const refusals = readings.map(({ error }) => !!error);
      assert.deepEqual(refusals, Array(4).fill(refusals[3]), context);
      if (refusals[3]) continue;
      const meaning = await meaningOf(readings[3]);
      for (const reading of readings.slice(0, 3)) {
        assert.doesNotMatch(reading.notices.join(), /written anew/, context);
        assert.deepEqual(await meaningOf(reading), meaning, context);
      }
      made += readings[0].text === texts[0] ? 0 : 1;
      [texts, outline] = [readings.map(({ text }) => text), readings[0].outline];
    }
    assert.ok(made >= 12, `only ${made} edits were made`);
    assert.ok(texts[0].startsWith(own.slice(0, own.indexOf("sidestep:"))));
    assert.doesNotThrow(() => JSON.parse(texts[2]));
  });
}
