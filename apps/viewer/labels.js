// Names on the map.

/** @import { Target } from "./shapes.js" */
/** @import { Point } from "./tracks.js" */

/** @typedef {Point & {halfWidth: number, halfHeight: number}} Box */

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

/**
 * Centred, with an edge that keeps it legible on any ground.
 * @type {(target: Target, text: string, at: Point, size: number, ink?: string) => void}
 */
export function drawText({ context, inks }, text, { x, y }, size, ink = "text") {
  Object.assign(context, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { strokeStyle: inks.floor, fillStyle: inks[ink], lineWidth: 3.5, lineJoin: "round" });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

/** Writes labels that stay on the canvas and keep off figures and one another. Those that matter most come first. */
export class Labels {
  /** @param {Target} target */
  constructor(target) {
    this.target = target;
    /** @type {Box[]} */
    this.taken = [];
  }

  /** @type {(point: Point) => boolean} */
  shows({ x, y }) {
    return x >= 0 && y >= 0 && x <= this.target.camera.width && y <= this.target.camera.height;
  }

  /** @type {(centre: Point, radius: number) => void} */
  keepOff(centre, radius) {
    if (this.shows(centre)) this.taken.push({ ...centre, halfWidth: radius, halfHeight: radius });
  }

  /**
   * Tries above the thing that it names, then below and beside it. With no room, only an urgent label is written.
   * @param {string} text
   * @param {Point} centre
   * @param {number} radius
   * @param {{ink?: string, urgent?: boolean}} [style]
   */
  add(text, centre, radius, { ink = "text", urgent = false } = {}) {
    const { context, camera } = this.target;
    if (!this.shows(centre)) return;
    const size = camera.width < 500 && camera.scale < 20 ? 9 : 12;
    const short = text.length > 40 ? `${text.slice(0, 39)}…` : text;
    context.font = `600 ${size}px system-ui, sans-serif`;
    const halfWidth = context.measureText(short).width / 2 + 5;
    const rise = radius + size / 2 + 2;
    const shift = radius + halfWidth;
    const boxes = [0, 1, 2, 3].map((side) => ({
      x: Math.max(Math.min(centre.x + [0, 0, shift, -shift][side], camera.width - halfWidth), halfWidth),
      y: centre.y + [-rise, rise, 0, 0][side],
      halfWidth,
      halfHeight: size / 2 + 0.5,
    }));
    const inView = boxes.filter(({ y, halfHeight }) => y >= halfHeight && y + halfHeight <= camera.height);
    const box = inView.find((one) => !this.taken.some((other) => overlap(one, other))) ?? (urgent && inView[0]);
    if (!box) return;
    this.taken.push(box);
    drawText(this.target, short, box, size, ink);
  }
}
