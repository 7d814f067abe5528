// The package's entry in Node, where files come from the disk.
import { readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { InputError } from "./errors.js";
import { platform } from "./platform.js";

/** @param {string} path */
function read(path) {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : null;
  } catch (error) {
    throw new InputError(`${path}: cannot open the file: ${/** @type {Error} */ (error).message}`);
  }
}

platform.locate = (file) => ({ path: String(file).startsWith("file:") ? fileURLToPath(file) : String(file), read });
platform.readsAtOnce = true;

export * from "./index.js";
