// The palette, and the line above the map that says what the chosen tool does.
import { find, make, makeSvg, whenChanged } from "../viewer/dom.js";
import { ownerFor } from "./selection.js";

/** @import { Session } from "./session.js" */
/** @import { Edit, Kind, Thing } from "./types.js" */

/**
 * @typedef {object} Tool
 * @property {Edit["action"]} action
 * @property {string} label
 * @property {string} key
 * @property {string} ink
 * @property {string} icon an SVG path, 16 units wide
 * @property {"stroke" | "ends" | "cell"} takes of a drag: every cell, the first and the last, or the last
 * @property {string} hint
 * @property {(owner: Thing) => string} [hintFor] the hint when its click is for another thing
 * @property {Kind} [extends] it adds to the selected thing of this kind
 * @property {{label: string, choices: Record<string, string>}} [option]
 */

/** @type {(...words: string[]) => Record<string, string>} */
const choicesOf = (...words) => Object.fromEntries(words.map((word) => [word, word]));
const ways = choicesOf("right", "down", "left", "up");

// prettier-ignore
/** @type {Tool[]} */
export const tools = [
  { action: "move", label: "Select", key: "v", ink: "text", takes: "ends", icon: "M4 2.5v10l3-2.5 1.8 4 1.7-.8-1.8-3.9H12.5z",
    hint: "Drag a start, goal, key or waypoint, or a whole route by its line." },
  { action: "erase", label: "Erase", key: "e", ink: "text", takes: "stroke", icon: "M6 13 2.5 9.5 9.5 2.5 14 7 8 13zM5.5 6.5 10 11M6 13h8",
    hint: "Drag to clear walls and paint. Click a marker to remove it." },
  { action: "wall", label: "Wall", key: "w", ink: "text", takes: "stroke", icon: "M2 3h12v10H2zM2 8h12M8 3v5M5 8v5M11 8v5",
    hint: "Drag to paint walls." },
  { action: "start", label: "Start", key: "a", ink: "agent0", takes: "cell", icon: "M8 3a5 5 0 1 0 .01 0M8 7a1 1 0 1 0 .01 0",
    hint: "Click where a new agent starts. An agent is whoever must get through." },
  { action: "goal", label: "Goal", key: "g", ink: "agent0", takes: "ends", icon: "M4 14V2.5h8.5l-2 3 2 3H4",
    hint: "Place a start, or select the agent that the goal is for.", hintFor: ({ name }) => `Click the goal of ${name}, or drag an area.` },
  { action: "stop", label: "Stop", key: "s", ink: "agent0", takes: "cell", icon: "M8 14C5 11 3.5 8.7 3.5 6.5a4.5 4.5 0 0 1 9 0C12.5 8.7 11 11 8 14zM8 6a.6.6 0 1 0 .01 0",
    hint: "Select the agent that must stop.", hintFor: ({ name }) => `Click a cell that ${name} must visit.`,
    option: { label: "Visited", choices: { via: "in order", collect: "in any order" } } },
  { action: "guard", label: "Guard", key: "r", ink: "mover", takes: "ends", extends: "mover", icon: "M8 2l6 6-6 6-6-6zM8 7.4a.6.6 0 1 0 .01 0",
    hint: "Click each waypoint of a new guard's route." },
  { action: "fire", label: "Fire", key: "f", ink: "spread", takes: "stroke", extends: "spread", icon: "M8 2c.5 3 4.5 4.5 4.5 8a4.5 4.2 0 0 1-9 0c0-1.5.8-2.7 1.7-3.5L6.5 8.5C7.5 6.5 7 4 8 2z",
    hint: "Paint where a new fire begins. It spreads from there." },
  { action: "trap", label: "Trap", key: "t", ink: "timed", takes: "stroke", extends: "timed", icon: "M9 2 3.5 9H8l-1 5 5.5-7H8z",
    hint: "Paint a new trap, which goes on and off." },
  { action: "gate", label: "Gate", key: "d", ink: "key0", takes: "stroke", extends: "gate", icon: "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2M8 9.5V11",
    hint: "Paint a new gate. Then give it a key, an item or a lever." },
  { action: "key", label: "Key", key: "k", ink: "key0", takes: "cell", icon: "M4.5 5.5a2.5 2.5 0 1 0 .01 0M7 8h7v2.5M11.5 8v2",
    hint: "Paint a gate, or select the one that the key opens.", hintFor: ({ name }) => `Click to place the key to ${name}.` },
  { action: "item", label: "Item", key: "i", ink: "key0", takes: "cell", extends: "item", icon: "M8 2.5l4.8 2.7v5.6L8 13.5l-4.8-2.7V5.2zM8 6v4",
    hint: "Click to place a new item. A gate's form can ask for it.", hintFor: ({ name }) => `Click to place a new item, which ${name} will spend.` },
  { action: "lever", label: "Lever", key: "j", ink: "key1", takes: "cell", icon: "M3 13.5h10M5.5 13.5a2.5 2.5 0 0 1 5 0M8 11l3-6M11.6 2.3a1.4 1.4 0 1 0 .01 0",
    hint: "Click to place a lever. The form of a gate, guard, fire or trap can name it.", hintFor: ({ name, kind }) => `Click to place a lever that ${kind === "gate" ? "opens and shuts" : "turns off and on"} ${name}.` },
  { action: "switch", label: "Switch", key: "h", ink: "key2", takes: "cell", icon: "M8 2.5V8M5 4.5a5 5 0 1 0 6 0",
    hint: "Select the guard, fire or trap that the switch turns off.", hintFor: ({ name }) => `Click to place a switch that turns off ${name} for good.` },
  { action: "link", label: "Link", key: "l", ink: "link", takes: "ends", icon: "M2 13.5V10h4V6.5h4V3h4v10.5z",
    hint: "Stairs or a portal. Drag from one end to the other, or click each." },
  { action: "slow", label: "Slow", key: "m", ink: "slow", takes: "stroke", icon: "M2 6q1.5-2 3 0t3 0 3 0 3 0M2 11q1.5-2 3 0t3 0 3 0 3 0",
    hint: "Paint ground on which a step takes longer.", option: { label: "Cost", choices: choicesOf("2", "3", "5", "10") } },
  { action: "oneWay", label: "One way", key: "o", ink: "muted", takes: "stroke", icon: "M2.5 8h11M9 3.5 13.5 8 9 12.5",
    hint: "Paint cells with no way back.", option: { label: "Going", choices: ways } },
  { action: "ice", label: "Ice", key: "c", ink: "ice", takes: "stroke", icon: "M2.5 7 6 3.5M4 12.5l8.5-9M10 12.5 13.5 9",
    hint: "Paint ice. An agent slides on until it is off the ice or meets a wall." },
  { action: "belt", label: "Belt", key: "b", ink: "gate", takes: "stroke", icon: "M3.5 4l4 4-4 4M8.5 4l4 4-4 4",
    hint: "Paint a belt, which carries an agent along.", option: { label: "Going", choices: ways } },
  { action: "drain", label: "Drain", key: "n", ink: "drain", takes: "stroke", icon: "M8 2.5a5.5 5.5 0 1 0 .01 0M5.5 8h5",
    hint: "Paint cells that use up the Energy in an agent's form.", option: { label: "By", choices: choicesOf("1", "2", "5", "10") } },
  { action: "refill", label: "Refill", key: "u", ink: "energy", takes: "stroke", icon: "M8 2.5a5.5 5.5 0 1 0 .01 0M5.5 8h5M8 5.5v5",
    hint: "Paint cells that refill the Energy in an agent's form.", option: { label: "To", choices: choicesOf("5", "10", "20", "100") } },
];

export class Palette {
  tool = tools[0];
  /** @type {import("./types.js").Point | undefined} the first end of a link that is made by two clicks */
  firstEnd;
  /** @type {Map<Tool, string>} */
  #options = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.buttons = tools.map((tool) => {
      const button = make("button", "", makeSvg("0 0 16 16", { sign: tool.icon }), make("span", "", tool.label));
      const title = `${tool.label} (${tool.key.toUpperCase()})`;
      Object.assign(button, { title, value: tool.action, ariaKeyShortcuts: tool.key });
      button.style.setProperty("--ink", `var(--${tool.ink})`);
      button.addEventListener("click", () => this.begin(tool));
      return button;
    });
    find("#palette", HTMLElement).append(...this.buttons);
    this.update = whenChanged(
      () => [this.tool.label, this.#hint].join(),
      () => this.#fill(),
    );
  }

  /** @returns {string} the value of the tool's option */
  get option() {
    return this.#options.get(this.tool) ?? Object.keys(this.tool.option?.choices ?? {})[0] ?? "";
  }

  /**
   * Takes up a tool, for a new thing if it makes things.
   * @param {Tool} tool
   */
  begin(tool) {
    if (tool.extends) this.session.select(null);
    this.use(tool.action);
  }

  /**
   * Takes up a tool for the selected thing.
   * @param {Edit["action"]} action
   */
  use(action) {
    this.tool = tools.find((tool) => tool.action === action) ?? tools[0];
    this.firstEnd = undefined;
    this.session.player.requestDraw();
  }

  get #hint() {
    const { thing, outline } = this.session;
    const { hint, hintFor, label, action } = this.tool;
    if (this.firstEnd) return "Now click the link's other end.";
    if (thing && thing.kind === this.tool.extends)
      return `Add ${action === "guard" ? "waypoints" : "cells"} to ${thing.name}, or press ${label} again for a new one.`;
    const owner = ownerFor(action, outline?.things ?? [], thing);
    return (owner && hintFor?.(owner)) ?? hint;
  }

  #fill() {
    const { tool } = this;
    this.buttons.forEach((button, i) => (button.ariaPressed = String(tools[i] === tool)));
    document.body.dataset.tool = tool.action;
    find("#hint", HTMLElement).textContent = this.#hint;
    const holder = find("#option", HTMLElement);
    holder.hidden = !tool.option;
    if (!tool.option) return;
    const choices = Object.entries(tool.option.choices).map(([value, text]) => new Option(text, value));
    const list = Object.assign(make("select", "", ...choices), { value: this.option, ariaLabel: tool.option.label });
    list.addEventListener("change", () => this.#options.set(tool, list.value));
    holder.replaceChildren(tool.option.label, list);
  }
}
