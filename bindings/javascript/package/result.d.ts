// Generated from result.d.ts.in.
// Results, as the command line prints them with --json. Later releases may add keys.
import type { Cell, Direction } from "./scenario.js";

export type Verdict = "found" | "impossible" | "undecided";
export type Limit = "ticks" | "seconds" | "memory" | "retries" | "cancelled";

/** The agent enters the cell in that tick. A plan's first step is its start; waits are left out. */
export type Step = [x: number, y: number, tick: number];

export interface Plan {
  steps: Step[];
  /** If the agent turns: the way that it first faces, and each change. */
  headings?: [direction: Direction, tick: number][];
  /** With a frame: rows in metres, to be joined by straight lines. */
  trajectory?: [x: number, y: number, seconds: number][];
  /** A robot's: the way that it faces at each row of `trajectory`, in radians in the frame. */
  yaw?: number[];
}

interface Outcome<Tick> {
  verdict: Verdict;
  /** Null unless found. */
  tick: Tick | null;
  /** If undecided: why, and the tick through which no answer exists. */
  limit?: Limit;
  searched_through?: number;
}

/** One agent's part of a result. */
export interface Answer<Tick = number> extends Outcome<Tick>, Plan {
  name: string;
  /** A sentence, if a robot's body is why it is impossible. */
  reason?: string;
  /** A robot's: its radius in cells, whether it waits on its start, and when each step begins and ends, in ticks. */
  radius?: number;
  parked?: boolean;
  step_times?: [begin: number, end: number][];
  /** `latest` and `margin`: the tick at which the plan ends. */
  arrival?: number;
  /** `margin`: what `why` gives with one tick more. */
  blocking?: string[];
  minimal?: boolean;
  /** `why`, and `solve` with `closest`: the nearest cell that it can reach. */
  closest?: Plan & { cell: Cell; tick: number };
  omitted?: ("closest" | "survives_through")[];
}

interface Header<Question> {
  sidestep: 1;
  question: Question;
  /** With `stats`. */
  seconds?: { load: number; prepare: number; search: number };
  /** What reading the scenario warned of, if anything. */
  warnings?: string[];
}

interface Answers<Question, Tick = number> extends Header<Question>, Outcome<Tick> {
  agents: Answer<Tick>[];
}

export type SolveResult = Answers<"solve">;
export type LatestResult = Answers<"latest", number | "forever">;
export type SurviveResult = Answers<"survive", number | "forever">;
export type MarginResult = Answers<"margin", number | "forever">;

export interface MeetResult extends Answers<"meet"> {
  cell: Cell | null;
}

export interface WhyResult extends Answers<"why"> {
  /** The hazards and gates that alone make it impossible. */
  blocking: string[];
  minimal: boolean;
  survives_through: number | "forever" | null;
  /** If the walls are to blame. */
  cut_off?: { kind: "goal" | "via" | "collect"; index: number; one_way?: [x: number, y: number] };
}

/** A cost is the ticks from an agent's start to its arrival. The bounds ignore the other agents. */
export interface FleetCosts {
  sum_of_costs: number;
  sum_of_costs_bound: number;
  makespan: number;
  makespan_bound: number;
  /** How many times the priorities were reordered. */
  retries: number;
}

/** The costs are there if it is found. */
export interface FleetResult extends Answers<"fleet">, Partial<FleetCosts> {
  /** The agent may begin that step only once the other has finished its own. Indices into `agents` and their `steps`. */
  waits_for?: [agent: number, step: number, other: number, other_step: number][];
}

export interface MapResult extends Header<"map">, Outcome<never> {
  kind: "arrival" | "deadline" | "slack" | "danger" | "travel";
  /** If found: `cells[y][x]`. Null is a wall, or never. */
  cells?: (number | "forever" | null)[][];
  /** If undecided: the cells that are settled. */
  partial?: (number | "forever" | "undecided" | null)[][];
}

export type Result =
  SolveResult | MeetResult | LatestResult | SurviveResult | MarginResult | WhyResult | FleetResult | MapResult;

/** The first thing wrong with a plan. */
export interface Fault {
  agent: string;
  tick: number;
  cell: Cell;
  rule: "start" | "wall" | "step" | "speed" | "wait" | "hazard" | "swap" | "collision" | "goal" | "gate" | "one_way";
  /** The hazard, the gate or the other agent of a fleet. */
  hazard: string | null;
  /** One sentence for a person. */
  message: string;
}

export interface Check extends Header<"check"> {
  valid: boolean;
  fault?: Fault;
}
