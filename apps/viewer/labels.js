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

/** Above, below, to the right and to the left; then the same a part of a cell further off. */
const labelPlaces = [0, 0.3, 0.7].flatMap((gap) => [
  [0, -1, gap],
  [0, 1, gap],
  [1, 0, gap],
  [-1, 0, gap],
]);

/** Labels that stay on the canvas and keep off figures and one another. Those that matter most are added first. */
export class Labels {
  /** @type {Box[]} */
  #taken = [];
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Target} target */
  constructor(target) {
    this.target = target;
  }

  /** @type {(point: Point) => boolean} */
  #shows({ x, y }) {
    return x >= 0 && y >= 0 && x <= this.target.camera.width && y <= this.target.camera.height;
  }

  /** @type {(centre: Point, halfWidth: number, halfHeight?: number) => void} */
  keepOff(centre, halfWidth, halfHeight = halfWidth) {
    if (this.#shows(centre)) this.#taken.push({ ...centre, halfWidth, halfHeight });
  }

  /**
   * With no room, only an urgent label is written.
   * @param {string} text
   * @param {Point} centre
   * @param {Point} reach half the width and height of the thing that it names
   * @param {{ink?: string, urgent?: boolean}} [style]
   */
  add(text, centre, reach, style = {}) {
    if (this.#shows(centre)) this.#waiting.push(() => this.#place(text, centre, reach, style));
  }

  /** To be called once all that they must keep off is known. */
  write() {
    for (const place of this.#waiting) place();
  }

  /** @type {Labels["add"]} */
  #place(text, centre, reach, { ink = "text", urgent = false } = {}) {
    const { context, camera } = this.target;
    const size = camera.width < 500 && camera.scale < 20 ? 9 : 12;
    const short = text.length > 40 ? `${text.slice(0, 39)}…` : text;
    context.font = `600 ${size}px system-ui, sans-serif`;
    const [halfWidth, halfHeight] = [context.measureText(short).width / 2 + 5, size / 2 + 0.5];
    const cell = Math.max(camera.scale, 24);
    const boxes = labelPlaces.slice(0, urgent ? undefined : 8).map(([dx, dy, gap]) => ({
      x: Math.max(Math.min(centre.x + dx * (reach.x + halfWidth + gap * cell), camera.width - halfWidth), halfWidth),
      y: centre.y + dy * (reach.y + halfHeight + 1.5 + gap * cell),
      halfWidth,
      halfHeight,
    }));
    const inView = boxes.filter(({ y }) => y >= halfHeight && y + halfHeight <= camera.height);
    const box = inView.find((one) => !this.#taken.some((other) => overlap(one, other))) ?? (urgent && inView[0]);
    if (!box) return;
    this.#taken.push(box);
    drawText(this.target, short, box, size, ink);
  }
}
