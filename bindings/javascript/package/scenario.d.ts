// A scenario as an object: the tree of a scenario file. The manual's pages on rules, worlds and formats explain the keys.

/** Column and row, from 0 at the top left. */
export type Cell = [x: number, y: number];

/** A cell, a name from the map or from `places`, `"edge"`, a rectangle, a point of the frame, or a list of these. */
export type Cells =
  | readonly number[]
  | string
  | { rect: readonly number[] }
  | { metres: readonly number[] }
  | { floor: string; at: Cells }
  | readonly Cells[];

/** A number, or an exact fraction such as `"2/3"`. */
export type Fraction = number | string;

/** `[first, last]`, both included. A `last` of null or Infinity never comes. */
export type Interval = readonly (number | null)[];

export type Direction = "right" | "down" | "left" | "up";

/** In cells, or in metres with a frame. */
export type Distance = number | { cells: number } | { metres: number };

/**
 * One with a `radius` above 0, or on a ROS map, is a robot. Unless they are given, a robot's `at_goal` is `"stay"`,
 * `parked` is true and `diagonal_cost` is 1.5.
 */
export interface Agent {
  name?: string;
  start: Cells;
  start_tick?: number;
  goal?: Cells;
  via?: Cells | readonly (Cells | { at: Cells; dwell?: number; floor?: string })[];
  collect?: Cells;
  at_goal?: "touch" | "stay";
  speed?: Fraction;
  wait?: boolean;
  moves?: 4 | 8;
  corners?: "never" | "one" | "always";
  diagonal_cost?: Fraction;
  turn_cost?: Fraction;
  heading?: "any" | Direction;
  margin?: number;
  clearance?: Distance;
  parked?: boolean;
  radius?: Distance;
}

interface AnyHazard {
  name?: string;
  /** The cells of its switch. */
  until?: Cells;
}

export interface Spread extends AnyHazard {
  type: "spread";
  sources: Cells;
  start?: number;
  speed?: Fraction;
  moves?: 4 | 8;
  through_walls?: boolean;
  blocked_by?: Cells;
}

export type Route = Cells | readonly (Cells | { at: Cells; pause?: number; floor?: string })[];
/** Rows of `[x, y, seconds]`, in metres. */
export type Track = readonly (readonly number[])[];

/** It needs a `route`, a `track` or a `path`. */
export interface Mover extends AnyHazard {
  type: "mover";
  route?: Route | { floor: string; at: Route };
  track?: Track | { floor: string; at: Track };
  ending?: "stay" | "vanish" | "bounce" | "loop";
  speed?: Fraction;
  start?: number;
  phase?: number;
  jumps?: boolean;
  moves?: 4 | 8;
  radius?: Distance;
  /** What a `track` becomes: rows of `[x, y, ticks]`, in cells. */
  path?: readonly (readonly number[])[];
  sight?: { range: number; angle?: number; facing?: number | readonly number[] };
}

export interface Timed extends AnyHazard {
  type: "timed";
  cells: Cells;
  during: readonly Interval[];
  every?: number;
}

/** A value for each cell, row by row, or a CSV file of them. Null stays safe. */
export type Table = readonly (readonly (number | null)[])[] | { file: string; header?: false };

/** It needs `ticks` or `seconds`. */
export interface Onset extends AnyHazard {
  type: "onset";
  ticks?: Table;
  seconds?: Table;
  first_row?: "top" | "bottom";
  /** The side of the table's own cells, in metres. */
  cell_size?: number;
}

export type Hazard = Spread | Mover | Timed | Onset;

export interface Terrain {
  cells: Cells;
  cost?: Fraction;
  enter?: Direction | readonly Direction[];
  leave?: Direction | readonly Direction[];
}

export interface Link {
  from: Cells;
  to: Cells;
  cost?: Fraction;
  both_ways?: boolean;
  sealed?: boolean;
}

export interface Gate {
  name?: string;
  cells: Cells;
  key?: Cells;
  shut?: readonly Interval[];
  every?: number;
  opaque?: boolean;
}

/** How another tool's file is read. They are named as the command line's options. */
export interface FormatOptions {
  scen?: string;
  agents?: number;
  paths?: string;
  walls?: string | readonly string[];
  solid?: string;
  level?: string;
  roles?: Readonly<Record<string, string>>;
  unknown?: "wall" | "floor";
  robot_radius?: number;
  cell_size?: number;
  resolution?: number;
  keepout?: string;
  speed_mask?: string;
  guess?: boolean;
  accept?: string | readonly string[];
  options?: string;
}

/** Rows in which `#` is a wall, `.` is floor, and a letter or digit is floor with a name; or a file. */
export type FloorMap = string | readonly string[] | ({ file: string } & FormatOptions);

export interface Scenario {
  /** The format's number: 1. */
  sidestep: number;
  map: FloorMap | { floors: Readonly<Record<string, FloorMap>> };
  places?: Record<string, Cells>;
  frame?: { origin?: readonly number[]; cell_size?: number; tick_seconds?: number };
  terrain?: Terrain[];
  links?: Link[];
  gates?: Gate[];
  agents?: Agent[];
  hazards?: Hazard[];
  rules?: { order?: "together" | "hazards_first" | "agents_first"; swaps?: "deadly" | "allowed" };
  /** Makes every agent a robot, with this radius unless it has one. With a frame it needs its unit. */
  robot_radius?: Distance;
  /** The walls of a scanned map, finer than its cells. Delete it if you change the map's size. */
  pixels?: { floor?: string; per_cell: number; size: readonly number[]; runs: readonly number[] }[];
  /** Passed over. */
  [own: `x-${string}`]: unknown;
}
