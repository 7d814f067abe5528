// What the user has chosen to see. Every part of the page draws itself from this.
import { clamp } from "./dom.js";

/** @import { Film, HeatMap, Study } from "./film.js" */
/** @import { Point } from "./tracks.js" */

/** Frames a second. */
export const speeds = [1, 2, 4, 8, 15, 30, 60, 120, 250, 1000, 10000];

/** @returns {Record<string, string>} the theme's colours, by name */
function readInks() {
  const style = getComputedStyle(document.documentElement);
  const names = "panel text floor wall mover sight spread timed fault agent0 agent1 agent2 agent3".split(" ");
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
}

export class State {
  /**
   * @param {Film} film
   * @param {() => void} onChange
   */
  constructor(film, onChange) {
    this.film = film;
    this.onChange = onChange;
    /** In frames; whole unless playing. */
    this.time = film.opening;
    this.playing = false;
    // Brisk for a long replay, but nobody crosses the map in under a few seconds.
    const wanted = Math.max(4, Math.min(film.reel.last / 40, Math.max(film.width, film.height) / 5));
    this.speed = speeds.find((speed) => speed >= wanted) ?? speeds[speeds.length - 1];
    /** @type {Study | undefined} */
    this.study = film.studies[0];
    this.heat = film.featuredMap;
    this.wave = film.featuredWaves > 0;
    this.routes = !film.crowdOfAgents && !film.crowdOfMovers;
    this.trails = true;
    this.names = true;
    /** @type {Point | null} */
    this.cell = null;
    this.inks = readInks();
  }

  /** @returns {number} */
  get frame() {
    return Math.round(this.time);
  }

  /** @returns {HeatMap | undefined} */
  get heatMap() {
    return this.study?.maps.find((map) => map.kind === this.heat);
  }

  /** @returns {Study[]} those whose waves are drawn */
  get waves() {
    const { studies, featuredWaves } = this.film;
    return studies.filter((study) => this.wave && study.wave && (featuredWaves > 1 || study === this.study));
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.onChange();
  }

  /** @param {number} frame */
  seek(frame) {
    this.set({ time: clamp(frame, 0, this.film.reel.last), playing: false });
  }

  togglePlay() {
    if (this.playing) this.seek(this.frame);
    else this.set({ playing: true, time: this.time >= this.film.reel.last ? 0 : this.time });
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.time = Math.min(this.time + seconds * this.speed, this.film.reel.last);
    this.playing = this.time < this.film.reel.last;
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.set({ speed: speeds[clamp(speeds.indexOf(this.speed) + notches, 0, speeds.length - 1)] });
  }

  refreshInks() {
    this.set({ inks: readInks() });
  }
}
