// A selection counts things and their parts by place, so it must be checked when the level changes.
import { shapeHolds } from "../viewer/scene.js";

/** @import { List, Outline, Selection, Thing } from "./types.js" */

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
  const same = old.length === now.length ? now[index] : now.find((one) => identity(one) === identity(old[index]));
  const thing = at ? [same, ...now].find((one) => one && shapeHolds(one.parts[0].shape, at)) : same;
  if (!thing) return null;
  // The same goes for a waypoint or a stop.
  const [had, has] = [old[index], thing].map((one) => one?.parts.filter(({ key }) => key === selection.key) ?? []);
  let { item } = selection;
  if (item !== undefined && had.length !== has.length)
    item = has.find(({ shape }) => String(shape) === String(had[item ?? 0]?.shape))?.item;
  return thing.index === index && item === selection.item ? selection : { ...selection, index: thing.index, item };
}

/** @type {Record<string, List[] | undefined>} the tools that place something for another thing */
const owners = {
  goal: ["agents"],
  stop: ["agents"],
  key: ["gates"],
  switch: ["hazards"],
  item: ["gates"],
  lever: ["gates", "hazards"],
};

/**
 * Whom a tool's click is for: the selected thing, else the last gate that nothing opens, else the only candidate.
 * An item or a lever may be for nobody, and never takes the place of what works a thing already.
 * @type {(action: string, things: Thing[], selected: Thing | undefined) => Thing | undefined}
 */
export function ownerFor(action, things, selected) {
  /** @type {(thing: Thing) => boolean} */
  const isFree = ({ written }) => !["key", "needs", "spends", "while", "unless", "shut"].some((key) => key in written);
  const isOptional = action === "item" || action === "lever";
  const all = things.filter((thing) => owners[action]?.includes(thing.list) && (!isOptional || isFree(thing)));
  const sole = all.length === 1 && !isOptional ? all[0] : undefined;
  return all.find((one) => one === selected) ?? all.findLast((one) => one.kind === "gate" && isFree(one)) ?? sole;
}
