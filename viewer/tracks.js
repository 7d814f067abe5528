// Looks up where a figure is, and what it covers.
import { countThrough } from "./reel.js";

/** @typedef {{x: number, y: number}} Point */

export class Track {
  /**
   * @param {Int32Array} frames of each key; a fast figure has several keys in one frame
   * @param {Int32Array} xs raised by 1, or -1 while the figure is away
   * @param {Int32Array} ys
   */
  constructor(frames, xs, ys) {
    this.frames = frames;
    this.xs = xs;
    this.ys = ys;
  }

  /** @type {(key: number) => Point | null} */
  cellOfKey(key) {
    return key < 0 || this.xs[key] < 0 ? null : { x: this.xs[key] - 1, y: this.ys[key] - 1 };
  }

  /** @type {(frame: number) => number} */
  keyAt(frame) {
    return countThrough(this.frames, frame) - 1;
  }

  /**
   * The position at a time between two frames, and the last key passed.
   * @param {number} time
   * @returns {(Point & {key: number}) | null}
   */
  glide(time) {
    const before = this.keyAt(Math.floor(time));
    const progress = before + (this.keyAt(Math.ceil(time)) - before) * (time % 1);
    const key = Math.floor(progress);
    const from = this.cellOfKey(key);
    const to = this.cellOfKey(Math.ceil(progress));
    const share = progress - key;
    if (from && to && Math.abs(to.x - from.x) <= 1 && Math.abs(to.y - from.y) <= 1) {
      return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share, key };
    }
    const nearer = share < 0.5 ? from : to;
    return nearer && { ...nearer, key: Math.round(progress) };
  }

  /**
   * The ranges of frames, ends excluded, in which the figure stands on a cell or passes through it.
   * @param {Point} cell
   * @returns {[number, number][]}
   */
  visits({ x, y }) {
    /** @type {[number, number][]} */
    const ranges = [];
    for (let key = this.xs.indexOf(x + 1); key >= 0; key = this.xs.indexOf(x + 1, key + 1)) {
      const from = this.frames[key];
      if (this.ys[key] === y + 1) ranges.push([from, Math.max(this.frames[key + 1] ?? Infinity, from + 1)]);
    }
    return ranges;
  }
}

export class Covers {
  /**
   * @param {Int32Array} frames from each of which
   * @param {Int32Array} shapes this shape is deadly, or none if -1
   */
  constructor(frames, shapes) {
    this.frames = frames;
    this.shapes = shapes;
  }

  /** @type {(frame: number) => number} */
  shapeAt(frame) {
    return this.shapes[countThrough(this.frames, frame) - 1] ?? -1;
  }

  /**
   * The ranges of frames, ends excluded, in which one of the `chosen` shapes is deadly.
   * @param {boolean[]} chosen
   * @returns {[number, number][]}
   */
  showings(chosen) {
    /** @type {[number, number][]} */
    const ranges = [];
    this.shapes.forEach((shape, i) => {
      if (chosen[shape]) ranges.push([this.frames[i], this.frames[i + 1] ?? Infinity]);
    });
    return ranges;
  }
}
