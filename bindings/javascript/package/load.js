// Reads a file and those that it names. The engine cannot wait for a fetch, so it begins again when each has come.
import { convert } from "./calls.js";
import { warnOnConsole } from "./engine.js";
import { asObject } from "./json.js";
import { platform } from "./platform.js";

class FileAwaited {
  /** @param {Promise<unknown>} arrival */
  constructor(arrival) {
    this.arrival = arrival;
  }
}

/** @type {import("./index.js").load} */
export async function load(file, settings) {
  const options = asObject(settings);
  const place = platform.locate(file);
  /** @type {Map<string, import("./platform.js").Bytes>} */
  const known = new Map();
  /** @type {import("./engine.js").Hooks["read"]} */
  const read = (path) => {
    const bytes = known.has(path) ? (known.get(path) ?? null) : place.read(path);
    if (bytes instanceof Promise) throw new FileAwaited(bytes.then((fetched) => known.set(path, fetched)));
    known.set(path, bytes);
    return bytes;
  };
  const warn = options?.on_warning ?? warnOnConsole;
  for (let given = 0; ;) {
    // Each try repeats the warnings of the last.
    let count = 0;
    /** @param {string} message */
    const on_warning = (message) => {
      if (++count > given) warn(message);
      given = Math.max(given, count);
    };
    try {
      return await convert({ ...options, read, on_warning }, (engine, own) =>
        engine.temporary("scenario", engine.call("load", engine.string(place.path), engine.json(own, "<options>"))),
      );
    } catch (error) {
      if (!(error instanceof FileAwaited)) throw error;
      await error.arrival;
    }
  }
}
