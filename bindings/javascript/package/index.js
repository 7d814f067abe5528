// Sidestep for JavaScript. index.d.ts describes it.
import { question } from "./calls.js";

export { check, parse, summarize, to_html, to_yaml } from "./calls.js";
export { Dispatcher } from "./dispatcher.js";
export { InDoubt, InputError, LimitReached } from "./errors.js";
export { load } from "./load.js";
export { init } from "./module.js";
export { World } from "./world.js";

export const solve = question("solve");
export const meet = question("meet");
export const latest = question("latest");
export const survive = question("survive");
export const margin = question("margin");
export const why = question("why");
export const stuck = question("stuck");
export const fleet = question("fleet");
export const dispatch = question("dispatch");
export const arrival_map = question("arrival_map");
export const deadline_map = question("deadline_map");
export const slack_map = question("slack_map");
export const danger_map = question("danger_map");
export const travel_map = question("travel_map");

export const version = "@PROJECT_VERSION@";
