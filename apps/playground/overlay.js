// What the playground draws over the replay's picture: handles, the selection, and a stroke that is being painted.
import { anchorOf, fill, stroke, traceShape } from "../viewer/shapes.js";
import { patchOf, rectsOf } from "./worker/cells.js";

/** @import { Target } from "../viewer/shapes.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Part, Point } from "./types.js" */

/** @type {(target: Target, part: Part, ink: string, label?: string) => void} */
function drawHandle(target, { shape }, ink, label) {
  const { context, camera, inks } = target;
  const { x, y } = camera.centreOf(anchorOf(shape));
  const radius = label ? 7 : Math.min(Math.max(camera.scale * 0.14, 2), 4.5);
  // A number sits at the corner, where it does not hide the guard.
  const shift = label ? camera.scale / 2 : 0;
  context.beginPath();
  context.arc(x + shift, y + shift, radius, 0, 2 * Math.PI);
  fill(target, label ? ink : "floor");
  if (!label) return stroke(target, ink, 1.5);
  Object.assign(context, { font: "700 9px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  context.fillStyle = inks.floor;
  context.fillText(label, x + shift, y + shift + 0.5);
}

/** @type {(cells: Point[]) => number[]} */
const shapeOf = (cells) => cells.flatMap(({ x, y }) => [x, y, 1, 1]);

/** @type {{part?: Part, at?: Point, shape: number[]}} kept, since the overlay is drawn for every frame */
let patch = { shape: [] };

/** @type {(part: Part, at: Point) => number[]} */
function patchShape(part, at) {
  if (patch.part !== part || patch.at !== at) patch = { part, at, shape: rectsOf(patchOf(part.shape, at)).flat() };
  return patch.shape;
}

/** @type {(target: Target, hand: Hand) => void} */
export function drawOverlay(target, { session, palette, pending }) {
  const { context } = target;
  const { outline, thing, selection } = session;
  const { state } = session.player;
  const figures = new Map(state.scene.figures.map((figure) => [figure.kind + figure.name, figure]));
  for (const { kind, name, parts } of outline?.things ?? []) {
    if (kind !== "mover" && kind !== "agent") continue;
    const figure = figures.get(kind + name);
    const place = figure && state.placeOf(figure);
    for (const part of parts.filter(({ key }) => key === "route" || key === "start")) {
      if (place?.x !== part.shape[0] || place.y !== part.shape[1]) drawHandle(target, part, figure?.ink ?? "text");
    }
  }
  for (const part of thing?.parts ?? []) {
    const isSelected = part.key === selection?.key && part.item === selection.item;
    context.beginPath();
    traceShape(target, selection?.at ? patchShape(part, selection.at) : part.shape, -1, 8);
    stroke(target, "floor", isSelected ? 5 : 3, { alpha: 0.8 });
    stroke(target, "text", isSelected ? 2.5 : 1, { dash: isSelected ? [] : [3, 3] });
    if (part.key === "route") drawHandle(target, part, "mover", String((part.item ?? 0) + 1));
  }
  const painted = pending && pending.action !== "move" ? (pending.cells ?? []) : [];
  context.beginPath();
  traceShape(target, shapeOf(palette.firstEnd ? [palette.firstEnd, ...painted] : painted));
  fill(target, pending?.action === "erase" ? "floor" : palette.tool.ink, 0.4);
}
