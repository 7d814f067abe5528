// The key to the map's signs, and that to a heat map's shades.
import { make, makeSvg } from "./dom.js";
import { isLarge } from "./scene.js";

/** @import { Figure, HeatMap, Scene } from "./scene.js" */

/** @type {(className: string, colour?: string) => HTMLElement} */
export function swatch(className, colour) {
  const element = make("i", `swatch ${className}`);
  if (colour) element.style.setProperty("--ink", colour);
  return element;
}

/** @type {(icon: string, ink: string, className?: string) => HTMLElement} */
export function iconSwatch(icon, ink, className = "") {
  const element = swatch(`icon ${className}`, `var(--${ink})`);
  element.append(makeSvg("-5 -5 10 10", { sign: icon }));
  return element;
}

/** @type {(map: HeatMap) => Node[]} */
export function heatLegend({ title, bar, labels, swatches }) {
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
  const others = swatches.map(({ text, colour }) => make("li", "", swatch("", colour), text));
  return [
    make("div", "", title),
    ...(bar.length > 0 ? [make("div", "bar", ...shades), make("div", "labels", ...texts)] : []),
    make("ul", "", make("li", "", swatch("none"), "none"), ...others, make("li", "", swatch("hatched"), "deadly now")),
  ];
}

/** @type {Record<string, string[] | undefined>} the two states of the kinds that are filled at times */
const states = { timed: [", on", ", off"], gate: [", shut", ", open"] };

/**
 * An item for each sign that the scene has.
 * @type {(scene: Scene) => HTMLElement[]}
 */
export function mapLegend(scene) {
  const { figures, layers, callouts, terrain, caption } = scene;
  /** @type {Map<string, HTMLElement>} */
  const signs = new Map();
  /** @type {(text: string, test: (figure: Figure) => unknown, sign: string | ((figure: Figure) => HTMLElement)) => void} */
  const add = (text, test, sign) => {
    const figure = figures.find(test);
    if (figure) signs.set(text, typeof sign === "string" ? swatch(sign) : sign(figure));
  };

  add("agent", ({ facts, radius }) => facts && radius < 0, "agent");
  add("robot, at its true size", ({ facts }) => facts?.radiusText, "agent");
  add(
    "its plan is over",
    ({ facts }) => facts && facts.done <= scene.axis.last,
    ({ radius }) => swatch(radius < 0 ? "agent over" : "agent wave"),
  );
  add("what it covers", (figure) => figure.facts && isLarge(figure), "goal wave");
  add("trail", ({ facts, route }) => facts && (route.length > 2 || scene.jobs), "trail");
  add("way ahead", ({ kind, route }) => kind !== "badge" && route.length > 2, "route");
  add("goal", ({ facts, cells }) => facts && cells.length > 0, "goal");
  add("stop", ({ facts }) => facts?.stops.length, "stop");
  if (scene.jobs) signs.set("stop of a robot's next job", swatch("goal")).set("of a later job", swatch("goal later"));
  add(
    "to collect",
    ({ facts }) => facts?.collect.length,
    ({ ink }) => iconSwatch(scene.collectIcon, ink),
  );
  add("if early or late", ({ facts }) => facts?.margin, "margin");
  add("clearance", ({ facts }) => facts?.clearance, "stop round");
  add("could be here, stops aside", () => layers.some(({ wave }) => wave), "wave");
  for (const { kind, legend, icon, ink } of figures) {
    const [on, off] = states[kind] ?? [""];
    if (!legend || signs.has(legend + on)) continue;
    signs.set(legend + on, icon ? iconSwatch(icon, ink, kind === "gate" ? "solid" : "") : swatch(kind));
    if (off) signs.set(legend + off, swatch("dashed", `var(--${ink})`));
  }
  add("a mover's sight, size or radius", ({ kind, areas }) => kind === "mover" && areas.frames.length > 0, "sight");
  add("mover, switched off", ({ kind, trigger }) => kind === "mover" && trigger >= 0, "mover over");
  const blame = caption[0] === "invalid" ? "in the fault" : scene.isFleet ? "why the fleet fails" : "blocks the way";
  add(blame, ({ facts }) => facts?.blames.size, "ring blamed");
  for (const { label, fault } of callouts) if (!fault) signs.set(label, swatch("ring"));
  terrain.looks.forEach(({ legend, icon, ink, tint }, mark) => {
    // Slow ground is tinted even where it bears another mark.
    const occurs = ink === "slow" ? terrain.ticks.length > 0 : terrain.marks.includes(mark);
    if (occurs) signs.set(legend, iconSwatch(icon, ink, ink === "slow" || tint > 0 ? "tinted" : ""));
  });
  signs.set("wall", swatch("wall"));
  if (scene.trueWalls.length > 0) signs.set("cell with some wall in it", swatch("wall wave"));
  return [...signs].map(([text, sign]) => make("li", "", sign, text));
}
