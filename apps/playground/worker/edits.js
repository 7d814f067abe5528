// What each tool and field does to a level. The engine then judges the outcome, so nothing here checks a rule.
import { shapeHolds } from "../../viewer/scene.js";
import { ownerFor } from "../selection.js";
import { codeOf, codesOf, patchOf, pointOf, shapeOf } from "./cells.js";
import { Refusal } from "./engine.js";
import { resize } from "./resizing.js";
import { flow, isRecord, same, Source } from "./source.js";

/** @import { Edit, Kind, List, Part, Point, Selection, Thing } from "../types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Data } from "./source.js" */

/** @typedef {(draft: Draft, edit: Required<Omit<Edit, "numbering">>) => Selection | null | void} Action gives the new selection, if any */

/** The keys whose values are names, whatever they look like. */
const nameKeys = ["name", "spends", "while", "unless"];
/** @type {Kind[]} */
const painted = ["terrain", "spread", "timed", "gate", "item", "lever"];

/** @type {(thing: Thing, key?: string, item?: number) => Selection} */
const selectionOf = ({ list, index }, key, item) => ({ list, index, key, item });

/** @type {(thing: Thing, selection: Selection | null) => Part | undefined} */
const partOf = ({ parts }, selection) =>
  parts.find(({ key, item }) => key === selection?.key && item === selection.item);

/** @type {(draft: Draft) => [Thing, Part][]} */
const allParts = ({ things }) =>
  things.flatMap((thing) => thing.parts.map((part) => /** @type {[Thing, Part]} */ ([thing, part])));

/** @type {(draft: Draft, cells: Point[]) => Point[]} */
const openAmong = (draft, cells) => cells.filter((cell) => (draft.markAt(cell) ?? "#") !== "#");

/** @type {(draft: Draft, cells: Point[]) => Data} */
const valueOf = (draft, cells) => draft.cellsValue(cells.map(codeOf));

/** @type {(draft: Draft, cells: Point[]) => Point[]} */
function requireOpen(draft, cells) {
  const open = openAmong(draft, cells);
  if (open.length === 0) throw new Refusal("That is a wall. Erase it first.");
  return open;
}

/** @type {(draft: Draft, word: string) => string} */
function freshName({ things }, word) {
  const taken = new Set(things.map(({ name }) => name));
  for (let number = 1; ; number++) {
    const name = number === 1 ? word : `${word} ${number}`;
    if (!taken.has(name)) return name;
  }
}

/**
 * The cells of the selected patch of ground, unless that is all of its entry.
 * @type {(thing: Thing, selection: Selection | null) => Point[] | undefined}
 */
function selectedPatch({ parts: [part] }, selection) {
  if (!selection?.at) return undefined;
  const patch = patchOf(part.shape, selection.at);
  if (patch.size === 0) throw new Refusal("That ground is gone. Select another patch.");
  return patch.size < codesOf(part.shape).size ? [...patch].map(pointOf) : undefined;
}

/**
 * Gives a patch an entry of its own. It follows the old one, so that it overrides the same entries.
 * @type {(draft: Draft, thing: Thing, patch: Point[]) => Selection}
 */
function splitOff(draft, thing, patch) {
  const record = { ...structuredClone(draft.recordOf(thing)), cells: valueOf(draft, patch) };
  draft.trim(thing, patch);
  draft.data.terrain.splice(thing.index + 1, 0, record);
  return { list: "terrain", index: thing.index + 1, key: "cells", at: patch[0] };
}

/** @type {(draft: Draft, cells: Point[], settings: Data) => null} */
function paintTerrain(draft, cells, settings) {
  const open = requireOpen(draft, cells);
  /** @type {(thing: Thing) => string[]} */
  const keysOf = ({ written }) => Object.keys(written).filter((key) => key !== "cells");
  // Only the last entry that sets these keys is sure not to be overridden.
  const rivals = draft.things.filter(
    (thing) => thing.kind === "terrain" && keysOf(thing).some((key) => key in settings),
  );
  const covered = rivals.filter((thing) => keysOf(thing).every((key) => key in settings));
  const mixed = rivals.filter((thing) => !covered.includes(thing)).at(-1)?.index ?? -1;
  const twin = covered.find(
    (thing) =>
      thing.index > mixed && Object.keys(settings).every((key) => same(draft.recordOf(thing)[key], settings[key])),
  );
  for (const thing of covered) if (thing !== twin) draft.trim(thing, open);
  if (twin) draft.extend(twin, open);
  else draft.add("terrain", { cells: valueOf(draft, open), ...settings });
  return null;
}

/**
 * Paints more of the selected thing if it is of the kind, and else a new one.
 * @type {(kind: Kind, list: List, word: string, make: (name: string, cells: Data) => Data) => Action}
 */
const paintArea =
  (kind, list, word, make) =>
  (draft, { cells, selection }) => {
    const [thing, open] = [draft.thingOf(selection), requireOpen(draft, cells)];
    if (thing?.kind === kind) return draft.extend(thing, open);
    return draft.add(list, make(freshName(draft, word), valueOf(draft, open)));
  };

/** @type {(draft: Draft, edit: Parameters<Action>[1], lack: string) => Thing} */
function requireOwner(draft, { action, selection }, lack) {
  const owner = ownerFor(action, draft.things, draft.thingOf(selection));
  if (!owner) throw new Refusal(lack);
  return owner;
}

const noAgent = "Place a start, or select the agent that it is for.";

/**
 * Places a new item or lever, and names it under `key` of the thing that it is for.
 * @type {(draft: Draft, edit: Parameters<Action>[1], list: List, key: string) => Selection}
 */
function placeOpener(draft, { action, cells, selection }, list, key) {
  const [owner, name] = [ownerFor(action, draft.things, draft.thingOf(selection)), freshName(draft, action)];
  if (owner) draft.recordOf(owner)[key] = name;
  return draft.add(list, { name, cells: valueOf(draft, requireOpen(draft, cells)) });
}

/** @type {(draft: Draft, thing: Thing, key: string, cells: Point[]) => Selection} */
function placeKey(draft, thing, key, cells) {
  draft.place([[thing, { key, shape: [] }]], new Set(cells.map(codeOf)));
  return selectionOf(thing, key);
}

/**
 * Adds waypoints or stops after the selected one, or else at the end.
 * @type {(draft: Draft, thing: Thing, key: string, selection: Selection | null, cells: Point[]) => Selection}
 */
function insertItems(draft, thing, key, selection, cells) {
  const items = draft.itemsOf(thing, key);
  const place = selection?.key === key && selection.item !== undefined ? selection.item + 1 : items.length;
  items.splice(place, 0, ...cells.map((cell) => valueOf(draft, [cell])));
  return selectionOf(thing, key, place + cells.length - 1);
}

/** @type {(text: string, key?: string) => Data} */
function typedValue(text, key) {
  const source = new Source(text);
  if (!source.isYaml) throw new Refusal("It cannot be read. Is a bracket or a quotation mark missing?");
  return source.data(key);
}

/** @type {(record: Data, thing: Thing, key: string, cells: Data) => void} */
function setSize(record, { read }, key, cells) {
  record.size = ["width", "height"].map((side) => (side === key ? (cells ?? 1) : Number(read[side] ?? 1)));
  if (same(record.size, [1, 1])) delete record.size;
}

/**
 * Sets a waypoint's pause or a stop's dwell.
 * @type {(items: Data[], item: number, key: string, value: Data) => void}
 */
function setOnItem(items, item, key, value) {
  const stop = isRecord(items[item]) && "at" in items[item] ? items[item] : { at: items[item] };
  if (value === null) delete stop[key];
  else stop[key] = value;
  items[item] = Object.keys(stop).length === 1 ? stop.at : stop;
}

/**
 * Sight needs a range, so a guard that is blind but has an angle, a facing or a sweep gets a range of 0.
 * @type {(guard: Data) => void}
 */
function tidySight(guard) {
  const { range, ...rest } = guard.sight;
  if (Object.keys(rest).length > 0) guard.sight.range ??= 0;
  else if (!range) delete guard.sight;
}

/** @satisfies {Record<string, Action>} */
export const actions = {
  wall(draft, { cells }) {
    const parts = allParts(draft).filter(([{ kind }]) => kind !== "terrain");
    const standing = parts.filter(
      ([{ kind }, { shape }]) => kind === "item" || kind === "lever" || same(shape.slice(2), [1, 1]),
    );
    const open = openAmong(draft, cells);
    const free = open.filter((cell) => !standing.some(([, { shape }]) => shapeHolds(shape, cell)));
    if (open.length > 0 && free.length === 0) throw new Refusal("Something is on that cell. Move or erase it first.");
    const marks = new Set(free.map((cell) => draft.markAt(cell) ?? ""));
    for (const thing of draft.things) if (thing.kind === "terrain") draft.trim(thing, free);
    for (const cell of free) draft.setMark(cell, "#");
    /** @type {(cell: Point) => string[]} */
    const namesAt = (cell) => parts.filter(([, { shape }]) => shapeHolds(shape, cell)).map(([{ name }]) => name);
    const { places, jobs, park } = draft.data;
    const agents = (draft.data.agents ?? []).filter(Boolean);
    // A letter that is still used cannot leave the map, so its last cell is spared.
    for (const mark of marks) {
      if (mark === "." || draft.usesOf(mark) === 0 || !draft.scenario.places?.[mark]) continue;
      const named = [...codesOf(shapeOf(draft.scenario.places[mark]))].map(pointOf);
      const isUsed =
        namesAt(named[0]).length > 0 ||
        flow([places, jobs, park, agents.map((/** @type {Data} */ { state }) => state ?? [])].map((one) => one ?? []))
          .split(/\W/)
          .includes(mark);
      if (isUsed && openAmong(draft, named).length === 0) draft.setMark(named[0], mark);
    }
    const spared = openAmong(draft, open).map((cell) => namesAt(cell)[0] ?? `the letter ${draft.markAt(cell)}`);
    if (spared.length > 0) draft.notices.push(`The wall has a gap for ${[...new Set(spared)].join(", ")}.`);
  },

  erase(draft, { cells }) {
    const marker = allParts(draft).find(
      ([thing, part]) => !(painted.includes(thing.kind) && part === thing.parts[0]) && shapeHolds(part.shape, cells[0]),
    );
    if (marker && cells.length === 1 && (draft.markAt(cells[0]) !== "#" || marker[0].kind === "mover")) {
      draft.removePart(...marker);
      return null;
    }
    for (const cell of cells) if (draft.markAt(cell) === "#") draft.setMark(cell, ".");
    for (const thing of draft.things) if (painted.includes(thing.kind)) draft.trim(thing, cells);
    return null;
  },

  slow: (draft, { cells, value }) => paintTerrain(draft, cells, { cost: typedValue(value) }),

  oneWay(draft, { cells, value }) {
    const all = ["right", "down", "left", "up"];
    const ways = all.filter((_, way) => way !== (all.indexOf(value) + 2) % 4);
    return paintTerrain(draft, cells, { enter: ways, leave: ways });
  },

  ice: (draft, { cells }) => paintTerrain(draft, cells, { slide: "ahead" }),
  belt: (draft, { cells, value }) => paintTerrain(draft, cells, { slide: value }),
  drain: (draft, { cells, value }) => paintTerrain(draft, cells, { drain: typedValue(value) }),
  refill: (draft, { cells, value }) => paintTerrain(draft, cells, { refill: typedValue(value) }),

  fire: paintArea("spread", "hazards", "fire", (name, sources) => ({ type: "spread", name, sources, speed: "1/4" })),
  trap: paintArea("timed", "hazards", "trap", (name, cells) => ({
    type: "timed",
    name,
    cells,
    during: [[0, 4]],
    every: 10,
  })),
  gate: paintArea("gate", "gates", "gate", (name, cells) => ({ name, cells })),

  start: (draft, { cells }) =>
    draft.add("agents", { name: freshName(draft, "agent"), start: valueOf(draft, requireOpen(draft, cells)) }),

  goal(draft, edit) {
    const { cells } = edit;
    const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const area = [...codesOf([left, top, Math.max(...xs) - left + 1, Math.max(...ys) - top + 1])].map(pointOf);
    return placeKey(draft, requireOwner(draft, edit, noAgent), "goal", requireOpen(draft, area));
  },

  stop: (draft, edit) =>
    insertItems(draft, requireOwner(draft, edit, noAgent), edit.value, edit.selection, requireOpen(draft, edit.cells)),

  key(draft, edit) {
    const gate = requireOwner(draft, edit, "Paint a gate, or select the one that the key opens.");
    return placeKey(draft, gate, "key", requireOpen(draft, edit.cells));
  },

  switch(draft, edit) {
    const hazard = requireOwner(draft, edit, "Select the guard, fire or trap that the switch turns off.");
    return placeKey(draft, hazard, "until", requireOpen(draft, edit.cells));
  },

  item(draft, edit) {
    const thing = draft.thingOf(edit.selection);
    if (thing?.kind === "item") return draft.extend(thing, requireOpen(draft, edit.cells));
    return placeOpener(draft, edit, "items", "spends");
  },

  lever: (draft, edit) => placeOpener(draft, edit, "levers", "unless"),

  link: (draft, { cells: [from, to] }) =>
    draft.add("links", { from: valueOf(draft, [from]), to: valueOf(draft, [to]) }),

  guard(draft, { cells, selection }) {
    const thing = draft.thingOf(selection);
    if (thing?.parts[0]?.key === "route") {
      // A waypoint that repeats the one before it would be a pause that nobody can see.
      const waypoints = thing.parts.filter(({ key }) => key === "route");
      const last = waypoints.find((part) => part === partOf(thing, selection)) ?? waypoints[waypoints.length - 1];
      const added = cells.slice(shapeHolds(last.shape, cells[0]) ? 1 : 0);
      return insertItems(draft, thing, "route", selection, added);
    }
    const route = cells.map((cell) => valueOf(draft, [cell]));
    const guard = { type: "mover", name: freshName(draft, "guard"), route, ending: "bounce" };
    return { ...draft.add("hazards", guard), key: "route", item: route.length - 1 };
  },

  /** Moves the selected part, or without one the whole route, as far as from the first cell to the second. */
  move(draft, { cells: [from, to], selection }) {
    const thing = draft.thingOf(selection);
    if (!thing || same(from, to)) return;
    const part = partOf(thing, selection);
    /** @type {(one: Part) => boolean} */
    const isKey = ({ key }) => key === "key" || key === "until";
    for (const moved of part ? [part] : thing.parts.filter(({ key }) => key === "route")) {
      const cells = [...codesOf(moved.shape)].map(pointOf).map(({ x, y }) => ({
        x: x + to.x - from.x,
        y: y + to.y - from.y,
      }));
      if (!cells.every((cell) => draft.markAt(cell))) throw new Refusal("That would put it off the map.");
      if (thing.kind !== "mover" || isKey(moved)) requireOpen(draft, cells);
      const owners = allParts(draft).filter(
        ([, other]) => other === moved || (isKey(moved) && isKey(other) && same(other.shape, moved.shape)),
      );
      draft.place(owners, new Set(cells.map(codeOf)));
    }
  },

  /** After a part has gone, the selection is of no part, so that removing again cannot take the whole thing. */
  remove(draft, { selection }) {
    const thing = draft.thingOf(selection);
    if (!thing) return;
    const [part, patch] = [partOf(thing, selection), selectedPatch(thing, selection)];
    if (patch) draft.trim(thing, patch);
    else if (part) draft.removePart(thing, part);
    else if (selection?.key) throw new Refusal("That is gone already. Select what else to remove.");
    else draft.remove(thing);
    if (thing.kind === "terrain") draft.notices.push("Removed that ground.");
    return draft.recordOf(thing) && !patch ? selectionOf(thing, part?.key) : null;
  },

  /** Sets a key such as `speed`, `sight.range` or `route.2.pause`. No text takes it away. */
  set(draft, { selection, key, value }) {
    const thing = draft.thingOf(selection);
    const typed = value.trim() === "" ? null : nameKeys.includes(key) ? value.trim() : typedValue(value, key);
    const path = key.split(".");
    if (!thing && path.length === 1) return resize(draft, key, typed);
    if (thing && path.length === 3) return setOnItem(draft.itemsOf(thing, path[0]), Number(path[1]), path[2], typed);
    if (thing && (key === "width" || key === "height")) return setSize(draft.recordOf(thing), thing, key, typed);
    if (thing && key === "name") draft.redirect(thing, typed);
    const patch = thing && selectedPatch(thing, selection);
    const split = thing && patch && splitOff(draft, thing, patch);
    const record = thing ? draft.recordOf(split ?? thing) : draft.data;
    if (path.length === 2 && !isRecord(record[path[0]])) record[path[0]] = {};
    const holder = path.length === 2 ? record[path[0]] : record;
    if (typed === null) delete holder[path[path.length - 1]];
    else holder[path[path.length - 1]] = typed;
    if (key.startsWith("sight.")) tidySight(record);
    return split;
  },
};
