// The palette, and the line above the map that says what the chosen tool does.
import { find, make, makeSvg, whenChanged } from "../viewer/dom.js";

/** @import { Session } from "./session.js" */
/** @import { Edit, Kind } from "./types.js" */

/**
 * @typedef {object} Tool
 * @property {Edit["action"]} action
 * @property {string} label
 * @property {string} key
 * @property {string} ink
 * @property {string} icon an SVG path, 16 units wide
 * @property {"stroke" | "ends" | "cell"} takes of a drag: every cell, the first and the last, or the last
 * @property {string} hint
 * @property {Kind} [extends] it adds to the selected thing of this kind
 * @property {{label: string, choices: Record<string, string>}} [option]
 */

/** @type {(...words: string[]) => Record<string, string>} */
const choicesOf = (...words) => Object.fromEntries(words.map((word) => [word, word]));

// prettier-ignore
/** @type {Tool[]} */
export const tools = [
  { action: "move", label: "Select", key: "v", ink: "text", takes: "ends", icon: "M4 2.5v10l3-2.5 1.8 4 1.7-.8-1.8-3.9H12.5z",
    hint: "Drag a start, goal, key or waypoint, or a whole route by its line." },
  { action: "erase", label: "Erase", key: "e", ink: "text", takes: "stroke", icon: "M6 13 2.5 9.5 9.5 2.5 14 7 8 13zM5.5 6.5 10 11M6 13h8",
    hint: "Drag to clear walls and paint. Click a marker to remove it." },
  { action: "wall", label: "Wall", key: "w", ink: "text", takes: "stroke", icon: "M2 3h12v10H2zM2 8h12M8 3v5M5 8v5M11 8v5",
    hint: "Drag to paint walls." },
  { action: "slow", label: "Slow", key: "m", ink: "slow", takes: "stroke", icon: "M2 6q1.5-2 3 0t3 0 3 0 3 0M2 11q1.5-2 3 0t3 0 3 0 3 0",
    hint: "Drag to paint slow ground.", option: { label: "Cost", choices: choicesOf("2", "3", "5", "10") } },
  { action: "oneWay", label: "One way", key: "o", ink: "muted", takes: "stroke", icon: "M2.5 8h11M9 3.5 13.5 8 9 12.5",
    hint: "Drag to paint one-way cells.", option: { label: "Going", choices: choicesOf("right", "down", "left", "up") } },
  { action: "link", label: "Link", key: "l", ink: "link", takes: "ends", icon: "M2 13.5V10h4V6.5h4V3h4v10.5z",
    hint: "Drag from one end to the other, or click each." },
  { action: "start", label: "Start", key: "a", ink: "agent0", takes: "cell", icon: "M8 3a5 5 0 1 0 .01 0M8 7a1 1 0 1 0 .01 0",
    hint: "Click where a new agent starts." },
  { action: "goal", label: "Goal", key: "g", ink: "agent0", takes: "ends", icon: "M4 14V2.5h8.5l-2 3 2 3H4",
    hint: "Click the selected agent's goal, or drag an area." },
  { action: "stop", label: "Stop", key: "s", ink: "agent0", takes: "cell", icon: "M8 14C5 11 3.5 8.7 3.5 6.5a4.5 4.5 0 0 1 9 0C12.5 8.7 11 11 8 14zM8 6a.6.6 0 1 0 .01 0",
    hint: "Click to add a stop for the selected agent.", option: { label: "Visited", choices: { via: "in order", collect: "in any order" } } },
  { action: "guard", label: "Guard", key: "r", ink: "mover", takes: "ends", extends: "mover", icon: "M8 2l6 6-6 6-6-6zM8 7.4a.6.6 0 1 0 .01 0",
    hint: "Click each waypoint of a new guard's route." },
  { action: "fire", label: "Fire", key: "f", ink: "spread", takes: "stroke", extends: "spread", icon: "M8 2c.5 3 4.5 4.5 4.5 8a4.5 4.2 0 0 1-9 0c0-1.5.8-2.7 1.7-3.5L6.5 8.5C7.5 6.5 7 4 8 2z",
    hint: "Paint where a new fire begins." },
  { action: "trap", label: "Trap", key: "t", ink: "timed", takes: "stroke", extends: "timed", icon: "M9 2 3.5 9H8l-1 5 5.5-7H8z",
    hint: "Paint a new trap, which goes on and off." },
  { action: "gate", label: "Gate", key: "d", ink: "key0", takes: "stroke", extends: "gate", icon: "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2M8 9.5V11",
    hint: "Paint a new gate, and then place its key." },
  { action: "key", label: "Key", key: "k", ink: "key0", takes: "cell", icon: "M4.5 5.5a2.5 2.5 0 1 0 .01 0M7 8h7v2.5M11.5 8v2",
    hint: "Click to place the selected gate's key, or hazard's switch." },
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
      Object.assign(button, { title: `${tool.label} (${tool.key.toUpperCase()})`, ariaKeyShortcuts: tool.key });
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
    const { thing } = this.session;
    const { hint, label, action } = this.tool;
    if (this.firstEnd) return "Now click the link's other end.";
    if (!thing || thing.kind !== this.tool.extends) return hint;
    return `${action === "guard" ? "Click to add waypoints to" : "Paint more of"} ${thing.name}. Press ${label} again for a new one.`;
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
