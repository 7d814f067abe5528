// What changes with time: deadly areas, gates, keys, items, levers, trails, movers and agents, and their names.
import { drawText, Labels } from "./labels.js";
import { isLarge, shapeHolds } from "./scene.js";
import { anchorOf, centresOf, drawEdgedIcon, drawIcon, drawRing, fill, hatch, stroke, traceShape } from "./shapes.js";

/** @import { AgentFacts, Figure, Shape } from "./scene.js" */
/** @import { Target } from "./shapes.js" */
/** @import { State } from "./state.js" */
/** @import { Point, Track } from "./tracks.js" */

/**
 * A figure, placed. Its marks are `size` pixels wide, and a robot's disc pushes them `grown` pixels outwards.
 * @typedef {Point & {figure: Figure, index: number, facing: number, centre: Point, size: number, grown: number, faint: boolean}} Body
 */

/** @type {(target: Target, state: State) => void} */
export function drawAreas(target, state) {
  const { context, camera } = target;
  /** @type {Map<string, Shape[]>} */
  const byInk = new Map();
  for (const figure of state.scene.figures) {
    const area = state.areaOf(figure);
    const ink = figure.kind === "mover" ? "sight" : figure.ink;
    if (area && !byInk.get(ink)?.push(area)) byInk.set(ink, [area]);
  }
  for (const [ink, areas] of byInk) {
    // Over a heat map, a tint would pass for a value.
    const tinted = !state.heatMap || (ink !== "sight" && ink !== "timed");
    context.beginPath();
    for (const area of areas) traceShape(target, area);
    if (tinted) fill(target, ink, ink === "sight" ? 0.5 : 0.88);
    if (!tinted || (ink === "timed" && camera.scale >= 9)) hatch(target, tinted ? "floor" : "shade");
  }
}

/** @type {(target: Target, shape: Shape, icon: string, ink: string, tag?: string, draw?: typeof drawIcon) => void} */
function drawSigns(target, shape, icon, ink, tag = "", draw = drawIcon) {
  const { scale } = target.camera;
  for (const centre of scale < 8 ? [] : centresOf(target, shape)) {
    draw(target, icon, centre, scale * 0.88, ink);
    if (tag && scale >= 14) drawText(target, tag, { x: centre.x + scale * 0.42, y: centre.y + scale * 0.42 }, 10);
  }
}

/**
 * Danger, or a heat map's shade, shows through it.
 * @type {(target: Target, state: State, figure: Figure) => void}
 */
function drawBadge(target, state, figure) {
  const { context, camera } = target;
  const { cells, icon, iconWhenMet, ink, tag } = figure;
  const taken = state.isMet(figure) && !iconWhenMet;
  const thrown = state.isMet(figure) && !taken;
  context.beginPath();
  traceShape(target, cells, camera.scale * 0.06, 5);
  if (state.heatMap && !taken) stroke(target, "floor", 3.5);
  stroke(target, ink, 1.5, { dash: taken ? [1, 4] : [] });
  if (thrown) {
    fill(target, ink, 0.9);
    drawSigns(target, cells, iconWhenMet, "floor", tag);
  } else if (!taken) drawSigns(target, cells, icon, ink, tag, drawEdgedIcon);
}

/** @type {(target: Target, state: State, figure: Figure) => void} */
function drawFixture(target, state, figure) {
  const { kind, cells, icon, ink, tag, facts } = figure;
  if (kind === "gate" && state.areaOf(figure)) drawSigns(target, cells, icon, "floor", tag);
  if (kind === "badge") drawBadge(target, state, figure);
  if (!facts || !state.showsRoute(figure) || state.heatMap) return;
  facts.collect.forEach((stop, index) => {
    const { collectIcon, collectedIcon } = state.scene;
    drawSigns(target, stop, facts.collected.hasHad(index, state.frame) ? collectedIcon : collectIcon, ink);
  });
}

/**
 * An arc to the far end of each link on the cell that is pointed at.
 * @type {(target: Target, state: State, cell: Point) => void}
 */
function drawLinksFrom(target, { scene }, cell) {
  const { context, camera } = target;
  context.beginPath();
  for (const { kind, cells, route } of scene.figures) {
    if (kind !== "badge" || route.length === 0 || !shapeHolds(cells, cell)) continue;
    const from = camera.centreOf(cell);
    const to = camera.centreOf({ x: route[2], y: route[3] });
    const bulge = Math.hypot(to.x - from.x, to.y - from.y) / 4;
    context.moveTo(from.x, from.y);
    context.quadraticCurveTo((from.x + to.x) / 2, (from.y + to.y) / 2 - bulge, to.x, to.y);
  }
  stroke(target, "floor", 5, { alpha: 0.7 });
  stroke(target, "link", 2, { dash: [6, 5] });
}

/** @type {(target: Target, figure: Figure) => number} in pixels */
const discRadius = ({ camera }, { radius }) => Math.max(radius * camera.scale, 4);

/** @type {(target: Target, state: State) => Body[]} */
function placeBodies(target, state) {
  const { camera } = target;
  const bodies = [];
  for (const figure of state.scene.figures) {
    const place = state.placeOf(figure);
    if (!place) continue;
    const faint = state.isFaint(figure);
    const size = figure.radius >= 0 ? 14 : Math.max(camera.scale, faint ? 7 : 14);
    const grown = figure.radius >= 0 ? discRadius(target, figure) - size * 0.35 : 0;
    bodies.push({ figure, facing: 0, ...place, centre: camera.centreOf(place), size, grown, faint });
  }
  return bodies;
}

/**
 * Adds the way between two positions to the path, with a point only at each turn and a gap at each jump.
 * @type {(target: Target, track: Track, first: number, last: number) => void}
 */
function traceTrack({ context, camera }, track, first, last) {
  const { xs, ys } = track;
  for (let i = first; i <= last; i++) {
    const joined = i > first && track.walks(i);
    const straight = joined && i < last && xs[i - 1] + xs[i + 1] === 2 * xs[i] && ys[i - 1] + ys[i + 1] === 2 * ys[i];
    if (straight || xs[i] < 0) continue;
    const { x, y } = camera.centreOf({ x: xs[i] - 1, y: ys[i] - 1 });
    if (joined) context.lineTo(x, y);
    else context.moveTo(x, y);
  }
}

/** @type {(target: Target, state: State, body: Body, facts: AgentFacts) => void} */
function drawTrail(target, state, { figure: { track, motion, ink }, index, centre, size, faint }, { margin }) {
  const { context } = target;
  const { axis } = state.scene;
  if (margin > 0 && !faint) {
    // Where it would be if it were early or late.
    const [first, last] = [-margin, margin].map((shift) => {
      const frame = axis.frameOf(axis.tickOf(state.frame) + BigInt(shift));
      return Math.max(track.indexAt(frame), 0);
    });
    context.beginPath();
    traceTrack(target, track, first, last);
    stroke(target, ink, size * 0.7, { alpha: 0.3 });
  }
  if (!state.trails) return;
  context.beginPath();
  const way = motion ?? track;
  traceTrack(target, way, Math.max(faint || state.scene.jobs ? way.indexAt(state.frame - 6) : index - 5000, 0), index);
  context.lineTo(centre.x, centre.y);
  // A line of one device pixel is far cheaper than a wider one.
  stroke(target, ink, size < 14 ? 1 / devicePixelRatio : size * 0.15, { alpha: faint ? 0.6 : 1 });
}

/**
 * Keeps what is drawn next to the floor under a point of the canvas, since no reach leaves its floor.
 * @type {(target: Target, state: State, point: Point) => void}
 */
function clipToFloor({ context, camera }, { scene }, point) {
  const cell = { x: (point.x - camera.left) / camera.scale, y: (point.y - camera.top) / camera.scale };
  const floor = scene.floors.find(({ area }) => shapeHolds(area, cell));
  if (!floor) return;
  const [x, y, width, height] = Array.from(floor.area, (cells) => cells * camera.scale);
  context.beginPath();
  context.rect(camera.left + x, camera.top + y, width, height);
  context.clip();
}

/**
 * An agent's heading, its clearance, and what it holds.
 * @type {(target: Target, state: State, body: Body, facts: AgentFacts) => void}
 */
function drawAgentSigns(target, state, { figure, centre, size, grown }, { headings, clearance, done }) {
  const { context, camera } = target;
  const heading = headings.valueAt(state.frame);
  if (heading >= 0)
    drawIcon(target, state.scene.arrows[heading], centre, size * 0.8, state.frame >= done ? figure.ink : "floor");
  if (clearance > 0) {
    context.save();
    clipToFloor(target, state, centre);
    context.beginPath();
    context.arc(centre.x, centre.y, clearance * camera.scale, 0, 2 * Math.PI);
    stroke(target, figure.ink, 1.5, { dash: [4, 4] });
    context.restore();
  }
  // More would hide the map. The panel lists them all.
  const at = { x: centre.x + grown + size * 0.62, y: centre.y + size * 0.1 };
  for (const { icon, ink, amount } of state.heldBy(figure).slice(0, 6)) {
    drawEdgedIcon(target, icon, at, size * 0.56, ink, 1.2);
    if (amount) drawText(target, amount, { x: at.x + size * 0.28 + 3.5 * amount.length, y: at.y }, 11);
    at.y += amount ? Math.max(size * 0.42, 11) : size * 0.36;
  }
}

/**
 * All that a large figure covers, as far as that is on its floor.
 * @type {(target: Target, state: State, body: Body) => void}
 */
function drawCover(target, state, { figure, centre, x, y }) {
  const { context } = target;
  const [width, height] = figure.size;
  context.save();
  clipToFloor(target, state, centre);
  context.beginPath();
  traceShape(target, [x, y, Math.min(width, state.scene.width - x), Math.min(height, state.scene.height - y)], 1);
  fill(target, figure.ink, 0.3);
  stroke(target, figure.ink, 2);
  context.restore();
}

/**
 * Nothing of it lies outside its true disc.
 * @type {(target: Target, state: State, body: Body, facts: AgentFacts) => void}
 */
function drawRobot(target, state, body, facts) {
  const { context } = target;
  const { figure, centre, facing } = body;
  const radius = discRadius(target, figure);
  context.save();
  context.translate(centre.x, centre.y);
  context.rotate((facing * Math.PI) / 180);
  context.beginPath();
  context.arc(0, 0, radius, 0, 2 * Math.PI);
  fill(target, figure.ink, state.frame >= facts.done ? 0.4 : 1);
  if (radius > 4) drawIcon(target, state.scene.arrows[0], { x: 0, y: 0 }, 2.6 * radius, "floor");
  context.restore();
  drawAgentSigns(target, state, body, facts);
}

/** @type {(target: Target, state: State, body: Body) => void} */
function drawBody(target, state, body) {
  const { context, camera } = target;
  const { figure, centre, size } = body;
  const { facts, radius } = figure;
  if (facts && radius >= 0) return drawRobot(target, state, body, facts);
  if (radius > 0 && !state.isMet(figure)) {
    context.beginPath();
    context.arc(centre.x, centre.y, radius * camera.scale, 0, 2 * Math.PI);
    stroke(target, figure.ink, 1.5);
  }
  context.beginPath();
  if (facts) context.arc(centre.x, centre.y, size * 0.35, 0, 2 * Math.PI);
  for (let corner = 0; !facts && corner < 4; corner++) {
    context.lineTo(centre.x + [0, 1, 0, -1][corner] * size * 0.44, centre.y + [-1, 0, 1, 0][corner] * size * 0.44);
  }
  context.closePath();
  if (facts ? state.frame >= facts.done : state.isMet(figure)) {
    fill(target, "floor", 0.8);
    stroke(target, facts ? figure.ink : "muted", Math.max(size * (facts ? 0.09 : 0.05), 1.5));
  } else {
    if (size >= 12) stroke(target, "floor", size * 0.12);
    fill(target, figure.ink);
  }
  if (facts && size >= 12) drawAgentSigns(target, state, body, facts);
}

/**
 * Rings round what stands out and round the callouts, and then all the names, so that no ring crosses one.
 * @type {(target: Target, state: State, bodies: Body[]) => void}
 */
function drawNames(target, state, bodies) {
  const { context, camera } = target;
  const {
    callouts,
    scene: { figures },
  } = state;
  const size = Math.max(camera.scale, 14);
  const areas = figures
    .filter(({ kind, cells, labelled }) => (labelled || ["timed", "spread", "gate"].includes(kind)) && cells.length > 0)
    .map((figure) => ({ figure, centre: camera.centreOf(anchorOf(figure.cells)) }));
  const named = [...bodies, ...areas];
  /** @type {(figure: Figure, share: number) => number} how far from its centre a mark is */
  const rim = (figure, share) => (figure.radius < 0 ? size * share : discRadius(target, figure) + 14 * (share - 0.35));
  const hasContact = callouts[0]?.discs.length > 0;
  const labels = new Labels(target);
  for (const { figure, centre, size: width, grown } of bodies) {
    labels.keepOff(centre, width * 0.35 + grown);
    if (state.heldBy(figure).length > 0)
      labels.keepOff({ x: centre.x + grown + width * 0.62, y: centre.y }, width * 0.3);
  }
  for (const { icon, cells } of figures) {
    if (icon && cells.length > 0) labels.keepOff(camera.centreOf(anchorOf(cells)), camera.scale * 0.35);
  }

  for (const { figure, centre } of named.filter((one) => state.standsOut(one.figure))) {
    const ink = state.isBlamed(figure) ? "fault" : "text";
    const isArea = figure.track.frames.length === 0;
    context.beginPath();
    if (isArea) traceShape(target, figure.cells, -2, 12);
    else if (!hasContact || figure === state.chosen) drawRing(target, centre, rim(figure, 0.52), ink);
    stroke(target, ink, 2.5);
    const [x, y] = [2, 3].map(
      (side) => 2 + (isArea ? Math.max((figure.cells[side] * camera.scale) / 2 + 2, 6) : rim(figure, 0.52)),
    );
    labels.keepOff(centre, x, y);
    labels.add(state.nameOf(figure), centre, { x, y }, { ink, urgent: true });
  }
  for (const callout of callouts) {
    const [radius, ink] = callout.fault ? [hasContact ? 3 : size * 0.72, "fault"] : [size * 0.55, "text"];
    for (const disc of callout.discs) drawRing(target, camera.centreOf(disc), disc.radius * camera.scale, ink);
    drawRing(target, camera.centreOf(callout), radius, ink);
    const reach = hasContact && callout.fault ? 24 : radius + 2;
    labels.keepOff(camera.centreOf(callout), radius + 2);
    labels.add(callout.label, camera.centreOf(callout), { x: reach, y: reach }, { ink, urgent: callout.fault });
  }
  for (const { figure, centre } of state.names ? named : []) {
    if (state.standsOut(figure) || (figure.inCrowd && camera.scale * Math.max(2 * figure.radius, 1) < 24)) continue;
    const ink = !figure.iconWhenMet && state.isMet(figure) ? "muted" : "text";
    labels.add(state.nameOf(figure), centre, { x: rim(figure, 0.48), y: rim(figure, 0.48) }, { ink });
  }
  labels.write();
}

/** @type {(target: Target, state: State) => void} */
export function drawFigures(target, state) {
  const { context, camera } = target;
  const bodies = placeBodies(target, state);
  for (const body of bodies) if (body.figure.facts) drawTrail(target, state, body, body.figure.facts);
  for (const figure of state.scene.figures) drawFixture(target, state, figure);
  for (const body of bodies) if (isLarge(body.figure) && !state.isMet(body.figure)) drawCover(target, state, body);
  for (let i = bodies.length - 1; i >= 0; i--) drawBody(target, state, bodies[i]);
  drawNames(target, state, bodies);
  if (state.cell) {
    drawLinksFrom(target, state, state.cell);
    context.beginPath();
    traceShape(target, [state.cell.x, state.cell.y, 1, 1], 0, Math.max(camera.scale, 6));
    stroke(target, "text", 2);
  }
}
