// Which level is open, and the menu of the others. An example becomes one of the user's levels when it is first changed.
import { find, make, makeSvg, onClick } from "../viewer/dom.js";
import { textButton } from "./form.js";
import { Library } from "./library.js";
import { checkedLevel, holdsLevel, levelIn } from "./link.js";
import { notify } from "./notices.js";

/** @import { Entry } from "./library.js" */
/** @import { Session } from "./session.js" */
/** @import { Level } from "./types.js" */
/** @typedef {{width: number, height: number, paths: Record<string, string>}} Thumbnail paths by their class */
/** @typedef {Level & {about: string, thumbnail: Thumbnail}} Example */

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Levels {
  library = new Library();
  /** @type {Entry | Level} the open level, as it was opened or last kept */
  #kept;
  #menu = find("#levels", HTMLDialogElement);
  #name = find("#name", HTMLInputElement);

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
    onClick("#browse", () => session.inTurn(() => this.#showMenu()));
    onClick("#new", () => this.#open(() => this.library.add(blank)));
    this.#name.addEventListener("change", () => {
      session.name = this.#name.value.trim() || session.name;
      this.keep();
      this.#name.value = session.name;
    });
    addEventListener("hashchange", () => this.#followLink());
    addEventListener("beforeunload", (event) => this.library.unstored.size > 0 && event.preventDefault());
  }

  /** Opens the link's level, or else the one that was open last. */
  async resume() {
    const { id = "", example, question } = this.library.lastOpen;
    const last = this.examples.find(({ name }) => name === example);
    await this.#open(() => this.library.get(id) ?? (last ? checkedLevel({ ...last, question }) : this.examples[0]));
    await this.#followLink();
  }

  /**
   * Opens a level from outside as one of the user's. One that is already there is not added again.
   * @param {Level} level
   */
  receive(level) {
    return this.#open(() => {
      const twin = this.library.entries().find(({ text }) => text === level.text);
      return twin ? { ...twin, question: level.question ?? twin.question } : this.library.add(level);
    });
  }

  /** Stores the open level after a change. */
  keep() {
    const { level } = this.session;
    const kept = this.#kept;
    if ("id" in kept) {
      const stored = this.library.get(kept.id);
      const isOvertaken = stored && stored.text !== kept.text;
      if (isOvertaken) notify("Another tab has changed this level, so yours goes on as a copy.");
      this.#kept = isOvertaken ? this.library.add(level) : this.library.put(level, kept.id);
    } else if (level.name !== kept.name) this.#kept = this.library.add(level);
    else if (level.text !== kept.text) this.#kept = this.library.add({ ...level, name: `${level.name}, edited` });
    else this.#kept = level;
    this.session.name = this.#kept.name;
    this.#announce();
  }

  /** @param {() => Level} choose runs once the edits to the open level have been kept */
  #open(choose) {
    this.#menu.close();
    this.#name.blur();
    return this.session.inTurn(() => {
      this.#kept = choose();
      this.session.open(this.#kept);
      this.#announce();
    });
  }

  #announce() {
    const kept = this.#kept;
    const isUnstored = "id" in kept && this.library.unstored.has(kept.id);
    this.library.lastOpen = "id" in kept ? { id: kept.id } : { example: kept.name, question: kept.question };
    if (document.activeElement !== this.#name) this.#name.value = kept.name;
    document.title = `${kept.name} · Sidestep playground`;
    Object.assign(find("#kept", HTMLElement), {
      className: isUnstored ? "error" : "",
      textContent: isUnstored ? "Not kept: save the YAML" : "id" in kept ? "Kept in this browser" : "Example",
    });
  }

  async #followLink() {
    const { hash } = location;
    if (!holdsLevel(hash)) return;
    try {
      await this.receive(await levelIn(hash));
    } catch (error) {
      notify(/** @type {Error} */ (error).message, { lasting: true });
    }
    // A reload must bring back the edits that follow, not the link.
    history.replaceState(null, "", location.href.split("#")[0]);
  }

  /** @type {(level: Entry | Level, about: string) => HTMLElement} */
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
    const remove = textButton("Delete", () => {
      if (!confirm(`Delete "${entry.name}" from this browser for good?`)) return;
      this.library.remove(entry.id);
      if ("id" in this.#kept && this.#kept.id === entry.id) this.#open(() => this.examples[0]);
      this.#showMenu();
    });
    remove.ariaLabel = `Delete ${entry.name}`;
    return make("li", "", this.#card(entry, entry.saved ? dates.format(entry.saved) : ""), remove);
  }

  #showMenu() {
    find("#yours", HTMLElement).replaceChildren(...this.library.entries().map((entry) => this.#row(entry)));
    if (!this.#menu.open) this.#menu.showModal();
  }
}
