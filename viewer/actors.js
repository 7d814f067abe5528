// What moves: sight, timed cells, trails, movers, agents and marks.
import { inCrowd } from "./film.js";
import { anchorOf, drawRing, fill, Labels, stroke, traceShape } from "./shapes.js";

/** @import { Figure } from "./film.js" */
/** @import { Easel } from "./shapes.js" */
/** @import { State } from "./state.js" */
/** @import { Point } from "./tracks.js" */

/** @typedef {{figure: Figure, key: number, centre: Point, size: number, crowd: boolean}} Actor */

/** @type {(easel: Easel, state: State) => void} */
export function drawCovers(easel, { film, frame }) {
  const { pen, camera } = easel;
  /** @param {string} kind */
  const trace = (kind) => {
    const shapes = film.figures.flatMap((figure) => {
      const shape = figure.kind === kind ? figure.covers.shapeAt(frame) : -1;
      return shape < 0 ? [] : [film.shapes[shape]];
    });
    pen.beginPath();
    for (const shape of shapes) traceShape(easel, shape);
    return shapes.length > 0;
  };
  if (trace("mover")) fill(easel, "sight", 0.5);
  if (!trace("timed")) return;
  fill(easel, "timed", 0.85);
  if (camera.scale < 9) return;
  pen.save();
  pen.clip();
  pen.beginPath();
  for (let x = 0; x < camera.width + camera.height; x += 9) {
    pen.moveTo(x, 0);
    pen.lineTo(x - camera.height, camera.height);
  }
  stroke(easel, "floor", 1.5, { alpha: 0.45 });
  pen.restore();
}

/** @type {(easel: Easel, state: State) => Actor[]} */
function placeActors({ camera }, { film, time, frame }) {
  // Nothing glides across a skipped wait.
  const moment = film.reel.skippedBefore(Math.ceil(time)) > 0n ? frame : time;
  const actors = [];
  for (const figure of film.figures) {
    const place = figure.track.frames.length > 0 ? figure.track.glide(moment) : null;
    if (!place) continue;
    const crowd = inCrowd(film, figure);
    const size = Math.max(camera.scale, crowd ? 7 : 14);
    actors.push({ figure, key: place.key, centre: camera.centreOf(place), size, crowd });
  }
  return actors;
}

/**
 * Follows the keys back from where the agent is, and adds a point only at each turn.
 * @type {(easel: Easel, actor: Actor, frame: number) => void}
 */
function traceTrail({ pen, camera }, { figure: { track }, key, centre, crowd }, frame) {
  const first = crowd ? Math.max(track.keyAt(frame - 6), 0) : Math.max(key - 5000, 0);
  const { xs, ys } = track;
  pen.moveTo(centre.x, centre.y);
  for (let i = key; i >= first && xs[i] >= 0; i--) {
    const straight = i > first && i < key && xs[i - 1] + xs[i + 1] === 2 * xs[i] && ys[i - 1] + ys[i + 1] === 2 * ys[i];
    if (straight) continue;
    const { x, y } = camera.centreOf({ x: xs[i] - 1, y: ys[i] - 1 });
    pen.lineTo(x, y);
  }
}

/** @type {(easel: Easel, actor: Actor, frame: number) => void} */
function drawBody(easel, { figure, centre: { x, y }, size }, frame) {
  const { pen } = easel;
  const radius = size * (figure.kind === "agent" ? 0.35 : 0.44);
  pen.beginPath();
  if (figure.kind === "agent") {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  } else {
    for (const [dx, dy] of [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ])
      pen.lineTo(x + dx * radius, y + dy * radius);
    pen.closePath();
  }
  if (figure.kind === "agent" && frame >= figure.done) {
    fill(easel, "floor", 0.8);
    stroke(easel, figure.ink, Math.max(size * 0.09, 1.5));
    return;
  }
  if (size >= 12) stroke(easel, "floor", size * 0.12);
  fill(easel, figure.ink);
}

/** @type {(easel: Easel, state: State, actors: Actor[]) => void} */
function drawMarks(easel, { film, names }, actors) {
  const { pen, camera } = easel;
  const size = Math.max(camera.scale, 14);
  const labels = new Labels(easel);
  for (const mark of film.marks) {
    const radius = size * (mark.fault ? 0.72 : 0.55);
    drawRing(easel, camera.centreOf(mark), radius, mark.fault ? "fault" : "text");
    labels.add(mark.label, camera.centreOf(mark), radius + 10, mark.fault ? "fault" : "text");
  }
  for (const figure of film.figures) {
    if (!figure.marked || figure.kind === "agent" || figure.home.length === 0) continue;
    pen.beginPath();
    traceShape(easel, figure.home, -2, 12);
    stroke(easel, "fault", 2.5);
    labels.add(figure.name, camera.centreOf(anchorOf(figure.home)), -size / 2 - 11, "fault");
  }
  for (const { figure, centre } of actors.filter((actor) => actor.figure.marked)) {
    drawRing(easel, centre, size * 0.52, "fault");
    labels.add(figure.name, centre, -size * 0.6 - 10, "fault");
  }
  for (const { figure, centre, crowd } of actors) {
    if (names && !figure.marked && (!crowd || camera.scale >= 24)) labels.add(figure.name, centre, -size * 0.45 - 8);
  }
}

/** @type {(easel: Easel, state: State) => void} */
export function drawActors(easel, state) {
  const { pen, camera } = easel;
  const actors = placeActors(easel, state);
  for (const actor of actors) {
    if (!state.trails || actor.figure.kind !== "agent") continue;
    pen.beginPath();
    traceTrail(easel, actor, state.frame);
    // A line of one device pixel is far cheaper than a wider one.
    const width = actor.size < 14 ? 1 / devicePixelRatio : actor.size * 0.15;
    stroke(easel, actor.figure.ink, width, { alpha: actor.crowd ? 0.6 : 0.9 });
  }
  for (let i = actors.length - 1; i >= 0; i--) drawBody(easel, actors[i], state.frame);
  drawMarks(easel, state, actors);
  if (state.cell) {
    pen.beginPath();
    traceShape(easel, [state.cell.x, state.cell.y, 1, 1], 0, Math.max(camera.scale, 6));
    stroke(easel, "text", 2);
  }
}
