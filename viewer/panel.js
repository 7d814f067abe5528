// The side panel: notes, layers, the legend, the agents and the key.
import { find, make } from "./dom.js";

/** @import { Figure, Film, HeatMap } from "./film.js" */
/** @import { State } from "./state.js" */

const mostListed = 12;

const meanings = {
  arrival: "The earliest tick on each cell",
  deadline: "The last tick from which the goal is in reach",
  slack: "Ticks to spare; below 0 is too late",
};

/** @type {(className: string, colour?: string) => HTMLElement} */
function swatch(className, colour) {
  const element = make("i", `swatch ${className}`);
  if (colour) element.style.setProperty("--ink", colour);
  return element;
}

/** @type {(map: HeatMap) => Node[]} */
function legendOf({ kind, bar, labels, foreverColour }) {
  const shades = bar.map((colour) => {
    const shade = make("i", "");
    shade.style.background = colour;
    return shade;
  });
  const texts = labels.map(({ percent, text }) => {
    const label = make("span", "", text);
    Object.assign(label.style, { left: `${percent}%`, translate: `-${percent}%` });
    return label;
  });
  /** @type {Node[]} */
  const parts = [make("div", "", meanings[kind])];
  if (bar.length > 0) parts.push(make("div", "bar", ...shades), make("div", "labels", ...texts));
  const others = [make("li", "", swatch("none"), "none")];
  if (foreverColour) others.push(make("li", "", swatch("", foreverColour), "for ever"));
  parts.push(make("ul", "", ...others));
  return parts;
}

/** @param {Film} film */
function fillKey({ figures, studies, verdict }) {
  /** @type {[string, string, (figure: Figure) => boolean][]} */
  const entries = [
    ["agent", "agent", ({ kind }) => kind === "agent"],
    ["goal", "goal", ({ kind, home }) => kind === "agent" && home.length > 0],
    ["stop", "stop", ({ stops }) => stops.length > 0],
    ["wave", "could be here", () => studies.some(({ wave }) => wave)],
    ["mover", "mover", ({ kind }) => kind === "mover"],
    ["sight", "its sight or radius", ({ kind, covers }) => kind === "mover" && covers.frames.length > 0],
    ["spread", "fire or flood", ({ kind }) => kind === "spread"],
    ["timed", "door or trap", ({ kind }) => kind === "timed"],
    ["marked", verdict === "invalid" ? "in the fault" : "blocks the way", ({ marked }) => marked],
  ];
  const items = entries
    .filter(([, , test]) => figures.some(test))
    .map(([name, text]) => make("li", "", swatch(name), text));
  find("#key ul", HTMLElement).append(...items, make("li", "", swatch("wall"), "wall"));
}

/** @type {(state: State) => () => void} */
function setUpCast(state) {
  const agents = state.film.figures.filter(({ kind }) => kind === "agent");
  agents.sort((a, b) => Number(b.marked) - Number(a.marked));
  const list = find("#cast ul", HTMLElement);
  const rows = agents.slice(0, mostListed).map((agent) => {
    const place = make("span", "place");
    const dot = swatch("agent", `var(--${agent.ink})`);
    list.append(make("li", "", dot, make("b", "", agent.name), place, make("span", "faint", agent.status)));
    return { agent, place };
  });
  if (agents.length > mostListed) list.after(make("p", "faint", `and ${agents.length - mostListed} more`));
  find("#cast", HTMLElement).hidden = agents.length === 0;
  return () => {
    for (const { agent, place } of rows) {
      const cell = agent.track.cellOfKey(agent.track.keyAt(state.frame));
      const text = cell ? `[${cell.x}, ${cell.y}]` : "away";
      if (place.textContent !== text) place.textContent = text;
    }
  };
}

/** @param {State} state */
function fillChoices(state) {
  const kinds = state.study?.maps.map(({ kind }) => kind) ?? [];
  const choices = ["", ...kinds].map((heat) => {
    const input = Object.assign(make("input", ""), { type: "radio", name: "heat", value: heat });
    input.checked = heat === (state.heatMap?.kind ?? "");
    input.addEventListener("change", () => state.set({ heat, wave: !heat && state.film.featuredWaves > 0 }));
    return make("label", "", input, make("span", "", heat || "plain"));
  });
  const group = find("#heat", HTMLElement);
  group.replaceChildren(...choices);
  group.hidden = kinds.length === 0;
  find("label:has(#wave)", HTMLElement).hidden = !state.study?.wave;
}

/** @param {State} state */
function setUpStudies(state) {
  const { studies } = state.film;
  const select = find("#study", HTMLSelectElement);
  select.append(...studies.map(({ agent }) => new Option(agent.name)));
  select.addEventListener("change", () => {
    state.set({ study: studies[select.selectedIndex] });
    fillChoices(state);
  });
  find("#whose", HTMLElement).hidden = studies.length < 2;
  fillChoices(state);
}

/**
 * @param {State} state
 * @returns {() => void} brings the panel up to date
 */
export function setUpPanel(state) {
  const { notes } = state.film;
  find("#notes", HTMLElement).hidden = notes.length === 0;
  find("#notes ul", HTMLElement).append(...notes.map((note) => make("li", "", note)));
  fillKey(state.film);
  setUpStudies(state);
  const updateCast = setUpCast(state);
  const boxes = /** @type {const} */ (["wave", "routes", "trails", "names"]).map((name) => {
    const box = find(`#${name}`, HTMLInputElement);
    box.addEventListener("change", () => state.set({ [name]: box.checked }));
    return { name, box };
  });
  const legend = find("#legend", HTMLElement);
  /** @type {HeatMap | undefined} */
  let explained;
  return () => {
    updateCast();
    for (const { name, box } of boxes) box.checked = state[name];
    if (explained === state.heatMap) return;
    explained = state.heatMap;
    legend.hidden = !explained;
    legend.replaceChildren(...(explained ? legendOf(explained) : []));
  };
}
