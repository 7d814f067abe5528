// The questions' names, and what a question about a scenario and one about a world share.
import { asObject, resultFrom } from "./json.js";

/** In the order of SidestepQuestion. */
export const QUESTIONS = /** @type {const} */ ([
  "solve",
  "meet",
  "latest",
  "survive",
  "arrival_map",
  "deadline_map",
  "slack_map",
  "why",
  "fleet",
  "margin",
  "danger_map",
  "travel_map",
  "stuck",
]);

/** @typedef {(typeof QUESTIONS)[number]} QuestionName */

/**
 * @param {import("./engine.js").Engine} engine
 * @param {number} result a new handle
 */
export function takeResult(engine, result) {
  const outline = resultFrom(engine.text("result_outline", engine.temporary("result", result)));
  for (const [index, answer] of (outline.agents ?? []).entries()) {
    answer.steps = engine.steps(result, index);
    if (answer.steps.length > 0) answer.events ??= [];
  }
  return outline;
}

/**
 * Runs `work` in a session with the hooks among `options`, and gives it the other options.
 * @template T
 * @param {import("./engine.js").Engine} engine
 * @param {import("./engine.js").Hooks | undefined} options
 * @param {(rest: Record<string, any>) => T} work
 */
export function inSession(engine, options, work) {
  const { on_progress, on_warning, files, read, ...rest } = asObject(options) ?? {};
  return engine.session({ on_progress, on_warning, files: asObject(files), read }, () => work(rest));
}

/**
 * A temporary handle.
 * @param {import("./engine.js").Engine} engine
 * @param {unknown} input
 * @param {object} [formatOptions]
 */
export function readScenario(engine, input, name = "<input>", formatOptions = {}) {
  const file = engine.file(input, name);
  return engine.temporary("scenario", engine.call("parse", ...file, engine.json(formatOptions, "<options>")));
}
