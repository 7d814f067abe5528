// What a World or a Dispatcher holds in an engine's memory.
import { inSession } from "./questions.js";

/** @typedef {import("./engine.js").Engine} Engine */

/** @type {FinalizationRegistry<Handle>} */
const collected = new FinalizationRegistry((handle) => handle.free());

export class Handle {
  #kind;
  #address;
  #inUse = false;

  /**
   * @param {Engine} engine
   * @param {"world" | "dispatcher"} kind
   * @param {number} address which has just been made
   */
  constructor(engine, kind, address) {
    this.engine = engine;
    this.#kind = kind;
    this.#address = engine.lasting(kind, address);
  }

  /** @param {object} owner once that is collected, this is freed */
  ownedBy(owner) {
    collected.register(owner, this, this);
    return this;
  }

  get address() {
    if (this.#address === 0) throw new Error(`this ${this.#kind} has been freed`);
    return this.#address;
  }

  /**
   * Runs `work` in a session with these options.
   * @template T
   * @param {import("./engine.js").Hooks | undefined} options
   * @param {(engine: Engine, address: number) => T} work
   */
  use(options, work) {
    const { engine, address } = this;
    return inSession(engine, options, (rest) => {
      engine.setOptions(rest);
      this.#inUse = true;
      try {
        return work(engine, address);
      } finally {
        this.#inUse = false;
      }
    });
  }

  free() {
    if (this.#inUse) throw new Error(`a ${this.#kind} cannot be freed from a callback of its own call`);
    collected.unregister(this);
    this.engine.free(this.#kind, this.#address);
    this.#address = 0;
  }
}
