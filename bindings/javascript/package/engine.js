// One instance of the WebAssembly module, with one planner: the C API (sidestep.h) as JavaScript calls it.
import { InDoubt, InputError, LimitReached } from "./errors.js";
import { toJson } from "./json.js";
import { pack, Unpacker } from "./packing.js";
import { nameAmong } from "./platform.js";

/**
 * @typedef {object} Hooks
 * @property {import("./options.js").Limits["on_progress"]} [on_progress]
 * @property {import("./options.js").Reading["on_warning"]} [on_warning]
 * @property {import("./options.js").Reading["files"]} [files]
 * @property {boolean} [typed] whether results have typed arrays
 * @property {(path: string) => Uint8Array | null} [read] gives the files that are not among `files`
 */

const FREE = {
  scenario: "scenario_free",
  world: "world_free",
  agents: "agents_free",
  result: "result_free",
  dispatcher: "dispatcher_free",
};
const NOT_SUPPORTED = 52;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {string | ArrayBufferView | ArrayBuffer} content */
function bytesOf(content) {
  if (typeof content === "string") return encoder.encode(content);
  if (content instanceof Uint8Array) return content;
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  throw new InputError("a file's content must be a string, a Uint8Array or an ArrayBuffer");
}

/** @param {string} message */
export function warnOnConsole(message) {
  console.warn(`sidestep: ${message}`);
}

export class Engine {
  /** After a trap, nothing in its memory can be trusted. */
  broken = false;
  /** @type {Record<string, unknown>} those in force */
  #options = {};
  /** @type {Record<string, (...numbers: (number | bigint)[]) => number>} */
  #exports;
  #memory;
  #planner;
  #words = new Int32Array();
  #bytes = new Uint8Array();
  #unpacker = new Unpacker();

  // These last for one session.
  /** @type {Hooks | undefined} */
  #hooks;
  /** @type {[free: string, address: number][]} */
  #temporaries = [];
  /** The names of the texts that stand for the caller's objects, in which a line would mean nothing. */
  #objects = new Set();
  /** @type {{error: unknown} | undefined} */
  #thrownByHook;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    /** @type {Record<string, Function>} */
    const supplied = {
      on_progress: this.#hook(this.#onProgress),
      on_warning: this.#hook(this.#onWarning),
      read_file: this.#hook(this.#readFile),
      milliseconds: () => performance.now(),
      environ_sizes_get: this.#countEnvironment.bind(this),
      environ_get: () => 0,
      emscripten_notify_memory_growth: () => {},
    };
    /** @type {Record<string, Record<string, Function>>} */
    const imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (imports[group] ??= {})[name] = supplied[name] ?? (() => (group === "env" ? -NOT_SUPPORTED : NOT_SUPPORTED));
    }
    const { exports } = new WebAssembly.Instance(module, imports);
    const entries = Object.entries(exports).map(([name, value]) => [name.replace(/^sidestep_/, ""), value]);
    this.#exports = Object.fromEntries(entries);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#exports._initialize();
    this.#planner = this.#exports.new_hosted_planner();
  }

  /** The memory. A view of it is emptied when it grows. */
  get words() {
    if (this.#words.length === 0) this.#words = new Int32Array(this.#memory.buffer);
    return this.#words;
  }

  get bytes() {
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.#memory.buffer);
    return this.#bytes;
  }

  /** Whether this session's results have typed arrays. */
  get typed() {
    return this.#hooks?.typed === true;
  }

  /**
   * Runs `work`, whose calls have these hooks, and then frees its temporaries.
   * @template T
   * @param {Hooks} hooks
   * @param {() => T} work
   */
  session(hooks, work) {
    if (this.broken) throw new Error("this world was lost when the engine failed; make it again");
    if (this.#hooks) throw new Error("a World cannot be used from a callback of another call");
    this.#hooks = hooks;
    try {
      return work();
    } finally {
      this.#hooks = this.#thrownByHook = undefined;
      if (this.#objects.size > 0) this.#objects.clear();
      for (let last; (last = this.#temporaries.pop());) this.run(last[0], last[1]);
    }
  }

  /** @param {Record<string, unknown>} options those of sidestep_set_options, which the caller must not change */
  setOptions(options) {
    const old = this.#options;
    let isSame = true;
    for (const key in options) isSame &&= options[key] === old[key];
    for (const key in old) isSame &&= options[key] === old[key];
    if (!isSame) this.call("set_options", this.json(options, "<options>"));
    this.#options = options;
  }

  /**
   * Calls the function sidestep_NAME on the planner, and throws if it fails with an error.
   * @param {string} name
   * @param {(number | bigint)[]} numbers
   */
  call(name, ...numbers) {
    const value = this.run(name, this.#planner, ...numbers);
    if (value === 0 && this.#thrownByHook) throw this.#thrownByHook.error;
    if (value === 0 && this.run("error", this.#planner) !== 0) throw this.#lastError();
    return value;
  }

  /**
   * The same for a function that returns text.
   * @param {string} name
   * @param {number[]} numbers
   */
  text(name, ...numbers) {
    const address = this.call(name, ...numbers);
    if (this.#thrownByHook) throw this.#thrownByHook.error;
    return this.stringAt(address);
  }

  /**
   * The address of the value as packed bytes, for the session; 0 if only JSON can say it.
   * @param {unknown} value
   */
  packed(value) {
    const bytes = pack(value);
    return bytes ? this.copy(bytes)[0] : 0;
  }

  /**
   * The value of the packed bytes that a call has given.
   * @param {number} address
   */
  unpack(address) {
    if (this.#thrownByHook) throw this.#thrownByHook.error;
    return this.#unpacker.unpack(this.words, address, this.typed);
  }

  /**
   * Frees a handle.
   * @param {keyof typeof FREE} kind
   * @param {number} handle
   */
  free(kind, handle) {
    this.run(FREE[kind], handle);
  }

  /**
   * Passes on a handle that has just been made, or frees it and throws what a hook threw meanwhile.
   * @param {keyof typeof FREE} kind
   * @param {number} handle
   */
  lasting(kind, handle) {
    if (!this.#thrownByHook) return handle;
    this.free(kind, handle);
    throw this.#thrownByHook.error;
  }

  /**
   * The same, and frees it when the session ends.
   * @param {keyof typeof FREE} kind
   * @param {number} handle
   */
  temporary(kind, handle) {
    this.#temporaries.push([FREE[kind], this.lasting(kind, handle)]);
    return handle;
  }

  /**
   * A copy for the session, with a zero after it.
   * @param {string | ArrayBufferView | ArrayBuffer} content
   * @returns {[address: number, size: number]}
   */
  copy(content) {
    const bytes = bytesOf(content);
    const address = bytes.length < 2 ** 31 ? this.run("malloc", bytes.length + 1) : 0;
    if (address === 0) throw new LimitReached("the limit on memory was reached", "memory");
    this.#temporaries.push(["free", address]);
    const memory = this.bytes;
    memory.set(bytes, address);
    memory[address + bytes.length] = 0;
    return [address, bytes.length];
  }

  /** @param {string} text */
  string(text) {
    return this.copy(String(text))[0];
  }

  /**
   * An object as a string of JSON, which the engine's messages will call `name`.
   * @param {unknown} value
   * @param {string} name
   */
  json(value, name) {
    this.#objects.add(name);
    return this.string(toJson(value));
  }

  /**
   * A file's content, or an object that stands for one, as the arguments `content, size, name`.
   * @param {unknown} input
   * @param {string} name
   */
  file(input, name) {
    const isContent = typeof input === "string" || ArrayBuffer.isView(input) || input instanceof ArrayBuffer;
    if (!isContent) this.#objects.add(name);
    return [...this.copy(isContent ? /** @type {string} */ (input) : toJson(input)), this.string(name)];
  }

  /**
   * Calls the function sidestep_NAME with only these arguments.
   * @param {string} name
   * @param {(number | bigint)[]} numbers
   */
  run(name, ...numbers) {
    if (this.broken) return 0;
    try {
      return this.#exports[name](...numbers);
    } catch (cause) {
      this.broken = true;
      throw new Error("Sidestep's engine failed, and its worlds are lost; other calls will start a new one", { cause });
    }
  }

  /** @param {number} address */
  stringAt(address) {
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  #lastError() {
    const address = this.run("error", this.#planner);
    const fields = [...new Int32Array(this.#memory.buffer, address, 7)];
    const [message, limit, reason, file] = fields.slice(0, 4).map((text) => (text ? this.stringAt(text) : ""));
    const [line, column] = fields.slice(4, 6).map((number) => number || undefined);
    if (fields[6]) return new InDoubt(message, JSON.parse(this.stringAt(fields[6])));
    if (limit) return new LimitReached(message, /** @type {import("./result.js").Limit} */ (limit));
    if (this.#objects.has(file)) return new InputError(reason);
    return new InputError(message, { reason, file: file || undefined, line, column });
  }

  /**
   * An exception must not unwind through the engine. It is kept for the caller, and the hook returns 0 from then on.
   * @param {(this: Engine, ...numbers: number[]) => number | void} method
   * @returns {(user: number, ...numbers: number[]) => number | void}
   */
  #hook(method) {
    return (_user, ...numbers) => {
      try {
        if (!this.#thrownByHook) return method.apply(this, numbers);
      } catch (error) {
        this.#thrownByHook = { error };
      }
      return 0;
    };
  }

  /** @param {number} address */
  #onProgress(address) {
    const fields = Array.from(new BigInt64Array(this.#memory.buffer, address, 6), Number);
    const [tick, agents_done, agents, costs, sum_of_costs_bound, finished] = fields;
    const progress = {
      tick,
      agents_done,
      agents,
      sum_of_costs: costs < 0 ? null : costs,
      sum_of_costs_bound,
      ...(finished >= 0 && { finished }),
    };
    return this.#hooks?.on_progress?.(progress) === false ? 0 : 1;
  }

  /** @param {number} address */
  #onWarning(address) {
    const message = this.stringAt(address);
    const place = [...this.#objects].map((name) => `${name}:1: `).find((start) => message.startsWith(start));
    const warn = this.#hooks?.on_warning ?? warnOnConsole;
    warn(message.slice(place?.length));
  }

  /**
   * @param {number} pathAddress
   * @param {number} sizeAddress
   */
  #readFile(pathAddress, sizeAddress) {
    const path = this.stringAt(pathAddress);
    const files = this.#hooks?.files ?? {};
    const name = nameAmong(Object.keys(files), path) ?? path;
    const given = name in Object.prototype ? undefined : files[name];
    const content = given ?? this.#hooks?.read?.(path) ?? null;
    if (content === null) return 0;
    const [address, size] = this.copy(content);
    this.words[sizeAddress / 4] = size;
    return address;
  }

  /** @param {number[]} addresses */
  #countEnvironment(...addresses) {
    for (const address of addresses) this.words[address / 4] = 0;
    return 0;
  }
}
