// Reads the files that the user opens, and settles what is in doubt in them.
import * as sidestep from "sidestep";
import { quiet, remarkOf } from "./engine.js";

/** @import { Import, Offer } from "../types.js" */

/** One answer can raise another question, as when a level is chosen. */
const mostRounds = 8;

/**
 * A browser gives files without their folders, so a path such as "../tiles/cave.tsj" is matched by its last part.
 * @type {(files: Record<string, Uint8Array>) => Record<string, Uint8Array>}
 */
function inAnyFolder(files) {
  /** @type {(path: string | symbol) => string} */
  const nameOf = (path) => String(path).replace(/.*[/\\]/, "");
  return new Proxy(files, {
    get: (_, path) => files[nameOf(path)],
    getOwnPropertyDescriptor: (_, path) => Object.getOwnPropertyDescriptor(files, nameOf(path)),
  });
}

/**
 * Gives a file as a scenario that needs no other file. Our own keep their text, even with an error in it.
 * Each doubt is settled as suggested, unless `answers` has another value under the suggested option and value.
 * @type {(request: Offer & {options: sidestep.FormatOptions, answers: Record<string, string>}) => Promise<Import>}
 */
export async function importFile({ name, files, options, answers }) {
  const text = new TextDecoder().decode(files[name]).replace(/\r\n?/g, "\n");
  const isOurs = /\bsidestep["']?\s*:/i.test(text) && !text.includes("\uFFFD");
  if (isOurs && (Object.keys(files).length === 1 || (await sidestep.parse(text, name, quiet).catch(() => false))))
    return { text, doubts: [], warnings: [] };

  /** @type {sidestep.Ambiguity[]} */
  const doubts = [];
  /** @type {(message: string) => boolean} */
  const isNew = (message) => !doubts.some((doubt) => doubt.message === message);
  for (let round = 1; ; round++) {
    /** @type {string[]} */
    const warnings = [];
    try {
      const on_warning = (/** @type {string} */ warning) => warnings.push(warning);
      const scenario = await sidestep.parse(files[name], name, {
        ...quiet,
        ...options,
        files: inAnyFolder(files),
        on_warning,
      });
      return {
        text: await sidestep.to_yaml(scenario, quiet),
        doubts,
        warnings: warnings.filter(isNew),
        converted: true,
      };
    } catch (error) {
      if (!(error instanceof sidestep.InDoubt) || round === mostRounds)
        return { text: "", doubts, warnings: [], error: remarkOf(error) };
      doubts.push(...error.ambiguities.filter(({ message }) => isNew(message)));
      const answered = error.ambiguities.map(({ message, settings }) => ({
        message,
        settings: settings.map(({ option, value }) => ({ option, value: answers[`${option} ${value}`] ?? value })),
      }));
      options = new sidestep.InDoubt(error.message, answered).suggested(options);
    }
  }
}
