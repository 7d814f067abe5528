// The questions' names, and what a question about a scenario and one about a world share.
import { copyArrays, isInArrays } from "./arrays.js";
import { InputError } from "./errors.js";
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
  "dispatch",
]);

/** @typedef {(typeof QUESTIONS)[number]} QuestionName */

/**
 * @param {string} json a result without its arrays
 * @param {unknown[]} plans
 * @param {unknown} map
 */
function joined(json, plans, map) {
  const result = resultFrom(json);
  plans.forEach((steps, i) => (result.agents[i].steps = steps));
  if (map) result[result.partial ? "partial" : "cells"] = map;
  return result;
}

/**
 * @param {import("./engine.js").Engine} engine
 * @param {number} result a new handle
 */
export function takeResult(engine, result) {
  const packed = engine.unpack(engine.call("result_packed", engine.temporary("result", result)));
  const whole = Array.isArray(packed) ? joined(packed[0], packed[1], packed[2]) : packed;
  if (whole.question === "map") {
    const key = whole.partial ? "partial" : "cells";
    const { cells, ...size } = whole[key] ?? {};
    return cells ? Object.assign(whole, size, { [key]: cells }) : whole;
  }
  // Packing leaves out what has its default.
  for (const answer of whole.agents) {
    answer.tick ??= null;
    answer.steps ??= engine.typed ? new Float64Array() : [];
    if (answer.steps.length > 0) answer.events ??= [];
    if (engine.typed && Array.isArray(answer.closest?.steps)) {
      answer.closest.steps = new Float64Array(answer.closest.steps.flat());
    }
  }
  return whole;
}

/**
 * Runs `work` in a session with the hooks among `options`, and gives it the other options.
 * @template T
 * @param {import("./engine.js").Engine} engine
 * @param {import("./engine.js").Hooks | undefined} options
 * @param {(rest: Record<string, any>) => T} work
 */
export function inSession(engine, options, work) {
  const { on_progress, on_warning, files, read, typed = false, ...rest } = asObject(options) ?? {};
  if (typeof typed !== "boolean") throw new InputError("typed: expected true or false");
  return engine.session({ on_progress, on_warning, files: asObject(files), read, typed }, () => work(rest));
}

/**
 * A temporary handle.
 * @param {import("./engine.js").Engine} engine
 * @param {any} input
 * @param {object} [formatOptions]
 */
export function readScenario(engine, input, name = "<input>", formatOptions = {}) {
  const options = engine.json(formatOptions, "<options>");
  if (!isInArrays(input?.map) || !("sidestep" in input)) {
    return engine.temporary("scenario", engine.call("parse", ...engine.file(input, name), options));
  }
  const { map, ...others } = input;
  const rest = engine.json(others, "<input>");
  return engine.temporary("scenario", engine.call("scenario_from_arrays", ...copyArrays(engine, map), rest, options));
}
