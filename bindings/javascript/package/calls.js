// The calls that take a whole scenario. index.d.ts describes them.
import { warnOnConsole } from "./engine.js";
import { LimitReached } from "./errors.js";
import { asObject, resultFrom, scenarioFrom } from "./json.js";
import { init, withEngine } from "./module.js";
import { inSession, QUESTIONS, readScenario, takeResult } from "./questions.js";
import { keepWarnings, withWarnings } from "./warnings.js";

/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {import("./engine.js").Hooks} Hooks */
/** @typedef {import("./index.js")} Api */

/**
 * @template T
 * @param {Hooks | undefined} options
 * @param {(engine: Engine, rest: Record<string, any>) => T} work
 */
async function run(options, work) {
  await init();
  return withEngine((engine) => inSession(engine, options, (rest) => work(engine, rest)));
}

/**
 * Reads the scenario, and leaves the planner with what remains of the time.
 * @param {Engine} engine
 * @param {unknown} scenario
 * @param {Record<string, any>} options
 * @param {string} [asked] the question
 */
function begin(engine, scenario, { guess, ...options }, asked) {
  const began = performance.now();
  engine.setOptions(options);
  const handle = readScenario(engine, scenario, undefined, {
    guess,
    for_travel: asked === "travel_map",
    for_closest: asked === "solve" && options.closest === true,
  });
  if (typeof options.max_seconds === "number") {
    engine.setOptions({
      ...options,
      max_seconds: Math.max(options.max_seconds - (performance.now() - began) / 1000, 0),
    });
  }
  return handle;
}

/**
 * The result of a question whose scenario was not read, or whose result not written, within the limits.
 * @param {import("./questions.js").QuestionName} name
 * @param {string} limit
 */
function undecided(name, limit) {
  const [kind, map] = name.split("_");
  return {
    sidestep: 1,
    ...(map ? { question: map, kind } : { question: kind, agents: [] }),
    ...{ verdict: "undecided", tick: null, limit, searched_through: -1 },
    ...(name === "meet" && { cell: null }),
    ...(name === "why" && { blocking: [], minimal: true, survives_through: null }),
  };
}

/**
 * @param {import("./questions.js").QuestionName} name
 * @returns {import("./index.js").Question<any>}
 */
export function question(name) {
  return (scenario, options) =>
    run(options, (engine, rest) => {
      try {
        const handle = engine.call("ask", begin(engine, scenario, rest, name), QUESTIONS.indexOf(name));
        return withWarnings(takeResult(engine, handle), scenario);
      } catch (error) {
        if (error instanceof LimitReached) return withWarnings(undecided(name, error.limit), scenario);
        throw error;
      }
    });
}

/**
 * A temporary handle.
 * @param {Engine} engine
 * @param {number} scenario
 * @param {unknown} result
 */
function readResult(engine, scenario, result) {
  return engine.temporary("result", engine.call("result_parse", scenario, ...engine.file(result, "<result>")));
}

/** @type {Api["check"]} */
export const check = (scenario, result, options) =>
  run(options, (engine, rest) => {
    const handle = begin(engine, scenario, rest);
    return withWarnings(resultFrom(engine.text("check", handle, readResult(engine, handle, result), 0)), scenario);
  });

/** @type {Api["summarize"]} */
export const summarize = (scenario, result, options) =>
  run(options, (engine, rest) =>
    resultFrom(engine.text("summary_json", readResult(engine, begin(engine, scenario, rest), result))),
  );

/** @type {Api["to_html"]} */
export const to_html = (scenario, result, options) =>
  run(options, (engine, { max_seconds, max_memory, agent, guess, ...own }) => {
    const handle = begin(engine, scenario, { max_seconds, max_memory, agent, guess });
    return engine.text("html", handle, result ? readResult(engine, handle, result) : 0, engine.json(own, "<options>"));
  });

/** @type {Api["to_yaml"]} */
export const to_yaml = (scenario, options) =>
  run(options, (engine, rest) => engine.text("scenario_yaml", begin(engine, scenario, rest)));

/**
 * @param {Hooks | undefined} options
 * @param {(engine: Engine, formatOptions: object) => number} read gives a temporary handle
 */
export function convert(options, read) {
  const given = asObject(options);
  /** @type {string[]} */
  const warnings = [];
  /** @param {string} message */
  const on_warning = (message) => {
    warnings.push(message);
    (given?.on_warning ?? warnOnConsole)(message);
  };
  return run({ ...given, on_warning }, (engine, { max_seconds, max_memory, ...own }) => {
    engine.setOptions({ max_seconds, max_memory });
    return keepWarnings(scenarioFrom(engine.text("scenario_json", read(engine, own))), warnings);
  });
}

/** @type {Api["parse"]} */
export const parse = (content, name, options) =>
  convert(options, (engine, own) => readScenario(engine, content, name, own));
