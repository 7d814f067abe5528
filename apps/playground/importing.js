// The dialog for a file that needs explaining. It asks what the command line would, with the suggested answers filled in.
import { capitalised, find, make } from "../viewer/dom.js";
import { longestText } from "./link.js";
import { answerField, fieldsFor, inDialogWords } from "./readers.js";

/** @import { Ambiguity } from "sidestep" */
/** @import { Lane } from "./lane.js" */
/** @import { Import, Offer } from "./types.js" */

/** Formats whose settings are worth a look even when nothing is in doubt. */
const alwaysAsked = ["ros", "scen"];

export class Importer {
  #dialog = find("#import", HTMLDialogElement);
  #accept = find("#accept", HTMLButtonElement);
  /** @type {Offer | undefined} */
  #offer;
  /** @type {string[]} the names of the files that did not come with it */
  #earlier = [];
  #settings = fieldsFor();
  /** @type {Record<string, string>} the user's values, by the option and value that were suggested */
  #answers = {};
  /** @type {Ambiguity[]} */
  #asked = [];
  /** @type {Promise<Import | undefined>} nothing if it was overtaken */
  #reading = Promise.resolve(undefined);
  /** @type {(accepted?: Import) => void} ends the wait for the user */
  #settle = () => {};

  /** @param {Lane} lane */
  constructor(lane) {
    this.lane = lane;
    this.#dialog.addEventListener("input", () => this.#read());
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#settle());
    this.#dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  /**
   * Reads a file at once if there is nothing to say of it, and else shows the dialog.
   * @type {(offer: Offer, earlier: string[]) => Promise<Import | undefined>} nothing if the user gives it up
   */
  async take(offer, earlier) {
    this.#settle();
    this.#dialog.close();
    [this.#offer, this.#earlier, this.#answers, this.#settings] = [offer, earlier, {}, fieldsFor(offer.format)];
    find("#reader", HTMLElement).replaceChildren(...this.#settings.fields);
    this.#ask([]);
    const reply = await this.#read();
    if (!reply) return undefined;
    const isPlain = !reply.error && reply.doubts.length + reply.warnings.length === 0;
    if (isPlain && !alwaysAsked.includes(offer.format ?? "")) return reply;
    find("#import h2", HTMLElement).textContent = `Open ${offer.name}`;
    this.#dialog.classList.toggle("level", offer.format === "tiled" || offer.format === "ldtk");
    this.#dialog.showModal();
    if (!reply.error) this.#accept.focus({ preventScroll: true });
    return new Promise((resolve) => (this.#settle = resolve));
  }

  /** Waits for the reading of what has been typed. If that raises new questions, the user must see them first. */
  async #submit() {
    const [offer, seen] = [this.#offer, new Set(this.#asked.map(({ message }) => message))];
    const reply = await this.#reading;
    if (offer !== this.#offer || !this.#dialog.open || !reply || reply.error) return;
    if (!reply.doubts.every(({ message }) => seen.has(message))) return;
    this.#settle(reply);
    this.#dialog.close();
  }

  #read() {
    this.#accept.disabled = false;
    /** @type {Promise<Import | undefined>} */
    const reading = this.#request()
      .catch(({ message }) => ({ text: "", doubts: this.#asked, warnings: [], sought: [], error: message }))
      .then((reply) => {
        if (!reply || reading !== this.#reading) return undefined;
        this.#show(reply);
        return reply;
      });
    return (this.#reading = reading);
  }

  /** @returns {Promise<Import | undefined>} rejects with words for the user */
  async #request() {
    const request = this.#offer && { ...this.#offer, options: this.#settings.read(), answers: this.#answers };
    const reply = request && (await this.lane.ask("open", request));
    if (!reply) return undefined;
    if (!("text" in reply)) throw new Error(reply.error.message);
    if (reply.text.length > longestText)
      throw new Error(
        `It is too large for the playground, which holds ${longestText.toLocaleString("en")} characters.`,
      );
    for (const name of this.#earlier)
      if (reply.sought.includes(name)) reply.warnings.push(`It uses the file ${name} that you gave earlier.`);
    return reply;
  }

  /** @type {(message: string) => string} the dialog's title names the file */
  #inShort(message) {
    const name = `${this.#offer?.name}:`;
    const text = inDialogWords(message);
    if (!text.startsWith(name)) return text;
    return capitalised(
      text
        .slice(name.length)
        .replace(/^(\d+)(:\d+)?:/, "Line $1:")
        .trim(),
    );
  }

  /** @param {Import} reply */
  #show({ doubts, warnings, error }) {
    // A wrong answer stops the reading, and its question must stay to be answered again.
    const kept = error ? this.#asked.filter((old) => !doubts.some(({ message }) => message === old.message)) : [];
    const asked = [...doubts, ...kept];
    if (JSON.stringify(asked) !== JSON.stringify(this.#asked)) this.#ask(asked);
    const remarks = [
      ...(error ? [make("li", "error", this.#inShort(error))] : []),
      ...warnings.map((warning) => make("li", "warning", this.#inShort(warning))),
    ];
    if (remarks.length + asked.length === 0) remarks.push(make("li", "", "All of it was read."));
    find("#findings", HTMLElement).replaceChildren(...remarks);
    this.#accept.disabled = !!error;
    this.#accept.textContent = asked.length > 0 ? "Open with these answers" : "Open the level";
  }

  /** @param {Ambiguity[]} doubts */
  #ask(doubts) {
    const list = find("#doubts", HTMLElement);
    const focused = list.querySelector(":focus");
    const fields = new Map([...list.querySelectorAll("label")].map((label) => [label.dataset.key, label]));
    /** @type {(setting: Ambiguity["settings"][number]) => HTMLElement | undefined} */
    const fieldOf = (setting) => {
      const key = `${setting.option} ${setting.value}`;
      const field =
        fields.get(key) ??
        answerField(setting, this.#answers[key] ?? setting.value, (answer) => (this.#answers[key] = answer));
      if (field) field.dataset.key = key;
      return field;
    };
    const items = doubts.map(({ message, settings }) => {
      const own = settings.flatMap((setting) => fieldOf(setting) ?? []);
      const answer = own.length > 0 ? make("div", "fields", ...own) : make("p", "faint", "Opening accepts this.");
      return make("li", "warning", make("p", "", this.#inShort(message)), answer);
    });
    this.#asked = doubts;
    list.replaceChildren(...items);
    const titles = [...list.querySelectorAll("label span")].map(({ textContent }) => textContent);
    for (const field of this.#settings.fields) field.hidden = titles.includes(field.firstChild?.textContent ?? "");
    Object.assign(find("#why-asked", HTMLElement), {
      hidden: items.length === 0,
      textContent:
        items.length === 1
          ? "One question may decide the verdict. Check the suggested answer."
          : `${items.length} questions may decide the verdict. Check the suggested answers.`,
    });
    if (focused instanceof HTMLElement) focused.focus();
  }
}
