// Times the package beside the native program, and prints Markdown. After scripts/demo and scripts/web, run:
//   bench/run --save build/robots && node bindings/javascript/bench.js build/robots/*.json
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

const ROUNDS = 15;
const build = new URL("../../build/", import.meta.url);
/** @type {import("./package/index.js")} */
const { World } = await import(new URL("web/package/node.js", build).href);

/**
 * @param {string} file
 * @returns {import("./package/index.js").SolveResult}
 */
function solveNatively(file) {
  const program = fileURLToPath(new URL("release/sidestep", build));
  try {
    return JSON.parse(
      execFileSync(program, ["solve", file, "--json", "--stats"], { encoding: "utf8", maxBuffer: 1e9 }),
    );
  } catch (error) {
    // The status is 1 if some query is impossible.
    return JSON.parse(/** @type {{stdout: string}} */ (error).stdout);
  }
}

/** @param {string} file */
function measure(file) {
  const text = readFileSync(file, "utf8");
  /** @type {import("./package/index.js").Agent[]} */
  const agents = JSON.parse(text).agents;
  const best = { native: Infinity, search: Infinity, call: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const native = solveNatively(file);
    // Each timing has a new world, since floods from goals are kept.
    const worlds = [new World(text), new World(text)];
    const batch = worlds[0].solve(agents, { stats: true });
    if (JSON.stringify(batch.agents) !== JSON.stringify(native.agents)) throw new Error(`${file}: the plans differ`);
    const began = performance.now();
    for (const agent of agents) worlds[1].solve(agent);
    best.call = Math.min(best.call, (performance.now() - began) / 1000);
    best.search = Math.min(best.search, batch.seconds?.search ?? NaN);
    best.native = Math.min(best.native, native.seconds?.search ?? NaN);
    for (const world of worlds) world.free();
  }
  /** @param {number} seconds */
  const time = (seconds) => `${Number(((1e6 * seconds) / agents.length).toPrecision(3))} µs`;
  /** @param {number} seconds */
  const compared = (seconds) => `${time(seconds)} | ${(seconds / best.native).toFixed(1)}×`;
  return `| ${basename(file, ".json")} | ${time(best.native)} | ${compared(best.search)} | ${compared(best.call)} |`;
}

const files = process.argv.slice(2);
// V8 optimises only what has run often.
const small = new World({ sidestep: 1, map: ["S...", "...G"] });
for (let call = 0; call < 20_000; call++) small.solve({ start: [0, 0], goal: [3, 1], at_goal: "stay" });
files.slice(0, 1).forEach(measure);
console.log("| Map | Native | Search | Slower by | Whole call | Slower by |\n|---|--:|--:|--:|--:|--:|");
for (const file of files) console.log(measure(file));
