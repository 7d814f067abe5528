// Frames are the ticks that the replay shows, counted from 0. Long waits have none.

const forever = 2n ** 63n - 1n;
const unsettled = 1n - 2n ** 63n;
const digits = new Intl.NumberFormat("en");

/** @type {(tick: bigint) => string} */
export const tickText = (tick) =>
  tick === forever ? "for ever" : tick === unsettled ? "not settled" : digits.format(tick);

/**
 * A heat map's value in its unit, which follows a number of seconds as `suffix`.
 * @type {(map: {tickSeconds: number, decimals: number}, tick: bigint, suffix?: string) => string}
 */
export const valueText = ({ tickSeconds, decimals }, tick, suffix = "") =>
  tickSeconds === 0 || tick === forever || tick === unsettled
    ? tickText(tick)
    : (Number(tick) * tickSeconds).toFixed(decimals) + suffix;

/**
 * How many of the ascending `values` are at most `limit`.
 * @template {number | bigint} T
 * @param {ArrayLike<T>} values
 * @param {T} limit
 * @returns {number}
 */
export function countThrough(values, limit) {
  let low = 0;
  for (let high = values.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class TimeAxis {
  /**
   * @param {bigint[]} spanTicks the first tick of each run of successive ticks
   * @param {Int32Array} spanFrames and its frame
   * @param {number} frames
   */
  constructor(spanTicks, spanFrames, frames) {
    this.spanTicks = spanTicks;
    this.spanFrames = spanFrames;
    this.last = frames - 1;
  }

  /** @type {(frame: number) => bigint} */
  tickOf(frame) {
    const span = countThrough(this.spanFrames, frame) - 1;
    return this.spanTicks[span] + BigInt(frame - this.spanFrames[span]);
  }

  /**
   * The last frame at or before a tick.
   * @type {(tick: bigint) => number}
   */
  frameOf(tick) {
    const span = Math.max(countThrough(this.spanTicks, tick) - 1, 0);
    const last = (this.spanFrames[span + 1] ?? this.last + 1) - 1;
    return Math.min(Math.max(this.spanFrames[span] + Number(tick - this.spanTicks[span]), 0), last);
  }

  /** @type {(frame: number) => boolean} */
  opensSpan(frame) {
    return this.spanFrames[countThrough(this.spanFrames, frame) - 1] === frame;
  }

  /**
   * How many ticks are skipped just before a frame.
   * @type {(frame: number) => bigint}
   */
  skippedBefore(frame) {
    return frame <= 0 || frame > this.last ? 0n : this.tickOf(frame) - this.tickOf(frame - 1) - 1n;
  }
}
