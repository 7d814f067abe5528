// A set of samples that changes with time. Seeking costs only the flips on the way.

export class Flips {
  /**
   * @param {number} size the number of samples
   * @param {Int32Array} changes for each flip, the change that it belongs to, or -1
   * @param {Int32Array} [samples] for each flip, its sample; by default its own index
   */
  constructor(size, changes, samples) {
    this.inside = new Uint8Array(size);
    this.applied = 0;
    let count = 0;
    for (const change of changes) count = Math.max(count, change + 1);
    this.starts = new Int32Array(count + 1);
    for (const change of changes) if (change >= 0) this.starts[change + 1]++;
    for (let i = 1; i <= count; i++) this.starts[i] += this.starts[i - 1];
    this.order = new Int32Array(this.starts[count]);
    const next = this.starts.slice();
    for (let i = 0; i < changes.length; i++) {
      if (changes[i] >= 0) this.order[next[changes[i]]++] = samples ? samples[i] : i;
    }
  }

  /**
   * @param {Int32Array} counts how often each sample flips
   * @param {Int32Array} changes every sample's first flip, then the second of those that have two, and so on
   * @returns {Flips}
   */
  static fromRounds(counts, changes) {
    const samples = new Int32Array(changes.length);
    let end = 0;
    for (let i = 0; i < counts.length; i++) if (counts[i] > 0) samples[end++] = i;
    for (let round = 1, begin = 0; begin < end; round++) {
      for (const stop = end; begin < stop; begin++) {
        if (counts[samples[begin]] > round) samples[end++] = samples[begin];
      }
    }
    return new Flips(counts.length, changes, samples);
  }

  /**
   * Moves to the state after a number of changes.
   * @param {number} count
   * @returns {Int32Array} the samples that flipped on the way
   */
  seek(count) {
    const from = this.applied;
    this.applied = this.starts[Math.min(Math.max(count, 0), this.starts.length - 1)];
    const flipped = this.order.subarray(Math.min(from, this.applied), Math.max(from, this.applied));
    for (let i = 0; i < flipped.length; i++) this.inside[flipped[i]] ^= 1;
    return flipped;
  }
}
