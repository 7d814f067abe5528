// What is under the pointer.
import { figureAt } from "../viewer/gestures.js";
import { shapeHolds } from "../viewer/scene.js";
import { sameSelection } from "./selection.js";

/** @import { Session } from "./session.js" */
/** @import { Point, Selection } from "./types.js" */

/** @typedef {Selection & {isGuard?: boolean}} Found `isGuard`: the guard itself is drawn on the cell */

/** @type {(route: number[], cell: Point) => boolean} */
function passes(route, { x, y }) {
  for (let i = 2; i < route.length; i += 2) {
    const [x0, y0, x1, y1] = route.slice(i - 2, i + 2);
    const length = (x1 - x0) ** 2 + (y1 - y0) ** 2;
    const share = Math.min(Math.max(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length, 0), 1);
    if (x0 >= 0 && x1 >= 0 && Math.hypot(x0 + share * (x1 - x0) - x, y0 + share * (y1 - y0) - y) < 0.5) return true;
  }
  return false;
}

/**
 * Everything on a cell: markers first, then figures and routes, then the ground.
 * @type {(session: Session, cell: Point) => Found[]}
 */
export function selectionsAt({ outline, player: { state, camera } }, cell) {
  const things = outline?.things ?? [];
  const parts = things.flatMap(({ list, index, parts: all }) =>
    all.filter(({ shape }) => shapeHolds(shape, cell)).map(({ key, item }) => ({ list, index, key, item })),
  );
  const routed = state.scene.figures.filter(({ kind, route }) => kind === "mover" && passes(route, cell));
  const drawn = figureAt(state, camera, camera.centreOf(cell));
  const wholes = [...new Set([drawn, ...routed])].flatMap((figure) => {
    const thing = things.find(({ kind, name }) => kind === figure?.kind && name === figure.name);
    return thing ? { list: thing.list, index: thing.index, isGuard: figure === drawn && thing.kind === "mover" } : [];
  });
  /** @type {(selection: Selection) => boolean} */
  const isGround = ({ list }) => list === "terrain";
  const ground = parts.filter(isGround).map((part) => ({ ...part, at: cell }));
  return [...parts.filter((part) => !isGround(part)), ...wholes, ...ground.reverse()];
}

/** How far, in pixels, a press may miss a marker's centre. A finger is wider than a small cell. */
const reach = 13;

/**
 * The same for a pixel. Where cells are small, it takes in the nearest cell with a marker.
 * @type {(session: Session, pixel: Point) => Found[]}
 */
export function selectionsNear(session, pixel) {
  const { camera } = session.player;
  let cell = camera.cellAt(pixel);
  const found = cell ? selectionsAt(session, cell) : [];
  if (found.some(({ list, key }) => key && list !== "terrain")) return found;
  let least = reach;
  for (const { shape } of session.outline?.things.flatMap(({ kind, parts }) => (kind === "terrain" ? [] : parts)) ??
    []) {
    const corner = { x: shape[0], y: shape[1] };
    const { x, y } = camera.centreOf(corner);
    const away = Math.hypot(x - pixel.x, y - pixel.y);
    if (away < least) [cell, least] = [corner, away];
  }
  return cell ? selectionsAt(session, cell) : [];
}

/**
 * The one that a drag takes hold of: what is selected already, else a part of the selected thing, else the first.
 * @type {(found: Selection[], selected: Selection | null) => Selection | null}
 */
export const grabbed = (found, selected) =>
  found.find((one) => one.key && sameSelection(one, selected)) ??
  found.find(({ list, index }) => list !== "terrain" && list === selected?.list && index === selected.index) ??
  found[0] ??
  null;

/**
 * The one that a click selects: after what is selected, the next thing on the cell. A guard comes before its waypoint.
 * @type {(found: Found[], selected: Selection | null) => Selection | null}
 */
export function clicked(found, selected) {
  /** @type {(one: Found) => boolean} */
  const hasPart = (one) => found.some(({ list, index, key }) => key && list === one.list && index === one.index);
  const distinct = [
    ...found.filter((one) => one.isGuard && hasPart(one)),
    ...found.filter((one) => one.key || !hasPart(one)),
  ];
  const place = distinct.findIndex((one) => sameSelection(one, selected));
  return place < 0 ? grabbed(distinct, selected) : distinct[(place + 1) % distinct.length];
}
