// The settings of the selected thing, or of the level.
import { find, make, onClick, whenChanged } from "../viewer/dom.js";
import { forms, removableParts } from "./fields.js";
import { numberingOf } from "./selection.js";

/** @import { Field } from "./fields.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Session } from "./session.js" */
/** @import { Edit, Settings } from "./types.js" */

const mostListed = 500;

/** @type {(text: string, action: () => void) => HTMLElement} */
export function textButton(text, action) {
  const button = make("button", "text", text);
  button.addEventListener("click", action);
  return button;
}

/** @type {(choice: string) => string} */
const choiceText = (choice) => ({ true: "yes", false: "no" })[choice] ?? choice.replace("_", " ");

/**
 * @param {Session} session
 * @param {Field} field
 * @returns {{label: HTMLElement, fill: (settings: Settings) => void, commit: () => Promise<void>}}
 */
function controlFor(session, { key, label, usual, choices, wide }) {
  const { selection, opened } = session;
  const numbering = numberingOf(session.outline, selection);
  const control = choices
    ? make("select", "", ...choices.map((choice) => new Option(choiceText(choice), choice)))
    : Object.assign(make("input", ""), { placeholder: usual, autocomplete: "off", spellcheck: false });
  Object.assign(control, { name: key, ariaLabel: label });
  /** Whether it holds text that is not in the level, which must not be written over. */
  let isAhead = false;
  /** Whether it holds text that has not been offered to the level. */
  let isTyped = false;
  const commit = async () => {
    if (!isTyped || opened !== session.opened) return;
    isTyped = false;
    const { value } = control;
    const refusal = await session.edit({ action: "set", selection, numbering, key, value });
    isAhead = control.value !== value || (!!refusal && !choices);
    control.ariaInvalid = String(!!refusal && !choices);
    // The form may be about to show something else.
    if (refusal && !(control.isConnected && document.activeElement?.closest("#form")))
      session.notify(`${label} was not changed. ${refusal}`);
    if (control.isConnected) find("#refusal", HTMLElement).textContent = refusal ?? "";
  };
  control.addEventListener("input", () => (isAhead = isTyped = true));
  control.addEventListener("change", commit);
  return {
    commit,
    label: make("label", wide ? "wide" : "", make("span", "", label), control),
    fill({ written, read }) {
      const value = choices ? (read[key] ?? choices[0]) : (((key !== "name" && written[key]) || read[key]) ?? "");
      if (!isAhead && control.value !== value) control.value = value;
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
      ? [{ key: `${key}.${item}.${part.setting[0]}`, label: part.setting[1] + number, usual: "0", wide: true }]
      : [];
    // Floors have no one size.
    const shown = fields.filter((field) => thing || field.key in (outline?.read ?? {}));
    const [first, rest] = [[...shown, ...own], more].map((some) => some.map((field) => controlFor(session, field)));
    controls = [...first, ...rest];
    find("#fields", HTMLElement).replaceChildren(...first.map(({ label }) => label));
    find("#further .fields", HTMLElement).replaceChildren(...rest.map(({ label }) => label));
    find("#further", HTMLElement).hidden = rest.length === 0;
    Object.assign(find("#delete", HTMLElement), {
      disabled: !thing,
      textContent: thing ? `Delete ${forms[thing.kind].title.toLowerCase()}` : "Delete",
    });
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
    const names = listed.map(
      ({ kind, name, read }) => `${forms[kind].title}: ${read.name ? name : name.split(" ")[1]}`,
    );
    const texts = ["The level", ...names.map((name) => name.slice(0, 80))];
    if (texts.join() !== [...picker.options].map(({ text }) => text).join())
      picker.replaceChildren(...texts.map((text) => new Option(text)));
    picker.selectedIndex = thing ? listed.indexOf(thing) + 1 : 0;
  };
  const subject = () => {
    const { opened, selection, thing, outline } = session;
    return JSON.stringify([opened, selection, thing?.kind, !outline, numberingOf(outline, selection)]);
  };
  const watches = [whenChanged(subject, build), whenChanged(() => session.thing ?? session.outline, list)];
  return () => {
    for (const watch of watches) watch();
    const settings = session.thing ?? session.outline;
    if (settings) for (const { fill } of controls) fill(settings);
  };
}
