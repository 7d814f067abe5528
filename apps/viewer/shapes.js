// Outlines that several layers draw. All coordinates are CSS pixels.

/** @import { Camera } from "./camera.js" */
/** @import { Shape } from "./scene.js" */
/** @import { Point } from "./tracks.js" */

/** @typedef {{context: CanvasRenderingContext2D, camera: Camera, inks: Record<string, string>}} Target */

/**
 * Adds a shape's rectangles to the current path.
 * @param {Target} target
 * @param {Shape} shape
 * @param {number} [inset] pixels; a rectangle that would vanish is kept `least` wide
 * @param {number} [least]
 */
export function traceShape({ context, camera }, shape, inset = 0, least = 0) {
  const { left, top, scale } = camera;
  for (let i = 0; i < shape.length; i += 4) {
    const width = Math.max(shape[i + 2] * scale - 2 * inset, least);
    const height = Math.max(shape[i + 3] * scale - 2 * inset, least);
    const x = left + (shape[i] + shape[i + 2] / 2) * scale - width / 2;
    const y = top + (shape[i + 1] + shape[i + 3] / 2) * scale - height / 2;
    context.rect(x, y, width, height);
  }
}

/**
 * The middle of a shape's first rectangle, as a cell.
 * @type {(shape: Shape) => Point}
 */
export const anchorOf = ([x, y, width, height]) => ({ x: x + (width - 1) / 2, y: y + (height - 1) / 2 });

/**
 * Strokes the current path.
 * @param {Target} target
 * @param {string} ink
 * @param {number} width
 * @param {{dash?: number[], alpha?: number}} [style]
 */
export function stroke({ context, inks }, ink, width, { dash = [], alpha = 1 } = {}) {
  Object.assign(context, {
    strokeStyle: inks[ink],
    lineWidth: width,
    globalAlpha: alpha,
    lineCap: "round",
    lineJoin: "round",
  });
  if (dash.length > 0) context.setLineDash(dash);
  context.stroke();
  if (dash.length > 0) context.setLineDash([]);
  context.globalAlpha = 1;
}

/**
 * Fills the current path.
 * @param {Target} target
 * @param {string} ink
 * @param {number} [alpha]
 */
export function fill({ context, inks }, ink, alpha = 1) {
  Object.assign(context, { fillStyle: inks[ink], globalAlpha: alpha });
  context.fill();
  context.globalAlpha = 1;
}

/** @type {(target: Target, centre: Point, radius: number, ink: string) => void} */
export function drawRing(target, { x, y }, radius, ink) {
  target.context.beginPath();
  target.context.arc(x, y, radius, 0, 2 * Math.PI);
  stroke(target, "floor", 5, { alpha: 0.7 });
  stroke(target, ink, 2.5);
}

/**
 * The middles of a shape's rectangles, in pixels; only the first of very many.
 * @type {(target: Target, shape: Shape) => Point[]}
 */
export const centresOf = ({ camera }, shape) =>
  Array.from({ length: Math.min(shape.length / 4, 64) }, (_, i) =>
    camera.centreOf(anchorOf(shape.slice(4 * i, 4 * i + 4))),
  );

/** @type {Record<string, Path2D>} */
const iconPaths = {};

/** @type {(target: Target, icon: string, centre: Point, size: number, ink: string, width?: number) => void} */
export function drawIcon({ context, inks }, icon, { x, y }, size, ink, width = 0.85) {
  context.save();
  context.transform(size / 10, 0, 0, size / 10, x, y);
  Object.assign(context, { strokeStyle: inks[ink], lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.stroke((iconPaths[icon] ??= new Path2D(icon)));
  context.restore();
}

/** @type {typeof drawIcon} with an edge that keeps it legible on any ground */
export function drawEdgedIcon(target, icon, centre, size, ink, width = 0.85) {
  drawIcon(target, icon, centre, size, "floor", 2.4 * width);
  drawIcon(target, icon, centre, size, ink, width);
}

/**
 * Strokes diagonal lines across the canvas.
 * @type {(target: Target, ink: string) => void}
 */
export function drawStripes(target, ink) {
  const { context, camera } = target;
  context.beginPath();
  for (let x = 0; x < camera.width + camera.height; x += 8) {
    context.moveTo(x, 0);
    context.lineTo(x - camera.height, camera.height);
  }
  stroke(target, ink, 1.5, { alpha: 0.5 });
}

/**
 * Stripes the inside of the current path.
 * @type {(target: Target, ink: string) => void}
 */
export function hatch(target, ink) {
  target.context.save();
  target.context.clip();
  drawStripes(target, ink);
  target.context.restore();
}
