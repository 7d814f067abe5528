// A fleet that is given its actions a tick at a time.
import { InputError } from "./errors.js";
import { Handle } from "./handle.js";
import { asObject } from "./json.js";
import { withEngine } from "./module.js";
import { inSession, readScenario, takeResult } from "./questions.js";
import { keepWarnings, warningsOf, withWarnings } from "./warnings.js";
import { addressOf, World } from "./world.js";

/** In the order of SidestepHeading. */
const HEADINGS = ["any", "right", "down", "left", "up"];
/** The words in a SidestepPose, and in a SidestepAction. */
const [POSE, ACTION] = [3, 6];

/**
 * @param {ArrayLike<number>[]} cells
 * @param {string[]} headings
 */
function posesOf(cells, headings) {
  if (!Array.isArray(cells) || !Array.isArray(headings) || (headings.length > 0 && headings.length !== cells.length)) {
    throw new InputError("cells must be a list of [x, y], and headings a list with one for each of them");
  }
  const poses = new Int32Array(POSE * cells.length);
  for (const [i, cell] of cells.entries()) {
    const heading = HEADINGS.indexOf(headings[i] ?? "any");
    if (cell?.length !== 2 || cell[0] !== (cell[0] | 0) || cell[1] !== (cell[1] | 0)) {
      throw new InputError(`cells[${i}]: expected [x, y]`);
    }
    if (heading < 0) throw new InputError(`headings[${i}]: expected one of ${HEADINGS.join(", ")}`);
    poses.set([cell[0], cell[1], heading], POSE * i);
  }
  return poses;
}

/**
 * @param {import("./engine.js").Engine} engine
 * @param {number} dispatcher
 */
function actionsOf(engine, dispatcher) {
  const [countAddress] = engine.copy(new Uint8Array(4));
  const first = engine.run("dispatcher_actions", dispatcher, countAddress) / 4;
  const { words } = engine;
  return Array.from({ length: words[countAddress / 4] }, (_, i) => {
    const [x, y, heading, step, finishes, job] = words.subarray(first + ACTION * i, first + ACTION * (i + 1));
    return {
      step: step !== 0,
      cell: [x, y],
      heading: HEADINGS[heading],
      job: engine.stringAt(job),
      finishes: finishes !== 0,
    };
  });
}

export class Dispatcher {
  #handle;

  /**
   * @param {unknown} scenario
   * @param {import("./options.js").Options & import("./options.js").Reading} [options]
   */
  constructor(scenario, options) {
    this.#handle = withEngine((engine) =>
      inSession(engine, options, ({ guess, ...rest }) => {
        engine.setOptions(rest);
        const read = readScenario(engine, scenario, undefined, { guess });
        return new Handle(engine, "dispatcher", engine.call("dispatcher_new", read));
      }),
    ).ownedBy(this);
    keepWarnings(this, warningsOf(scenario));
  }

  /** @param {any} [news] */
  next(news) {
    const { jobs, cells = [], headings = [], world, ...others } = asObject(news) ?? {};
    for (const key in others) throw new InputError(`unknown key '${key}'; news has jobs, cells, headings and world`);
    return this.#handle.use(undefined, (engine, dispatcher) => {
      const [poses] = engine.copy(posesOf(cells, headings));
      const [json, edited] = [jobs ? engine.json(jobs, "<jobs>") : 0, world ? addressOf(world, engine) : 0];
      engine.call("dispatcher_next", dispatcher, json, poses, cells.length, edited);
      return actionsOf(engine, dispatcher);
    });
  }

  get tick() {
    return this.#handle.use(undefined, (engine, dispatcher) => Number(engine.run("dispatcher_tick", dispatcher)));
  }

  get finished() {
    return this.#handle.use(undefined, (engine, dispatcher) => Number(engine.run("dispatcher_finished", dispatcher)));
  }

  get world() {
    return this.#handle.use(
      undefined,
      (engine, dispatcher) => new World(new Handle(engine, "world", engine.call("dispatcher_world", dispatcher))),
    );
  }

  result() {
    return this.#handle.use(undefined, (engine, dispatcher) =>
      withWarnings(takeResult(engine, engine.call("dispatcher_result", dispatcher)), this),
    );
  }

  free() {
    this.#handle.free();
  }
}
