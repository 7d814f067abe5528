// Zoom and pan: where cells fall on the canvas, in CSS pixels.
import { clamp } from "./dom.js";

/** @import { Point } from "./tracks.js" */

const largestScale = 120;

export class Camera {
  /**
   * @param {{width: number, height: number, floors: unknown[]}} map
   * @param {() => void} onChange
   */
  constructor(map, onChange) {
    this.map = map;
    this.onChange = onChange;
    /** For buttons that lie over the top of the canvas. */
    this.toolRoom = 38;
    this.width = 1;
    this.height = 1;
    /** Pixels a cell. */
    this.scale = 1;
    this.left = 0;
    this.top = 0;
    /** While true, the map is fitted again when the canvas changes size. */
    this.fitted = true;
  }

  /** @returns {number} room for the tools, and the names of floors */
  get headroom() {
    return this.toolRoom + (this.map.floors.length > 0 ? 20 : 0);
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    Object.assign(this, { width, height });
    if (this.fitted) this.fit();
    else this.pan(0, 0);
  }

  /** @returns {number} the scale that leaves a margin, and the headroom */
  get fittingScale() {
    const scale = clamp(
      Math.min((this.width - 24) / this.map.width, (this.height - this.headroom - 24) / this.map.height),
      0.001,
      72,
    );
    return scale >= 12 ? Math.floor(scale) : scale;
  }

  fit() {
    this.scale = this.fittingScale;
    this.left = Math.round((this.width - this.map.width * this.scale) / 2);
    this.top = Math.round((this.height + this.headroom - this.map.height * this.scale) / 2);
    this.fitted = true;
    this.onChange();
  }

  /**
   * Some of the map always stays in view.
   * @type {(dx: number, dy: number) => void}
   */
  pan(dx, dy) {
    this.left = clamp(this.left + dx, 40 - this.map.width * this.scale, this.width - 40);
    this.top = clamp(this.top + dy, 40 - this.map.height * this.scale, this.height - 40);
    this.fitted = false;
    this.onChange();
  }

  /**
   * @param {number} factor
   * @param {Point} [about] the pixel that stays in place
   */
  zoom(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const growth = clamp(this.scale * factor, this.fittingScale / 2, largestScale) / this.scale;
    this.scale *= growth;
    this.pan((about.x - this.left) * (1 - growth), (about.y - this.top) * (1 - growth));
  }

  /**
   * Pans just enough to show a cell.
   * @param {Point} cell
   */
  reveal(cell) {
    const { x, y } = this.centreOf(cell);
    const dx = clamp(x, 12, this.width - 12) - x;
    const dy = clamp(y, 12, this.height - 12) - y;
    if (dx !== 0 || dy !== 0) this.pan(dx, dy);
  }

  /**
   * Puts a cell in the middle, and zooms in if the map is fitted with cells too small to tell apart.
   * @param {Point} cell
   */
  centreOn(cell) {
    if (this.fitted && this.scale < 12) this.scale = 24;
    const { x, y } = this.centreOf(cell);
    if (Math.hypot(this.width / 2 - x, this.height / 2 - y) > 0.01) this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  /**
   * Zooms in on some cells, as far as they all stay in view, if the map's cells are too small to tell apart.
   * @param {Point[]} cells
   */
  closeInOn(cells) {
    const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const [left, right, top, bottom] = [xs, ys].flatMap((all) => [Math.min(...all), Math.max(...all)]);
    const scale = Math.min(this.width / (right - left + 10), this.height / (bottom - top + 10), 24);
    if (this.scale >= 12 || scale <= this.scale) return;
    Object.assign(this, { scale, fitted: false });
    this.centreOn({ x: (left + right) / 2, y: (top + bottom) / 2 });
  }

  /** @type {(cell: Point) => Point} */
  centreOf({ x, y }) {
    return { x: this.left + (x + 0.5) * this.scale, y: this.top + (y + 0.5) * this.scale };
  }

  /** @type {(pixel: Point) => Point | null} */
  cellAt(pixel) {
    const x = Math.floor((pixel.x - this.left) / this.scale);
    const y = Math.floor((pixel.y - this.top) / this.scale);
    return x >= 0 && y >= 0 && x < this.map.width && y < this.map.height ? { x, y } : null;
  }

  /** @returns {{left: number, top: number, right: number, bottom: number}} the cells in view, ends excluded */
  get view() {
    return {
      left: Math.max(Math.floor(-this.left / this.scale), 0),
      top: Math.max(Math.floor(-this.top / this.scale), 0),
      right: Math.min(Math.ceil((this.width - this.left) / this.scale), this.map.width),
      bottom: Math.min(Math.ceil((this.height - this.top) / this.scale), this.map.height),
    };
  }
}
