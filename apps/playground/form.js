// The settings of the selected thing, or of the level.
import { find, make, onClick, whenChanged } from "../viewer/dom.js";
import { term } from "../viewer/terms.js";
import { historyKey } from "./editor.js";
import { forms, removableParts, titleOf } from "./fields.js";
import { numberingOf } from "./selection.js";

/** @import { Field } from "./fields.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Session } from "./session.js" */
/** @import { Edit, List, Settings } from "./types.js" */

const mostListed = 500;

/** @type {(text: string, action: () => void) => HTMLElement} */
export function textButton(text, action) {
  const button = make("button", "text", text);
  button.addEventListener("click", action);
  return button;
}

/** @type {(choice: string) => string} */
const choiceText = (choice) =>
  ({ true: "yes", false: "no", ahead: "ice", "": "as usual" })[choice] ?? choice.replace("_", " ");

/** @type {(session: Session, list: List) => string[]} */
const namesIn = ({ outline }, list) =>
  outline?.things.flatMap((thing) => (thing.list === list ? thing.name : [])) ?? [];

/**
 * Only while the user is typing in it does a control show anything but what the level holds.
 * @param {Session} session
 * @param {Field} field
 * @returns {{label: HTMLElement, fill: (settings: Settings) => void, commit: () => Promise<void>}}
 */
function controlFor(session, { key, label, about, usual = "", choices, names, wide }) {
  const { selection, opened } = session;
  const numbering = numberingOf(session.outline, selection);
  const options = names
    ? [new Option("none", ""), ...namesIn(session, names).map((name) => new Option(name, name))]
    : choices?.map((choice) => new Option(choiceText(choice), choice));
  /** @type {HTMLElement & {value: string}} */
  const control = options
    ? make("select", "", ...options)
    : Object.assign(make("input", ""), { placeholder: usual, autocomplete: "off", spellcheck: false });
  Object.assign(control, { name: key, ariaLabel: label, ariaDescription: about });
  /** Whether it holds text that has not been offered to the level. */
  let isTyped = false;
  /** How many of its values the engine has yet to judge. */
  let offered = 0;
  const commit = async () => {
    if (!isTyped || opened !== session.opened) return;
    isTyped = false;
    const typed = control.value.trim();
    // The placeholder's words say what holds without a value.
    const value = /^\D/.test(usual) && typed.toLowerCase() === usual.split(",")[0] ? "" : typed;
    offered++;
    const refusal = await session.edit({ action: "set", selection, numbering, key, value });
    offered--;
    const words = typed ? `“${choices ? choiceText(typed) : typed.slice(0, 60)}”` : "empty";
    const message = refusal ? `${label} cannot be ${words}. ${refusal}` : "";
    // The form may be about to show something else.
    if (message && !(control.isConnected && document.activeElement?.closest("#form"))) session.notify(message);
    else if (control.isConnected) find("#refusal", HTMLElement).textContent = message;
    session.player.requestDraw();
  };
  control.addEventListener("input", () => (isTyped = true));
  for (const type of ["change", "blur"]) control.addEventListener(type, commit);
  control.addEventListener("keydown", (event) => {
    if (event.key === "Enter") commit();
    if (!isTyped || !(event.key === "Escape" || historyKey(event) === "undo")) return;
    // What has only been typed is given up. Anything else is undone in the level's history.
    event.preventDefault();
    event.stopPropagation();
    isTyped = false;
    session.player.requestDraw();
  });
  return {
    commit,
    label: make("div", wide ? "wide" : "", Object.assign(term(label, about), { tabIndex: -1 }), control),
    fill({ written, read }) {
      const value = (!options && key !== "name" && written[key]) || (read[key] ?? choices?.[0] ?? "");
      if (!isTyped && offered === 0 && control.value !== value) control.value = value;
    },
  };
}

/**
 * @param {Hand} hand
 * @returns {() => void} brings the form up to date
 */
export function setUpForm(hand) {
  const { session, palette } = hand;
  const picker = find("#things", HTMLSelectElement);
  /** @type {ReturnType<typeof controlFor>[]} */
  let controls = [];
  /** @type {import("./types.js").Thing[]} */
  let listed = [];
  picker.addEventListener("change", () => {
    const thing = listed[picker.selectedIndex - 1];
    session.select(thing ? { list: thing.list, index: thing.index } : null);
  });
  const commitAll = () => controls.forEach(({ commit }) => commit());
  session.typing.push(commitAll);
  onClick("#delete", () => {
    const { thing, selection } = session;
    if (thing)
      hand.commit({ action: "remove", selection: { list: thing.list, index: thing.index, at: selection?.at } });
  });

  const build = () => {
    commitAll();
    const { thing, selection, outline } = session;
    const { fields, more = [], adds = {} } = forms[thing?.kind ?? "level"];
    const { key = "", item } = selection ?? {};
    const part = thing?.parts.some((one) => one.key === key && one.item === item) ? removableParts[key] : undefined;
    const number = item === undefined ? "" : ` ${item + 1}`;
    const own = part?.setting
      ? [{ ...part.setting, key: `${key}.${item}.${part.setting.key}`, label: part.setting.label + number }]
      : [];
    // Floors have no one size.
    const shown = fields.filter((field) => thing || field.key in (outline?.read ?? {}));
    const [first, rest] = [[...shown, ...own], more].map((some) => some.map((field) => controlFor(session, field)));
    controls = [...first, ...rest];
    find("#fields", HTMLElement).replaceChildren(...first.map(({ label }) => label));
    find("#further .fields", HTMLElement).replaceChildren(...rest.map(({ label }) => label));
    find("#further", HTMLElement).hidden = rest.length === 0;
    find("#refusal", HTMLElement).textContent = "";
    find("#adds", HTMLElement).replaceChildren(
      ...Object.entries(adds).map(([action, text]) =>
        textButton(text, () => palette.use(/** @type {Edit["action"]} */ (action))),
      ),
      ...(part ? [textButton(`Remove ${part.noun}${number}`, () => hand.commit({ action: "remove", selection }))] : []),
    );
  };
  const list = () => {
    const { thing, outline } = session;
    listed = outline?.things.filter((one, place) => place < mostListed || one === thing) ?? [];
    const names = listed.map((one) => `${titleOf(one)}: ${one.read.name ?? one.index + 1}`);
    const texts = ["The level", ...names.map((name) => name.slice(0, 80))];
    if (texts.join() !== [...picker.options].map(({ text }) => text).join())
      picker.replaceChildren(...texts.map((text) => new Option(text)));
    picker.selectedIndex = thing ? listed.indexOf(thing) + 1 : 0;
    Object.assign(find("#delete", HTMLElement), {
      disabled: !thing,
      textContent: thing ? `Delete ${titleOf(thing).toLowerCase()}` : "Delete",
    });
  };
  const subject = () => {
    const { opened, selection, thing, outline } = session;
    const offered =
      thing?.list === "gates" || thing?.list === "hazards" ? /** @type {const} */ (["items", "levers"]) : [];
    const names = offered.map((one) => namesIn(session, one));
    return JSON.stringify([opened, selection, thing?.kind, !outline, numberingOf(outline, selection), names]);
  };
  const watches = [whenChanged(subject, build), whenChanged(() => session.thing ?? session.outline, list)];
  return () => {
    for (const watch of watches) watch();
    const settings = session.thing ?? session.outline;
    if (settings) for (const { fill } of controls) fill(settings);
  };
}
