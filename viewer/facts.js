// What is known about the cell that is pointed at.
import { find, make } from "./dom.js";
import { sampleAt } from "./film.js";
import { tickText } from "./reel.js";
import { shapeHolds } from "./shapes.js";

/** @import { Camera } from "./camera.js" */
/** @import { Film } from "./film.js" */
/** @import { State } from "./state.js" */
/** @import { Point } from "./tracks.js" */

/** @typedef {{name: string, agent: boolean, from: number, to: number}} Presence frames, the end excluded */

/**
 * Every time that an agent, mover or timed hazard is on a cell, earliest first.
 * @type {(film: Film, cell: Point) => Presence[]}
 */
function presencesOn(film, cell) {
  const holding = film.shapes.map((shape) => shapeHolds(shape, cell));
  const all = film.figures.flatMap(({ name, kind, track, covers }) =>
    [...track.visits(cell), ...covers.showings(holding)].map(([from, to]) => ({
      name,
      agent: kind === "agent",
      from,
      to,
    })),
  );
  return all.sort((a, b) => a.from - b.from);
}

/** @type {(names: string[]) => string} */
function listed(names) {
  const distinct = [...new Set(names)];
  return distinct.slice(0, 4).join(", ") + (distinct.length > 4 ? ` and ${distinct.length - 4} more` : "");
}

/** @type {(state: State, sample: number, presences: Presence[]) => string[][]} */
function threatRows({ film, frame }, sample, presences) {
  const { onsets, figures, reel } = film;
  const present = presences.filter(({ from, to }) => from <= frame && frame < to);
  const now = present.filter(({ agent }) => !agent).map(({ name }) => name);
  const later = [];
  const next = presences.find(({ agent, from, name }) => !agent && from > frame && !now.includes(name));
  if (next) later.push(`${next.name} at tick ${tickText(reel.tickOf(next.from))}`);
  if (onsets.ranks[sample] >= 0) {
    const onset = onsets.ticks[onsets.ranks[sample]];
    const text = `${figures[onsets.owners[sample]].name} from tick ${tickText(onset)}`;
    (onset <= reel.tickOf(frame) ? now : later).push(text);
  }
  return [
    ["Here", listed(present.filter(({ agent }) => agent).map(({ name }) => name))],
    ["Danger", listed(now) || (film.walls[sample] < 8 ? "none" : "")],
    ["Later", later.join(", ")],
  ];
}

/** @type {(state: State, cell: Point, presences: Presence[]) => string[][]} */
function rowsAbout(state, cell, presences) {
  const { film, study, frame } = state;
  const sample = sampleAt(film, cell.x, cell.y);
  const rows = threatRows(state, sample, presences);
  const goals = film.figures.filter(({ kind, home }) => kind === "agent" && shapeHolds(home, cell));
  rows.push(["Goal of", listed(goals.map(({ name }) => name))]);
  if (study && film.walls[sample] < 8) {
    if (study.wave && study.wave.positions[frame] >= 0) {
      rows.push(["Wave", `${study.agent.name} ${study.wave.flips.inside[sample] ? "could" : "cannot"} be here`]);
    }
    for (const { kind, ranks, ticks } of study.maps) {
      rows.push([kind[0].toUpperCase() + kind.slice(1), ranks[sample] < 0 ? "none" : tickText(ticks[ranks[sample]])]);
    }
  }
  return rows.filter(([, value]) => value !== "");
}

/**
 * @param {State} state
 * @param {Camera} camera
 * @returns {() => void} brings the panel and the tip up to date
 */
export function setUpFacts(state, camera) {
  const { film } = state;
  const panel = find("#cell", HTMLElement);
  const tip = find("#tip", HTMLElement);
  /** @type {{cell: Point | null, presences: Presence[]}} */
  let known = { cell: null, presences: [] };
  let shown = "";

  /** @type {(cell: Point) => Node[]} */
  const describe = (cell) => {
    if (known.cell !== cell) known = { cell, presences: presencesOn(film, cell) };
    const wall = film.walls[sampleAt(film, cell.x, cell.y)] === 8;
    const rows = rowsAbout(state, cell, known.presences).flatMap(([key, value]) => [
      make("dt", "", key),
      make("dd", "", value),
    ]);
    return [make("b", "", `[${cell.x}, ${cell.y}]${wall ? " wall" : ""}`), make("dl", "", ...rows)];
  };

  return () => {
    const { cell } = state;
    const subject = [cell?.x, cell?.y, cell && state.frame, state.study?.agent.name].join();
    if (subject !== shown) {
      shown = subject;
      panel.ariaLive = state.playing ? "off" : "polite";
      panel.replaceChildren(
        ...(cell ? describe(cell) : [make("p", "faint", "Point at a cell to see its values and what threatens it.")]),
      );
      tip.replaceChildren(...panel.cloneNode(true).childNodes);
    }
    tip.hidden = !cell;
    if (!cell) return;
    const { x, y } = camera.centreOf(cell);
    const gap = camera.scale / 2 + 12;
    const left = x + gap + tip.offsetWidth < camera.width ? x + gap : x - gap - tip.offsetWidth;
    tip.style.left = `${Math.max(left, 4)}px`;
    tip.style.top = `${Math.max(Math.min(y + gap, camera.height - tip.offsetHeight - 4), 4)}px`;
  };
}
