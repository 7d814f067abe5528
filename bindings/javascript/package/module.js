// Compiles the WebAssembly module once, and keeps an engine that is fit for use.
import { Engine } from "./engine.js";
import { platform } from "./platform.js";

/** WebAssembly's memory never shrinks. An engine that has grown past this is left to its worlds, or collected. */
const MOST_BYTES_KEPT = 256 << 20;

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {Promise<void> | undefined} */
let compiling;
/** @type {Engine | undefined} */
let shared;

/** @param {string | URL} file */
function read(file = new URL("./sidestep.wasm", import.meta.url)) {
  const place = platform.locate(file);
  /** @param {import("./platform.js").Bytes} bytes */
  const found = (bytes) => {
    if (!bytes) throw new Error(`Sidestep's engine is not at ${file}; give init() the place of sidestep.wasm`);
    return /** @type {Uint8Array<ArrayBuffer>} */ (bytes);
  };
  const bytes = place.read(place.path);
  return bytes instanceof Promise ? bytes.then(found) : found(bytes);
}

/** @param {string | URL | BufferSource | WebAssembly.Module} [source] */
async function compile(source) {
  if (source === undefined || typeof source === "string" || source instanceof URL) source = await read(source);
  compiled = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
}

/** @param {string | URL | BufferSource | WebAssembly.Module} [source] */
export async function init(source) {
  if (compiled) return;
  // After a failure, such as a lost connection, the next call tries again.
  await (compiling ??= compile(source).finally(() => (compiling = undefined)));
}

/**
 * @template T
 * @param {(engine: Engine) => T} work
 */
export function withEngine(work) {
  if (!compiled && !platform.readsAtOnce) throw new Error("in a browser, `await init()` before making a World");
  compiled ??= new WebAssembly.Module(/** @type {BufferSource} */ (read()));
  if (!shared || shared.broken) shared = new Engine(compiled);
  const engine = shared;
  try {
    return work(engine);
  } finally {
    if (engine.bytes.length > MOST_BYTES_KEPT) shared = undefined;
  }
}
