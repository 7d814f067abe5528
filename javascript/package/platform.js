// Where files come from. These are a browser's ways; node.js puts Node's in their place.
import { InputError } from "./errors.js";

/** @typedef {Uint8Array | null} Bytes null if there is no such file */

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
      read: (path) => fetchBytes(path === (own ??= path) ? url : beside(path)),
    };
  },

  /** Whether `read` answers without a promise. */
  readsAtOnce: false,
};
