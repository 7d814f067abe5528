// A worker that runs the newest job that it is given. An older one is cancelled by ending its worker.

/** @typedef {typeof import("./worker/jobs.js").jobs} Jobs */
/** @typedef {{script: string, engine: WebAssembly.Module}} Engine the worker's URL, and the compiled WebAssembly */
/** @typedef {{job: string, request: unknown, resolve: (reply: any) => void}} Task */

export class Lane {
  /** @type {Task | undefined} */
  #running;
  /** @type {Task | undefined} */
  #waiting;
  #began = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #worker;

  /**
   * @param {Engine} engine
   * @param {number} grace the milliseconds that a job may run although it is not wanted: a new worker costs time too
   */
  constructor(engine, grace) {
    this.engine = engine;
    this.grace = grace;
    this.#worker = this.#spawn();
  }

  /**
   * @template {keyof Jobs} Job
   * @param {Job} job
   * @param {Parameters<Jobs[Job]>[0]} request
   * @returns {Promise<Awaited<ReturnType<Jobs[Job]>> | undefined>} nothing if it was cancelled
   */
  ask(job, request) {
    this.cancel();
    return new Promise((resolve) => {
      this.#waiting = { job, request, resolve };
      if (!this.#running) this.#next();
    });
  }

  cancel() {
    this.#waiting?.resolve(undefined);
    this.#waiting = undefined;
    if (this.#running) this.#timer ??= setTimeout(() => this.#restart(), this.#began + this.grace - performance.now());
  }

  #spawn() {
    const worker = new Worker(this.engine.script);
    worker.postMessage({ engine: this.engine.engine });
    worker.onmessage = ({ data: { reply, failure } }) =>
      failure ? this.#restart({ error: { message: `The engine failed: ${failure}` } }) : this.#next(reply);
    worker.onerror = () => this.#running && this.#restart({ error: { message: "The engine's worker cannot run." } });
    return worker;
  }

  /** @param {unknown} [reply] */
  #restart(reply) {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = this.#spawn();
    this.#next(reply);
  }

  /** @param {unknown} [reply] for the job that has been running */
  #next(reply) {
    clearTimeout(this.#timer);
    this.#running?.resolve(reply);
    [this.#running, this.#waiting, this.#timer, this.#began] = [this.#waiting, undefined, undefined, performance.now()];
    if (this.#running) this.#worker.postMessage({ job: this.#running.job, request: this.#running.request });
  }
}
