// The dialog for a file that needs explaining. It asks what the command line would, with the suggested answers filled in.
import { find, make } from "../viewer/dom.js";
import { longestText } from "./link.js";
import { notify } from "./notices.js";

/** @import { Ambiguity, FormatOptions } from "sidestep" */
/** @import { Lane } from "./lane.js" */
/** @import { Import, Offer } from "./types.js" */

/** @type {Record<string, string>} the options whose suggested value can be changed */
const labels = { "--walls": "Layers that are walls", "--solid": "Tiles that are solid", "--level": "Level" };

/** @type {(id: string) => string} */
const typedIn = (id) => find(`#${id}`, HTMLInputElement).value.trim();

/**
 * Takes `Enemy=guard` or `Enemy: guard`, between commas or as the command line has them.
 * @returns {Record<string, string> | string} the roles, or the words that are not one
 */
function typedRoles() {
  const words = typedIn("roles")
    .split(/,|--role\b/)
    .map((word) => word.trim().replace(/^(['"])(.*)\1$/, "$2"));
  /** @type {[string, string][]} */
  const pairs = [];
  for (const word of words.filter(Boolean)) {
    const [, name, role] = /^(.+)=(.+)$/.exec(word) ?? /^(.+?):\s+(.+)$/.exec(word) ?? /^(.+?):(.+)$/.exec(word) ?? [];
    if (!role) return word;
    pairs.push([name.trim(), role.trim()]);
  }
  return Object.fromEntries(pairs);
}

export class Importer {
  #dialog = find("#import", HTMLDialogElement);
  #form = find("#import form", HTMLFormElement);
  #accept = find("#accept", HTMLButtonElement);
  /** @type {Offer | undefined} none once the user has opened it or given up */
  #offer;
  /** @type {Record<string, string>} the user's values, by the option and value that were suggested */
  #answers = {};
  /** @type {Ambiguity[]} */
  #asked = [];
  /** @type {Promise<Import | undefined>} nothing if it was overtaken */
  #reading = Promise.resolve(undefined);

  /**
   * @param {Lane} lane
   * @param {(name: string, text: string) => void} onLevel
   */
  constructor(lane, onLevel) {
    this.lane = lane;
    this.onLevel = onLevel;
    this.#form.addEventListener("input", () => this.#read());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  /**
   * Opens a file at once if there is nothing to say of it, and else shows the dialog.
   * @param {Offer} offer
   */
  async take(offer) {
    this.#dialog.close();
    this.#form.reset();
    this.#offer = offer;
    this.#answers = {};
    this.#ask([]);
    const reply = await this.#read();
    if (!reply) return;
    if (!reply.error && reply.doubts.length + reply.warnings.length === 0) return this.#finish(offer, reply);
    find("#import h2", HTMLElement).textContent = `Open ${offer.name}`;
    this.#dialog.showModal();
    if (!reply.error) this.#accept.focus({ preventScroll: true });
  }

  /** Waits for the reading of what has been typed. If that raises new questions, the user must see them first. */
  async #submit() {
    const [offer, seen] = [this.#offer, new Set(this.#asked.map(({ message }) => message))];
    const reply = await this.#reading;
    if (!offer || offer !== this.#offer || !this.#dialog.open || !reply || reply.error) return;
    if (reply.doubts.every(({ message }) => seen.has(message))) this.#finish(offer, reply);
  }

  /** @type {(offer: Offer, reply: Import) => void} */
  #finish({ name }, { text, converted }) {
    this.#offer = undefined;
    this.#dialog.close();
    if (converted && /\.ya?ml$/i.test(name)) notify(`${name} is written out anew here, without its comments.`);
    this.onLevel(name.replace(/\.[^.]*$/, ""), text);
  }

  #read() {
    this.#accept.disabled = false;
    /** @type {Promise<Import | undefined>} */
    const reading = this.#request().then((reply) => {
      if (!reply || reading !== this.#reading) return undefined;
      this.#show(reply);
      return reply;
    });
    return (this.#reading = reading);
  }

  /** @returns {Promise<Import | undefined>} */
  async #request() {
    /** @type {(message: string) => Import} */
    const refused = (message) => ({ text: "", doubts: this.#asked, warnings: [], error: { message } });
    const [offer, roles] = [this.#offer, typedRoles()];
    if (!offer) return undefined;
    if (typeof roles === "string") return refused(`Give '${roles}' a role, as in ${roles.replace(/[:=]$/, "")}=guard.`);
    const [walls, solid, level] = ["walls", "solid", "world-level"].map((id) => typedIn(id) || undefined);
    /** @type {FormatOptions} */
    const options = { roles, walls: walls?.split(",").map((layer) => layer.trim()), solid, level };
    const reply = await this.lane.ask("open", { ...offer, options, answers: this.#answers });
    if (reply && !("text" in reply)) return refused(reply.error.message);
    const isTooLarge = reply && reply.text.length > longestText;
    return isTooLarge ? refused("It is too large for the playground. Use the command line.") : reply;
  }

  /** @type {(message: string) => string} the dialog's title names the file */
  #inShort(message) {
    const name = `${this.#offer?.name}:`;
    return message.startsWith(name)
      ? message
          .slice(name.length)
          .replace(/^(\d+)(:\d+)?:/, "Line $1:")
          .trim()
      : message;
  }

  /** @param {Import} reply */
  #show({ doubts, warnings, error }) {
    // A wrong answer stops the reading, and its question must stay to be answered again.
    const kept = error ? this.#asked.filter((old) => !doubts.some(({ message }) => message === old.message)) : [];
    const asked = [...doubts, ...kept];
    if (JSON.stringify(asked) !== JSON.stringify(this.#asked)) this.#ask(asked);
    const remarks = [
      ...(error
        ? [make("li", "error", (error.line ? `Line ${error.line}: ` : "") + this.#inShort(error.message))]
        : []),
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
    const focused = list.querySelector("input:focus");
    const fields = new Map([...list.querySelectorAll("label")].map((label) => [label.dataset.key, label]));
    /** @type {(setting: Ambiguity["settings"][number]) => HTMLElement | undefined} */
    const fieldOf = (setting) => fields.get(`${setting.option} ${setting.value}`) ?? this.#fieldFor(setting);
    const items = doubts.map(({ message, settings }) => {
      const own = settings.flatMap((setting) => fieldOf(setting) ?? []);
      const answer = own.length > 0 ? make("div", "fields", ...own) : make("p", "faint", "Opening accepts this.");
      return make("li", "warning", make("p", "", this.#inShort(message)), answer);
    });
    this.#asked = doubts;
    list.replaceChildren(...items);
    Object.assign(find("#why-asked", HTMLElement), {
      hidden: items.length === 0,
      textContent:
        items.length === 1
          ? "One question may decide the verdict. Check the suggested answer."
          : `${items.length} questions may decide the verdict. Check the suggested answers.`,
    });
    if (focused instanceof HTMLElement) focused.focus();
  }

  /** @type {(setting: Ambiguity["settings"][number]) => HTMLElement | undefined} */
  #fieldFor({ option, value }) {
    // A role's value is CLASS=ROLE, and only the role is to be answered.
    const fixed = option === "--role" ? value.slice(0, value.lastIndexOf("=") + 1) : "";
    const title = fixed === "*=" ? "Role of all others" : fixed ? `Role of ${fixed.slice(0, -1)}` : labels[option];
    if (!title) return undefined;
    const [key, suggested] = [`${option} ${value}`, value.slice(fixed.length)];
    const input = Object.assign(make("input", ""), {
      value: (this.#answers[key] ?? value).slice(fixed.length),
      placeholder: suggested,
    });
    if (fixed) input.setAttribute("list", "role-names");
    input.addEventListener("input", () => (this.#answers[key] = fixed + (input.value.trim() || suggested)));
    const label = make("label", "", make("span", "", title), input);
    label.dataset.key = key;
    return label;
  }
}
