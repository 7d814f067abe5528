// A map and its hazards, prepared once for many questions.
import { InputError } from "./errors.js";
import { Handle } from "./handle.js";
import { asObject, scenarioFrom } from "./json.js";
import { withEngine } from "./module.js";
import { inSession, QUESTIONS, readScenario, takeResult } from "./questions.js";
import { keepWarnings, warningsOf, withWarnings } from "./warnings.js";

/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {import("./options.js").Options & import("./options.js").Reading} Options */

/** @param {unknown} tick */
function requireTick(tick) {
  if (!Number.isSafeInteger(tick)) throw new InputError(`the tick must be a whole number, but is ${String(tick)}`);
}

/**
 * A temporary handle.
 * @param {Engine} engine
 * @param {number} world
 * @param {unknown} agents
 */
function readAgents(engine, world, agents) {
  const packed = engine.packed(agents);
  const unpacked = packed && engine.call("agents_unpack", world, packed, Array.isArray(agents) ? 0 : 1);
  return engine.temporary("agents", unpacked || engine.call("agents_parse", world, engine.json(agents, "<agents>")));
}

/**
 * The steps of a plan through that tick and the one after, for which the agent may be turning.
 * @param {any} plan an answer, its `closest` or its steps
 * @param {number} tick
 */
function stepsThrough(plan, tick) {
  const steps = plan?.closest?.steps ?? plan?.steps ?? plan;
  const isFlat = steps instanceof Float64Array;
  if ((!isFlat && !Array.isArray(steps)) || (steps.length === 0 && plan.verdict === "found")) {
    throw new InputError(
      "resume takes an agent with its answer or steps, or a list of agents with a result that has plans",
    );
  }
  const taken = [];
  for (let i = 0; i < steps.length && !(taken[taken.length - 1]?.[2] > tick); i += isFlat ? 3 : 1) {
    taken.push(isFlat ? [steps[i], steps[i + 1], steps[i + 2]] : steps[i]);
  }
  return taken;
}

/**
 * A travel map pays no heed to the start, so any will do.
 * @param {any} agent
 */
const placed = (agent) => ({ start: [0, 0], ...asObject(agent) });

/**
 * The address of a world that is given to another call.
 * @type {(world: unknown, engine: Engine) => number}
 */
export let addressOf;

export class World {
  #handle;

  /**
   * @param {unknown} scenario
   * @param {Options} [options]
   */
  constructor(scenario, options) {
    const handle =
      scenario instanceof Handle
        ? scenario
        : withEngine((engine) =>
            inSession(engine, options, ({ guess, ...limits }) => {
              engine.setOptions(limits);
              const read = readScenario(engine, scenario, undefined, { guess });
              return new Handle(engine, "world", engine.call("world_new", read));
            }),
          );
    this.#handle = handle.ownedBy(this);
    keepWarnings(this, warningsOf(scenario));
  }

  /**
   * @param {unknown} hazard
   * @param {Options} [options]
   */
  with_hazard(hazard, options) {
    return this.#derive(options, (engine, world) => engine.call("world_with", world, engine.json(hazard, "<hazard>")));
  }

  /**
   * @param {string} name
   * @param {Options} [options]
   */
  without_hazard(name, options) {
    return this.#derive(options, (engine, world) => engine.call("world_without", world, engine.string(name)));
  }

  /**
   * @param {number} tick
   * @param {unknown} [change]
   * @param {Options} [options]
   */
  edit(tick, change = {}, options = undefined) {
    requireTick(tick);
    return this.#derive(options, (engine, world) => {
      const packed = engine.packed(change);
      const edited = packed && engine.call("edit_unpack", world, tick, packed);
      return edited || engine.call("world_edit", world, BigInt(tick), engine.json(change, "<edit>"));
    });
  }

  /**
   * @param {any} agents
   * @param {any} plans
   * @param {number} tick
   * @returns {any}
   */
  resume(agents, plans, tick) {
    requireTick(tick);
    const answers = plans?.agents;
    if (!Array.isArray(agents)) return this.resume([agents], answers ?? [plans], tick)[0];
    const steps = Array.from(answers ?? plans ?? [], (plan) => stepsThrough(plan, tick));
    const changes = this.#handle.use(undefined, (engine, world) => {
      const packed = engine.packed(steps) || engine.packed(null);
      return engine.unpack(engine.call("resume_packed", world, readAgents(engine, world, agents), packed, tick));
    });
    return agents.map((agent, i) => Object.assign({}, asObject(agent), changes[i]));
  }

  get since() {
    return this.#handle.use(undefined, (engine, world) => Number(engine.run("world_since", world)));
  }

  get scenario() {
    return this.#handle.use(undefined, (engine, world) =>
      scenarioFrom(engine.text("scenario_json", engine.temporary("scenario", engine.call("world_scenario", world, 0)))),
    );
  }

  free() {
    this.#handle.free();
  }

  /**
   * @param {Options | undefined} options
   * @param {(engine: Engine, world: number) => number} make
   */
  #derive(options, make) {
    const handle = this.#handle.use(options, (engine, world) => new Handle(engine, "world", make(engine, world)));
    return keepWarnings(new World(handle), warningsOf(this));
  }

  static {
    addressOf = (world, engine) => {
      if (world instanceof World && world.#handle.engine === engine) return world.#handle.address;
      throw new InputError("world: expected an edit of the dispatcher's own world");
    };
    // A world has no jobs to dispatch.
    QUESTIONS.slice(0, -1).forEach((name, question) => {
      /**
       * @this {World}
       * @param {any} [agents]
       * @param {Options} [options]
       */
      function ask(agents = name === "danger_map" ? [] : null, options = undefined) {
        if (agents === null) throw new InputError("there are no agents to plan for");
        if (name === "travel_map") agents = Array.isArray(agents) ? agents.map(placed) : placed(agents);
        return this.#handle.use(options, (engine, world) => {
          const result = engine.call("world_ask", world, readAgents(engine, world, agents), question);
          return withWarnings(takeResult(engine, result), this);
        });
      }
      Object.defineProperty(World.prototype, name, { value: ask, writable: true, configurable: true });
    });
  }
}
