// A game asks `solve` about one kind of agent again and again, and JSON would then take longer than the search.
// So a world keeps the last such agent, which only needs moving, and the form of its result.
import { exact } from "./json.js";
import { QUESTIONS, takeResult } from "./questions.js";

const SOLVE = QUESTIONS.indexOf("solve");
const PLACE_KEYS = new Set(["start", "goal", "start_tick"]);

/** @param {unknown} value */
const isCell = (value) =>
  Array.isArray(value) && value.length === 2 && value.every((n) => typeof n === "number" && n === (n | 0));

/**
 * The keys and values of all but its place, in turn; null unless they are simple and the place is plain numbers.
 * @param {any} agent
 */
export function settingsOf(agent) {
  if (agent?.constructor !== Object) return null;
  if (!isCell(agent.start) || !isCell(agent.goal) || !Number.isSafeInteger(agent.start_tick ?? 0)) return null;
  const settings = [];
  for (const key of Object.keys(agent)) {
    if (PLACE_KEYS.has(key)) continue;
    if (typeof agent[key] === "object" || key !== key.toLowerCase()) return null;
    settings.push(key, agent[key]);
  }
  return settings;
}

export class LastQuery {
  #engine;
  #world;
  #agents = 0;
  /** @type {unknown[] | undefined} */
  #settings;
  /**
   * Set once a result has been found that holds only a name, a tick and steps.
   * @type {{name: string, options: string} | undefined}
   */
  #plain;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {number} world
   */
  constructor(engine, world) {
    this.#engine = engine;
    this.#world = world;
  }

  /**
   * Call it within a session.
   * @param {{start: number[], goal: number[], start_tick?: number}} agent
   * @param {unknown[]} settings
   */
  solve(agent, settings) {
    const engine = this.#engine;
    if (settings.length === this.#settings?.length && this.#settings.every((value, i) => value === settings[i])) {
      engine.call("set_start", this.#agents, 0, agent.start[0], agent.start[1], BigInt(agent.start_tick ?? 0));
      engine.call("set_goal", this.#agents, 0, agent.goal[0], agent.goal[1]);
    } else {
      const agents = engine.lasting("agents", engine.call("agents_parse", this.#world, engine.json(agent, "<agents>")));
      this.free();
      [this.#agents, this.#settings, this.#plain] = [agents, settings, undefined];
    }

    const handle = engine.call("world_ask", this.#world, this.#agents, SOLVE);
    const tick = engine.tick(handle);
    if (tick >= 0 && this.#plain?.options === engine.options) {
      const steps = engine.steps(engine.temporary("result", handle), 0);
      const answer = { name: this.#plain.name, verdict: "found", tick: exact(tick), steps };
      return { sidestep: 1, question: "solve", verdict: "found", tick, agents: [answer] };
    }
    const result = takeResult(engine, handle);
    if (tick >= 0 && Object.keys(result).length === 5 && Object.keys(result.agents[0]).length === 4) {
      this.#plain = { name: result.agents[0].name, options: engine.options };
    }
    return result;
  }

  free() {
    this.#engine.free("agents", this.#agents);
  }
}
