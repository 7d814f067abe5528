// One instance of the WebAssembly module, with one planner: the C API (sidestep.h) as JavaScript calls it.
import { InDoubt, InputError, LimitReached } from "./errors.js";
import { exact, toJson } from "./json.js";
import { nameAmong } from "./platform.js";

/**
 * @typedef {object} Hooks
 * @property {import("./options.js").Limits["on_progress"]} [on_progress]
 * @property {import("./options.js").Reading["on_warning"]} [on_warning]
 * @property {import("./options.js").Reading["files"]} [files]
 * @property {(path: string) => Uint8Array | null} [read] gives the files that are not among `files`
 */

const FREE = { scenario: "scenario_free", world: "world_free", agents: "agents_free", result: "result_free" };
const NOT_SUPPORTED = 52;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {import("./options.js").Content} content */
function bytesOf(content) {
  if (typeof content === "string") return encoder.encode(content);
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
  /** Those in force, as JSON. */
  #options = "{}";
  /** @type {Record<string, (...numbers: (number | bigint)[]) => number>} */
  #exports;
  #memory;
  #planner;
  /** Room for one number that the engine sets. */
  #scratch;
  #view = new Int32Array();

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
      clock_time_get: this.#readClock.bind(this),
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
    this.#scratch = this.#exports.malloc(4);
  }

  /** The memory. A view of it is emptied when it grows. */
  get #words() {
    if (this.#view.length === 0) this.#view = new Int32Array(this.#memory.buffer);
    return this.#view;
  }

  get bytes() {
    return this.#memory.buffer.byteLength;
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
      for (const [free, address] of this.#temporaries.splice(0)) this.#run(free, address);
    }
  }

  /** @param {object} options those of sidestep_set_options */
  setOptions(options) {
    const json = Object.keys(options).length === 0 ? "{}" : toJson(options);
    if (json !== this.#options) this.call("set_options", this.json(options, "<options>"));
    this.#options = json;
  }

  /**
   * Calls the function sidestep_NAME on the planner, and throws if it fails.
   * @param {string} name
   * @param {(number | bigint)[]} numbers
   */
  call(name, ...numbers) {
    const value = this.#run(name, this.#planner, ...numbers);
    if (value === 0) throw this.#thrownByHook ? this.#thrownByHook.error : this.#lastError();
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
    return this.#stringAt(address);
  }

  /**
   * Negative unless the result is found, and holds only one agent's name, tick and steps.
   * @param {number} result
   */
  tickOfBarePlan(result) {
    return Number(this.#run("tick_of_bare_plan", this.#planner, result));
  }

  /**
   * @param {number} result
   * @param {number} index
   * @returns {import("./result.js").Step[]}
   */
  steps(result, index) {
    const address = this.#run("answer_steps", result, index, this.#scratch);
    const words = this.#words;
    const steps = [];
    for (let at = address / 4, end = at + 4 * words[this.#scratch / 4]; at < end; at += 4) {
      const low = words[at + 2];
      const high = words[at + 3];
      steps.push([words[at], words[at + 1], high === 0 && low >= 0 ? low : exact(high * 2 ** 32 + (low >>> 0))]);
    }
    return /** @type {import("./result.js").Step[]} */ (steps);
  }

  /**
   * Frees a handle.
   * @param {keyof typeof FREE} kind
   * @param {number} handle
   */
  free(kind, handle) {
    this.#run(FREE[kind], handle);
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
   * @param {import("./options.js").Content} content
   * @returns {[address: number, size: number]}
   */
  copy(content) {
    const bytes = bytesOf(content);
    const address = bytes.length < 2 ** 31 ? this.#run("malloc", bytes.length + 1) : 0;
    if (address === 0) throw new LimitReached("the limit on memory was reached", "memory");
    this.#temporaries.push(["free", address]);
    const memory = new Uint8Array(this.#memory.buffer);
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
   * @param {string} name
   * @param {(number | bigint)[]} numbers
   */
  #run(name, ...numbers) {
    if (this.broken) return 0;
    try {
      return this.#exports[name](...numbers);
    } catch (cause) {
      this.broken = true;
      throw new Error("Sidestep's engine failed, and its worlds are lost; other calls will start a new one", { cause });
    }
  }

  /** @param {number} address */
  #stringAt(address) {
    const memory = new Uint8Array(this.#memory.buffer, address);
    return decoder.decode(memory.subarray(0, memory.indexOf(0)));
  }

  #lastError() {
    const address = this.#run("error", this.#planner);
    const fields = [...new Int32Array(this.#memory.buffer, address, 7)];
    const [message, limit, reason, file] = fields.slice(0, 4).map((text) => (text ? this.#stringAt(text) : ""));
    const [line, column] = fields.slice(4, 6).map((number) => number || undefined);
    if (fields[6]) return new InDoubt(message, JSON.parse(this.#stringAt(fields[6])));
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
    const fields = Array.from(new BigInt64Array(this.#memory.buffer, address, 5), Number);
    const [tick, agents_done, agents, costs, sum_of_costs_bound] = fields;
    const progress = { tick, agents_done, agents, sum_of_costs: costs < 0 ? null : costs, sum_of_costs_bound };
    return this.#hooks?.on_progress?.(progress) === false ? 0 : 1;
  }

  /** @param {number} address */
  #onWarning(address) {
    const message = this.#stringAt(address);
    const place = [...this.#objects].map((name) => `${name}:1: `).find((start) => message.startsWith(start));
    const warn = this.#hooks?.on_warning ?? warnOnConsole;
    warn(message.slice(place?.length));
  }

  /**
   * @param {number} pathAddress
   * @param {number} sizeAddress
   */
  #readFile(pathAddress, sizeAddress) {
    const path = this.#stringAt(pathAddress);
    const files = this.#hooks?.files ?? {};
    const name = nameAmong(Object.keys(files), path) ?? path;
    const given = name in Object.prototype ? undefined : files[name];
    const content = given ?? this.#hooks?.read?.(path) ?? null;
    if (content === null) return 0;
    const [address, size] = this.copy(content);
    this.#words[sizeAddress / 4] = size;
    return address;
  }

  /**
   * @param {number} _clock
   * @param {bigint} _precision
   * @param {number} address
   */
  #readClock(_clock, _precision, address) {
    const nanoseconds = performance.now() * 1e6;
    this.#words[address / 4] = nanoseconds % 2 ** 32;
    this.#words[address / 4 + 1] = nanoseconds / 2 ** 32;
    return 0;
  }

  /** @param {number[]} addresses */
  #countEnvironment(...addresses) {
    for (const address of addresses) this.#words[address / 4] = 0;
    return 0;
  }
}
