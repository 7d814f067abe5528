// A level in a link's fragment: "#level=", and then `{name, question, text}` as JSON, compressed by zlib, in base64url.
// A browser never sends that part.
import { questions } from "./answer.js";

/** @import { Level } from "./types.js" */

const prefix = "#level=";
const longestLink = 64_000;
/** In characters, for files too. */
export const longestText = 2_000_000;
export const longestName = 80;

/** @type {(fragment: string) => boolean} */
export const holdsLevel = (fragment) => fragment.startsWith(prefix);

/**
 * @param {Level} level
 * @returns {Promise<string>} rejects with words for the user
 */
export async function fragmentOf({ name, question, text }) {
  const json = new Blob([JSON.stringify({ name, question, text })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > longestLink || json.size > longestText)
    throw new Error("This level is too large for a link. Save the YAML and send that.");
  return prefix + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * The level in a value that anyone may have written.
 * @type {(value: any) => Level}
 */
export function checkedLevel({ name, question, text }) {
  if (typeof name !== "string" || typeof text !== "string") throw new TypeError("not a level");
  return {
    name: name.slice(0, longestName),
    question: Object.keys(questions).includes(question) ? question : undefined,
    text: text.replace(/\r\n?/g, "\n"),
  };
}

/**
 * @param {string} fragment
 * @returns {Promise<Level>} rejects with words for the user
 */
export async function levelIn(fragment) {
  const tooLarge = new Error("This link holds a level that is too large to open. Ask for it as a file.");
  // A link that was sent in a message may have gained a full stop, a bracket or a line break.
  const base64 = fragment
    .slice(prefix.length)
    .replace(/%\w\w|[^\w-]/g, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  if (base64.length > longestLink) throw tooLarge;
  let size = 0;
  const limited = new TransformStream({
    transform: (chunk, out) => ((size += chunk.length) > longestText ? out.error(tooLarge) : out.enqueue(chunk)),
  });
  try {
    const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    const json = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited);
    return checkedLevel(await new Response(json).json());
  } catch {
    throw size > longestText ? tooLarge : new Error("This link is damaged. Perhaps only part of it was copied.");
  }
}
