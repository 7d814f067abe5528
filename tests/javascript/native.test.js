// The package gives what the native program gives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as sidestep from "sidestep";
import { build, checkout, example, functionName, MAP_KINDS, native, QUESTIONS } from "./support.js";

const quiet = { on_warning() {} };
/** The native side did not load its scenario, so it has no warnings. */
const bare = (result) => Object.fromEntries(Object.entries(result).filter(([key]) => key !== "warnings"));

test("random scenarios have the same results and plans, from a scenario and from a world", async () => {
  const lines = execFileSync(join(build, "sidestep_plans"), { encoding: "utf8", maxBuffer: 1 << 30 }).trim();
  const cases = lines.split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(new Set(cases.map(({ question }) => question)), new Set(QUESTIONS));
  for (const { question, scenario, result } of cases) {
    const name = functionName(question);
    assert.deepEqual(bare(await sidestep[name](scenario, quiet)), result, `${name} ${JSON.stringify(scenario)}`);
    const world = new sidestep.World(scenario, quiet);
    assert.deepEqual(bare(world[name](scenario.agents)), result, `World.${name} ${JSON.stringify(scenario)}`);
    world.free();
  }
});

for (const file of readdirSync(example("")).filter((name) => name.endsWith(".yaml"))) {
  test(`each question about ${file} has the same result or error`, async () => {
    const scenario = await sidestep.load(example(file), quiet);
    for (const question of QUESTIONS) {
      const words = MAP_KINDS.includes(question) ? ["map", "--kind", question] : [question];
      const { status, stdout, stderr } = native([...words, example(file), "--json"]);
      const asked = sidestep[functionName(question)](scenario, quiet);
      if (status === 2) await assert.rejects(asked, ({ message }) => stderr.endsWith(`sidestep: ${message}\n`));
      else assert.deepEqual(await asked, JSON.parse(stdout), question);
    }
  });
}

test("the fuzzers' files of every format are read, warned of or refused alike", async () => {
  const corpus = join(checkout, "tests/fuzz/corpus");
  cpSync(join(corpus, "../files"), "corpus", { recursive: true });
  const refusedByName = [];
  for (const folder of ["json", "yaml", "tiled", "ldtk", "robots", "image"]) {
    cpSync(join(corpus, folder), "corpus", { recursive: true });
    for (const file of readdirSync(join(corpus, folder)).map((name) => join("corpus", name))) {
      let said = "";
      const on_warning = (message) => (said += `sidestep: warning: ${message}\n`);
      const read = await sidestep.load(file, { on_warning, guess: true }).catch(({ message }) => {
        said += `sidestep: ${message}\n`;
      });
      const refusal = said.match(/this build of Sidestep does not read (\w+)/);
      if (refusal) {
        refusedByName.push(refusal[1]);
        continue;
      }
      const { stdout, stderr } = native(["convert", file, "--json"]);
      assert.equal(said, stderr);
      assert.deepEqual(read, stdout ? JSON.parse(stdout) : undefined, file);
    }
  }
  assert.deepEqual(refusedByName, ["Zstandard"]);
  const delivery = example("ros/delivery.yaml");
  assert.deepEqual(await sidestep.load(delivery), JSON.parse(native(["convert", delivery, "--json"]).stdout));
});

test("the YAML and the replay are the same", async () => {
  const text = readFileSync(example("heist.yaml"));
  assert.equal(await sidestep.to_yaml(text), native(["convert", example("heist.yaml")]).stdout);
  assert.equal(native(["solve", example("heist.yaml"), "--html", "heist.html"]).status, 0);
  const html = await sidestep.to_html(text, await sidestep.solve(text), { title: "heist.yaml" });
  assert.ok(html === readFileSync("heist.html", "utf8"));
});
