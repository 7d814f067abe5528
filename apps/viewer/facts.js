// What is known about the cell that is pointed at.
import { capitalised, find, make, whenChanged } from "./dom.js";
import { cellName, isLarge, sampleAt, shapeHolds } from "./scene.js";
import { tickText, valueText } from "./axis.js";
import { explained } from "./terms.js";

/** @import { Camera } from "./camera.js" */
/** @import { Figure, Scene } from "./scene.js" */
/** @import { State } from "./state.js" */
/** @import { Point } from "./tracks.js" */

/** @typedef {{figure: Figure, from: number, to: number}} Presence frames, the end excluded */

/**
 * Every time that an agent, mover, timed hazard or shut gate is on a cell, earliest first.
 * @type {(scene: Scene, cell: Point) => Presence[]}
 */
function presencesOn(scene, cell) {
  const holding = scene.shapes.map((shape) => shapeHolds(shape, cell));
  const all = scene.figures.flatMap((figure) =>
    [...figure.track.visits(cell), ...figure.areas.showings(holding)].map(([from, to]) => ({ figure, from, to })),
  );
  return all.sort((a, b) => a.from - b.from);
}

/** @type {(names: string[]) => string} */
function listed(names) {
  const distinct = [...new Set(names)];
  return distinct.slice(0, 4).join(", ") + (distinct.length > 4 ? ` and ${distinct.length - 4} more` : "");
}

/**
 * The agents that step on a cell or cover it now, and the robots whose discs cover its centre.
 * @type {(state: State, cell: Point, presences: Presence[]) => string[][]}
 */
function agentRows(state, cell, presences) {
  const stepping = presences.filter(({ from, to }) => from <= state.frame && state.frame < to);
  const here = state.scene.figures.filter((figure) => {
    const place = (figure.radius >= 0 || isLarge(figure)) && state.placeOf(figure);
    const covers =
      place &&
      (isLarge(figure)
        ? shapeHolds([Math.round(place.x), Math.round(place.y), ...figure.size], cell)
        : Math.hypot(place.x - cell.x, place.y - cell.y) <= figure.radius);
    return figure.facts && (covers || stepping.some((presence) => presence.figure === figure));
  });
  return [
    ["Here", listed(here.map(({ name }) => name))],
    ["Radius", listed(here.flatMap(({ facts }) => facts?.radiusText || []))],
  ];
}

/** @type {(state: State, sample: number, presences: Presence[]) => string[][]} */
function dangerRows(state, sample, presences) {
  const { frame } = state;
  const { onsets, figures, axis, walls } = state.scene;
  /** @type {(presence: Presence) => boolean} */
  const isNow = ({ from, to }) => from <= frame && frame < to;
  const threats = presences.filter(({ figure, from }) => !figure.facts && !state.isMet(figure, Math.max(from, frame)));
  const now = threats.filter(isNow).map(({ figure }) => figure.name);
  const later = [];
  const next = threats.find(({ figure, from }) => from > frame && !now.includes(figure.name));
  if (next) later.push(`${next.figure.name} at tick ${tickText(axis.tickOf(next.from))}`);
  for (const layer of onsets.filter((one) => one.ranks[sample] >= 0 && !state.isMet(one))) {
    const [onset, clear] = [layer.ranks, layer.clears].map((ranks) => layer.ticks[ranks[sample]]);
    if (clear <= axis.tickOf(frame)) continue;
    const spell = `from tick ${tickText(onset)}${clear ? ` through ${tickText(clear - 1n)}` : ""}`;
    (onset <= axis.tickOf(frame) ? now : later).push(`${figures[layer.owners[sample]].name} ${spell}`);
  }
  return [
    ["Danger", listed(now) || (walls[sample] < 8 ? "none" : "")],
    ["Later", later.join(", ")],
  ];
}

/** @type {(scene: Scene, sample: number) => string[][]} */
function terrainRows({ terrain: { ticks, ranks, denominator, ways, effects, effectWords } }, sample) {
  /** @type {(bits: number) => string} */
  const going = (bits) => {
    const allowed = ["right", "down", "left", "up"].filter((_, way) => bits & (1 << way));
    return ways[sample] >= 0 && allowed.length < 4 ? allowed.join(", ") || "never" : "";
  };
  return [
    ["Cost", ranks[sample] >= 0 ? `${Number((Number(ticks[ranks[sample]]) / denominator).toFixed(4))}` : ""],
    ["Ground", effectWords[effects[sample]] ?? ""],
    ["Enter going", going(ways[sample] & 15)],
    ["Leave going", going(ways[sample] >> 4)],
  ];
}

/** @type {(state: State, cell: Point) => string[][]} */
function fixtureRows(state, cell) {
  const here = state.scene.figures.filter(({ topic, cells }) => topic && shapeHolds(cells, cell));
  /** @type {(figure: Figure) => string} */
  const nameOf = (figure) => {
    const status = figure.kind === "gate" && (state.areaOf(figure) ? "shut" : "open");
    return [state.nameOf(figure), status, figure.terms].filter(Boolean).join(", ");
  };
  const stopsOf = state.scene.figures.filter(
    ({ facts }) => facts && [...facts.stops, ...facts.collect].some((stop) => shapeHolds(stop, cell)),
  );
  const jobs = state.openJobs.filter(({ stops }) => stops.some((stop) => shapeHolds(stop, cell)));
  const topics = [...new Set(here.map(({ topic }) => topic))];
  return [
    ...topics.map((topic) => [topic, listed(here.filter((figure) => figure.topic === topic).map(nameOf))]),
    ["Stop of", listed(stopsOf.map(({ name }) => name))],
    ["Job", listed(jobs.map(({ name, agent }) => `${name} (${agent.name})`))],
  ];
}

/**
 * The wave and the maps, under the name of the agent that they are for.
 * @type {(state: State, sample: number) => string[][]}
 */
function layerRows({ scene, layers, frame }, sample) {
  if (!layers || scene.walls[sample] === 8) return [];
  const { agent, wave, maps } = layers;
  const hasKeys = scene.metAtFirst.length > 0;
  const rows = maps.map(({ kind, ranks, ticks, ...unit }) => [
    kind === "danger" ? "First deadly" : capitalised(kind),
    (ranks[sample] < 0 ? "none" : valueText(unit, ticks[ranks[sample]], " s")) +
      (kind === "deadline" && hasKeys ? ", with no keys or items" : ""),
  ]);
  if (wave && wave.positions[frame] >= 0)
    rows.unshift(["Wave", `${wave.flips.inside[sample] ? "could" : "cannot"} be here`]);
  return rows.length > 0 && !scene.jobs ? [["For", agent?.name ?? ""], ...rows] : rows;
}

/**
 * @param {State} state
 * @param {Camera} camera
 * @returns {() => void} brings the panel and the tip up to date
 */
export function setUpFacts(state, camera) {
  const panel = find("#cell", HTMLElement);
  const tip = find("#tip", HTMLElement);
  /** @type {{cell: Point | null, presences: Presence[]}} */
  let known = { cell: null, presences: [] };
  let shown = "";

  /** @type {(cell: Point) => Node[]} */
  const describe = (cell) => {
    const { scene } = state;
    if (known.cell !== cell) known = { cell, presences: presencesOn(scene, cell) };
    const sample = sampleAt(scene, cell.x, cell.y);
    if (scene.walls[sample] < 0) return [make("b", "", "between floors")];
    const rows = [
      ...agentRows(state, cell, known.presences),
      ...dangerRows(state, sample, known.presences),
      ...terrainRows(scene, sample),
      ...fixtureRows(state, cell),
      ...layerRows(state, sample),
    ].flatMap(([key, value]) =>
      value ? [make("dt", key === "For" ? "whose" : "", ...explained(key)), make("dd", "", value)] : [],
    );
    return [
      make("b", "", `${cellName(scene, cell)}${scene.walls[sample] === 8 ? " wall" : ""}`),
      make("dl", "", ...rows),
    ];
  };

  const forget = whenChanged(
    () => state.scene,
    () => ([known.cell, shown] = [null, ""]),
  );
  return () => {
    const { cell } = state;
    forget();
    const subject = [cell?.x, cell?.y, cell && state.frame, state.agent?.name].join();
    if (subject !== shown) {
      shown = subject;
      panel.ariaLive = state.playing ? "off" : "polite";
      panel.replaceChildren(
        ...(cell
          ? describe(cell)
          : [make("p", "faint", "Point at a cell or tap it to see its values and what threatens it.")]),
      );
      tip.replaceChildren(...panel.cloneNode(true).childNodes);
    }
    tip.hidden = !cell || state.touched;
    if (!cell || tip.hidden) return;
    const { x, y } = camera.centreOf(cell);
    const gap = camera.scale / 2 + 12;
    const left = x + gap + tip.offsetWidth < camera.width ? x + gap : x - gap - tip.offsetWidth;
    tip.style.left = `${Math.max(left, 4)}px`;
    tip.style.top = `${Math.max(Math.min(y + gap, camera.height - tip.offsetHeight - 4), 4)}px`;
  };
}
