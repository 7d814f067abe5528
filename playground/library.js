// The user's levels, each under a key of its own in the browser's storage, so that tabs do not overwrite one another.
import { checkedLevel, longestName } from "./link.js";

/** @import { Level } from "./types.js" */
/** @typedef {Level & {id: string, saved: number}} Entry */

const prefix = "sidestep.level.";
const openKey = "sidestep.open";

/**
 * Storage may be full or forbidden, and may hold anything.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined} nothing if it throws
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class Library {
  /** @type {Map<string, Entry>} those that the browser would not store; they last as long as the page */
  unstored = new Map();

  /** @type {(id: string) => Entry | undefined} */
  get(id) {
    const read = () => {
      const value = JSON.parse(localStorage.getItem(prefix + id) ?? "");
      return { ...checkedLevel(value), id, saved: Number(value.saved) };
    };
    return this.unstored.get(id) ?? attempt(read);
  }

  /** @returns {Entry[]} the latest first */
  entries() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const ids = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    const entries = [...new Set([...ids, ...this.unstored.keys()])].flatMap((id) => this.get(id) ?? []);
    return entries.sort((a, b) => b.saved - a.saved);
  }

  /** @type {(level: Level, id: string) => Entry} */
  put({ name, question, text }, id) {
    const entry = { name, question, text, id, saved: Date.now() };
    this.unstored.set(id, entry);
    attempt(() => {
      localStorage.setItem(prefix + id, JSON.stringify(entry));
      this.unstored.delete(id);
    });
    return entry;
  }

  /**
   * Keeps a level beside the others, under a name that none of them has.
   * @type {(level: Level) => Entry}
   */
  add(level) {
    const taken = new Set(this.entries().map(({ name }) => name));
    const wanted = level.name.trim().slice(0, longestName - 4) || "Untitled";
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
    return this.put({ ...level, name }, crypto.getRandomValues(new Uint32Array(2)).join("-"));
  }

  /** @param {string} id */
  remove(id) {
    this.unstored.delete(id);
    attempt(() => localStorage.removeItem(prefix + id));
  }

  /** @returns {{id?: string, example?: string, question?: unknown}} what this tab had open, or else any tab */
  get lastOpen() {
    return attempt(() => JSON.parse(sessionStorage.getItem(openKey) ?? localStorage.getItem(openKey) ?? "")) ?? {};
  }

  set lastOpen(pointer) {
    attempt(() => [sessionStorage, localStorage].forEach((store) => store.setItem(openKey, JSON.stringify(pointer))));
  }
}
