// A map that is given as flat arrays with a width.
import { InputError } from "./errors.js";
import { decimalOf } from "./json.js";

/** @param {any} map */
export function isInArrays(map) {
  return map?.constructor === Object && !("file" in map) && ("width" in map || "walls" in map || "costs" in map);
}

/**
 * @param {string} key
 * @param {any} values
 * @param {number} width
 */
function requireRows(key, values, width) {
  const isEntry = (/** @type {unknown} */ value) =>
    typeof value === "number" ? key === "costs" || !Number.isNaN(value) : key === "walls" && typeof value === "boolean";
  const isList = Array.isArray(values) || (ArrayBuffer.isView(values) && !(values instanceof DataView));
  if (!isList || !(values instanceof Uint8Array || Array.prototype.findIndex.call(values, (v) => !isEntry(v)) < 0)) {
    throw new InputError(`map.${key}: expected one flat array, with a number for each cell`);
  }
  const { length } = /** @type {ArrayLike<number>} */ (values);
  if (length === 0 || length % width !== 0) {
    throw new InputError(`map.${key}: ${length} entries do not make whole rows of ${width}`);
  }
}

/** @param {ArrayLike<number>} costs */
function widened(costs) {
  if (!(costs instanceof Float32Array)) return new Float64Array(costs);
  const decimals = new Map();
  return new Float64Array(costs).map((cost) => decimals.get(cost) ?? decimals.set(cost, decimalOf(cost)).get(cost));
}

/**
 * The arguments `width, height, walls, costs`.
 * @param {import("./engine.js").Engine} engine
 * @param {any} map
 */
export function copyArrays(engine, { width, height, walls, costs, ...others }) {
  for (const key in others) throw new InputError(`map: unknown key '${key}'; arrays come as {width, walls, costs}`);
  if (width !== (width | 0) || width < 1) throw new InputError("map.width: arrays need a whole width, of at least 1");
  if (walls) requireRows("walls", walls, width);
  if (costs) requireRows("costs", costs, width);
  const counts = [walls?.length, costs?.length, height && height * width].filter((count) => count !== undefined);
  if ((!walls && !costs) || counts.some((count) => count !== counts[0])) {
    throw new InputError("map: it needs walls or costs, and they and any height must agree on the number of cells");
  }
  const bytes = !walls || walls instanceof Uint8Array ? walls : Uint8Array.from(walls, (wall) => (wall ? 1 : 0));
  return [width, counts[0] / width, bytes ? engine.copy(bytes)[0] : 0, costs ? engine.copy(widened(costs))[0] : 0];
}
