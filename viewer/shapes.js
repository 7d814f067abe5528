// Outlines that several layers draw. All coordinates are CSS pixels.

/** @import { Camera } from "./camera.js" */
/** @import { Shape } from "./film.js" */
/** @import { Point } from "./tracks.js" */

/** @typedef {{pen: CanvasRenderingContext2D, camera: Camera, inks: Record<string, string>}} Easel */

/**
 * Adds a shape's rectangles to the current path.
 * @param {Easel} easel
 * @param {Shape} shape
 * @param {number} [inset] pixels; a rectangle that would vanish is kept `least` wide
 * @param {number} [least]
 */
export function traceShape({ pen, camera }, shape, inset = 0, least = 0) {
  const { left, top, scale } = camera;
  for (let i = 0; i < shape.length; i += 4) {
    const width = Math.max(shape[i + 2] * scale - 2 * inset, least);
    const height = Math.max(shape[i + 3] * scale - 2 * inset, least);
    const x = left + (shape[i] + shape[i + 2] / 2) * scale - width / 2;
    const y = top + (shape[i + 1] + shape[i + 3] / 2) * scale - height / 2;
    pen.rect(x, y, width, height);
  }
}

/** @type {(shape: Shape, cell: Point) => boolean} */
export function shapeHolds(shape, { x, y }) {
  for (let i = 0; i < shape.length; i += 4) {
    if (x >= shape[i] && y >= shape[i + 1] && x < shape[i] + shape[i + 2] && y < shape[i + 1] + shape[i + 3])
      return true;
  }
  return false;
}

/**
 * The middle of a shape's first rectangle, as a cell.
 * @type {(shape: Shape) => Point}
 */
export const anchorOf = ([x, y, width, height]) => ({ x: x + (width - 1) / 2, y: y + (height - 1) / 2 });

/**
 * Strokes the current path.
 * @param {Easel} easel
 * @param {string} ink
 * @param {number} width
 * @param {{dash?: number[], alpha?: number}} [style]
 */
export function stroke({ pen, inks }, ink, width, { dash = [], alpha = 1 } = {}) {
  Object.assign(pen, {
    strokeStyle: inks[ink],
    lineWidth: width,
    globalAlpha: alpha,
    lineCap: "round",
    lineJoin: "round",
  });
  if (dash.length > 0) pen.setLineDash(dash);
  pen.stroke();
  if (dash.length > 0) pen.setLineDash([]);
  pen.globalAlpha = 1;
}

/**
 * Fills the current path.
 * @param {Easel} easel
 * @param {string} ink
 * @param {number} [alpha]
 */
export function fill({ pen, inks }, ink, alpha = 1) {
  Object.assign(pen, { fillStyle: inks[ink], globalAlpha: alpha });
  pen.fill();
  pen.globalAlpha = 1;
}

/** @type {(easel: Easel, centre: Point, radius: number, ink: string) => void} */
export function drawRing(easel, { x, y }, radius, ink) {
  easel.pen.beginPath();
  easel.pen.arc(x, y, radius, 0, 2 * Math.PI);
  stroke(easel, "floor", 5, { alpha: 0.7 });
  stroke(easel, ink, 2.5);
}

/** Writes labels that stay on the canvas and keep clear of one another; one that cannot is dropped. */
export class Labels {
  /** @param {Easel} easel */
  constructor(easel) {
    this.easel = easel;
    /** @type {(Point & {half: number})[]} */
    this.taken = [];
  }

  /**
   * @param {string} text
   * @param {Point} centre of the thing that it names
   * @param {number} offset pixels below the centre; the other side is tried next
   * @param {string} [ink]
   */
  add(text, centre, offset, ink = "text") {
    const { pen, camera, inks } = this.easel;
    if (centre.x < 0 || centre.y < 0 || centre.x > camera.width || centre.y > camera.height) return;
    const font = `600 ${camera.width < 500 && camera.scale < 20 ? 9 : 12}px system-ui, sans-serif`;
    Object.assign(pen, { font, textAlign: "center", textBaseline: "middle" });
    const short = text.length > 40 ? `${text.slice(0, 39)}…` : text;
    const half = pen.measureText(short).width / 2 + 2;
    const x = Math.max(Math.min(centre.x, camera.width - half), half);
    const y = [centre.y + offset, centre.y - offset].find((row) =>
      this.taken.every((other) => Math.abs(other.y - row) >= 13 || Math.abs(other.x - x) >= other.half + half),
    );
    if (y === undefined) return;
    this.taken.push({ x, y, half });
    Object.assign(pen, { strokeStyle: inks.floor, fillStyle: inks[ink], lineWidth: 3.5, lineJoin: "round" });
    pen.strokeText(short, x, y);
    pen.fillText(short, x, y);
  }
}
