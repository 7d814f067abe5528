// The key to the map's signs, and that to a heat map's shades.
import { make, makeSvg } from "./dom.js";

/** @import { Figure, HeatMap, Scene } from "./scene.js" */

/** @type {(className: string, colour?: string) => HTMLElement} */
export function swatch(className, colour) {
  const element = make("i", `swatch ${className}`);
  if (colour) element.style.setProperty("--ink", colour);
  return element;
}

/** @type {(scene: Scene, icon: number, ink: string, className?: string) => HTMLElement} */
export function iconSwatch({ icons }, icon, ink, className = "") {
  const element = swatch(`icon ${className}`, `var(--${ink})`);
  element.append(makeSvg("-5 -5 10 10", { sign: icons[icon] }));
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
  /** @type {(kind: string) => (figure: Figure) => boolean} */
  const is = (kind) => (figure) => figure.kind === kind;
  /** @type {(figure: Figure) => HTMLElement} */
  const ownIcon = ({ icon, ink, kind }) => iconSwatch(scene, icon, ink, kind === "gate" ? "solid" : "");
  /** @type {(figure: Figure) => boolean} */
  const isSwitch = ({ kind, name }) => kind === "key" && name.startsWith("switch");

  add("agent", ({ facts, radius }) => facts && radius < 0, "agent");
  add("robot, at its true size", ({ facts }) => facts?.radiusText, "agent");
  add(
    "its plan is over",
    ({ facts }) => facts && facts.done <= scene.axis.last,
    ({ radius }) => swatch(radius < 0 ? "agent over" : "agent wave"),
  );
  add("trail", ({ facts, route }) => facts && route.length > 2, "trail");
  add("way ahead", ({ kind, route }) => kind !== "link" && route.length > 2, "route");
  add("goal", ({ facts, cells }) => facts && cells.length > 0, "goal");
  add("stop", ({ facts }) => facts?.stops.length, "stop");
  add(
    "to collect",
    ({ facts }) => facts?.collect.length,
    ({ ink }) => iconSwatch(scene, scene.collectIcon, ink),
  );
  add("if early or late", ({ facts }) => facts?.margin, "margin");
  add("clearance", ({ facts }) => facts?.clearance, "stop round");
  add("could be here, stops aside", () => layers.some(({ wave }) => wave), "wave");
  add("mover", is("mover"), "mover");
  add("its sight or radius", ({ kind, areas }) => kind === "mover" && areas.frames.length > 0, "sight");
  add("switched off", ({ kind, key }) => kind === "mover" && key >= 0, "mover over");
  add("fire or flood", is("spread"), "spread");
  add("trap, on", is("timed"), "timed");
  add("trap, off", is("timed"), () => swatch("dashed", "var(--timed)"));
  add("gate, shut", is("gate"), ownIcon);
  add("gate, open", is("gate"), ({ ink }) => swatch("dashed", `var(--${ink})`));
  add("key", (figure) => figure.kind === "key" && !isSwitch(figure), ownIcon);
  add("switch", isSwitch, ownIcon);
  add("link, to the same number", is("link"), ownIcon);
  add("end of a one-way link", ({ kind, name }) => kind === "link" && name.startsWith("from"), ownIcon);
  add(caption[0] === "invalid" ? "in the fault" : "blocks the way", ({ facts }) => facts?.blames.size, "ring blamed");
  for (const { label, fault } of callouts) if (!fault) signs.set(label, swatch("ring"));
  if (terrain.ticks.length > 0) signs.set("slow ground", iconSwatch(scene, scene.slowIcon, "slow", "tinted"));
  if (terrain.ways.some((ways) => ways >= 0)) signs.set("one way", iconSwatch(scene, 1, "muted"));
  signs.set("wall", swatch("wall"));
  if (scene.trueWalls.length > 0) signs.set("cell with some wall in it", swatch("wall wave"));
  return [...signs].map(([text, sign]) => make("li", "", sign, text));
}
