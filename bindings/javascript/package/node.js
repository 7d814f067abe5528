// The package's entry in Node, where files come from the disk.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "./errors.js";
import { nameAmong, platform } from "./platform.js";

/** @param {string} folder */
function namesIn(folder) {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** @param {string} path */
function read(path) {
  if (basename(path).startsWith("*")) {
    path = join(dirname(path), nameAmong(namesIn(dirname(path)), basename(path)) ?? basename(path));
  }
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : null;
  } catch (error) {
    throw new InputError(`${path}: cannot open the file: ${/** @type {Error} */ (error).message}`);
  }
}

platform.locate = (file) => ({ path: String(file).startsWith("file:") ? fileURLToPath(file) : String(file), read });
platform.readsAtOnce = true;

export * from "./index.js";
