// Where scripts/web leaves what is tested.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
export const library = resolve(process.env.SIDESTEP_PACKAGE ?? join(checkout, "build/web/package"));
export const site = resolve(process.env.SIDESTEP_PLAYGROUND ?? join(checkout, "dist/playground"));
export const pageUrl = pathToFileURL(join(site, "index.html")).href;

export const example = (path) => readFileSync(join(checkout, "examples", path), "utf8");
