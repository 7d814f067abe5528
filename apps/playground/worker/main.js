// A worker: takes the compiled engine, and then one job at a time.
import { init } from "sidestep";
import { jobs } from "./jobs.js";

/** @type {Promise<void>} */
let started;

onmessage = async ({ data: { engine, job, request } }) => {
  if (engine) return void (started = init(engine));
  try {
    await started;
    postMessage({ reply: await jobs[/** @type {keyof jobs} */ (job)](request) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
