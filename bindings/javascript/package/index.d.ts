// Sidestep: exact plans on grids whose dangers move or spread. Every call runs on the calling thread.
import type { CheckOptions, Content, Limits, LoadOptions, Options, PictureOptions, Reading } from "./options.js";
import type * as results from "./result.js";
import type { Agent, Direction, Edit, Hazard, Job, Scenario } from "./scenario.js";

export type * from "./options.js";
export type * from "./result.js";
export type * from "./scenario.js";

/** A scenario, or the content of any file that `parse` reads. */
export type Input = Scenario | Content;

/** A limit does not reject: it makes the verdict `undecided`. Bad input rejects with an InputError. */
export interface Question<Result, Subject = Input> {
  (scenario: Subject, options: Options & Reading & { typed: true }): Promise<results.Typed<Result>>;
  (scenario: Subject, options?: Options & Reading): Promise<Result>;
}

/** An agent for a travel map. */
export type Traveller = Omit<Agent, "start"> & Partial<Agent>;

type AnyResult = results.Result | results.Typed<results.Result>;

/** The earliest arrival of each agent by itself, with a plan. */
export const solve: Question<results.SolveResult>;
/** The earliest tick that all agents end on one cell. */
export const meet: Question<results.MeetResult>;
/** The last tick through which each agent can stand on its start and still arrive. */
export const latest: Question<results.LatestResult>;
/** The last tick through which each agent can stay uncaught, with a plan even if that is for ever. */
export const survive: Question<results.SurviveResult>;
/** The most ticks by which each agent can be early or late and still arrive. */
export const margin: Question<results.MarginResult>;
/** `solve` for one agent and, if that is impossible, the hazards and gates that alone make it so. */
export const why: Question<results.WhyResult>;
/** The earliest tick at which each agent can be alive for good with no way left to arrive; `impossible` if never. */
export const stuck: Question<results.StuckResult>;
/** Plans for all agents that avoid one another; not always the cheapest. */
export const fleet: Question<results.FleetResult>;
/** Runs the fleet on its jobs for so many `ticks`. The plans are safe, but not optimal. */
export const dispatch: Question<results.DispatchResult>;
/** For each cell, the earliest tick that the agent can end there. */
export const arrival_map: Question<results.MapResult>;
/** For each cell, the last tick at which the agent can stand there and still arrive. */
export const deadline_map: Question<results.MapResult>;
/** For each cell, its deadline less its arrival. Only where danger only grows and the agent may wait. */
export const slack_map: Question<results.MapResult>;
/** For each cell, the first tick at which a hazard makes it deadly. */
export const danger_map: Question<results.MapResult>;
/** For each cell, the ticks that the agent takes from there to its goal, with no hazards or shut gates. */
export const travel_map: Question<results.MapResult, Input | (Omit<Scenario, "agents"> & { agents: Traveller[] })>;

/** Replays a result, or the text of a result file or of a MAPF solver's plans, and finds the first fault. */
export function check(scenario: Input, result: AnyResult | Content, options?: CheckOptions): Promise<results.Check>;

/** The jobs an hour, waiting times and idle robots of a result of `dispatch`. */
export function summarize(
  scenario: Input,
  result: results.DispatchResult | results.Typed<results.DispatchResult> | Content,
  options?: Limits & Reading,
): Promise<results.DispatchSummary>;

/**
 * Reads a scenario or another tool's file, recognised by its content, and gives what `sidestep convert --json` prints:
 * the map inline, names turned into cells. Messages call it `name`, and the files that it names are sought beside that.
 */
export function parse(content: Input, name?: string, options?: LoadOptions): Promise<Scenario>;
/** The same for a file and those that it names: from the disk in Node, and fetched in a browser. */
export function load(file: string | URL, options?: LoadOptions): Promise<Scenario>;

/** What `sidestep convert` prints. */
export function to_yaml(scenario: Input, options?: Limits & Reading): Promise<string>;
/** An interactive replay: one page that works offline. Without a result it shows the scenario alone. */
export function to_html(
  scenario: Input,
  result?: AnyResult | Content | null,
  options?: PictureOptions,
): Promise<string>;

/**
 * Loads the engine: by default the `sidestep.wasm` beside this module. Every function above does so by itself.
 * Call it first to give the engine from elsewhere, and in a browser before `new World`.
 */
export function init(engine?: string | URL | BufferSource | WebAssembly.Module): Promise<void>;

interface WorldQuestion<Result, Asked = Agent> {
  (agents: Asked | readonly Asked[], options: Options & { typed: true }): results.Typed<Result>;
  (agents: Asked | readonly Asked[], options?: Options): Result;
}

type Steps = readonly results.Step[] | Float64Array;
/** An answer, whose `closest` is followed if it has one, or steps. Without steps the agent stands still. */
type Followed = Steps | { steps: Steps };

/** A scenario's map, terrain, links, gates, items, levers, hazards and rules, prepared. It never changes. */
export class World {
  constructor(scenario: Input, options?: Limits & Reading);

  /** This world and one more hazard, at a cost that follows the hazard's size. */
  with_hazard(hazard: Hazard, options?: Limits & Reading): World;
  /** This world less the hazard of that name, or with the gate of that name always open. */
  without_hazard(name: string, options?: Limits): World;
  /** The world from `tick` on, at a cost that follows the change. Spreads keep their past, and what is over goes. */
  edit(tick: number, change?: Edit, options?: Limits & Reading): World;
  /** The agent as its plan leaves it at the end of `tick`, with its keys, stops and debts. Edits may have come between. */
  resume(agent: Agent, plan: Followed | { agents: readonly Followed[] }, tick: number): Agent;
  /** The same for many, with their result or a plan for each. */
  resume(agents: readonly Agent[], plans: readonly Followed[] | { agents: readonly Followed[] }, tick: number): Agent[];
  /** The tick of its last edit, or 0. No agent may appear before it. */
  get since(): number;
  /** The world as it now is, to be saved. It has the first scenario's agents unless it has been edited. */
  get scenario(): Scenario;
  /** Gives back its memory now, and not only when it is collected. Worlds made from it stay usable. */
  free(): void;

  solve: WorldQuestion<results.SolveResult>;
  meet: WorldQuestion<results.MeetResult>;
  latest: WorldQuestion<results.LatestResult>;
  survive: WorldQuestion<results.SurviveResult>;
  margin: WorldQuestion<results.MarginResult>;
  why: WorldQuestion<results.WhyResult>;
  stuck: WorldQuestion<results.StuckResult>;
  fleet: WorldQuestion<results.FleetResult>;
  arrival_map: WorldQuestion<results.MapResult>;
  deadline_map: WorldQuestion<results.MapResult>;
  slack_map: WorldQuestion<results.MapResult>;
  danger_map: WorldQuestion<results.MapResult, Agent | undefined> & (() => results.MapResult);
  travel_map: WorldQuestion<results.MapResult, Traveller>;
}

/** What has happened since a dispatcher last gave actions. */
export interface News {
  /** More jobs. Each is known from now, or from its `release` if that is later. */
  jobs?: Job | readonly Job[];
  /** Where each robot really is, and the way that it faces, if some have not done as they were told. */
  cells?: readonly (readonly number[])[];
  headings?: readonly (Direction | "any")[];
  /** The world from now on, such as an edit of the dispatcher's that closes an aisle. */
  world?: World;
}

/** Gives jobs to a scenario's agents, and moves them a tick at a time. Its plans are safe, but not optimal. */
export class Dispatcher {
  /** It takes the options of `dispatch`, but for `ticks`. With `plans: false` its memory does not grow with the ticks. */
  constructor(scenario: Input, options?: Omit<Options, "typed"> & Reading);

  /** Plans one more tick, and gives each agent's action. Gives none if one cannot be kept safe; `result` says why. */
  next(news?: News): results.Action[];
  /** The last tick that has been planned, and how many jobs are finished by then. */
  get tick(): number;
  get finished(): number;
  /** Each reading gives a new World, which may be freed. */
  get world(): World;
  /** The run so far, if the last actions are obeyed. */
  result(): results.DispatchResult;
  /** Gives back its memory now, and not only when it is collected. */
  free(): void;
}

/** Input that breaks a rule or passes a limit. The message is the command line's. */
export class InputError extends Error {
  /** Where the fault is in a text, as far as that is known. Lines and columns count from 1. */
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The message without the file and line. */
  readonly reason: string;
}

/** Something in a file that may decide a verdict, and that has more than one reading. */
export interface Ambiguity {
  message: string;
  /** The suggested reading, as the command line spells it, such as `--role` and `Enemy=guard`. */
  settings: { option: string; value: string }[];
}

/** A file in doubt. The message lists every ambiguity, and ends with the options that settle them. */
export class InDoubt extends InputError {
  constructor(message: string, ambiguities: Ambiguity[]);
  readonly ambiguities: Ambiguity[];
  /** `given`, with the options added that take every suggested reading. */
  suggested(given?: LoadOptions): LoadOptions;
}

/** A limit stopped a call that has no verdict to make `undecided`, such as loading or `check`. */
export class LimitReached extends Error {
  readonly limit: results.Limit;
}

export const version: string;
