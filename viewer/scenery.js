// What does not move: the grid, a heat map's numbers, routes, goals and stops. Drawn again only when the view changes.
import { inCrowd, sampleAt } from "./film.js";
import { tickText } from "./reel.js";
import { anchorOf, fill, stroke, traceShape } from "./shapes.js";

/** @import { Figure, Film, HeatMap } from "./film.js" */
/** @import { Easel } from "./shapes.js" */
/** @import { State } from "./state.js" */

/** @param {Easel} easel */
function drawGrid(easel) {
  const { pen, camera } = easel;
  const { left, top, right, bottom } = camera.view;
  pen.beginPath();
  traceShape(easel, [0, 0, camera.map.width, camera.map.height]);
  stroke(easel, "wall", 1, { alpha: 0.5 });
  if (camera.scale < 9) return;
  pen.beginPath();
  for (let x = left; x < right; x++) traceShape(easel, [x, top, 0, bottom - top], 0, 1);
  for (let y = top; y < bottom; y++) traceShape(easel, [left, y, right - left, 0], 0, 1);
  fill(easel, "wall", 0.16);
}

/** @type {(easel: Easel, film: Film, map: HeatMap) => void} */
function drawValues({ pen, camera }, film, map) {
  const { left, top, right, bottom } = camera.view;
  const size = Math.min(camera.scale * 0.38, 14);
  Object.assign(pen, { font: `${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const rank = map.ranks[sampleAt(film, x, y)];
      const text = rank < 0 ? "" : tickText(map.ticks[rank]).replace("for ever", "∞");
      if (text === "" || text.length * size * 0.6 > camera.scale) continue;
      const green = (map.colours[rank] >> 8) & 255;
      const centre = camera.centreOf({ x, y });
      pen.fillStyle = green > 140 ? "#111" : "#fff";
      pen.fillText(text, centre.x, centre.y);
    }
  }
}

/** @type {(easel: Easel, figure: Figure, faint: boolean) => void} */
function drawRoute(easel, { route, ink }, faint) {
  const { pen, camera } = easel;
  pen.beginPath();
  for (let i = 0; i < route.length; i += 2) {
    if (route[i] < -1) continue;
    const { x, y } = camera.centreOf({ x: route[i], y: route[i + 1] });
    if (route[i - 2] < -1) pen.moveTo(x, y);
    else pen.lineTo(x, y);
  }
  // Dots are slow to draw by the thousand.
  if (faint || route.length > 2000 || camera.scale < 6) stroke(easel, ink, 1, { alpha: faint ? 0.3 : 0.7 });
  else stroke(easel, ink, 2.5, { dash: [0, 7], alpha: 0.85 });
}

/** @type {(easel: Easel, agent: Figure, faint: boolean) => void} */
function drawGoals(easel, { home, stops, ink }, faint) {
  const { pen, camera, inks } = easel;
  const inset = camera.scale * 0.1;
  pen.beginPath();
  traceShape(easel, home, inset, faint ? 3 : 9);
  fill(easel, ink, 0.22);
  stroke(easel, ink, faint ? 1 : 2.5);
  Object.assign(pen, { font: "700 13px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  stops.forEach((stop, index) => {
    pen.beginPath();
    traceShape(easel, stop, inset, 9);
    stroke(easel, ink, 2, { dash: [3, 4] });
    if (stop.length === 0) return;
    const { x, y } = camera.centreOf(anchorOf(stop));
    pen.fillStyle = inks.text;
    if (camera.scale >= 16) pen.fillText(String(index + 1), x, y);
  });
}

/** @type {(easel: Easel, state: State) => void} */
export function drawScenery(easel, { film, heatMap, routes }) {
  drawGrid(easel);
  easel.pen.beginPath();
  for (const figure of film.figures) if (figure.kind === "timed") traceShape(easel, figure.home, 1, 2);
  stroke(easel, "timed", 1.5, { dash: [4, 4] });
  for (const figure of film.figures) {
    const faint = inCrowd(film, figure);
    // Among a crowd, the few who stand out keep their routes.
    if (!routes && (faint || !(film.crowdOfAgents || film.crowdOfMovers))) continue;
    if (!heatMap) drawRoute(easel, figure, faint);
    if (figure.kind === "agent") drawGoals(easel, figure, faint);
  }
  if (heatMap && film.block === 1 && easel.camera.scale >= 22) drawValues(easel, film, heatMap);
}
