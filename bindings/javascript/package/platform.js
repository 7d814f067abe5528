// Where files come from. These are a browser's ways; node.js puts Node's in their place.
import { InputError } from "./errors.js";

/** @typedef {Uint8Array | null} Bytes null if there is no such file */

/**
 * The name that a path such as `maps/*.tiled-project` asks for: the first in that folder with that ending.
 * @param {string[]} names
 * @param {string} path
 */
export function nameAmong(names, path) {
  const [folder, ending] = path.split("*");
  if (ending === undefined) return undefined;
  const fits = names.filter((name) => name.startsWith(folder) && name.endsWith(ending));
  return fits.filter((name) => /^[^./][^/]*$/.test(name.slice(folder.length))).sort()[0];
}

/**
 * @param {URL} url
 * @returns {Promise<Bytes>}
 */
async function fetchBytes(url) {
  const response = await fetch(url);
  if (response.status === 404) return null;
  if (!response.ok) throw new InputError(`${url}: cannot open the file: the server answers ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export const platform = {
  /**
   * The file's path, and a way to read it and others from the same place.
   * @param {string | URL} file
   * @returns {{path: string, read: (path: string) => Bytes | Promise<Bytes>}}
   */
  locate(file) {
    const url = new URL(file, globalThis.location?.href);
    /** @type {string | undefined} the first path asked for: the file's own, as the engine has tidied it */
    let own;
    /** @param {string} path */
    const beside = (path) => new URL(`/${path.split("/").filter(Boolean).map(encodeURIComponent).join("/")}`, url);
    return {
      path: decodeURIComponent(url.pathname),
      // A server does not list its folders.
      read: (path) =>
        path === (own ??= path) ? fetchBytes(url) : path.includes("*") ? null : fetchBytes(beside(path)),
    };
  },

  /** Whether `read` answers without a promise. */
  readsAtOnce: false,
};
