// Objects as the text that the engine reads, and its results as objects.
import { LimitReached } from "./errors.js";

/**
 * JSON would make Infinity null, which stands for a key that is left out.
 * @param {string} _key
 * @param {unknown} value
 */
function spelled(_key, value) {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return String(value);
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Int32Array} */ (value)) : value;
}

/** @param {unknown} value */
export function toJson(value) {
  return JSON.stringify(value ?? null, spelled);
}

/**
 * Passes a value on, unless it is a number too large to be exact.
 * @template T
 * @param {T} value
 */
export function exact(value) {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new LimitReached("the result has a tick past 2^53, which a JavaScript number cannot hold", "ticks");
  }
  return value;
}

/**
 * @param {string} text
 * @returns {any}
 */
export function resultFrom(text) {
  return JSON.parse(text, /\d{16}/.test(text) ? (_key, value) => exact(value) : undefined);
}

/**
 * Floors lie side by side in the order of their names, but an object puts names such as "2" first, in rising order.
 * Where that would move them, they are given a proxy that lists them as the text does.
 * @param {string} text as `sidestep convert --json` prints it
 * @returns {any}
 */
export function scenarioFrom(text) {
  const scenario = JSON.parse(text);
  const { floors } = scenario.map;
  if (floors) {
    const own = Object.keys(floors);
    const lines = text.slice(text.indexOf('"floors"')).matchAll(/^ {4}(".*"): \[$/gm);
    const names = Array.from(lines, (line) => JSON.parse(line[1])).slice(0, own.length);
    const ownKeys = () => [...new Set([...names, ...Reflect.ownKeys(floors)])];
    if (names.some((name, i) => name !== own[i])) scenario.map.floors = new Proxy(floors, { ownKeys });
  }
  return scenario;
}
