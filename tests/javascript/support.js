// What the tests share. They run where the packed package is installed; scripts/test-web sets that up.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const checkout = process.env.SIDESTEP_CHECKOUT;
export const build = process.env.SIDESTEP_BUILD;

export const example = (name) => join(checkout, "examples", name);

/** Runs the native program. */
export function native(words, input, cwd) {
  return spawnSync(join(build, "sidestep"), words, { input, cwd, encoding: "utf8", maxBuffer: 1 << 30 });
}

export const MAP_KINDS = ["arrival", "deadline", "slack", "danger", "travel"];
export const QUESTIONS = ["solve", "meet", "latest", "survive", "margin", "why", "stuck", "fleet", ...MAP_KINDS];

export const functionName = (question) => (MAP_KINDS.includes(question) ? `${question}_map` : question);

export const corridor = {
  sidestep: 1,
  map: ["Sa....bG", "##.#####"],
  agents: [{ name: "thief", start: "S", goal: "G" }],
  hazards: [{ type: "mover", name: "guard", route: ["b", "a"], ending: "bounce" }],
};

/** The goal's traps are first all open at an astronomical tick. */
export const endless = {
  sidestep: 1,
  map: ["S".padEnd(40, "."), ...Array(10).fill(".".repeat(40)), "G".padStart(40, ".")],
  agents: [{ start: "S", goal: "G" }],
  hazards: [101, 103, 107, 109, 113, 127, 131].map((every) => ({
    type: "timed",
    cells: "G",
    during: [[0, every - 2]],
    every,
  })),
};
