// Looks up where a figure is, and what else holds of it in a frame.
import { countThrough } from "./axis.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {index: number, facing?: number}} Position with the index of the last one passed, and degrees
 * @typedef {Int32Array | Float64Array} Column
 */

export class Track {
  /**
   * @param {Column} frames of each position; a fast figure has several in one frame
   * @param {Column} xs raised by 1, or -1 while the figure is away
   * @param {Column} ys
   */
  constructor(frames, xs, ys) {
    this.frames = frames;
    this.xs = xs;
    this.ys = ys;
  }

  /** @type {(index: number) => Point | null} */
  cellOf(index) {
    return index < 0 || this.xs[index] < 0 ? null : { x: this.xs[index] - 1, y: this.ys[index] - 1 };
  }

  /** @type {(frame: number) => number} */
  indexAt(frame) {
    return countThrough(this.frames, frame) - 1;
  }

  /**
   * Whether a position is reached by a step between touching cells, and not by a jump or a link.
   * @type {(index: number) => boolean}
   */
  walks(index) {
    const from = this.cellOf(index - 1);
    const to = this.cellOf(index);
    return !!from && !!to && Math.abs(to.x - from.x) <= 1 && Math.abs(to.y - from.y) <= 1;
  }

  /**
   * @param {number} time which may lie between two frames
   * @returns {Position | null}
   */
  positionAt(time) {
    const before = this.indexAt(Math.floor(time));
    const progress = before + (this.indexAt(Math.ceil(time)) - before) * (time % 1);
    const index = Math.floor(progress);
    const from = this.cellOf(index);
    const to = this.cellOf(Math.ceil(progress));
    const share = progress - index;
    if (from && to && share > 0 && this.walks(index + 1)) {
      return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share, index };
    }
    const nearer = share < 0.5 ? from : to;
    return nearer && { ...nearer, index: Math.round(progress) };
  }

  /**
   * The ranges of frames, ends excluded, in which the figure stands on a cell or passes through it.
   * @param {Point} cell
   * @returns {[number, number][]}
   */
  visits({ x, y }) {
    /** @type {[number, number][]} */
    const ranges = [];
    for (let index = this.xs.indexOf(x + 1); index >= 0; index = this.xs.indexOf(x + 1, index + 1)) {
      const from = this.frames[index];
      if (this.ys[index] === y + 1) ranges.push([from, Math.max(this.frames[index + 1] ?? Infinity, from + 1)]);
    }
    return ranges;
  }
}

/** Among robots, a figure goes evenly from pose to pose, and is there from its first to its last. */
export class Motion extends Track {
  /** @param {Int32Array[]} columns times, xs and ys in 1024ths, then facings */
  constructor(columns) {
    const [times, xs, ys] = columns.map((column) => Float64Array.from(column, (value) => value / 1024));
    super(times, xs, ys);
    this.facings = columns[3];
  }

  /**
   * @override
   * @type {(index: number) => boolean}
   */
  walks(index) {
    return this.frames[index] > this.frames[index - 1] || super.walks(index);
  }

  /**
   * @override
   * @type {(time: number) => Position | null}
   */
  positionAt(time) {
    const { frames, xs, ys, facings } = this;
    const index = this.indexAt(time);
    const next = Math.min(index + 1, frames.length - 1);
    if (index < 0 || time > frames[next]) return null;
    const share = next > index ? (time - frames[index]) / (frames[next] - frames[index]) : 0;
    return {
      x: xs[index] - 1 + (xs[next] - xs[index]) * share,
      y: ys[index] - 1 + (ys[next] - ys[index]) * share,
      facing: facings[index] + (((facings[next] - facings[index] + 540) % 360) - 180) * share,
      index,
    };
  }
}

export class Changes {
  /** @param {(Int32Array | number[])[]} columns the frames, and the value from each on; -1 is none */
  constructor([frames, values]) {
    this.frames = frames;
    this.values = values;
  }

  /** @type {(frame: number) => number} */
  valueAt(frame) {
    return this.values[countThrough(this.frames, frame) - 1] ?? -1;
  }

  /** @type {(value: number, frame: number) => boolean} */
  hasHad(value, frame) {
    return this.frames[this.values.indexOf(value)] <= frame;
  }

  /**
   * The ranges of frames, ends excluded, in which it has one of the `chosen` values.
   * @param {boolean[]} chosen
   * @returns {[number, number][]}
   */
  showings(chosen) {
    /** @type {[number, number][]} */
    const ranges = [];
    this.values.forEach((value, i) => {
      if (chosen[value]) ranges.push([this.frames[i], this.frames[i + 1] ?? Infinity]);
    });
    return ranges;
  }
}
