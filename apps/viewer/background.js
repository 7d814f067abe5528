// What does not move: the grid, floors, true walls, terrain, a heat map's numbers, routes, goals and stops.
// It is drawn again only when the view changes.
import { sampleAt } from "./scene.js";
import { valueText } from "./axis.js";
import { anchorOf, drawIcon, fill, stroke, traceShape } from "./shapes.js";

/** @import { AgentFacts, Figure, Scene, HeatMap } from "./scene.js" */
/** @import { Target } from "./shapes.js" */
/** @import { State } from "./state.js" */

/** @type {(target: Target, scene: Scene) => void} */
function drawGrid(target, { floors, width, height }) {
  const { context, camera, inks } = target;
  const { left, top, right, bottom } = camera.view;
  for (const { name, area } of floors.length > 0 ? floors : [{ name: "", area: [0, 0, width, height] }]) {
    const [x0, y0, columns, rows] = area;
    context.beginPath();
    traceShape(target, area);
    stroke(target, "wall", 1, { alpha: 0.5 });
    Object.assign(context, { font: "600 13px system-ui, sans-serif", textAlign: "left", fillStyle: inks.text });
    context.textBaseline = "alphabetic";
    context.fillText(name, camera.left + x0 * camera.scale, camera.top + y0 * camera.scale - 7, columns * camera.scale);
    if (camera.scale < 9) continue;
    context.beginPath();
    for (let x = Math.max(left, x0); x < Math.min(right, x0 + columns); x++) traceShape(target, [x, y0, 0, rows], 0, 1);
    for (let y = Math.max(top, y0); y < Math.min(bottom, y0 + rows); y++) traceShape(target, [x0, y, columns, 0], 0, 1);
    fill(target, "wall", 0.16);
  }
}

/** @type {(target: Target, state: State) => void} */
function drawTrueWalls(target, { scene: { trueWalls, wallPercent }, wallInk }) {
  const { context, camera } = target;
  for (const { left, top, size, rects } of trueWalls) {
    const scale = size * camera.scale;
    context.save();
    context.transform(scale, 0, 0, scale, camera.left + left * camera.scale, camera.top + top * camera.scale);
    context.beginPath();
    for (let i = 0; i < rects.length; i += 4) context.rect(rects[i], rects[i + 1], rects[i + 2], rects[i + 3]);
    fill(target, wallInk, wallPercent / 100);
    context.restore();
  }
}

/** @type {(target: Target, scene: Scene) => void} */
function drawTerrain(target, scene) {
  const { context, camera } = target;
  const { left, top, right, bottom } = camera.view;
  context.globalAlpha = 0.7;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const look = scene.terrain.looks[scene.terrain.marks[sampleAt(scene, x, y)]];
      if (look) drawIcon(target, look.icon, camera.centreOf({ x, y }), camera.scale * 0.8, look.ink);
    }
  }
  context.globalAlpha = 1;
}

/** @type {(target: Target, scene: Scene, map: HeatMap) => void} */
function drawValues({ context, camera }, scene, map) {
  const { left, top, right, bottom } = camera.view;
  const size = Math.min(camera.scale * 0.38, 14);
  const links = new Set(
    scene.figures.flatMap(({ kind, trigger, cells: [x, y] }) =>
      kind === "badge" && trigger < 0 ? sampleAt(scene, x, y) : [],
    ),
  );
  Object.assign(context, { font: `${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const rank = links.has(sampleAt(scene, x, y)) ? -1 : map.ranks[sampleAt(scene, x, y)];
      const text = rank < 0 ? "" : valueText(map, map.ticks[rank]).replace("for ever", "∞").replace("not settled", "?");
      if (text === "" || text.length * size * 0.6 > camera.scale) continue;
      const [red, green, blue] = [16, 8, 0].map((shift) => (map.colours[rank] >> shift) & 255);
      const centre = camera.centreOf({ x, y });
      context.fillStyle = 0.3 * red + 0.6 * green + 0.1 * blue > 120 ? "#111" : "#fff";
      context.fillText(text, centre.x, centre.y);
    }
  }
}

/** @type {(target: Target, figure: Figure, faint: boolean) => void} */
function drawRoute(target, { route, ink }, faint) {
  const { context, camera } = target;
  context.beginPath();
  for (let i = 0; i < route.length; i += 2) {
    if (route[i] < -1) continue;
    const { x, y } = camera.centreOf({ x: route[i], y: route[i + 1] });
    if (route[i - 2] < -1) context.moveTo(x, y);
    else context.lineTo(x, y);
  }
  // Dots are slow to draw by the thousand.
  if (faint || route.length > 2000 || camera.scale < 6)
    stroke(target, ink, faint ? 1 : 2, { alpha: faint ? 0.3 : 0.7 });
  else stroke(target, ink, 2.5, { dash: [0, 7], alpha: 0.85 });
}

/** @type {(target: Target, state: State, agent: Figure, facts: AgentFacts) => void} */
function drawGoals(target, state, agent, facts) {
  const { context, camera, inks } = target;
  const { cells, ink } = agent;
  const faint = state.isFaint(agent);
  const inset = camera.scale * 0.1;
  context.beginPath();
  traceShape(target, cells, inset, faint ? 3 : 9);
  if (state.heatMap) stroke(target, "floor", faint ? 2 : 5);
  else if (!facts.goalAside) fill(target, ink, 0.22);
  stroke(target, ink, faint ? 1 : 2.5, { alpha: facts.goalAside ? 0.5 : 1 });
  Object.assign(context, { font: "700 13px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  context.beginPath();
  for (const stop of [...facts.stops, ...facts.collect]) traceShape(target, stop, inset, 9);
  stroke(target, ink, 2, { dash: [3, 4] });
  facts.stops.forEach((stop, index) => {
    if (stop.length === 0 || camera.scale < 16 || state.heatMap) return;
    const { x, y } = camera.centreOf(anchorOf(stop));
    context.fillStyle = inks.text;
    context.fillText(String(index + 1), x, y);
  });
}

/** @type {(target: Target, state: State) => void} */
export function drawBackground(target, state) {
  const { scene, heatMap } = state;
  const { context, camera } = target;
  drawGrid(target, scene);
  drawTrueWalls(target, state);
  if (scene.terrain.marks.length > 0 && camera.scale >= 8 && !heatMap) drawTerrain(target, scene);
  for (const figure of scene.figures) {
    if (["timed", "spread", "gate"].includes(figure.kind)) {
      context.beginPath();
      traceShape(target, figure.cells, 1, 2);
      stroke(target, figure.ink, 1.5, { dash: [4, 4] });
    }
    if (figure.kind === "badge" || !state.showsRoute(figure)) continue;
    if (!heatMap) drawRoute(target, figure, state.isFaint(figure));
    if (figure.facts) drawGoals(target, state, figure, figure.facts);
  }
  if (heatMap && scene.block === 1 && camera.scale >= 18) drawValues(target, scene, heatMap);
}
