// A map and its hazards, prepared once for many questions.
import { exact, scenarioFrom } from "./json.js";
import { withEngine } from "./module.js";
import { inSession, QUESTIONS, readScenario, takeResult } from "./questions.js";
import { keepWarnings, warningsOf, withWarnings } from "./warnings.js";

/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {import("./options.js").Options & import("./options.js").Reading} Options */

const SOLVE = QUESTIONS.indexOf("solve");

/** @param {unknown} value */
const isCell = (value) =>
  Array.isArray(value) && value.length === 2 && value.every((n) => typeof n === "number" && n === (n | 0));

/**
 * The keys and values of all but its place, in turn; null unless they are simple and the place is plain numbers.
 * @param {any} agent
 */
function settingsOf(agent) {
  if (agent?.constructor !== Object) return null;
  if (!isCell(agent.start) || !isCell(agent.goal) || !Number.isSafeInteger(agent.start_tick ?? 0)) return null;
  const settings = [];
  for (const key of Object.keys(agent)) {
    if (key === "start" || key === "goal" || key === "start_tick") continue;
    if (typeof agent[key] === "object" || key !== key.toLowerCase()) return null;
    settings.push(key, agent[key]);
  }
  return settings;
}

/** A world in an engine's memory. */
class Prepared {
  /** @type {{handle: number, settings: unknown[]} | undefined} */
  #lastAgent;

  /**
   * @param {Engine} engine
   * @param {number} handle
   */
  constructor(engine, handle) {
    this.engine = engine;
    this.handle = engine.lasting("world", handle);
  }

  /**
   * A game asks about one kind of agent again and again, and JSON would take longer than the search. So the last agent
   * is kept and only moved, and a result that is only a plan comes back as numbers.
   * @param {{name?: unknown, start: number[], goal: number[], start_tick?: number}} agent
   * @param {unknown[]} settings
   */
  solve(agent, settings) {
    const { engine } = this;
    let last = this.#lastAgent;
    if (settings.length !== last?.settings.length || last.settings.some((value, i) => value !== settings[i])) {
      const handle = engine.lasting("agents", engine.call("agents_parse", this.handle, engine.json(agent, "<agents>")));
      engine.free("agents", last?.handle ?? 0);
      last = this.#lastAgent = { handle, settings };
    }
    engine.call("set_start", last.handle, 0, agent.start[0], agent.start[1], BigInt(agent.start_tick ?? 0));
    engine.call("set_goal", last.handle, 0, agent.goal[0], agent.goal[1]);
    const result = engine.call("world_ask", this.handle, last.handle, SOLVE);
    const tick = engine.tickOfBarePlan(result);
    if (tick < 0) return takeResult(engine, result);
    const steps = engine.steps(engine.temporary("result", result), 0);
    const answer = {
      name: String(agent.name ?? "") || "agent0",
      verdict: "found",
      tick: exact(tick),
      steps,
      ...(steps.length > 0 && { events: [] }),
    };
    return { sidestep: 1, question: "solve", verdict: "found", tick, agents: [answer] };
  }

  free() {
    this.engine.free("agents", this.#lastAgent?.handle ?? 0);
    this.engine.free("world", this.handle);
  }
}

/** @type {FinalizationRegistry<Prepared>} */
const collected = new FinalizationRegistry((prepared) => prepared.free());

export class World {
  /** @type {Prepared | undefined} */
  #prepared;
  #inUse = false;

  /**
   * @param {unknown} scenario
   * @param {Options} [options]
   */
  constructor(scenario, options) {
    this.#prepared =
      scenario instanceof Prepared
        ? scenario
        : withEngine((engine) =>
            inSession(engine, options, ({ guess, ...limits }) => {
              engine.setOptions(limits);
              const handle = readScenario(engine, scenario, undefined, { guess });
              return new Prepared(engine, engine.call("world_new", handle));
            }),
          );
    keepWarnings(this, warningsOf(scenario));
    collected.register(this, this.#prepared, this);
  }

  /**
   * @param {unknown} hazard
   * @param {Options} [options]
   */
  with_hazard(hazard, options) {
    return this.#use(options, (engine, world) => {
      return this.#derive(engine, engine.call("world_with", world, engine.json(hazard, "<hazard>")));
    });
  }

  /**
   * @param {string} name
   * @param {Options} [options]
   */
  without_hazard(name, options) {
    return this.#use(options, (engine, world) => {
      return this.#derive(engine, engine.call("world_without", world, engine.string(name)));
    });
  }

  get scenario() {
    return this.#use({}, (engine, world) =>
      scenarioFrom(engine.text("scenario_json", engine.temporary("scenario", engine.call("world_scenario", world, 0)))),
    );
  }

  free() {
    if (this.#inUse) throw new Error("a World cannot be freed from a callback of its own call");
    collected.unregister(this);
    this.#prepared?.free();
    this.#prepared = undefined;
  }

  /**
   * @param {Engine} engine
   * @param {number} handle
   */
  #derive(engine, handle) {
    return keepWarnings(new World(new Prepared(engine, handle)), warningsOf(this));
  }

  /**
   * @template T
   * @param {Options | undefined} options
   * @param {(engine: Engine, world: number, prepared: Prepared) => T} work
   */
  #use(options, work) {
    if (!this.#prepared) throw new Error("this world has been freed");
    const prepared = this.#prepared;
    const { engine, handle } = prepared;
    return inSession(engine, options, (rest) => {
      engine.setOptions(rest);
      this.#inUse = true;
      try {
        return work(engine, handle, prepared);
      } finally {
        this.#inUse = false;
      }
    });
  }

  static {
    QUESTIONS.forEach((name, question) => {
      /**
       * @this {World}
       * @param {any} [agents]
       * @param {Options} [options]
       */
      function ask(agents = [], options = undefined) {
        const settings = name === "solve" && settingsOf(agents);
        return this.#use(options, (engine, world, prepared) => {
          if (settings) return withWarnings(prepared.solve(agents, settings), this);
          const list = engine.temporary("agents", engine.call("agents_parse", world, engine.json(agents, "<agents>")));
          return withWarnings(takeResult(engine, engine.call("world_ask", world, list, question)), this);
        });
      }
      Object.defineProperty(World.prototype, name, { value: ask, writable: true, configurable: true });
    });
  }
}
