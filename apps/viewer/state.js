// What the user has chosen to see. Every part of the page draws itself from this.
import { countThrough } from "./axis.js";
import { clamp } from "./dom.js";

/** @import { Callout, Caption, Figure, HeatMap, Held, Layers, Run, Scene, Shape } from "./scene.js" */
/** @import { Point, Position } from "./tracks.js" */

/** Frames a second. */
export const speeds = [1, 2, 4, 8, 15, 30, 60, 120, 250, 1000, 10000];

/** @type {(scene: Scene) => Record<string, string>} the theme's colours, by name */
function readInks({ inks }) {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(inks.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
}

export class State {
  /** @type {{scene?: Scene, frame?: number, runs: Run[]}} */
  #open = { runs: [] };

  /**
   * @param {Scene} scene
   * @param {() => void} onChange
   */
  constructor(scene, onChange) {
    this.scene = scene;
    this.onChange = onChange;
    /** In frames; whole unless playing, or opened at a contact. */
    this.time = scene.opening;
    this.playing = false;
    // Brisk for a long replay, but nobody crosses the map in under a few seconds.
    const wanted = Math.max(4, Math.min(scene.axis.last / 40, Math.max(scene.width, scene.height) / 5));
    this.speed = speeds.find((speed) => speed >= wanted) ?? speeds[speeds.length - 1];
    /** @type {Figure | undefined} the agent or mover that the user has picked out */
    this.chosen = undefined;
    /** Whether the view keeps it in the middle. */
    this.follow = false;
    this.heat = scene.featuredMap;
    this.wave = scene.featuredWaves > 0;
    this.routes = !scene.crowded;
    this.trails = true;
    this.names = true;
    /** @type {Point | null} */
    this.cell = null;
    /** Whether a finger pointed at the cell, which gets no tip that would hide the map. */
    this.touched = false;
    this.inks = readInks(scene);
  }

  /**
   * Takes another scene of the same level, and keeps the tick and what is shown.
   * @param {Scene} scene
   */
  revise(scene) {
    const { chosen, cell } = this;
    const fraction = this.playing ? this.time % 1 : 0;
    const frame = scene.axis.frameOf(this.scene.axis.tickOf(Math.floor(this.time)));
    this.set({
      scene,
      time: Math.min(frame + fraction, scene.axis.last),
      chosen: chosen && scene.figures.find(({ kind, name }) => kind === chosen.kind && name === chosen.name),
      cell: cell && cell.x < scene.width && cell.y < scene.height ? cell : null,
    });
  }

  /** @returns {number} for robots, what holds in a tick holds from the end of the tick before */
  get frame() {
    return this.scene.hasRobots ? Math.ceil(this.time) : Math.round(this.time);
  }

  /** @returns {Figure | undefined} the one whose keys, blockers, wave and maps are shown */
  get agent() {
    return this.chosen?.facts ? this.chosen : this.scene.layers[0].agent;
  }

  /** @returns {Layers | undefined} */
  get layers() {
    return this.scene.layers.find(({ agent }) => agent === this.agent || this.scene.jobs);
  }

  /** @returns {Run[]} the jobs that are known and not finished; the same list for as long as the frame stays */
  get openJobs() {
    const { scene, frame } = this;
    if (this.#open.scene !== scene || this.#open.frame !== frame) {
      const runs = scene.jobs?.runs.filter(({ known, finished }) => known <= frame && frame < finished) ?? [];
      this.#open = { scene, frame, runs };
    }
    return this.#open.runs;
  }

  /** @returns {HeatMap | undefined} */
  get heatMap() {
    return this.layers?.maps.find((map) => map.kind === this.heat);
  }

  /** @returns {Layers[]} those whose waves are drawn */
  get waves() {
    const { layers, featuredWaves } = this.scene;
    return layers.filter((one) => this.wave && one.wave && (featuredWaves > 1 || one === this.layers));
  }

  /** @returns {Callout[]} those of the agent, and those that hold for all */
  get callouts() {
    const { callouts, figures } = this.scene;
    return callouts.filter(({ agent }) => (figures[agent] ?? this.agent) === this.agent);
  }

  /** @returns {string} over a heat map, walls are darker than any of its shades */
  get wallInk() {
    return this.heatMap ? "shade" : "wall";
  }

  /** @returns {Caption} */
  get caption() {
    const own = this.chosen?.facts?.caption;
    return this.heatMap?.caption ?? (own?.[1] ? own : this.scene.caption);
  }

  /**
   * Whether a thing is open, switched off, taken or thrown for the agent.
   * @type {(thing: {trigger: number}, frame?: number) => boolean}
   */
  isMet({ trigger }, frame = this.frame) {
    if (trigger < 0) return false;
    const flips = countThrough(this.agent?.facts?.flips.get(trigger) ?? [], frame);
    return (this.scene.metAtFirst[trigger] + flips) % 2 === 1;
  }

  /** @type {(agent: Figure) => (Held & {amount: string})[]} the amount is empty unless it is counted */
  heldBy({ facts }) {
    return (facts?.held ?? []).flatMap((held) => {
      const amount = held.amounts.valueAt(this.frame);
      return amount < 0 ? [] : { ...held, amount: held.counted ? amount.toLocaleString("en") : "" };
    });
  }

  /** @type {(figure: Figure) => boolean} */
  isBlamed(figure) {
    const agent = this.scene.caption[0] === "invalid" ? this.scene.layers[0].agent : this.agent;
    return !!agent?.facts?.blames.has(figure);
  }

  /** @type {(figure: Figure) => boolean} */
  standsOut(figure) {
    return figure === this.chosen || this.isBlamed(figure);
  }

  /** @type {(figure: Figure) => boolean} */
  isFaint(figure) {
    return figure.inCrowd && !this.standsOut(figure);
  }

  /**
   * Among a crowd, the few who stand out keep their routes.
   * @type {(figure: Figure) => boolean}
   */
  showsRoute(figure) {
    return this.routes || (this.scene.crowded && !this.isFaint(figure));
  }

  /** @type {(figure: Figure) => string} */
  nameOf(figure) {
    const { name, wordWhenMet } = figure;
    return wordWhenMet && this.isMet(figure) ? `${name} (${wordWhenMet})` : name;
  }

  /**
   * What a figure makes deadly now, for the agent.
   * @type {(figure: Figure) => Shape | undefined}
   */
  areaOf(figure) {
    const { areas } = figure;
    return areas.frames.length === 0 || this.isMet(figure) ? undefined : this.scene.shapes[areas.valueAt(this.frame)];
  }

  /**
   * Where a figure is, between cells while playing. Nothing moves across a skipped wait.
   * @type {(figure: Figure) => Position | null}
   */
  placeOf({ track, motion }) {
    if (motion) return motion.positionAt(this.time);
    if (track.frames.length === 0) return null;
    return track.positionAt(this.scene.axis.opensSpan(Math.ceil(this.time)) ? this.frame : this.time);
  }

  /** @type {(chosen: Figure | undefined, follow?: boolean) => void} */
  choose(chosen, follow = false) {
    this.set({ chosen, follow: follow && !!chosen && this.scene.crowded });
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.onChange();
  }

  /** @param {number} frame */
  seek(frame) {
    this.set({ time: clamp(frame, 0, this.scene.axis.last), playing: false });
  }

  togglePlay() {
    if (this.playing) this.seek(this.frame);
    else this.set({ playing: true, time: this.time >= this.scene.axis.last ? 0 : this.time });
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.time = Math.min(this.time + seconds * this.speed, this.scene.axis.last);
    this.playing = this.time < this.scene.axis.last;
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.set({ speed: speeds[clamp(speeds.indexOf(this.speed) + notches, 0, speeds.length - 1)] });
  }

  refreshInks() {
    this.set({ inks: readInks(this.scene) });
  }
}
