// What passes between the page and its workers.

export type Point = { x: number; y: number };
export type Question = "solve" | "margin" | "latest" | "survive" | "stuck" | "meet" | "fleet";
export type List = "agents" | "hazards" | "gates" | "links" | "items" | "levers" | "terrain";
export type Kind = "agent" | "mover" | "spread" | "timed" | "onset" | "gate" | "link" | "item" | "lever" | "terrain";

/** A level as it is kept, linked to and opened. */
export interface Level {
  name: string;
  text: string;
  /** If left out, one that suits the level. */
  question?: Question;
}

/** An edit or a change of selection that waits for its turn. */
export type Step = { edit: Edit } | { selection: Selection | null };

/** A level with what else the browser keeps of the work on it. */
export interface Work extends Level {
  /** The last text without an error, if that is another. */
  good?: string;
  /** What was still to be done when the page closed. */
  steps?: Step[];
}

/** An entry of one of the scenario's lists and, with `key`, one part of it. */
export interface Selection {
  list: List;
  index: number;
  key?: string;
  /** Counts the waypoints of a route, or the stops. */
  item?: number;
  /** Of terrain, only the patch that has this cell is meant. */
  at?: Point;
}

/** Cells that a key of a thing gives, as x, y, width and height of each rectangle. */
export interface Part {
  key: string;
  item?: number;
  shape: number[];
}

/** Keys such as `speed` or `sight.range`. */
export interface Settings {
  /** As the text has them. */
  written: Record<string, string>;
  /** As the engine read them, where they are single values. Most defaults are left out. */
  read: Record<string, string>;
}

export interface Thing extends Settings {
  list: List;
  index: number;
  kind: Kind;
  name: string;
  parts: Part[];
  /** Where it is in the text, if that is known. */
  span?: [from: number, to: number];
}

/** What can be selected in a level. Its own settings are the map's size and the rules. */
export interface Outline extends Settings {
  things: Thing[];
}

export interface Edit {
  /** A function of worker/edits.js. */
  action: keyof typeof import("./worker/edits.js").actions;
  /** The cells that the pointer gave, in order. */
  cells?: Point[];
  /** What it applies to; null is the level itself. */
  selection?: Selection | null;
  /** From `numberingOf`, when the user chose `selection`. The edit is refused if that has changed. */
  numbering?: string;
  key?: string;
  /** A field's text, or the tool's option. */
  value?: string;
}

export interface Remark {
  message: string;
  line?: number;
  column?: number;
}

export type Files = Record<string, Uint8Array>;
export type Format = "scenario" | "tiled" | "ldtk" | "ros" | "picture" | "scen";

/** Files that the user has given, and the name and format of the one that is the level. */
export interface Offer {
  name: string;
  format?: Format;
  files: Files;
}

/** What came of reading an offer. */
export interface Import {
  /** The scenario, unless there is an error. */
  text: string;
  /** Whether it was a scenario with comments, and was written anew. */
  lostComments?: boolean;
  /** The names of the other files that were looked for. */
  sought: string[];
  /** Each with its suggested answer. */
  doubts: import("sidestep").Ambiguity[];
  warnings: string[];
  error?: string;
}

export interface Picture {
  /** The packed scene. */
  parts: string;
  result: import("sidestep").Result | null;
  /** Why there is no result: the question does not suit the level. */
  unasked?: string;
}

/** How many ticks early or late a plan can be. */
export interface Margin {
  ticks: number;
  /** What catches it with one tick more. If left out, the true margin may be wider. */
  limit?: string;
}

/** A text that the engine accepts, and its first picture. */
export interface Reading extends Picture {
  text: string;
  question: Question;
  outline: Outline;
  warnings: Remark[];
  /** After an edit: what is now selected, if that has changed. */
  selection?: Selection | null;
  /** After an edit: what the user should know of it. */
  notices?: string[];
}
