// The form's fields for each kind of thing. A key that is not here is still kept, and can be edited in the YAML.

/** @import { Edit, Kind } from "./types.js" */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} [usual] shown while the key is left out
 * @property {string[]} [choices] the first is the one that holds while the key is left out
 * @property {boolean} [wide]
 */

/** @type {(key: string, label: string, usual?: string, wide?: boolean) => Field} */
const typed = (key, label, usual = "", wide = false) => ({ key, label, usual, wide });
/** @type {(key: string, label: string, ...choices: string[]) => Field} */
const chosen = (key, label, ...choices) => ({ key, label, choices });

const name = typed("name", "Name");
const speed = typed("speed", "Speed", "1");
const until = typed("until", "Switch", "none");
const size = typed("size", "Size", "[1, 1]");
const levers = [typed("while", "While lever", "none"), typed("unless", "Unless lever", "none")];
const every = typed("every", "Repeats every", "never");

/** @type {Record<Kind | "level", {title: string, fields: Field[], more?: Field[], adds?: Partial<Record<Edit["action"], string>>}>} */
export const forms = {
  level: {
    title: "Level",
    fields: [
      typed("width", "Width"),
      typed("height", "Height"),
      chosen("rules.swaps", "Swapping with a guard", "deadly", "allowed"),
      chosen("rules.order", "Who moves first", "together", "hazards_first", "agents_first"),
    ],
  },
  agent: {
    title: "Agent",
    adds: { goal: "Place goal", stop: "Add stops" },
    fields: [
      name,
      speed,
      typed("start_tick", "Starts at tick", "0"),
      chosen("moves", "Directions", "4", "8"),
      chosen("wait", "May wait", "true", "false"),
      chosen("at_goal", "At the goal", "touch", "stay"),
    ],
    more: [
      typed("start", "Start"),
      typed("goal", "Goal", "none"),
      typed("margin", "Margin", "0"),
      typed("clearance", "Clearance", "0"),
      typed("turn_cost", "Turn cost", "0"),
      chosen("heading", "Heading", "any", "right", "down", "left", "up"),
      typed("diagonal_cost", "Diagonal cost", "1"),
      chosen("corners", "Cuts corners", "never", "one", "always"),
      chosen("parked", "Parked before", "false", "true"),
      size,
      typed("energy", "Energy", "no limit"),
      typed("max_energy", "Most energy", "as at first"),
      typed("drain", "Drain a step", "0"),
      typed("state", "Has at first", "nothing, or {items: {coin: 2}}", true),
    ],
  },
  mover: {
    title: "Guard",
    adds: { guard: "Add waypoints", key: "Place switch" },
    fields: [
      name,
      speed,
      chosen("ending", "At the end", "stay", "bounce", "loop", "wrap", "vanish"),
      typed("sight.range", "Sight range", "blind"),
      typed("sight.angle", "Sight angle", "360"),
      typed("radius", "Radius", "0"),
    ],
    more: [
      typed("start", "Appears at tick", "0"),
      typed("phase", "Phase", "0"),
      chosen("moves", "Directions", "8", "4"),
      chosen("jumps", "Jumps", "false", "true"),
      until,
      size,
      ...levers,
      typed("sight.facing", "Facing, tick by tick", "as it walks, or [0, 90, 180]", true),
      typed("sight.sweep", "Sweep", "none, or {from: 0, to: 90, ticks: 6}", true),
    ],
  },
  spread: {
    title: "Fire",
    adds: { fire: "Paint more", key: "Place switch" },
    fields: [
      name,
      speed,
      typed("start", "Begins at tick", "0"),
      chosen("moves", "Directions", "4", "8"),
      chosen("through_walls", "Through walls", "false", "true"),
      typed("blocked_by", "Blocked by", "none"),
    ],
    more: [typed("range", "Range", "no limit"), typed("lasts", "Lasts", "for ever"), ...levers],
  },
  timed: {
    title: "Trap",
    adds: { trap: "Paint more", key: "Place switch" },
    fields: [name, typed("during", "On during", "[[0, 4]]"), every],
    more: levers,
  },
  onset: { title: "Onset table", adds: { key: "Place switch" }, fields: [name, until], more: levers },
  gate: {
    title: "Gate",
    adds: { key: "Place key", gate: "Paint more" },
    fields: [name, typed("shut", "Shut during", "always"), every, chosen("opaque", "Opaque", "true", "false")],
    more: [typed("spends", "Spends item", "none"), typed("needs", "Needs items", "none, or {coin: 3}"), ...levers],
  },
  item: { title: "Item", fields: [name] },
  lever: { title: "Lever", fields: [name, chosen("once", "Stays on", "false", "true")] },
  link: {
    title: "Link",
    fields: [
      typed("cost", "Cost", "as the cell"),
      chosen("both_ways", "Both ways", "true", "false"),
      chosen("sealed", "Stops fire", "false", "true"),
    ],
  },
  terrain: {
    title: "Ground",
    fields: [
      typed("cost", "Cost", "1"),
      typed("enter", "Entered going", "any way, or [right, down]", true),
      typed("leave", "Left going", "any way, or [right, down]", true),
    ],
    more: [
      chosen("slide", "Slide", "none", "ahead", "right", "down", "left", "up"),
      typed("sight", "Sight", "clear or cover"),
      typed("drain", "Drain", "0"),
      typed("refill", "Refill", "none"),
    ],
  },
};

/** @type {Record<string, {noun: string, setting?: [key: string, label: string]}>} the parts that can go by themselves */
export const removableParts = {
  route: { noun: "waypoint", setting: ["pause", "Pause at waypoint"] },
  via: { noun: "stop", setting: ["dwell", "Dwell at stop"] },
  collect: { noun: "stop" },
  goal: { noun: "goal" },
  key: { noun: "key" },
  until: { noun: "switch" },
};
