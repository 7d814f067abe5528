// The data that src/show/pictures/scene_json.cpp put in the page. Every rule has already been applied to it, so the
// page only looks things up. The playground draws with these modules too.
import { TimeAxis } from "./axis.js";
import { Flips } from "./flips.js";
import { Changes, Motion, Track } from "./tracks.js";
import { inflate, readIndices, readTicks } from "./unpack.js";

/** @import { Point } from "./tracks.js" */

/**
 * @typedef {number[]} Shape x, y, width and height of each rectangle
 * @typedef {[verdict: string, headline: string, detail: string]} Caption
 * @typedef {{ticks: bigint[], ranks: Int32Array}} Table for each sample, an index into `ticks`, or -1
 *
 * @typedef {{name: string, ink: string, icon: string, counted: boolean, amounts: Changes}} Held
 *
 * @typedef {object} AgentFacts
 * @property {Caption} caption
 * @property {boolean} goalAside whether the question leaves its goal and stops aside
 * @property {Shape[]} stops
 * @property {Shape[]} collect
 * @property {Held[]} held all that it ever holds
 * @property {Map<number, number[]>} flips for each trigger, the frames in which it becomes met or ceases to be
 * @property {Changes} collected
 * @property {Changes} headings indices into the arrows
 * @property {number} margin
 * @property {number} clearance
 * @property {string} radiusText empty unless it is a robot
 * @property {number} done the frame from which its plan is over
 * @property {Set<Figure>} blames
 *
 * @typedef {object} Figure
 * @property {"agent" | "mover" | "timed" | "spread" | "gate" | "badge"} kind how it is drawn
 * @property {string} name
 * @property {string} ink the name of its colour
 * @property {Shape} cells a goal, sources, or where it lies
 * @property {string} icon an SVG path, ten units wide about the origin; or empty
 * @property {string} legend what things of its sort are called
 * @property {string} topic the heading under which pointing at its cells names it
 * @property {string} tag
 * @property {number} trigger the one that opens it, switches it off, takes it or throws it; or -1
 * @property {string} wordWhenMet follows its name while that is met
 * @property {string} iconWhenMet that of a badge that stays
 * @property {string} terms what pointing at it tells besides its name
 * @property {boolean} labelled whether a badge has its name on the map
 * @property {[width: number, height: number]} size what it covers
 * @property {boolean} inCrowd
 * @property {number[]} route x and y of each corner; below -1 the line breaks
 * @property {Track} track the cells that it steps on
 * @property {Motion | undefined} motion among robots, where it really is
 * @property {number} radius of a robot, or a mover among robots; or -1
 * @property {Changes} areas the shapes that it makes deadly
 * @property {AgentFacts | undefined} facts
 *
 * @typedef {object} HeatMapParts
 * @property {string} kind
 * @property {Caption} caption
 * @property {Int32Array} colours 0xRRGGBB for each rank
 * @property {string} title the quantity and its unit
 * @property {number} tickSeconds 0 if it is shown in ticks
 * @property {number} decimals of seconds
 * @property {string[]} bar
 * @property {{percent: number, text: string}[]} labels
 * @property {{text: string, colour: string}[]} swatches
 *
 * @typedef {Table & HeatMapParts} HeatMap
 * @typedef {{flips: Flips, positions: Int32Array}} Wave for each frame, how many changes apply; -1 if not known
 * @typedef {{agent: Figure | undefined, wave: Wave | null, maps: HeatMap[]}} Layers
 * @typedef {Table & {trigger: number, owners: Int32Array, clears: Int32Array, flips: Flips}} Onsets `clears` has ranks too, or is empty
 * @typedef {{name: string, stops: Shape[], agent: Figure, known: number, taken: number, finished: number}} Run a job, and the frames from which it is known, its agent's next, and finished
 * @typedef {{runs: Run[], finishes: Int32Array}} Jobs with the frames in which they finish, in order
 * @typedef {Pick<Figure, "ink" | "icon" | "legend"> & {tint: number}} Look
 * @typedef {{marks: Int32Array, looks: Look[], effects: Int32Array, effectWords: string[]}} Signs
 * @typedef {Table & Signs & {denominator: number, slowness: Int32Array, ways: Int32Array}} Terrain
 * @typedef {Point & {label: string, frame: number, fault: boolean, agent: number, discs: (Point & {radius: number})[]}} Callout
 *
 * @typedef {object} Scene
 * @property {Caption} caption
 * @property {number} width
 * @property {number} height
 * @property {{name: string, area: Shape}[]} floors
 * @property {number} block the side, in cells, of the square that a sample stands for
 * @property {number} columns samples in a row
 * @property {number} opening the time shown first, in frames
 * @property {boolean} hasRobots
 * @property {boolean} isFleet
 * @property {Jobs | null} jobs those of a dispatch
 * @property {number} featuredWaves how many agents' waves are shown first
 * @property {string} featuredMap
 * @property {number} wallPercent how opaque walls are
 * @property {number} wallSamplePercent
 * @property {{left: number, top: number, size: number, rects: Shape}[]} trueWalls in pixels of `size` cells
 * @property {boolean} crowded whether agents or movers are a crowd
 * @property {Int32Array} walls for each sample, the eighths of it that are wall; -1 between floors
 * @property {Terrain} terrain its ticks are costs, and its marks index its looks, and its effects their words; the tables are empty on a plain map
 * @property {string[]} inks the names of the colours
 * @property {string[]} arrows icons
 * @property {string} collectIcon
 * @property {string} collectedIcon
 * @property {TimeAxis} axis
 * @property {Figure[]} figures
 * @property {number[]} metAtFirst for each trigger, 1 or 0
 * @property {Shape[]} shapes
 * @property {Callout[]} callouts
 * @property {Onsets[]} onsets
 * @property {Layers[]} layers
 * @property {string[]} notes
 * @property {boolean} [provisional] one with its waves and heat maps is about to take its place
 */

/**
 * @param {any} json
 * @param {(part: number) => Int32Array} indices
 * @returns {Figure[]}
 */
function readFigures(json, indices) {
  const steps = [json.stepFrames, json.stepXs, json.stepYs].map(indices);
  const areas = [json.areaFrames, json.areaShapes].map(indices);
  const poses = [json.poseTimes, json.poseXs, json.poseYs, json.poseFacings].map(indices);
  let step = 0;
  let pose = 0;
  let area = 0;
  /** @type {Figure[]} */
  const figures = json.figures.map((/** @type {any} */ figure) => {
    const [frames, xs, ys] = steps.map((column) => column.subarray(step, step + figure.positions));
    const [starts, shapes] = areas.map((column) => column.subarray(area, area + figure.areas));
    const own = poses.map((column) => column.subarray(pose, pose + figure.poses));
    const motion = figure.poses > 0 ? new Motion(own) : undefined;
    step += figure.positions;
    pose += figure.poses;
    area += figure.areas;
    return { ...figure, track: new Track(frames, xs, ys), motion, areas: new Changes([starts, shapes]) };
  });
  json.agents.forEach((/** @type {any} */ facts, /** @type {number} */ agent) => {
    const [frames, triggers] = facts.flips;
    const flips = new Map();
    for (const [i, trigger] of triggers.entries()) {
      if (!flips.get(trigger)?.push(frames[i])) flips.set(trigger, [frames[i]]);
    }
    figures[agent].facts = {
      ...facts,
      flips,
      held: facts.held.map((/** @type {any} */ held) => ({ ...held, amounts: new Changes(held.amounts) })),
      collected: new Changes(facts.collected),
      headings: new Changes(facts.headings),
      blames: new Set(facts.blames.map((/** @type {number} */ figure) => figures[figure])),
    };
  });
  return figures;
}

/** @type {(json: any, figures: Figure[], indices: (part: number) => Int32Array) => Jobs} */
function readJobs({ jobs, frames }, figures, indices) {
  const [errands, agents, known, taken, finished] = jobs.runs.map(indices);
  return {
    runs: Array.from(errands, (errand, i) => ({
      ...jobs.errands[errand],
      agent: figures[agents[i]],
      known: known[i],
      taken: taken[i],
      finished: finished[i],
    })),
    finishes: finished.filter((/** @type {number} */ frame) => frame < frames).sort(),
  };
}

/** @type {(layer: Table & {clears: Int32Array}) => Flips} */
function flipsOf({ ranks, clears }) {
  if (clears.length === 0) return new Flips(ranks.length, ranks);
  const changes = new Int32Array(2 * ranks.length);
  changes.set(ranks);
  changes.set(clears, ranks.length);
  const samples = changes.map((_, i) => i % ranks.length);
  return new Flips(ranks.length, changes, samples);
}

const mapKinds = ["arrival", "deadline", "slack", "danger", "travel"];

/** @type {(a: HeatMap, b: HeatMap) => number} */
const byKind = (a, b) => mapKinds.indexOf(a.kind) - mapKinds.indexOf(b.kind);

/**
 * @param {string} packed one part a line; the last is JSON that refers to the others by position
 * @returns {Promise<Scene>}
 */
export async function loadScene(packed) {
  const parts = await Promise.all(packed.split("\n").map(inflate));
  const json = JSON.parse(new TextDecoder().decode(parts.pop()));
  /** @type {(part: number) => Int32Array} */
  const indices = (part) => readIndices(parts[part]);
  /** @type {(table: any, ...others: string[]) => any} */
  const readTable = (table, ...others) => ({
    ...table,
    ticks: readTicks(parts[table.ticks]),
    ...Object.fromEntries(["ranks", ...others].map((name) => [name, indices(table[name])])),
  });
  /** @type {(wave: any) => Wave} */
  const readWave = (wave) => ({
    flips: Flips.fromRounds(indices(wave.counts), indices(wave.changes)),
    positions: indices(wave.positions),
  });

  const figures = readFigures(json, indices);
  return {
    ...json,
    figures,
    jobs: json.jobs && readJobs(json, figures, indices),
    crowded: figures.some(({ inCrowd, track }) => inCrowd && track.frames.length > 0),
    walls: indices(json.walls),
    terrain: readTable(json.terrain, "slowness", "ways", "marks", "effects"),
    columns: Math.ceil(json.width / json.block),
    axis: new TimeAxis(readTicks(parts[json.spanTicks]), indices(json.spanFrames), json.frames),
    onsets: json.onsets.map((/** @type {any} */ packedLayer) => {
      const layer = readTable(packedLayer, "owners", "clears");
      return { ...layer, flips: flipsOf(layer) };
    }),
    layers: json.layers.map((/** @type {any} */ { agent, wave, maps }) => ({
      agent: figures[agent],
      wave: wave ? readWave(wave) : null,
      maps: maps.flatMap((/** @type {any} */ map) => (map ? readTable(map, "colours") : [])).sort(byKind),
    })),
  };
}

/** @type {(scene: Scene, x: number, y: number) => number} */
export const sampleAt = (scene, x, y) => Math.floor(y / scene.block) * scene.columns + Math.floor(x / scene.block);

/** @type {(figure: Figure) => boolean} */
export const isLarge = ({ size: [width, height] }) => width * height > 1;

/** @type {(shape: Shape, cell: Point) => boolean} */
export function shapeHolds(shape, { x, y }) {
  for (let i = 0; i < shape.length; i += 4) {
    if (x >= shape[i] && y >= shape[i + 1] && x < shape[i] + shape[i + 2] && y < shape[i + 1] + shape[i + 3])
      return true;
  }
  return false;
}

/**
 * "[3, 4]" or, in the coordinates of the floor that holds it, "attic [3, 4]".
 * @type {(scene: Scene, cell: Point) => string}
 */
export function cellName({ floors }, cell) {
  const floor = floors.find(({ area }) => shapeHolds(area, cell));
  return floor ? `${floor.name} [${cell.x - floor.area[0]}, ${cell.y - floor.area[1]}]` : `[${cell.x}, ${cell.y}]`;
}
