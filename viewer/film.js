// The data that src/render/film_json.cpp put in the page. Every rule has already been applied to it.
import { Flips } from "./flips.js";
import { Reel } from "./reel.js";
import { Covers, Track } from "./tracks.js";
import { inflate, readIndices, readTicks } from "./unpack.js";

/**
 * @typedef {number[]} Shape x, y, width and height of each rectangle
 *
 * @typedef {object} Figure
 * @property {"agent" | "mover" | "timed" | "spread"} kind
 * @property {string} name
 * @property {string} status
 * @property {boolean} marked
 * @property {number} done the frame from which an agent's plan is over
 * @property {number[]} route x and y of each corner; below -1 the line breaks
 * @property {Shape} home a goal, timed cells or sources
 * @property {Shape[]} stops
 * @property {string} ink the name of its colour
 * @property {Track} track
 * @property {Covers} covers
 *
 * @typedef {object} HeatMap
 * @property {"arrival" | "deadline" | "slack"} kind
 * @property {Int32Array} ranks for each sample, an index into `ticks` and `colours`, or -1
 * @property {bigint[]} ticks
 * @property {Int32Array} colours 0xRRGGBB
 * @property {string[]} bar
 * @property {{percent: number, text: string}[]} labels
 * @property {string} foreverColour
 *
 * @typedef {{flips: Flips, positions: Int32Array}} Wave for each frame, how many changes apply; -1 if not known
 * @typedef {{agent: Figure, wave: Wave | null, maps: HeatMap[]}} Study
 *
 * @typedef {object} Film
 * @property {string} verdict
 * @property {number} width
 * @property {number} height
 * @property {number} block the side, in cells, of the square that a sample stands for
 * @property {number} columns samples in a row
 * @property {number} opening the frame shown first
 * @property {number} featuredWaves how many studies' waves are shown first
 * @property {string} featuredMap
 * @property {number} wallPercent how opaque walls are
 * @property {boolean} crowdOfAgents
 * @property {boolean} crowdOfMovers
 * @property {Int32Array} walls for each sample, the eighths of it that are wall
 * @property {Reel} reel
 * @property {Figure[]} figures
 * @property {Shape[]} shapes
 * @property {{label: string, x: number, y: number, frame: number, fault: boolean}[]} marks
 * @property {{ticks: bigint[], ranks: Int32Array, owners: Int32Array, flips: Flips}} onsets
 * @property {Study[]} studies
 * @property {string[]} notes
 */

/**
 * @param {any} json
 * @param {(part: number) => Int32Array} indices
 * @returns {Figure[]}
 */
function readFigures(json, indices) {
  const keys = [json.keyFrames, json.keyXs, json.keyYs].map(indices);
  const covers = [json.coverFrames, json.coverShapes].map(indices);
  let key = 0;
  let cover = 0;
  return json.figures.map((/** @type {any} */ figure) => {
    const [frames, xs, ys] = keys.map((column) => column.subarray(key, key + figure.keys));
    const [starts, shapes] = covers.map((column) => column.subarray(cover, cover + figure.covers));
    key += figure.keys;
    cover += figure.covers;
    return { ...figure, track: new Track(frames, xs, ys), covers: new Covers(starts, shapes) };
  });
}

/** @type {(a: HeatMap, b: HeatMap) => number} */
const byKind = (a, b) => a.kind.localeCompare(b.kind, "en");

/**
 * @param {string} packed one part a line; the last is JSON that refers to the others by position
 * @returns {Promise<Film>}
 */
export async function loadFilm(packed) {
  const parts = await Promise.all(packed.split("\n").map(inflate));
  const json = JSON.parse(new TextDecoder().decode(parts.pop()));
  /** @type {(part: number) => Int32Array} */
  const indices = (part) => readIndices(parts[part]);
  /** @type {(part: number) => bigint[]} */
  const ticks = (part) => readTicks(parts[part]);
  /** @type {(map: any) => HeatMap} */
  const readMap = (map) => ({
    ...map,
    ranks: indices(map.ranks),
    ticks: ticks(map.ticks),
    colours: indices(map.colours),
  });
  /** @type {(wave: any) => Wave} */
  const readWave = (wave) => ({
    flips: Flips.fromRounds(indices(wave.counts), indices(wave.changes)),
    positions: indices(wave.positions),
  });

  const figures = readFigures(json, indices);
  const walls = indices(json.walls);
  const ranks = indices(json.onsetRanks);
  return {
    ...json,
    walls,
    figures,
    columns: Math.ceil(json.width / json.block),
    reel: new Reel(ticks(json.spanTicks), indices(json.spanFrames), json.frames),
    onsets: {
      ticks: ticks(json.onsetTicks),
      ranks,
      owners: indices(json.onsetOwners),
      flips: new Flips(walls.length, ranks),
    },
    studies: json.studies.map((/** @type {any} */ { agent, wave, maps }) => ({
      agent: figures[agent],
      wave: wave ? readWave(wave) : null,
      maps: maps.map(readMap).sort(byKind),
    })),
  };
}

/** @type {(film: Film, x: number, y: number) => number} */
export const sampleAt = (film, x, y) => Math.floor(y / film.block) * film.columns + Math.floor(x / film.block);

/**
 * Whether a figure is one of so many that its route and name would hide the map.
 * @type {(film: Film, figure: Figure) => boolean}
 */
export const inCrowd = (film, figure) =>
  !figure.marked && (figure.kind === "agent" ? film.crowdOfAgents : figure.kind === "mover" && film.crowdOfMovers);
