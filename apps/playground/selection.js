// A selection counts things and their parts by place, so it must be checked when the level changes.
import { shapeHolds } from "../viewer/scene.js";

/** @import { Outline, Selection, Thing } from "./types.js" */

/** @type {(a: Selection | null, b: Selection | null) => boolean} */
export const sameSelection = (a, b) =>
  a?.list === b?.list && a?.index === b?.index && a?.key === b?.key && a?.item === b?.item;

/**
 * Changes when a selection may have come to mean another thing, or another waypoint or stop.
 * @type {(outline: Outline | undefined, selection: Selection | null | undefined) => string}
 */
export function numberingOf(outline, selection) {
  const things = outline?.things.filter(({ list }) => list === selection?.list) ?? [];
  const parts = selection?.item === undefined ? [] : (things[selection.index]?.parts ?? []);
  return `${things.length} ${parts.filter(({ key }) => key === selection?.key).length}`;
}

/**
 * What is selected after a change to the text: the same thing, even if others have come or gone before it.
 * @type {(selection: Selection | null, before?: Outline, after?: Outline) => Selection | null}
 */
export function followed(selection, before, after) {
  if (!selection || !before || !after) return selection;
  const { list, index, at } = selection;
  const [old, now] = [before, after].map(({ things }) => things.filter((thing) => thing.list === list));
  // The name that the engine gives to a thing without one only counts its place.
  /** @type {(thing?: Thing) => string} */
  const identity = (thing) => JSON.stringify(thing?.written.name ?? thing?.written);
  const thing = old.length === now.length ? now[index] : now.find((one) => identity(one) === identity(old[index]));
  if (!thing || (at && !shapeHolds(thing.parts[0].shape, at))) return null;
  return thing.index === index ? selection : { ...selection, index: thing.index };
}
