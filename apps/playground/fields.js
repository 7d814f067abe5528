// The form's fields for each kind of thing. A key that is not here is still kept, and can be edited in the YAML.

/** @import { Edit, Kind, List, Thing } from "./types.js" */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} about what it means, for a newcomer
 * @property {string} [usual] shown while the key is left out
 * @property {string[]} [choices] the first is the one that holds while the key is left out
 * @property {List} [names] it is one of the names in this list, or none
 * @property {boolean} [wide]
 */

/** @type {(key: string, label: string, usual: string, about: string) => Field} */
const typed = (key, label, usual, about) => ({ key, label, usual, about });
/** @type {(key: string, label: string, choices: string, about: string) => Field} */
const chosen = (key, label, choices, about) => ({ key, label, choices: choices.split(" "), about });
/** @type {(key: string, label: string, names: List, about: string) => Field} */
const named = (key, label, names, about) => ({ key, label, names, about });
/** @type {typeof typed} */
const wide = (...field) => ({ ...typed(...field), wide: true });

const name = typed("name", "Name", "", "What the map and the answers call it.");
const speed = typed("speed", "Speed", "1", "Steps in a tick, such as 2 or 0.5. At 1/3 it steps in every third tick.");
const until = typed("until", "Switch", "none", "The cell, as [x, y], on which an agent turns it off for good.");
const every = typed("every", "Repeats every", "never", "After this many ticks, the same times come again.");
const size = [
  typed("width", "Width", "1", "How many cells it covers from left to right."),
  typed("height", "Height", "1", "How many cells it covers from top to bottom."),
];
const levers = [
  named("while", "Only with lever", "levers", "It is there only while this lever is on."),
  named("unless", "Gone with lever", "levers", "It is gone while this lever is on."),
];
/** @type {(choices: string) => Field} */
const moves = (choices) => chosen("moves", "Directions", choices, "With 8 it can also step diagonally.");
const times = "Each pair is a first and a last tick, as in [[0, 4], [8, 9]]. A last tick of null never comes.";

// prettier-ignore
/** @type {Record<Kind | "level", {title: string, fields: Field[], more?: Field[], adds?: Partial<Record<Edit["action"], string>>}>} */
export const forms = {
  level: {
    title: "Level",
    fields: [
      typed("width", "Width", "", "The number of columns. The map grows and shrinks at the right."),
      typed("height", "Height", "", "The number of rows. The map grows and shrinks at the bottom."),
      chosen("rules.swaps", "Swapping with a guard", "deadly allowed", "Whether an agent is caught when it trades cells with a guard in one tick."),
      chosen("rules.order", "Who moves first", "together hazards_first agents_first", "The order within a tick. Hazards are guards, fire and traps."),
    ],
  },
  agent: {
    title: "Agent",
    adds: { goal: "Place goal", stop: "Add stops" },
    fields: [
      name,
      speed,
      moves("4 8"),
      typed("energy", "Energy", "no limit", "The health, air or fuel that it starts with. It cannot take a step that it cannot pay for."),
      typed("max_energy", "Most energy", "as at first", "The most energy that a refill can bring it to."),
      typed("drain", "Drain a step", "0", "The energy that each of its steps uses."),
      ...size,
      typed("start_tick", "Starts at tick", "0", "When it appears. Nothing can catch it earlier."),
    ],
    more: [
      chosen("wait", "May wait", "true false", "Whether it may stand still."),
      chosen("at_goal", "At the goal", "touch stay", "With touch, arriving ends the run. With stay, the goal must be safe for ever after."),
      chosen("corners", "Cuts corners", "never one always", "Whether a diagonal step may pass no wall, one wall, or between two."),
      typed("start", "Start", "", "The cell on which it appears, as [x, y] from the top left."),
      typed("goal", "Goal", "none", "The cell that it must reach, as [x, y] from the top left."),
      typed("margin", "Margin", "0", "Its plan must stay safe even if it is this many ticks early or late."),
      typed("clearance", "Clearance", "0", "How many cells it must keep away from every danger."),
      typed("turn_cost", "Turn cost", "0", "How many steps' time a quarter turn takes."),
      chosen("heading", "Heading", "any right down left up", "The way that it faces at first, if turning takes time."),
      typed("diagonal_cost", "Diagonal cost", "1", "How many times as long a diagonal step takes. 1.414 is true to scale."),
      chosen("parked", "Parked before", "false true", "In a fleet, whether it blocks its start before it sets out."),
      wide("state", "Has at first", "nothing, or {items: {coin: 2}}", "What it holds or has done when it appears."),
    ],
  },
  mover: {
    title: "Guard",
    adds: { guard: "Add waypoints", switch: "Place switch" },
    fields: [
      name,
      speed,
      chosen("ending", "At the end", "stay bounce loop wrap vanish", "After its last waypoint it stays, walks back (bounce), walks on to the first (loop), jumps there (wrap) or vanishes."),
      typed("sight.range", "Sight range", "blind", "How many cells far it sees. An agent that it sees is caught."),
      typed("sight.angle", "Sight angle", "360", "How wide its view is, in degrees. It sees nothing until it has a sight range."),
      typed("radius", "Radius", "0", "It catches an agent within this many cells, even through walls."),
    ],
    more: [
      ...size,
      typed("phase", "Phase", "0", "How many steps along its route it already is when it appears."),
      typed("start", "Appears at tick", "0", "Before this tick it is not on the map."),
      moves("8 4"),
      chosen("jumps", "Jumps", "false true", "Whether it gets to each waypoint in one step, however far that is."),
      until,
      ...levers,
      wide("sight.facing", "Facing, tick by tick", "as it walks, or [0, 90, 180]", "Where it looks in each tick, in degrees. 0 is to the right, and 90 is down."),
      wide("sight.sweep", "Sweep", "none, or {from: 0, to: 90, ticks: 6}", "It turns to and fro between two angles, like a camera."),
    ],
  },
  spread: {
    title: "Fire",
    adds: { fire: "Paint more", switch: "Place switch" },
    fields: [
      name,
      speed,
      typed("start", "Begins at tick", "0", "When the painted cells catch fire."),
      moves("4 8"),
      chosen("through_walls", "Through walls", "false true", "Whether it spreads through walls."),
      typed("blocked_by", "Blocked by", "none", "Cells that it never enters, as in [[3, 1], [3, 2]]."),
    ],
    more: [
      typed("range", "Range", "no limit", "How many cells far it spreads."),
      typed("lasts", "Lasts", "for ever", "For how many ticks each cell burns."),
      ...levers,
    ],
  },
  timed: {
    title: "Trap",
    adds: { trap: "Paint more", switch: "Place switch" },
    fields: [name, typed("during", "On during", "", `When it is deadly. ${times}`), every],
    more: levers,
  },
  onset: { title: "Onset table", adds: { switch: "Place switch" }, fields: [name, until], more: levers },
  gate: {
    title: "Gate",
    adds: { key: "Place key", item: "Place item", lever: "Place lever", gate: "Paint more" },
    fields: [
      name,
      typed("shut", "Shut during", "always", `When it is shut. ${times}`),
      every,
      named("spends", "Spends item", "items", "Going through uses up one such item, and the gate then stays open."),
      ...levers,
    ],
    more: [
      chosen("opaque", "Opaque", "true false", "Whether it stops fire and a guard's sight."),
      wide("needs", "Needs items", "none, or {coin: 3}", "It lets through an agent that holds these items, and uses up none."),
    ],
  },
  item: { title: "Item", adds: { item: "Place more" }, fields: [name] },
  lever: {
    title: "Lever",
    fields: [name, chosen("once", "Stays on", "false true", "If not, each visit turns the lever on or off.")],
  },
  link: {
    title: "Link",
    fields: [
      typed("cost", "Cost", "as the cell", "How many steps' time it takes to go through."),
      chosen("both_ways", "Both ways", "true false", "Whether there is a way back."),
      chosen("sealed", "Stops fire", "false true", "If not, fire spreads through it."),
    ],
  },
  terrain: {
    title: "Ground",
    fields: [
      typed("cost", "Cost", "1", "How many steps' time a step onto it takes."),
      chosen("slide", "Ice or belt", "none ahead right down left up", "Ice carries an agent on the way that it came. A belt carries it one way."),
      { key: "sight", label: "Sight", choices: ["", "clear", "cover"], about: "A clear wall is a window. Cover, such as a bush, blocks a guard's view." },
      typed("drain", "Drain", "0", "The energy that a step onto it uses, if the agent has an Energy."),
      typed("refill", "Refill", "none", "Resting on it brings an agent's energy up to this much."),
      wide("enter", "Entered going", "any way, or [right, down]", "The directions in which a step onto it may go."),
      wide("leave", "Left going", "any way, or [right, down]", "The directions in which a step off it may go."),
    ],
  },
};

/** @type {(thing: Thing) => string} ground is called after the tool that paints it */
export function titleOf({ kind, read: { slide = "none" }, written }) {
  if (kind !== "terrain") return forms[kind].title;
  if (slide !== "none") return slide === "ahead" ? "Ice" : "Belt";
  const tools = { cost: "Slow", enter: "One way", leave: "One way", refill: "Refill", drain: "Drain" };
  return Object.entries(tools).find(([key]) => key in written)?.[1] ?? forms.terrain.title;
}

/** @type {Record<string, {noun: string, setting?: Field}>} the parts that can go by themselves */
export const removableParts = {
  route: { noun: "waypoint", setting: wide("pause", "Pause at waypoint", "0", "For how many steps it stands there.") },
  via: { noun: "stop", setting: wide("dwell", "Dwell at stop", "0", "For how many ticks it must stay there.") },
  collect: { noun: "stop" },
  goal: { noun: "goal" },
  key: { noun: "key" },
  until: { noun: "switch" },
};
