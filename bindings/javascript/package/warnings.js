// The warnings of a load, which the results about its scenario repeat.

/** @type {WeakMap<object, string[]>} */
const kept = new WeakMap();

/**
 * A scenario is plain data, so its warnings are kept beside it, and a copy has none.
 * @template {object} T
 * @param {T} subject a scenario or a world
 * @param {string[]} warnings
 */
export function keepWarnings(subject, warnings) {
  if (warnings.length > 0) kept.set(subject, warnings);
  return subject;
}

/** @param {any} subject */
export function warningsOf(subject) {
  return kept.get(subject) ?? [];
}

/**
 * Puts the load's warnings first. The engine gives some again, about the object, whose one line is no place.
 * @param {any} result
 * @param {unknown} subject
 */
export function withWarnings(result, subject) {
  const loaded = warningsOf(subject);
  if (!result.warnings && loaded.length === 0) return result;
  const again = (result.warnings ?? []).map((/** @type {string} */ text) => text.replace(/^<input>:1: /, ""));
  const fresh = again.filter((/** @type {string} */ text) => !loaded.some((earlier) => earlier.endsWith(text)));
  return { ...result, warnings: [...loaded, ...fresh] };
}
