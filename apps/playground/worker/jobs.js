// What the page asks of a worker. Everything that can take long is here: the engine, and reading YAML.
import * as sidestep from "sidestep";
import { numberingOf } from "../selection.js";
import { agrees, Draft } from "./draft.js";
import { actions } from "./edits.js";
import { quiet, Refusal, remarkIn, remarkOf } from "./engine.js";
import { importFile, levelsAmong } from "./files.js";
import { outlineOf } from "./outline.js";
import { packedSceneIn } from "./packed.js";
import { Source } from "./source.js";
import { plainly, withPlainSubject } from "./wording.js";

/** @import { Edit, Kind, Margin, Picture, Question, Reading, Remark } from "../types.js" */

const fileName = "level";
/** The first look gives up early, so that the map keeps up with the pointer. */
const seconds = { first: 0.1, full: 20, finding: 10 };
/** A plan's margin is not measured beyond so many ticks. */
const widestMargin = 1000;

/** @param {string} text */
async function parseLevel(text) {
  /** @type {Remark[]} */
  const warnings = [];
  const scenario = await sidestep.parse(text, fileName, {
    ...quiet,
    on_warning(warning) {
      const remark = remarkIn(warning);
      warnings.push({ ...remark, message: withPlainSubject(remark.message) });
    },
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
 * @property {boolean} [searches] whether the picture has the blockers, the wave and the heat maps
 * @property {string} [agent] whose those are; the engine chooses if there is no such agent
 * @property {Picture["result"]} [result] if it is known already
 */

/** @type {(look: Look & {question: Question}, max_seconds: number) => Promise<Picture>} */
async function pictureOf({ text, question, searches = false, agent: wanted, result = null }, max_seconds) {
  const agent = (await levelOf(text)).scenario.agents?.find(({ name }) => name === wanted)?.name;
  let unasked;
  try {
    result ??= await sidestep[question](text, { ...quiet, max_seconds });
  } catch (error) {
    unasked = plainly(remarkOf(error).message);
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

/** @typedef {{text: string, agent: string, result: Picture["result"]}} Inquiry about one agent of a result */

/** @type {(inquiry: Inquiry) => Promise<Margin | undefined>} by checking the plan against ever wider margins */
async function marginOf({ text, agent, result }) {
  const { scenario } = await levelOf(text);
  const own = scenario.agents?.find(({ name }) => name === agent);
  if (!own || !result) return undefined;
  let [ticks, tooWide] = [0, Infinity];
  let limit;
  while (ticks + 1 < tooWide && (limit || ticks < widestMargin)) {
    const margin = Math.min(2 * ticks + 1, Math.floor((ticks + tooWide) / 2));
    const agents = scenario.agents?.map((one) => (one === own ? { ...own, margin } : one));
    const options = { ...quiet, agent, max_seconds: seconds.finding };
    const { fault } = await sidestep.check({ ...scenario, agents }, result, options);
    if (fault) [tooWide, limit] = [margin, fault.hazard ?? fault.rule];
    else ticks = margin;
  }
  return limit ? { ticks, limit } : { ticks: widestMargin };
}

/** @type {(kind?: Kind) => (error: unknown) => never} */
const refusePlainly = (kind) => (error) => {
  throw new Refusal(plainly(remarkOf(error).message, kind));
};

/** @type {(question: "stuck" | "margin") => (inquiry: Inquiry) => Promise<sidestep.Answer<number | "forever">>} */
const answerTo =
  (question) =>
  async ({ text, agent }) =>
    (await sidestep[question](text, { ...quiet, agent, max_seconds: seconds.finding })).agents[0];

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
    const reading = await readingOf({ ...look, text }).catch(refusePlainly(draft.thingOf(edit.selection)?.kind));
    return /** @type {Reading} */ ({ ...reading, selection, notices });
  }),

  picture: caught((/** @type {Look & {question: Question}} */ look) => pictureOf(look, seconds.full)),

  stuck: caught(answerTo("stuck")),
  margin: caught(marginOf),
  safest: caught(answerTo("margin")),

  replay: caught(
    async (
      /** @type {{text: string, question: Question, title: string, agent?: string}} */ { text, question, ...shown },
    ) => {
      const result = await sidestep[question](text, { ...quiet, max_seconds: seconds.full }).catch(refusePlainly());
      return { page: await sidestep.to_html(text, result, { ...quiet, ...shown }) };
    },
  ),

  sort: caught(levelsAmong),

  open: caught(importFile),
};
