// The options of the engine's file readers, as the fields of the import dialog and in its words.
import { make } from "../viewer/dom.js";

/** @import { Ambiguity, FormatOptions } from "sidestep" */
/** @import { Format } from "./types.js" */

/**
 * @typedef {object} Setting
 * @property {string} label
 * @property {Format[]} formats those for which it is always offered
 * @property {string} [hint] what an empty field means, or an example
 * @property {Record<string, string>} [choices] by their values
 * @property {(text: string, label: string) => unknown} [read] throws words for the user
 */

/** Takes `Enemy=guard` or `Enemy: guard`, between commas or as the command line has them. @param {string} text */
function readRoles(text) {
  const words = text.split(/,|--role\b/).map((word) => word.trim().replace(/^(['"])(.*)\1$/, "$2"));
  const pairs = words.filter(Boolean).map((word) => {
    const [, name, role] = /^(.+)=(.+)$/.exec(word) ?? /^(.+?):\s+(.+)$/.exec(word) ?? /^(.+?):(.+)$/.exec(word) ?? [];
    if (!role) throw new Error(`Give '${word}' a role, as in ${word.replace(/[:=]$/, "")}=guard.`);
    return [name.trim(), role.trim()];
  });
  return Object.fromEntries(pairs);
}

/** @type {(text: string, label: string) => number} */
function readNumber(text, label) {
  if (!/^\d*\.?\d+$/.test(text)) throw new Error(`“${label}” takes a number such as 2 or 0.25, not '${text}'.`);
  return Number(text);
}

// prettier-ignore
/** @type {Record<string, Setting | undefined>} by their keys in FormatOptions */
const settings = {
  roles: { label: "Roles", formats: ["tiled", "ldtk"], hint: "Player=start, Item:Crown=goal", read: readRoles },
  walls: { label: "Wall layers", formats: ["tiled", "ldtk"], hint: "by their names", read: (text) => text.split(/\s*,\s*/) },
  solid: { label: "Solid tiles", formats: ["tiled"], hint: "a property, or shapes" },
  level: { label: "Level", formats: ["ldtk"], hint: "a name, or all" },
  agents: { label: "Number of agents", formats: ["scen"], hint: "all", read: readNumber },
  resolution: { label: "Pixel size (m)", formats: ["picture"], hint: "such as 0.05", read: readNumber },
  robot_radius: { label: "Robot radius (m)", formats: ["ros", "picture"], hint: "0", read: readNumber },
  cell_size: { label: "Cell size (m)", formats: ["ros", "picture"], hint: "one pixel", read: readNumber },
  unknown: { label: "Unknown pixels", formats: ["ros"], choices: { wall: "are wall", floor: "are floor" } },
  "no-yaw": { label: "The yaw", formats: [], choices: { "no-yaw": "is ignored", yaw: "turns the map" } },
};

/** @type {(option: string) => Setting | undefined} */
const settingOf = (option) => settings[option === "--role" ? "roles" : option.slice(2).replaceAll("-", "_")];

/** @type {(setting: Omit<Setting, "formats">, id?: string) => [HTMLElement, HTMLInputElement | HTMLSelectElement]} */
function makeField({ label, hint = "", choices }, id = "") {
  const control = choices
    ? make("select", "", ...Object.entries(choices).map(([value, text]) => new Option(text, value)))
    : Object.assign(make("input", ""), { placeholder: hint });
  return [
    make(
      "label",
      id === "roles" ? "wide" : "",
      make("span", "", label),
      Object.assign(control, { id, ariaLabel: label }),
    ),
    control,
  ];
}

/**
 * The fields of a format, and a function that reads them. That throws words for the user.
 * @type {(format?: Format) => {fields: HTMLElement[], read: () => FormatOptions}}
 */
export function fieldsFor(format) {
  const own = Object.entries(settings).flatMap(([key, setting]) => {
    if (!format || !setting?.formats.includes(format)) return [];
    const [field, control] = makeField(setting, key);
    return { key, setting, field, control };
  });
  const read = () =>
    Object.fromEntries(
      own.flatMap(({ key, setting, control }) => {
        const text = control.value.trim();
        return text ? [[key, setting.read?.(text, setting.label) ?? text]] : [];
      }),
    );
  return { fields: own.map(({ field }) => field), read };
}

/**
 * A field for the answer to a doubt, unless all that one can do is accept it.
 * @type {(suggestion: Ambiguity["settings"][number], answer: string, onAnswer: (answer: string) => void) => HTMLElement | undefined}
 */
export function answerField({ option, value }, answer, onAnswer) {
  const setting = option === "--accept" ? settings[value] : settingOf(option);
  if (!setting) return undefined;
  // A role's value is CLASS=ROLE, and only the role is to be answered.
  const fixed = option === "--role" ? value.slice(0, value.lastIndexOf("=") + 1) : "";
  const label = fixed === "*=" ? "Role of all others" : fixed ? `Role of ${fixed.slice(0, -1)}` : setting.label;
  const hint = value.slice(fixed.length);
  const [field, control] = makeField({ ...setting, label, hint });
  control.value = answer.slice(fixed.length);
  if (fixed) control.setAttribute("list", "role-names");
  control.addEventListener("input", () => onAnswer(fixed + (control.value.trim() || hint)));
  return field;
}

/** A name in quotes, which stays as it is; or an option, with its value or the capitals that stand for one. */
const mention = /(?<!\w)'[^']*'|(--[a-z-]+)(?: ('[^']*'|\S+=\S+|none\b|all\b|shapes\b)| [A-Z]+\b)?/g;

/**
 * A message with fields in place of the command line's options, and without advice for which there is no field.
 * @type {(message: string) => string}
 */
export function inDialogWords(message) {
  /** @type {(clause: string) => boolean} */
  const canBeFollowed = (clause) => [...clause.matchAll(mention)].every(([, option]) => !option || settingOf(option));
  return message
    .split("; ")
    .filter((clause, index) => index === 0 || canBeFollowed(clause))
    .join("; ")
    .replace(mention, (whole, option, value) =>
      option ? `“${settingOf(option)?.label ?? option.slice(2)}${value ? `: ${value}` : ""}”` : whole,
    );
}
