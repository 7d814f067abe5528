// Objects as the text that the engine reads, and its results as objects.
import { InputError, LimitReached } from "./errors.js";

/**
 * An object puts keys such as "2" first, in rising order. This one lists `names` first, as they are, so that floors
 * keep their file's order. It is a proxy, which `structuredClone` refuses.
 * @param {object} object
 * @param {string[]} names
 */
function inOrder(object, names) {
  return new Proxy(object, { ownKeys: () => [...new Set([...names, ...Reflect.ownKeys(object)])] });
}

/**
 * The shortest decimal that a Float32Array holds so. Widened, its 0.7 would fall short of a tick.
 * @param {number} value
 */
export function decimalOf(value) {
  for (let digits = 1; digits < 9; digits++) {
    const decimal = Number(value.toPrecision(digits));
    if (Math.fround(decimal) === value) return decimal;
  }
  return value;
}

/**
 * A typed result's steps or map, as its JSON has them.
 * @param {Float64Array} flat
 * @param {number} width
 */
function rowsOf(flat, width) {
  /** @param {number} tick */
  const entry = (tick) => (Number.isFinite(tick) ? tick : tick > 0 ? "forever" : tick < 0 ? "undecided" : null);
  return Array.from({ length: flat.length / width }, (_, y) =>
    Array.from(flat.subarray(y * width, (y + 1) * width), entry),
  );
}

/**
 * JSON would make Infinity null, a Map or a promise `{}`, and a function nothing: all stand for what is left out.
 * @this {Record<string, unknown>} what holds the value
 * @param {string} key
 * @param {unknown} value
 */
function spelled(key, value) {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return String(value);
  if (value === null || !["object", "function", "symbol"].includes(typeof value)) return value;
  const isTyped = ArrayBuffer.isView(value) && !(value instanceof DataView);
  if (key === "map" && "sidestep" in this && (isTyped || (Array.isArray(value) && typeof value[0] === "number"))) {
    throw new InputError('map: a flat array has no rows; give {width, walls}, or rows such as "#..#"');
  }
  if (value instanceof Float64Array && (key === "steps" || ("question" in this && "width" in this))) {
    return rowsOf(value, key === "steps" ? 3 : Number(this.width));
  }
  if (isTyped && ["walls", "floor", "cells"].includes(key) && /** @type {Uint8Array} */ (value).length !== 2) {
    throw new InputError(`${key}: a flat array is no list of cells; give each as [x, y]`);
  }
  if (Array.isArray(value)) return value;
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (type === "Object") return value;
  if (type === "Float32Array") return Array.from(/** @type {Float32Array} */ (value), decimalOf);
  if (isTyped || type === "Set") return Array.from(/** @type {Iterable<unknown>} */ (value));
  if (type !== "Map") throw new InputError(`${key && `${key}: `}expected plain data, but found a ${type}`);
  const map = /** @type {Map<string, unknown>} */ (value);
  return inOrder(Object.fromEntries(map), Array.from(map.keys(), String));
}

/**
 * Options and files may be given as a Map.
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function asObject(value) {
  return value instanceof Map ? Object.fromEntries(value) : value;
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
 * Floors lie side by side in the order of their names, so they are listed as the text lists them.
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
    if (names.some((name, i) => name !== own[i])) scenario.map.floors = inOrder(floors, names);
  }
  return scenario;
}
