// Reads what src/show/pictures/pack.hpp wrote.

/**
 * @param {string} packed
 * @returns {Promise<Uint8Array>}
 */
export async function inflate(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  // A Blob would take the bytes through another process, which costs more than inflating them.
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Uint8Array} bytes
 * @returns {Int32Array} -1 stands for a missing entry
 */
export function readIndices(bytes) {
  const values = new Int32Array(bytes.length);
  let count = 0;
  let last = 0;
  for (let i = 0; i < bytes.length; i++) {
    let code = bytes[i] & 127;
    for (let shift = 7; bytes[i] > 127; shift += 7) code |= (bytes[++i] & 127) << shift;
    last += code & 1 ? code >>> 1 : -(code >>> 1);
    values[count++] = code === 0 ? -1 : last;
  }
  return values.subarray(0, count);
}

/**
 * @param {Uint8Array} bytes
 * @returns {bigint[]} ticks pass 2^53, so they are never held as numbers
 */
export function readTicks(bytes) {
  const ticks = [];
  let last = 0n;
  for (let i = 0; i < bytes.length; i++) {
    let change = BigInt(bytes[i] & 127);
    for (let shift = 7n; bytes[i] > 127; shift += 7n) change |= BigInt(bytes[++i] & 127) << shift;
    last = BigInt.asIntN(64, last + change);
    ticks.push(last);
  }
  return ticks;
}
