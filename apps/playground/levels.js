// Which level is open, and the menu of the others. An example becomes one of the user's levels when it is first changed.
import { find, make, makeSvg, onClick } from "../viewer/dom.js";
import { textButton } from "./form.js";
import { Library } from "./library.js";
import { checkedLevel, holdsLevel, levelIn } from "./link.js";
import { notify } from "./notices.js";

/** @import { Entry } from "./library.js" */
/** @import { Session } from "./session.js" */
/** @import { Level, Step, Work } from "./types.js" */
/** @typedef {{width: number, height: number, paths: Record<string, string>}} Thumbnail paths by their class */
/** @typedef {Level & {about: string, thumbnail: Thumbnail}} Example */

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const notKept = "Not kept: save the YAML";

/** @type {(a: Work, b: Work) => boolean} */
const sameWork = (a, b) =>
  a.name === b.name && a.question === b.question && a.text === b.text && a.good === b.good && a.steps === b.steps;

export class Levels {
  library = new Library();
  /** @type {Entry | Work} the open level, as it was opened or last kept */
  #kept;
  #menu = find("#levels", HTMLDialogElement);
  #name = find("#name", HTMLInputElement);
  #isNameTyped = false;

  /**
   * @param {Session} session
   * @param {Example[]} examples
   * @param {Level} blank
   */
  constructor(session, examples, blank) {
    this.session = session;
    this.examples = examples;
    this.#kept = examples[0];
    find("#examples", HTMLElement).append(...examples.map((example) => this.#exampleRow(example)));
    onClick("#browse", () => session.afterTyping(() => this.#showMenu()));
    onClick("#new", () => this.#open(() => this.library.add(blank)));
    this.#name.addEventListener("input", () => (this.#isNameTyped = true));
    this.#name.addEventListener("change", () => this.#rename());
    session.typing.push(() => this.#rename());
    for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, () => this.#review());
    // A phone may end a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && session.takeTyped());
    addEventListener("pagehide", () => this.#close());
    addEventListener("hashchange", () => this.#followLink());
    addEventListener("beforeunload", (event) => this.library.unstored.size > 0 && event.preventDefault());
  }

  /** Opens the link's level, or else the one that was open last. */
  async resume() {
    const { id = "", example, question } = this.library.lastOpen;
    const last = this.examples.find(({ name }) => name === example);
    const level = this.library.get(id) ?? (last ? checkedLevel({ ...last, question }) : this.examples[0]);
    await this.#open(() => level, this.library.history);
    this.library.history = undefined;
    await this.#followLink();
  }

  /**
   * Opens a level from outside as one more of the user's.
   * @param {Level} level
   */
  receive(level) {
    return this.#open(() => this.library.add(level));
  }

  /**
   * Stores the open level after a change.
   * @param {Step[]} [steps]
   */
  keep(steps) {
    const level = { ...this.session.level, steps };
    const kept = this.#kept;
    if (sameWork(level, kept)) return;
    if ("id" in kept) this.#kept = this.#update(kept, level);
    else if (level.name !== kept.name) this.#kept = this.library.add(level);
    else if (level.text !== kept.text || steps)
      this.#kept = this.library.add({ ...level, name: `${level.name}, edited` });
    else this.#kept = level;
    this.#announce();
  }

  /**
   * Stores what this tab has changed, and spares what another has.
   * @type {(kept: Entry, level: Work) => Entry}
   */
  #update(kept, level) {
    const stored = this.library.get(kept.id) ?? kept;
    const name = level.name === kept.name ? stored.name : level.name;
    if (stored.text === kept.text) return this.library.put({ ...level, name }, kept.id);
    if (level.text === kept.text && !level.steps) {
      const question = level.question === kept.question ? stored.question : level.question;
      this.library.put({ ...stored, name, question }, kept.id);
      return { ...kept, ...level, name };
    }
    notify("Another tab has changed this level, so yours goes on as a copy.");
    return this.library.add({ ...level, name });
  }

  #rename() {
    if (!this.#isNameTyped) return;
    this.#isNameTyped = false;
    this.session.name = this.#name.value.trim() || this.session.name;
    this.keep();
    this.#announce();
  }

  /** The engine has no time left for edits, so they are kept as they were asked for. */
  #close() {
    const { session, library } = this;
    if (session.opened === 0) return;
    session.takeTyped();
    if (session.unfinished) this.keep(session.unfinished);
    library.history = session.editor.snapshot;
  }

  /** Catches up with what other tabs have done to the storage. */
  #review() {
    if (this.session.opened === 0) return;
    this.library.storeRest();
    const kept = this.#kept;
    if ("id" in kept) kept.name = this.library.get(kept.id)?.name ?? kept.name;
    this.#showState();
    if (this.#menu.open) this.#showMenu();
  }

  /**
   * @param {() => Entry | Work} choose runs once the edits to the open level have been kept
   * @param {unknown} [history] a snapshot of the editor
   */
  #open(choose, history) {
    // They speak of the level that is being left.
    for (const dialog of [this.#menu, find("#saving", HTMLDialogElement)]) dialog.close();
    notify("");
    return this.session.afterTyping(() => {
      const level = choose();
      // Unfinished steps are taken once.
      this.#kept = "id" in level && level.steps ? this.library.put({ ...level, steps: undefined }, level.id) : level;
      this.#isNameTyped = false;
      this.session.open(level);
      this.session.editor.restore(history);
      this.#announce();
    });
  }

  #announce() {
    const kept = this.#kept;
    this.library.lastOpen = "id" in kept ? { id: kept.id } : { example: kept.name, question: kept.question };
    this.#showState();
  }

  #showState() {
    const kept = this.#kept;
    this.session.name = kept.name;
    if (!this.#isNameTyped && this.#name.value !== kept.name) this.#name.value = kept.name;
    document.title = `${kept.name} · Sidestep playground`;
    const trouble = "id" in kept && this.#troubleWith(kept);
    Object.assign(find("#kept", HTMLElement), {
      className: trouble ? "error" : "",
      textContent: trouble || ("id" in kept ? "Kept in this browser" : "Example"),
    });
  }

  /** @type {(entry: Entry) => string | undefined} why the browser does not hold a level as it is here */
  #troubleWith({ id, text }) {
    if (this.library.unstored.has(id)) return notKept;
    const stored = this.library.get(id);
    if (!stored) return "Deleted in another tab";
    return stored.text === text ? undefined : "Changed in another tab";
  }

  async #followLink() {
    const { hash } = location;
    if (!holdsLevel(hash)) return;
    try {
      const level = await levelIn(hash);
      const hasOwn = this.library.entries().length > 0;
      await this.receive(level);
      if (hasOwn) notify("The link has opened as a new level. Your own work is under Levels.");
    } catch (error) {
      notify(/** @type {Error} */ (error).message, { lasting: true });
    }
    // A reload must bring back the edits that follow, not the link.
    history.replaceState(null, "", location.href.split("#")[0]);
  }

  /** @type {(level: Entry | Example, about: string) => HTMLElement} */
  #card(level, about) {
    const card = make("button", "card", make("b", "", level.name), make("span", "faint", about));
    card.addEventListener("click", () => this.#open(() => ("id" in level && this.library.get(level.id)) || level));
    return card;
  }

  /** @param {Example} example */
  #exampleRow(example) {
    const { width, height, paths } = example.thumbnail;
    const card = this.#card(example, example.about);
    card.prepend(makeSvg(`0 0 ${width} ${height}`, paths));
    return make("li", "", card);
  }

  /** @param {Entry} entry */
  #row(entry) {
    const duplicate = textButton("Duplicate", () =>
      this.#open(() => this.library.add(this.library.get(entry.id) ?? entry)),
    );
    const remove = textButton("Delete", () => {
      if (!confirm(`Delete "${entry.name}" from this browser for good?`)) return;
      this.library.remove(entry.id);
      if ("id" in this.#kept && this.#kept.id === entry.id) this.#open(() => this.examples[0]);
      else this.#announce();
      this.#showMenu();
    });
    for (const button of [duplicate, remove]) button.ariaLabel = `${button.textContent} ${entry.name}`;
    const isUnstored = this.library.unstored.has(entry.id);
    const card = this.#card(entry, isUnstored ? notKept : entry.saved ? dates.format(entry.saved) : "");
    card.lastElementChild?.classList.toggle("error", isUnstored);
    return make("li", "", card, make("div", "actions", duplicate, remove));
  }

  #showMenu() {
    find("#yours", HTMLElement).replaceChildren(...this.library.entries().map((entry) => this.#row(entry)));
    if (!this.#menu.open) this.#menu.showModal();
  }
}
