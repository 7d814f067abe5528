// What the page asks of a worker. Everything that can take long is here: the engine, and reading YAML.
import * as sidestep from "sidestep";
import { numberingOf } from "../selection.js";
import { agrees, Draft } from "./draft.js";
import { actions, Refusal } from "./edits.js";
import { quiet, remarkIn, remarkOf } from "./engine.js";
import { importFile, levelsAmong } from "./files.js";
import { outlineOf } from "./outline.js";
import { packedSceneIn } from "./packed.js";
import { Source } from "./source.js";

/** @import { Edit, Picture, Question, Reading, Remark } from "../types.js" */

const fileName = "level";
/** The first look gives up early, so that the map keeps up with the pointer. */
const seconds = { first: 0.04, full: 20, margin: 10 };

/** @param {string} text */
async function parseLevel(text) {
  /** @type {Remark[]} */
  const warnings = [];
  const scenario = await sidestep.parse(text, fileName, {
    ...quiet,
    on_warning: (warning) => warnings.push(remarkIn(warning)),
  });
  const own = new Source(text);
  const source = agrees(scenario, own) ? own : new Source(await sidestep.to_yaml(text, quiet));
  return { text, scenario, source, warnings, outline: outlineOf(scenario, source, source === own) };
}

/** @type {Awaited<ReturnType<typeof parseLevel>>[]} a drag edits one text again and again */
let recent = [];

/** @param {string} text */
async function levelOf(text) {
  const level = recent.find((one) => one.text === text) ?? (await parseLevel(text));
  recent = [level, ...recent.filter((one) => one !== level).slice(0, 1)];
  return level;
}

/**
 * @typedef {object} Look
 * @property {string} text
 * @property {Question} [question]
 * @property {boolean} searches whether the picture has the wave and heat maps
 * @property {number} [agent] the index of the one whose blockers, wave and maps it has; else the engine chooses
 */

/** @type {(look: Look & {question: Question}, max_seconds: number) => Promise<Picture>} */
async function pictureOf({ text, question, searches, agent: index = -1 }, max_seconds) {
  const agent = index < 0 ? undefined : (await levelOf(text)).scenario.agents?.[index]?.name;
  let result = null;
  let unasked;
  try {
    result = await sidestep[question](text, { ...quiet, max_seconds });
  } catch (error) {
    unasked = remarkOf(error).message.replace(/^<input>: /, "");
  }
  const parts = packedSceneIn(await sidestep.to_html(text, result, { ...quiet, searches, agent }));
  return { parts, result, unasked };
}

/** @type {(look: Look) => Promise<Reading>} */
async function readingOf(look) {
  const { text } = look;
  const { scenario, outline, warnings } = await levelOf(text);
  const { agents = [] } = scenario;
  const question = look.question ?? (agents.length > 1 && agents.every(({ goal }) => !goal) ? "meet" : "solve");
  return { text, question, outline, warnings, ...(await pictureOf({ ...look, question }, seconds.first)) };
}

/**
 * Makes a job give bad input back as a remark.
 * @template Request, Reply
 * @param {(request: Request) => Promise<Reply>} job
 * @returns {(request: Request) => Promise<Reply | {error: Remark}>}
 */
const caught = (job) => (request) => job(request).catch((error) => ({ error: remarkOf(error) }));

export const jobs = {
  read: caught(readingOf),

  edit: caught(async (/** @type {Look & {edit: Edit}} */ { edit, ...look }) => {
    const { scenario, source, outline } = await levelOf(look.text).catch((error) => {
      remarkOf(error);
      throw new Refusal("The map cannot be edited while the YAML has an error. Mend it, or undo.");
    });
    if (edit.numbering && edit.numbering !== numberingOf(outline, edit.selection))
      throw new Refusal("The level changed meanwhile, so that edit was not made.");
    const draft = new Draft(scenario, source, outline.things);
    const selection = actions[edit.action](draft, { cells: [], selection: null, key: "", value: "", ...edit });
    const edited = draft.text();
    const text = edited === source.text ? look.text : edited;
    const { notices } = draft;
    if (text !== look.text && source.text !== look.text)
      notices.push("To edit the map, the text was written anew without its comments. Undo brings it back.");
    return /** @type {Reading} */ ({ ...(await readingOf({ ...look, text })), selection, notices });
  }),

  picture: caught((/** @type {Look & {question: Question}} */ look) => pictureOf(look, seconds.full)),

  margin: caught((/** @type {string} */ text) => sidestep.margin(text, { ...quiet, max_seconds: seconds.margin })),

  replay: caught(
    async (
      /** @type {{text: string, question: Question, title: string, agent?: string}} */ { text, question, ...shown },
    ) => {
      const result = await sidestep[question](text, { ...quiet, max_seconds: seconds.full });
      return { page: await sidestep.to_html(text, result, { ...quiet, ...shown }) };
    },
  ),

  sort: caught(levelsAmong),

  open: caught(importFile),
};
