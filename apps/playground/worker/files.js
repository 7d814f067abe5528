// Reads the files that the user opens, and settles what is in doubt in them.
import * as sidestep from "sidestep";
import { quiet, remarkOf } from "./engine.js";

/** @import { Files, Format, Import, Offer } from "../types.js" */

/** One answer can raise another question, as when a level is chosen. */
const mostRounds = 8;

/**
 * Only to choose a dialog's fields, and to know a broken level from a stray file: the engine goes by its own reading.
 * @type {[Format, RegExp][]}
 */
const signs = [
  ["picture", /^(P[2356]\s|.PNG|BM.*\0)/],
  ["ldtk", /"layerInstances"/],
  ["tiled", /<map\s|"tilesets"\s*:/],
  ["scenario", /\bsidestep["']?\s*:/i],
  ["scen", /^\s*version\s+\d/i],
  ["ros", /\bresolution["']?\s*:/],
];

/** @type {(bytes: Uint8Array) => string} */
const textOf = (bytes) => new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");

/** @type {(bytes: Uint8Array) => Format | undefined} */
function formatOf(bytes) {
  const text = textOf(bytes);
  return signs.find(([, sign]) => sign.test(text))?.[0];
}

/**
 * A browser gives files without their folders, so a path such as "../tiles/cave.tsj" is matched by its last part.
 * A `.scen` takes the only `.map` whatever that is called, as it does on the command line.
 * @param {Offer} offer
 * @param {sidestep.LoadOptions} options
 * @param {string[]} sought receives the name of each file that is looked for
 */
function parseOffer({ name, format, files }, options, sought) {
  const maps = format === "scen" ? Object.keys(files).filter((other) => other.endsWith(".map")) : [];
  /** @type {(target: Files, path: string | symbol) => Uint8Array} */
  const get = (_, path) => {
    const found = maps.length === 1 ? maps[0] : String(path).replace(/.*[/\\]/, "");
    sought.push(found);
    return files[found];
  };
  return sidestep.parse(files[name], name, { ...quiet, ...options, files: new Proxy(files, { get }) });
}

/**
 * Of the files with these names, the levels are those that no other needs. If there is none, one stands in, to be
 * refused with its reason.
 * @type {(request: {names: string[], files: Files}) => Promise<{levels: Omit<Offer, "files">[], unused: string[]}>}
 */
export async function levelsAmong({ names, files }) {
  // Which of its levels an LDtk project needs is still to be asked.
  const needed = names.some((name) => name.endsWith(".ldtk")) ? names.filter((name) => name.endsWith(".ldtkl")) : [];
  const tried = [];
  for (const name of [...names].sort()) {
    if (needed.includes(name)) continue;
    const format = formatOf(files[name]);
    /** @type {string[]} */
    const sought = [];
    const reads =
      names.length === 1 || (await parseOffer({ name, format, files }, { guess: true }, sought).catch(() => false));
    needed.push(...sought.filter((other) => other !== name));
    tried.push({ name, format, isLevel: reads || (format && format !== "picture") });
  }
  const rest = tried.filter(({ name }) => !needed.includes(name));
  const levels = rest.some(({ isLevel }) => isLevel) ? rest.filter(({ isLevel }) => isLevel) : rest.slice(0, 1);
  return {
    levels: levels.map(({ name, format }) => ({ name, format })),
    unused: rest.filter((one) => !levels.includes(one)).map(({ name }) => name),
  };
}

/**
 * A scenario that needs no other file keeps its text, even with an error in it, which can be mended in the editor.
 * @type {(offer: Offer, text: string) => Promise<boolean>}
 */
async function standsAlone({ name, format }, text) {
  if (format !== "scenario" || text.includes("\uFFFD")) return false;
  const error = await sidestep.parse(text, name, quiet).then(() => undefined, remarkOf);
  return !error || !(/\bfile["']?\s*:/.test(text) || error.message.includes("this is a result"));
}

/** @type {(error: unknown, text: string, sought: string[]) => string} */
function refusalOf(error, text, sought) {
  const remark = remarkOf(error);
  // The whole message names the file, which may be another.
  const { message } = error instanceof sidestep.InputError && !(error instanceof sidestep.InDoubt) ? error : remark;
  if (/cannot open the file|is not beside this file/.test(message))
    return `It needs ${sought.at(-1)}. Drop that file here, or open them all together.`;
  if (message.includes("has no scale"))
    return "A picture needs a scale. If it is a ROS map, drop its YAML file here. If not, give the size of a pixel.";
  if (message.includes("not recognised") && /^\s*\d+\s/.test(text))
    return "This looks like the input of a contest problem. The playground opens scenarios and maps, and has both problems among its examples.";
  return message;
}

/**
 * Gives a file as a scenario that needs no other file.
 * Each doubt is settled as suggested, unless `answers` has another value under the suggested option and value.
 * @type {(request: Offer & {options: sidestep.FormatOptions, answers: Record<string, string>}) => Promise<Import>}
 */
export async function importFile({ options, answers, ...offer }) {
  const text = textOf(offer.files[offer.name]);
  if (await standsAlone(offer, text)) return { text, doubts: [], warnings: [], sought: [] };

  /** @type {sidestep.Ambiguity[]} */
  const doubts = [];
  /** @type {string[]} */
  const sought = [];
  /** @type {(message: string) => boolean} */
  const isNew = (message) => !doubts.some((doubt) => doubt.message === message);
  for (let round = 1; ; round++) {
    /** @type {string[]} */
    const warnings = [];
    try {
      const scenario = await parseOffer(offer, { ...options, on_warning: (warning) => warnings.push(warning) }, sought);
      const whole = await sidestep.to_yaml(scenario, quiet);
      const lostComments = offer.format === "scenario" && /^\s*# /m.test(text);
      return { text: whole, doubts, warnings: warnings.filter(isNew), sought, lostComments };
    } catch (error) {
      if (!(error instanceof sidestep.InDoubt) || round === mostRounds)
        return { text: "", doubts, warnings: [], sought, error: refusalOf(error, text, sought) };
      doubts.push(...error.ambiguities.filter(({ message }) => isNew(message)));
      const answered = error.ambiguities.map(({ message, settings }) => ({
        message,
        settings: settings.map(({ option, value }) => ({ option, value: answers[`${option} ${value}`] ?? value })),
      }));
      options = new sidestep.InDoubt(error.message, answered).suggested(options);
    }
  }
}
