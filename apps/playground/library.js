// The user's levels, each under a key of its own in the browser's storage, so that tabs do not overwrite one another.
import { checkedLevel, longestName } from "./link.js";

/** @import { Work } from "./types.js" */
/** @typedef {Work & {id: string, saved: number}} Entry */

const prefix = "sidestep.level.";
const openKey = "sidestep.open";
const historyKey = "sidestep.history";

/**
 * Storage may be full or forbidden, and may hold anything.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined} nothing if it throws
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @type {(id: string) => Entry | undefined} */
const read = (id) =>
  attempt(() => {
    const value = JSON.parse(localStorage.getItem(prefix + id) ?? "");
    const good = typeof value.good === "string" ? value.good : undefined;
    const steps = Array.isArray(value.steps) && value.steps.every(isRecord) ? value.steps : undefined;
    return { ...checkedLevel(value), good, steps, id, saved: Number(value.saved) };
  });

/** @type {(value: unknown) => boolean} */
const isRecord = (value) => typeof value === "object" && value !== null;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Library {
  /**
   * Those that the browser would not store, each with the stored text that it is to replace. They last as long as the
   * page.
   * @type {Map<string, {entry: Entry, replaces?: string}>}
   */
  unstored = new Map();

  /** @type {(id: string) => Entry | undefined} */
  get(id) {
    return this.unstored.get(id)?.entry ?? read(id);
  }

  /** @returns {Entry[]} the latest first */
  entries() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const ids = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    const entries = [...new Set([...ids, ...this.unstored.keys()])].flatMap((id) => this.get(id) ?? []);
    return entries.sort((a, b) => b.saved - a.saved);
  }

  /** @type {(level: Work, id: string) => Entry} */
  put({ name, question, text, good, steps }, id) {
    const entry = { name, question, text, good, steps, id, saved: Date.now() };
    const { replaces } = this.unstored.get(id) ?? { replaces: read(id)?.text };
    this.unstored.set(id, { entry, replaces });
    this.storeRest();
    return entry;
  }

  /** Stores what there is room for. An entry becomes a copy if another tab has changed its level while it waited. */
  storeRest() {
    for (const { entry, replaces } of [...this.unstored.values()]) {
      const stored = read(entry.id);
      if (stored && stored.text !== replaces) {
        this.unstored.delete(entry.id);
        Object.assign(entry, { id: newId(), name: this.#freeName(entry.name) });
        this.unstored.set(entry.id, { entry });
      }
      attempt(() => {
        localStorage.setItem(prefix + entry.id, JSON.stringify(entry));
        this.unstored.delete(entry.id);
      });
    }
  }

  /** @type {(wanted: string) => string} */
  #freeName(wanted) {
    const taken = new Set(this.entries().map(({ name }) => name));
    let name = wanted.trim().slice(0, longestName) || "Untitled";
    const stem = name.slice(0, longestName - 4);
    for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
    return name;
  }

  /**
   * Keeps a level beside the others, under a name that none of them has.
   * @type {(level: Work) => Entry}
   */
  add(level) {
    return this.put({ ...level, name: this.#freeName(level.name) }, newId());
  }

  /** @param {string} id */
  remove(id) {
    this.unstored.delete(id);
    attempt(() => localStorage.removeItem(prefix + id));
    this.storeRest();
  }

  /** @returns {unknown} the editor's snapshot from before a reload of this tab */
  get history() {
    return attempt(() => JSON.parse(sessionStorage.getItem(historyKey) ?? ""));
  }

  set history(snapshot) {
    attempt(() => {
      sessionStorage.removeItem(historyKey);
      if (snapshot) sessionStorage.setItem(historyKey, JSON.stringify(snapshot));
    });
  }

  /** @returns {{id?: string, example?: string, question?: unknown}} what this tab had open, or else any tab */
  get lastOpen() {
    return attempt(() => JSON.parse(sessionStorage.getItem(openKey) ?? localStorage.getItem(openKey) ?? "")) ?? {};
  }

  set lastOpen(pointer) {
    attempt(() => [sessionStorage, localStorage].forEach((store) => store.setItem(openKey, JSON.stringify(pointer))));
  }
}
