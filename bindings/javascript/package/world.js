// A map and its hazards, prepared once for many questions.
import { scenarioFrom } from "./json.js";
import { LastQuery, settingsOf } from "./last_query.js";
import { withEngine } from "./module.js";
import { inSession, QUESTIONS, readScenario, takeResult } from "./questions.js";
import { keepWarnings, warningsOf, withWarnings } from "./warnings.js";

/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {import("./options.js").Options & import("./options.js").Reading} Options */

/** A world in an engine's memory. */
class Prepared {
  /**
   * @param {Engine} engine
   * @param {number} handle
   */
  constructor(engine, handle) {
    this.engine = engine;
    this.handle = engine.lasting("world", handle);
    this.lastQuery = new LastQuery(engine, handle);
  }

  free() {
    this.lastQuery.free();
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
   * @param {(engine: Engine, world: number, lastQuery: LastQuery) => T} work
   */
  #use(options, work) {
    if (!this.#prepared) throw new Error("this world has been freed");
    const { engine, handle, lastQuery } = this.#prepared;
    return inSession(engine, options, (rest) => {
      engine.setOptions(rest);
      this.#inUse = true;
      try {
        return work(engine, handle, lastQuery);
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
        return this.#use(options, (engine, world, lastQuery) => {
          if (settings) return withWarnings(lastQuery.solve(agents, settings), this);
          const list = engine.temporary("agents", engine.call("agents_parse", world, engine.json(agents, "<agents>")));
          return withWarnings(takeResult(engine, engine.call("world_ask", world, list, question)), this);
        });
      }
      Object.defineProperty(World.prototype, name, { value: ask, writable: true, configurable: true });
    });
  }
}
