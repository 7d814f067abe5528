// The jobs of a dispatch: their stops on the map, and the panel's plot of how many are finished.
import { countThrough, tickText } from "./axis.js";
import { find, makeSvg, whenChanged } from "./dom.js";
import { drawText } from "./labels.js";
import { anchorOf, fill, stroke, traceShape } from "./shapes.js";

/** @import { Run, Scene } from "./scene.js" */
/** @import { Target } from "./shapes.js" */
/** @import { State } from "./state.js" */

/** @type {(target: Target, state: State, run: Run) => void} a line from its agent through its numbered stops */
function drawErrand(target, state, { agent, stops }) {
  const { context, camera } = target;
  const place = state.placeOf(agent);
  const centres = stops.map((stop) => (stop.length > 0 ? camera.centreOf(anchorOf(stop)) : null));
  context.beginPath();
  for (const point of [place && stops.length === 1 ? camera.centreOf(place) : null, ...centres]) {
    if (point) context.lineTo(point.x, point.y);
  }
  stroke(target, agent.ink, 1.5, { dash: [2, 6], alpha: 0.7 });
  centres.forEach((centre, index) => {
    if (centre && stops.length > 1 && camera.scale >= 16) drawText(target, String(index + 1), centre, 11);
  });
}

/**
 * A job's stops are grey while it waits, and have its agent's colour once it is the next that the agent does.
 * @type {(target: Target, state: State) => void}
 */
export function drawJobs(target, state) {
  const { context, camera } = target;
  const runs = state.heatMap ? [] : state.openJobs;
  /** @type {(run: Run) => string} */
  const inkOf = ({ taken, agent }) => (taken <= state.frame ? agent.ink : "muted");
  for (const ink of new Set(["muted", ...runs.map(inkOf)])) {
    context.beginPath();
    for (const run of runs) {
      for (const stop of inkOf(run) === ink ? run.stops : []) traceShape(target, stop, camera.scale * 0.14, 2);
    }
    if (ink !== "muted") fill(target, ink, 0.22);
    stroke(target, ink, camera.scale < 12 ? 1 : 1.5, { alpha: 0.8 });
  }
  for (const run of runs) if (run.taken <= state.frame && state.showsRoute(run.agent)) drawErrand(target, state, run);
}

/**
 * A frame's place on the plot, which is 100 wide and 100 high, and even in ticks.
 * @type {(scene: Scene, frame: number) => {x: number, y: number}}
 */
function plotted({ axis, jobs }, frame) {
  const finishes = jobs?.finishes ?? [];
  /** @type {(one: number) => number} */
  const ticksBy = (one) => Number(axis.tickOf(one) - axis.tickOf(0));
  return {
    x: (100 * ticksBy(frame)) / Math.max(ticksBy(axis.last), 1),
    y: 100 - (100 * countThrough(finishes, frame)) / Math.max(finishes.length, 1),
  };
}

/**
 * @param {State} state
 * @returns {() => void} brings the plot up to date
 */
export function setUpJobs(state) {
  const section = find("#jobs", HTMLElement);
  const plot = find("#plot", HTMLElement);
  const drawPlot = whenChanged(
    () => state.scene,
    () => {
      const { axis, jobs } = state.scene;
      section.hidden = !jobs;
      if (!jobs) return;
      const count = Math.min(axis.last, 500);
      const points = Array.from({ length: count + 1 }, (_, i) =>
        plotted(state.scene, Math.round((i * axis.last) / Math.max(count, 1))),
      );
      const line = `M0 100${points.map(({ x, y }) => `H${x}V${y}`).join("")}`;
      const svg = makeSvg("0 0 100 100", { area: `${line}V100z`, line, now: "" });
      svg.setAttribute("preserveAspectRatio", "none");
      plot.replaceChildren(svg);
      const [first, last] = [0, axis.last].map((frame) => tickText(axis.tickOf(frame)));
      Object.assign(plot.dataset, { first: `tick ${first}`, last });
    },
  );
  const moveCursor = whenChanged(
    () => [state.scene, state.frame],
    () => {
      const { jobs } = state.scene;
      if (!jobs) return;
      const { x, y } = plotted(state.scene, state.frame);
      find("#plot .now", SVGElement).setAttribute("d", `M${x} 100V${y}H0`);
      const [done, all] = [countThrough(jobs.finishes, state.frame), jobs.finishes.length].map(BigInt).map(tickText);
      find("#finished", HTMLElement).textContent = `${done} of ${all} finished`;
    },
  );
  return () => [drawPlot, moveCursor].forEach((update) => update());
}
