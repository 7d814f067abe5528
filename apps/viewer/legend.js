// The legend of the map's signs, and a heat map's colour bar. Things have the names of the playground's tools.
import { capitalised, make, makeSvg } from "./dom.js";
import { isLarge } from "./scene.js";
import { explained, meanings } from "./terms.js";

/** @import { AgentFacts, Figure, HeatMap, Scene } from "./scene.js" */
/** @import { State } from "./state.js" */
/** @typedef {[text: string, className: string, ink?: string, icon?: string]} Entry */

/** @type {(className: string, ink?: string, icon?: string) => HTMLElement} `ink` is a colour of the theme, or "#rrggbb" */
export function swatch(className, ink = "agent0", icon = "") {
  const element = make(
    "i",
    `swatch ${icon ? "icon " : ""}${className}`,
    ...(icon ? [makeSvg("-5 -5 10 10", { sign: icon })] : []),
  );
  element.style.setProperty("--ink", ink.startsWith("#") ? ink : `var(--${ink})`);
  return element;
}

/** @type {(entry: Entry) => HTMLElement} */
const legendItem = ([text, ...look]) =>
  make("li", "", swatch(...look), make("span", "", ...explained(capitalised(text))));

/** @type {(scene: Scene, map: HeatMap) => Node[]} */
export function colourBar({ walls }, { kind, title, bar, labels, swatches, ranks }) {
  const shades = bar.map((colour) => {
    const shade = make("i", "");
    shade.style.background = colour;
    return shade;
  });
  const texts = labels.map(({ percent, text }) => {
    const label = make("span", "", text);
    Object.assign(label.style, { left: `${percent}%`, translate: `-${percent % 100 === 0 ? percent : 50}%` });
    return label;
  });
  const others = swatches.map(({ text, colour }) => legendItem([text, "", colour]));
  if (ranks.some((rank, sample) => rank < 0 && walls[sample] === 0)) others.push(legendItem(["none", "none"]));
  return [
    make("p", "", make("b", "", title), meanings[kind] ? ". " : "", meanings[kind] ?? ""),
    ...(bar.length > 0 ? [make("div", "scale", make("div", "bar", ...shades), make("div", "labels", ...texts))] : []),
    make("ul", "", ...others),
  ];
}

/** @type {(state: State, agent: Figure, facts: AgentFacts) => (Entry | false)[]} */
function agentEntries(state, agent, facts) {
  const { scene, heatMap } = state;
  const moves = agent.route.length > 2;
  const hasGoals = state.showsRoute(agent);
  const aside = facts.goalAside ? ", not asked about" : "";
  return [
    [agent.radius < 0 ? "agent" : "agent, at its true size", "agent"],
    facts.done <= scene.axis.last && ["agent whose plan is over", agent.radius < 0 ? "agent over" : "agent wave"],
    isLarge(agent) && ["what it covers", "goal wave"],
    state.trails && (moves || !!scene.jobs) && ["trail", "trail"],
    hasGoals && moves && !heatMap && ["way ahead", "route"],
    hasGoals && agent.cells.length > 0 && [`goal${aside}`, aside ? "goal wave" : "goal"],
    hasGoals && facts.stops.length + (heatMap ? facts.collect.length : 0) > 0 && [`stop${aside}`, "stop"],
    hasGoals && facts.collect.length > 0 && !heatMap && [`stop in any order${aside}`, "", agent.ink, scene.collectIcon],
    facts.margin > 0 && !state.isFaint(agent) && ["margin", "margin"],
    facts.clearance > 0 && ["clearance", "stop round"],
  ];
}

/** @type {(state: State, figure: Figure) => (Entry | false)[]} */
function figureEntries(state, figure) {
  const { kind, legend, icon, ink, cells, areas } = figure;
  /** @type {(text: string, className: string) => Entry} over a heat map, all danger is hatched alike */
  const danger = (text, className) => (state.heatMap ? ["deadly now", "hatched"] : [text, className]);
  const acts = areas.frames.length > 0;
  if (!legend) return [];
  if (kind === "spread") return [danger(legend, kind), cells.length > 0 && [`${legend}'s source`, "dashed", ink]];
  if (kind === "timed") return [acts && danger(`${legend}, on`, kind), [`${legend}, off`, "dashed", ink]];
  if (kind === "gate") return [acts && [`${legend}, shut`, "solid", ink, icon], ["gate, open", "dashed", ink]];
  if (kind === "badge") return [[legend, "", ink, icon]];
  const isEverOff = state.isMet(figure, 0) || !!state.agent?.facts?.flips.has(figure.trigger);
  return [
    [legend, kind],
    figure.route.length > 2 && state.showsRoute(figure) && !state.heatMap && [`${legend}'s route`, "route", ink],
    acts && danger(`${legend}'s sight or reach`, "sight"),
    isEverOff && [`${legend}, switched off`, "mover over"],
  ];
}

/** @type {(scene: Scene) => Entry[]} */
const groundEntries = ({ terrain }) =>
  terrain.looks
    // Slow ground is tinted even where it bears another mark.
    .filter(({ ink }, mark) => (ink === "slow" ? terrain.ticks.length > 0 : terrain.marks.includes(mark)))
    .map(({ legend, icon, ink, tint }) => [legend, ink === "slow" || tint > 0 ? "tinted" : "", ink, icon]);

/**
 * An item for each sign that is drawn at some tick, with the layers that are chosen.
 * @type {(state: State) => HTMLElement[]}
 */
export function mapLegend(state) {
  const { scene, heatMap } = state;
  const blame =
    scene.caption[0] === "invalid" ? "in the fault" : scene.isFleet ? "why the fleet fails" : "blocks the way";
  /** @type {(Entry | false)[]} */
  const entries = [
    ...scene.figures.flatMap((figure) => (figure.facts ? agentEntries(state, figure, figure.facts) : [])),
    !!scene.jobs && !heatMap && ["stop of an agent's next job", "goal"],
    !!scene.jobs && !heatMap && ["stop of a later job", "goal later"],
    state.waves.length > 0 && ["wave", "wave", state.waves[0].agent?.ink],
    ...scene.figures.flatMap((figure) => (figure.facts ? [] : figureEntries(state, figure))),
    scene.figures.some((figure) => state.isBlamed(figure)) && [blame, "ring blamed"],
    ...state.callouts.map(({ label, fault }) => /** @type {Entry} */ ([label, fault ? "ring blamed" : "ring"])),
    ...(heatMap ? [] : groundEntries(scene)),
    scene.walls.some((eighths) => eighths > 0) && ["wall", "wall", state.wallInk],
    scene.trueWalls.length > 0 && ["cell with some wall in it", "wall wave", state.wallInk],
  ];
  // Shut gates have one name and several icons.
  /** @type {Map<string, Entry>} */
  const distinct = new Map();
  for (const entry of entries.filter((one) => one !== false)) {
    const [text, className, , icon] = entry;
    const key = className === "solid" ? text + icon : text;
    if (!distinct.has(key)) distinct.set(key, entry);
  }
  return [...distinct.values()].map(legendItem);
}
