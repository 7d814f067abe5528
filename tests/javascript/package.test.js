// The package's size and types.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as sidestep from "sidestep";
import { checkout, example, functionName, QUESTIONS } from "./support.js";

function assertCompiles(name, source) {
  writeFileSync(name, source);
  const words = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", name];
  const { status, stdout } = spawnSync(join(checkout, "node_modules/.bin/tsc"), words, { encoding: "utf8" });
  assert.equal(status, 0, stdout.slice(0, 2000));
}

test("it is under 3 MB when installed", () => {
  const files = readdirSync("node_modules/sidestep", { recursive: true }).map((name) =>
    statSync(join("node_modules/sidestep", name)),
  );
  const bytes = files.filter((file) => file.isFile()).reduce((sum, { size }) => sum + size, 0);
  assert.ok(bytes < 3e6, `it has ${bytes} bytes`);
});

test("the types have each export, and fit real scenarios and results", async () => {
  const lines = [
    `import * as sidestep from "sidestep";`,
    `({ ${Object.keys(sidestep).map((name) => `${name}: 1`)} }) satisfies Record<keyof typeof sidestep, 1>;`,
    `const { agents } = await sidestep.solve({ sidestep: 1, map: ["S..G"], agents: [{ start: "S", goal: "G" }] });`,
    `agents[0].steps[0][2] satisfies number;`,
    `const world = new sidestep.World({ sidestep: 1, map: { width: 2, walls: new Uint8Array(2) } }).edit(1, { walls: [0, 0] });`,
    `world.travel_map({ goal: [1, 0] }, { typed: true }).cells satisfies Float64Array | undefined;`,
    `const plans = world.solve([], { typed: true });`,
    `plans.agents[0].closest?.steps satisfies Float64Array | undefined;`,
    `world.resume([], plans, 2) satisfies sidestep.Agent[];`,
    `new sidestep.Dispatcher("").next({ jobs: [{ via: "A" }], world })[0].cell satisfies sidestep.Cell;`,
    `// @ts-expect-error\nnew sidestep.World("").solve({ start: "S", gaol: "G" });`,
  ];
  const quiet = { on_warning() {} };
  for (const file of [
    "formats/saved/scenario.yaml",
    "fuzz/corpus/json/worlds.json",
    "fuzz/corpus/json/dungeon.json",
    "fuzz/corpus/yaml/every_key.yaml",
  ]) {
    const scenario = await sidestep.load(join(checkout, "tests", file), quiet);
    lines.push(`(${JSON.stringify(scenario)}) satisfies sidestep.Scenario;`);
  }
  const level = await sidestep.load(example("fire_escape.yaml"));
  for (const name of QUESTIONS.map(functionName)) {
    for (const options of [{ stats: true }, { max_ticks: 1 }]) {
      const result = await sidestep[name]({ ...level, frame: {}, rules: {} }, options);
      lines.push(`(${JSON.stringify(result)}) satisfies Awaited<ReturnType<typeof sidestep.${name}>>;`);
    }
  }
  assertCompiles("use.mts", lines.join("\n"));
});
