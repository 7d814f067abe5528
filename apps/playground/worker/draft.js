// A level while one edit changes it. It knows how cells are written, and nothing of what they mean.
import { shapeHolds } from "../../viewer/scene.js";
import { removableParts } from "../fields.js";
import { codeOf, codesOf, pointOf, rectsOf, shapeOf } from "./cells.js";
import { cellKeys, lists } from "./outline.js";
import { commentsIn, isRecord, Source } from "./source.js";

/** @import { List, Part, Point, Selection, Thing } from "../types.js" */
/** @import { Code } from "./cells.js" */
/** @import { Data } from "./source.js" */

/** @type {(map: Data) => string[]} */
const rowsOf = (map) => (Array.isArray(map) ? map.map(String) : String(map).trim().split(/\s+/));

/**
 * Whether the YAML library finds in a text what the engine did. The engine also takes text that is not quite YAML.
 * @type {(scenario: Data, source: Source) => boolean}
 */
export function agrees(scenario, source) {
  const data = source.isYaml && source.data();
  /** @type {(written: Data, read: string[]) => boolean} */
  const sameWalls = (written, read) => rowsOf(written).join().replace(/\w/g, ".") === read.join();
  const { map } = scenario;
  return (
    isRecord(data) &&
    !Object.keys(data).some((key) => /\W/.test(key)) &&
    lists.every((list) => (data[list]?.length ?? 0) === (scenario[list]?.length ?? 0)) &&
    (map.floors
      ? Object.entries(map.floors).every(([name, rows]) => sameWalls(data.map?.floors?.[name], rows))
      : sameWalls(data.map, map))
  );
}

export class Draft {
  /** @type {Map<string, number>} how often the text uses each word, outside the map */
  #uses = new Map();
  /** @type {string[]} sentences for the user, on what the edit did besides the obvious */
  notices = [];

  /**
   * @param {Data} scenario as the engine read it
   * @param {Source} source
   * @param {Thing[]} things
   */
  constructor(scenario, source, things) {
    this.scenario = scenario;
    this.source = source;
    this.things = things;
    this.data = source.data();
    const { map, ...rest } = this.data;
    let left = 0;
    /** A plain map is one floor without a name. */
    this.floors = (map.floors ? source.keysOf(map.floors) : [undefined]).map((name) => {
      const rows = rowsOf(name === undefined ? map : map.floors[name]);
      const floor = { name, left, rows, original: rows.join() };
      left += rows[0].length + 1;
      return floor;
    });
    /** @type {(value: Data) => void} */
    const count = (value) => {
      if (typeof value === "string") this.#uses.set(value, this.usesOf(value) + 1);
      else if (typeof value === "number" && value < 10) count(String(value));
      else if (value) Object.values(value).forEach(count);
    };
    count(rest);
  }

  /** @returns {string} the text with every change so far */
  text() {
    for (const { name, rows } of this.floors.filter((floor) => floor.rows.join() !== floor.original)) {
      if (name === undefined) this.data.map = rows;
      else this.data.map.floors[name] = rows;
    }
    for (const list of lists.filter((one) => this.data[one]?.includes(undefined))) {
      this.data[list] = this.data[list].filter(Boolean);
    }
    const edited = this.source.textFor(this.data);
    const text = Source.detached(edited, this.data);
    if (text !== edited) this.notices.push("Others shared that through an anchor, and now have their own copies.");
    const lost = commentsIn(this.source.text).length - commentsIn(text).length;
    if (lost > 0) this.notices.push(`${lost === 1 ? "Its comment is" : "Its comments are"} gone too.`);
    return text;
  }

  /** @type {(word: string) => number} */
  usesOf(word) {
    return this.#uses.get(word) ?? 0;
  }

  /** @param {Point} cell */
  #floorAt({ x, y }) {
    return this.floors.find(({ left, rows }) => x >= left && x < left + (rows[y]?.length ?? 0));
  }

  /**
   * The map's character; none between floors.
   * @type {(cell: Point) => string | undefined}
   */
  markAt(cell) {
    const floor = this.#floorAt(cell);
    return floor?.rows[cell.y][cell.x - floor.left];
  }

  /** @type {(cell: Point, mark: string) => void} */
  setMark(cell, mark) {
    const floor = this.#floorAt(cell);
    if (!floor) return;
    const [row, x] = [floor.rows[cell.y], cell.x - floor.left];
    floor.rows[cell.y] = row.slice(0, x) + mark + row.slice(x + 1);
  }

  /** @type {(selection: Selection | null | undefined) => Thing | undefined} */
  thingOf(selection) {
    return this.things.find(({ list, index }) => list === selection?.list && index === selection.index);
  }

  /** @type {(thing: Selection) => Data} */
  recordOf({ list, index }) {
    return this.data[list][index];
  }

  /**
   * A route or a list of stops, with an item for each that the engine read.
   * @type {(thing: Thing, key: string) => Data[]}
   */
  itemsOf(thing, key) {
    const [record, read] = [this.recordOf(thing), this.scenario[thing.list][thing.index][key] ?? []];
    if (!Array.isArray(record[key]) || record[key].length !== read.length) record[key] = structuredClone(read);
    return record[key];
  }

  /**
   * @param {List} list
   * @param {Data} record
   * @returns {Selection}
   */
  add(list, record) {
    return { list, index: (this.data[list] ??= []).push(record) - 1 };
  }

  /**
   * Leaves a gap until `text`, so that the others keep their indices.
   * @param {Thing} thing
   */
  remove(thing) {
    for (const part of thing.parts) this.#write(thing, part, new Set(), 1);
    this.data[thing.list][thing.index] = undefined;
    const key = thing.parts.find((part) => part.key === "key" || part.key === "until")?.key;
    if (thing.kind !== "terrain")
      this.notices.push(`Removed ${thing.name}${key ? ` and its ${removableParts[key].noun}` : ""}.`);
    const freed = this.redirect(thing, null);
    if (freed.length > 0) this.notices.push(`It no longer works ${freed.join(", ")}.`);
  }

  /**
   * Gives an item's or a lever's new name, or none, to the gates and hazards that depend on it.
   * @type {(thing: Thing, name: string | null) => string[]} their names
   */
  redirect({ kind, name: old }, name) {
    if (kind !== "item" && kind !== "lever") return [];
    return this.things.flatMap((user) => {
      const record = this.recordOf(user) ?? {};
      const keys = ["spends", "while", "unless"].filter((key) => user.read[key] === old && key in record);
      for (const key of keys) {
        if (name === null) delete record[key];
        else record[key] = name;
      }
      const needs = Object.entries(record.needs ?? {});
      if (!needs.some(([item]) => item === old)) return keys.length > 0 ? user.name : [];
      const rest = needs.map(([item, count]) => [item === old ? name : item, count]).filter(([item]) => item !== null);
      if (rest.length > 0) record.needs = Object.fromEntries(rest);
      else delete record.needs;
      return user.name;
    });
  }

  /**
   * Adds cells to a thing that is painted.
   * @type {(thing: Thing, cells: Point[]) => void}
   */
  extend(thing, cells) {
    const [part] = thing.parts;
    if (cells.every((cell) => shapeHolds(part.shape, cell))) return;
    this.place([[thing, part]], new Set([...codesOf(part.shape), ...cells.map(codeOf)]));
  }

  /**
   * Takes cells from a thing that is painted, and removes it if none are left.
   * @type {(thing: Thing, cells: Point[]) => void}
   */
  trim(thing, cells) {
    const [part] = thing.parts;
    if (!cells.some((cell) => shapeHolds(part.shape, cell))) return;
    const rest = codesOf(part.shape);
    for (const cell of cells) rest.delete(codeOf(cell));
    if (rest.size > 0) this.place([[thing, part]], rest);
    else this.remove(thing);
  }

  /**
   * Takes a part away, and the thing too if it cannot do without.
   * @type {(thing: Thing, part: Part) => void}
   */
  removePart(thing, part) {
    const { key, item } = part;
    const isLast = thing.parts.filter((other) => other.key === key).length === 1;
    if (thing.kind === "link" || (isLast && key === cellKeys[thing.kind][0])) return this.remove(thing);
    this.#write(thing, part, new Set(), 1);
    if (isLast || item === undefined) delete this.recordOf(thing)[key];
    else this.itemsOf(thing, key).splice(item, 1);
    const noun = removableParts[key]?.noun ?? key;
    this.notices.push(`Removed ${item === undefined ? `the ${noun}` : `${noun} ${item + 1}`} of ${thing.name}.`);
  }

  /**
   * Gives parts that are the same cells, such as the key to two gates, other cells.
   * @type {(owners: [Thing, Part][], cells: Set<Code>) => void}
   */
  place(owners, cells) {
    const [[first, firstPart]] = owners;
    /** @type {(owner: [Thing, Part]) => boolean} */
    const isAlike = ([thing, { key }]) => this.recordOf(thing)[key] === this.recordOf(first)[firstPart.key];
    const value = this.#write(first, firstPart, cells, owners.filter(isAlike).length);
    for (const [thing, { key, item }] of owners) {
      const [holder, slot] = item === undefined ? [this.recordOf(thing), key] : [this.itemsOf(thing, key), item];
      if (holder[slot]?.pause === undefined && holder[slot]?.dwell === undefined) holder[slot] = value;
      else {
        delete holder[slot].floor;
        Object.assign(holder[slot], value.floor === undefined ? { at: value } : value);
      }
    }
  }

  /**
   * How to write cells that have no name.
   * @type {(cells: Iterable<Code>, names?: string[]) => Data}
   */
  cellsValue(cells, names = []) {
    const rects = rectsOf(cells).map((rect) => {
      const [x, y, width, height] = rect;
      const floor = this.#floorAt({ x, y });
      const isOnFloor = floor?.name !== undefined && floor === this.#floorAt({ x: x + width - 1, y: y + height - 1 });
      const left = isOnFloor ? x - floor.left : x;
      const at = width * height === 1 ? [left, y] : { rect: [left, y, width, height] };
      return isOnFloor ? { floor: floor.name, at } : at;
    });
    return names.length + rects.length === 1 ? (names[0] ?? rects[0]) : [...names, ...rects];
  }

  /**
   * The value that gives a part these cells, and keeps the names that it can. A letter that nothing else uses follows
   * the part: it is written on the new cells of the map, and taken off the old.
   * @type {(thing: Thing, part: Part, cells: Set<Code>, owners: number) => Data}
   */
  #write(thing, { key, item }, cells, owners) {
    const old = item === undefined ? this.recordOf(thing)[key] : this.itemsOf(thing, key)[item];
    const places = this.scenario.places ?? {};
    const names = [isRecord(old) && old.floor === undefined ? old.at : old]
      .flat()
      .filter((name) => typeof name === "string" && Object.hasOwn(places, name));
    const rest = new Set(cells);
    /** @type {string | undefined} */
    let letter;
    const kept = names.filter((name) => {
      const named = [...codesOf(shapeOf(places[name]))];
      const isOwn = this.usesOf(name) === owners && named.every((code) => this.markAt(pointOf(code)) === name);
      if (!isOwn && !named.every((code) => cells.has(code))) return false;
      if (isOwn) letter ??= name;
      for (const code of named) if (!cells.has(code)) this.setMark(pointOf(code), ".");
      return named.filter((code) => rest.delete(code)).length > 0;
    });
    for (const cell of [...rest].map(pointOf)) {
      if (!letter || this.markAt(cell) !== ".") continue;
      this.setMark(cell, letter);
      rest.delete(codeOf(cell));
      if (!kept.includes(letter)) kept.unshift(letter);
    }
    return this.cellsValue(rest, kept);
  }
}
