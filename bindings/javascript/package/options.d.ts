// What goes with a call. An unknown key is an error.
import type { FormatOptions } from "./scenario.js";

/** A file's text or bytes. */
export type Content = string | Uint8Array | ArrayBuffer;

export interface Progress {
  /** The tick that the current search has reached. */
  tick: number;
  agents_done: number;
  agents: number;
  /** A fleet that is being improved: its sum of costs, and the least that it could be. */
  sum_of_costs: number | null;
  sum_of_costs_bound: number;
  /** `dispatch`: how many jobs are finished. */
  finished?: number;
}

export interface Limits {
  /** 60 unless given. */
  max_seconds?: number;
  /** Bytes that the call may allocate. The engine never has more than 2 GiB in all. */
  max_memory?: number;
  /** Called about 20 times a second. Returning false cancels the call. It must not call a World. */
  on_progress?: (progress: Progress) => boolean | void;
}

export interface Options extends Limits {
  /** No answer is sought past this tick. */
  max_ticks?: number;
  /** Asks about the agent of this name alone. Without it, maps and `why` take the first. */
  agent?: string;
  /** With false, answers have no steps. */
  plans?: boolean;
  /** `solve`: gives an agent that cannot arrive its `closest`. */
  closest?: boolean;
  /** `solve`: takes the first plan that is found, which need not be the earliest. */
  any?: boolean;
  /** Adds `seconds` to the result. */
  stats?: boolean;
  /** `fleet`: how priorities are chosen, and how often they may be reordered. */
  order?: "chosen" | "given";
  retries?: number;
  /** `fleet` goes on lowering the sum of costs for so many rounds, or seconds. */
  improve?: number;
  improve_seconds?: number;
  /** `fleet`: if it is not found, sets agents aside until the rest can be planned. */
  partial?: boolean;
  /** `survive`: for how many ticks a plan that lasts for ever runs; 100 unless given. `dispatch`: how long it runs. */
  ticks?: number;
  /** `dispatch`: how much it plans in each tick. Rounds give the same result everywhere, and are the default. */
  rounds_per_tick?: number;
  seconds_per_tick?: number;
  /** Gives steps and maps as flat typed arrays. `Typed` describes them. */
  typed?: boolean;
  /** Accepted for Python's sake. There is one thread, and the result is the same. */
  threads?: number;
}

/** For every call that reads a scenario. */
export interface Reading {
  /** The files that it names, such as tilesets, by their paths. No other file is read, except by `load`. */
  files?: Readonly<Record<string, Content>>;
  /** Receives each warning, in place of `console.warn`. */
  on_warning?: (message: string) => void;
  /** Takes the likeliest reading of a scenario in doubt, with warnings. */
  guess?: boolean;
}

export interface LoadOptions extends Limits, Reading, FormatOptions {}

export interface CheckOptions extends Limits, Reading {
  /** Checks this agent's plan alone. */
  agent?: string;
}

/** The limits bound the extra searches, such as the wave. What they cut short is left out, and the picture says so. */
export interface PictureOptions extends Limits, Reading {
  title?: string;
  /** The agent whose wave and heat maps are shown. */
  agent?: string;
  /** Checks the result's plans first, and shows the fault or that they are valid. */
  check?: boolean;
  /** Heat maps in seconds, for a scenario with a frame. */
  seconds?: boolean;
  /** With false there is no wave, heat map or blocker beyond what the result holds, which is much quicker. */
  searches?: boolean;
}
