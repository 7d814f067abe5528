// Plain data as bytes. bindings/javascript/packing.hpp describes them.
import { exact } from "./json.js";

const [NULL, NO, YES, NUMBER, TEXT, LIST, MAP, END, WORD, STEPS, TICKS] = Array(11).keys();
/** Deeper than any agent or edit, and it ends a circle. */
const MOST_DEPTH = 8;
const decoder = new TextDecoder();

let out = new Uint8Array(4096);
let outView = new DataView(out.buffer);
let size = 0;

/**
 * Adds a tag, and returns where so many more bytes go.
 * @param {number} tag
 * @param {number} bytes
 */
function put(tag, bytes) {
  if (size + 1 + bytes > out.length) {
    const old = out;
    (out = new Uint8Array(2 * (size + 1 + bytes))).set(old);
    outView = new DataView(out.buffer);
  }
  out[size] = tag;
  return (size += 1 + bytes) - bytes;
}

/** @param {string} text */
function putText(text) {
  const at = put(TEXT, 4 + text.length);
  outView.setUint32(at, text.length, true);
  let bits = 0;
  for (let i = 0; i < text.length; i++) bits |= out[at + 4 + i] = text.charCodeAt(i);
  return bits < 128;
}

/**
 * @param {any} value
 * @param {number} depth
 * @returns {boolean}
 */
function putValue(value, depth) {
  if (typeof value === "string") return putText(value);
  if (typeof value === "number") {
    const at = put(NUMBER, 8);
    outView.setFloat64(at, value, true);
  } else if (value === null || typeof value === "boolean") {
    put(value === null ? NULL : value ? YES : NO, 0);
  } else if (Array.isArray(value) && depth < MOST_DEPTH) {
    put(LIST, 0);
    for (let i = 0; i < value.length; i++) if (!putValue(value[i], depth + 1)) return false;
    put(END, 0);
  } else if (value?.constructor === Object && depth < MOST_DEPTH) {
    put(MAP, 0);
    for (const key in value) {
      const member = value[key];
      if (member !== undefined && !(putText(key) && putValue(member, depth + 1))) return false;
    }
    put(END, 0);
  } else {
    return false;
  }
  return true;
}

/**
 * Bytes that last until the next call; null for anything but arrays, plain objects, numbers, booleans and ASCII.
 * @param {unknown} value
 */
export function pack(value) {
  size = 0;
  return putValue(value, 0) ? out.subarray(0, size) : null;
}

/** The high words of a map's entries that are no tick. The low word of the first is 0 for never, and 1 for unsettled. */
const [NO_TICK, FOREVER] = [-0x80000000, 0x7fffffff];

/** Reads from one engine's memory. */
export class Unpacker {
  /** @type {Map<number, string>} by address */
  #known = new Map();
  #words = new Int32Array();
  #view = new DataView(this.#words.buffer);
  #at = 0;
  #typed = false;

  /**
   * @param {Int32Array<ArrayBuffer>} words all of the memory
   * @param {number} address
   * @param {boolean} typed whether steps and maps become flat typed arrays
   */
  unpack(words, address, typed) {
    if (words !== this.#words) this.#view = new DataView((this.#words = words).buffer);
    this.#at = address;
    this.#typed = typed;
    return this.#value();
  }

  /** @returns {any} */
  #value() {
    const tag = this.#view.getUint8(this.#at++);
    switch (tag) {
      case NUMBER:
        return exact(this.#view.getFloat64((this.#at += 8) - 8, true));
      case TEXT: {
        const length = this.#size();
        return this.#text((this.#at += length) - length, length);
      }
      case WORD:
        return this.#word(this.#size(), this.#size());
      case LIST: {
        const list = [];
        while (!this.#ends()) list.push(this.#value());
        return list;
      }
      case MAP:
        return this.#map();
      case STEPS:
        return this.#steps(this.#size() / 4, this.#size());
      case TICKS:
        return this.#ticks(this.#size() / 4, this.#size(), this.#size());
      default:
        return tag === NULL ? null : tag === YES;
    }
  }

  #size() {
    return this.#view.getUint32((this.#at += 4) - 4, true);
  }

  #ends() {
    return this.#view.getUint8(this.#at) === END && ++this.#at > 0;
  }

  #map() {
    /** @type {Record<string, unknown>} */
    let map = {};
    while (!this.#ends()) {
      const key = this.#value();
      // An item may have this name.
      if (key === "__proto__") map = { ...map, [key]: this.#value() };
      else map[key] = this.#value();
    }
    return map;
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  #text(address, length) {
    // The decoder is slow to start.
    let text = "";
    for (let i = 0; i < length; i++) {
      const code = this.#view.getUint8(address + i);
      if (code >= 128 || length > 12) return decoder.decode(new Uint8Array(this.#view.buffer, address, length));
      text += String.fromCharCode(code);
    }
    return text;
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  #word(address, length) {
    let word = this.#known.get(address);
    if (word === undefined) this.#known.set(address, (word = this.#text(address, length)));
    return word;
  }

  /** @param {number} index in the words */
  #tick(index) {
    const low = this.#words[index];
    const high = this.#words[index + 1];
    return high === low >> 31 ? low : exact(high * 2 ** 32 + (low >>> 0));
  }

  /**
   * @param {number} index in the words
   * @param {number} count
   */
  #steps(index, count) {
    const words = this.#words;
    if (this.#typed) {
      const flat = new Float64Array(3 * count);
      for (let i = 0; i < flat.length; i += 3, index += 4) {
        flat[i] = words[index];
        flat[i + 1] = words[index + 1];
        flat[i + 2] = this.#tick(index + 2);
      }
      return flat;
    }
    const steps = Array(count);
    for (let i = 0; i < count; i++, index += 4) steps[i] = [words[index], words[index + 1], this.#tick(index + 2)];
    return steps;
  }

  /**
   * @param {number} index in the words
   * @param {number} width
   * @param {number} height
   */
  #ticks(index, width, height) {
    const words = this.#words;
    // One loop for both kinds of array would be slow for each.
    if (this.#typed) {
      const cells = new Float64Array(width * height);
      for (let i = 0; i < cells.length; i++, index += 2) {
        const low = words[index];
        const high = words[index + 1];
        if (high === low >> 31) cells[i] = low;
        else if (high === NO_TICK) cells[i] = low === 0 ? NaN : -Infinity;
        else cells[i] = high === FOREVER ? Infinity : this.#tick(index);
      }
      return { width, height, cells };
    }
    const blank = Array(width).fill(null);
    const cells = [];
    for (let y = 0; y < height; y++) {
      const row = (cells[y] = blank.slice());
      for (let x = 0; x < width; x++, index += 2) {
        const low = words[index];
        const high = words[index + 1];
        if (high === low >> 31) row[x] = low;
        else if (high !== NO_TICK) row[x] = high === FOREVER ? "forever" : this.#tick(index);
        else if (low !== 0) row[x] = "undecided";
      }
    }
    return { cells };
  }
}
