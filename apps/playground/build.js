// Builds the playground as one page that needs no other file: node apps/playground/build.js PACKAGE OUT
// PACKAGE is the folder of the built JavaScript package.
/// <reference types="node" />
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { build } from "esbuild";
import { shapeOf } from "./worker/cells.js";
import { packedSceneIn } from "./worker/packed.js";

const checkout = fileURLToPath(new URL("../..", import.meta.url));
if (process.argv.length !== 4) throw new Error("usage: node apps/playground/build.js PACKAGE OUT");
const [library, out] = process.argv.slice(2).map((path) => resolve(path));
/** @type {typeof import("sidestep")} */
const sidestep = await import(pathToFileURL(join(library, "node.js")).href);

/** @type {(...path: string[]) => string} */
const read = (...path) => readFileSync(resolve(checkout, ...path), "utf8");

/** @type {Set<string>} the folders of the npm packages that went into the page */
const bundled = new Set();

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: checkout,
    entryPoints: [entry],
    alias: { sidestep: join(library, "index.js") },
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    target: "es2022",
    format: "iife",
    logOverride: { "empty-import-meta": "silent" },
    legalComments: "none",
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder && !resolve(checkout, input).startsWith(library)) bundled.add(folder);
  }
  return outputFiles[0].text;
}

/** @type {Record<string, import("./types.js").Question>} for the examples that are not about `solve` */
const questions = { "warehouse.yaml": "fleet", "rendezvous.yaml": "meet", "nightmare.yaml": "meet" };

/**
 * SVG paths in cells, by their class in the page's style.
 * @type {(scenario: import("sidestep").Scenario, question: import("./types.js").Question) => Promise<import("./levels.js").Thumbnail>}
 */
async function thumbnailOf(scenario, question) {
  const { map, hazards = [] } = /** @type {any} */ (scenario);
  const paths = { ground: "", walls: "", plans: "", hazards: "" };
  let [width, height] = [-1, 0];
  for (const rows of /** @type {string[][]} */ (Object.values(map.floors ?? [map]))) {
    const left = width + 1;
    paths.ground += `M${left} 0h${rows[0].length}v${rows.length}H${left}z`;
    rows.forEach((row, y) => {
      for (const { index, 0: run } of row.matchAll(/#+/g))
        paths.walls += `M${left + index} ${y}h${run.length}v1H${left + index}z`;
    });
    [width, height] = [left + rows[0].length, Math.max(height, rows.length)];
  }
  for (const { steps } of (await sidestep[question](scenario)).agents) {
    steps.forEach(([x, y], i) => {
      const walks = i > 0 && Math.hypot(x - steps[i - 1][0], y - steps[i - 1][1]) < 2;
      paths.plans += `${walks ? "L" : "M"}${x + 0.5} ${y + 0.5}`;
    });
  }
  for (const { route, sources, cells } of hazards) {
    const [x, y] = shapeOf(route ?? sources ?? cells ?? []);
    if (x !== undefined) paths.hazards += `M${x + 0.5} ${y + 0.5}h0`;
  }
  return { width, height, paths };
}

/**
 * An example that names other files is written out whole, under its opening comment.
 * @param {string} path
 */
async function exampleOf(path) {
  const own = read(path);
  const comment = /^(#.*\n)*/.exec(own)?.[0] ?? "";
  const about = comment.replace(/^# | \([A-Za-z](, \w| to \w)*\)/gm, "").replaceAll("\n", " ");
  const scenario = await sidestep.load(resolve(checkout, path));
  const question = questions[basename(path)] ?? "solve";
  const name = basename(path, ".yaml").replaceAll("_", " ");
  return {
    name: name[0].toUpperCase() + name.slice(1),
    about: about.split(/(?<=\.) /)[0],
    question,
    thumbnail: await thumbnailOf(scenario, question),
    text: /\bfile:/.test(own) ? comment + (await sidestep.to_yaml(scenario)) : own,
  };
}

/** @type {(folder: string) => string[]} */
const scenariosIn = (folder) =>
  readdirSync(join(checkout, folder))
    .filter((name) => name.endsWith(".yaml"))
    .sort()
    .map((name) => `${folder}/${name}`);

/** @type {(folder: string) => string[]} */
const licencesIn = (folder) =>
  readdirSync(resolve(checkout, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /^(licen[cs]e|third)/i.test(name) && statSync(resolve(checkout, folder, name)).isFile())
    .sort()
    .map((name) => read(folder, name));

/** @type {(title: string, folder: string) => string} */
function notice(title, folder) {
  const licences = licencesIn(folder);
  if (licences.length === 0) throw new Error(`${folder} has no licence to ship`);
  return [`==== ${title} ====`, ...licences].join("\n\n");
}

// The page opens on the first. It does not dispatch, so it has no use for a scenario of jobs.
const paths = ["examples/heist.yaml", ...scenariosIn("examples"), ...scenariosIn("examples/contests")].filter(
  (path) => !/^jobs:/m.test(read(path)),
);
const blank = { name: "Untitled", text: read("apps/playground/blank.yaml") };
const replay = await sidestep.to_html(blank.text);
const replayStyle = read("apps/viewer/style.css");
const data = {
  examples: await Promise.all([...new Set(paths)].map(exampleOf)),
  blank,
  blankScene: packedSceneIn(replay),
  worker: await bundle("apps/playground/worker/main.js"),
  wasm: deflateSync(readFileSync(join(library, "sidestep.wasm")), { level: 9 }).toString("base64"),
};
const script = await bundle("apps/playground/main.js");
/** @type {Record<string, string>} */
const values = {
  palette: replay.slice(replay.indexOf(":root{"), replay.indexOf(replayStyle.split("\n", 1)[0])),
  script,
  hash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
  style: replayStyle + read("apps/playground/style.css"),
  replay: read("apps/viewer/body.html"),
  data: JSON.stringify(data).replaceAll("<", "\\u003c"),
  version: sidestep.version,
  close:
    '<button class="close" aria-label="Close"><svg viewBox="0 0 16 16"><path d="M4 4l8 8M12 4l-8 8"/></svg></button>',
};
const notices = [...bundled].sort().map((folder) => notice(folder.replace(/.*node_modules\//, ""), folder));

mkdirSync(out, { recursive: true });
writeFileSync(
  join(out, "index.html"),
  read("apps/playground/page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => values[name]),
);
writeFileSync(
  join(out, "licences.txt"),
  [notice("Sidestep, and what its engine holds", library), ...notices].join("\n\n"),
);
