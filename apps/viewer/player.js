// The map, its timeline and its panels, wired together and drawn whenever something has changed.
import { setUpAgents } from "./agents.js";
import { Camera } from "./camera.js";
import { find, onClick } from "./dom.js";
import { setUpFacts } from "./facts.js";
import { setUpJobs } from "./jobs.js";
import { setUpPanel } from "./panel.js";
import { setUpPlayback } from "./playback.js";
import { State } from "./state.js";
import { setUpTerms } from "./terms.js";
import { MapView } from "./view.js";

/** @import { Scene } from "./scene.js" */

/** @param {State} state */
function setUpTheme(state) {
  const root = document.documentElement;
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => state.refreshInks());
  onClick("#theme", () => {
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    state.refreshInks();
  });
}

export class Player {
  #requested = false;
  /** When the last picture was drawn, if it was one of a run. */
  #drawn = 0;

  /**
   * @param {Scene} scene
   * @param {(target: import("./shapes.js").Target) => void} [drawOnTop]
   */
  constructor(scene, drawOnTop) {
    this.drawOnTop = drawOnTop;
    this.canvas = find("#map", HTMLCanvasElement);
    this.state = new State(scene, this.requestDraw);
    this.camera = new Camera(scene, this.requestDraw);
    this.view = new MapView(this.canvas, this.state, this.camera);
    const { state, camera } = this;
    this.updates = [
      setUpPlayback(state),
      setUpPanel(state),
      setUpAgents(state),
      setUpJobs(state),
      setUpFacts(state, camera),
    ];
    setUpTheme(state);
    setUpTerms();
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    this.#resize();
  }

  requestDraw = () => {
    if (!this.#requested) requestAnimationFrame((now) => this.#draw(now));
    this.#requested = true;
  };

  /**
   * Shows another scene. Unless it is `fresh`, it is of the same level, and the tick and the view stay.
   * @type {(scene: Scene, fresh: boolean) => void}
   */
  show(scene, fresh) {
    const { state, camera } = this;
    if (fresh) state.set(new State(scene, this.requestDraw));
    else state.revise(scene);
    camera.map = scene;
    camera.fitted ||= fresh;
    this.view = new MapView(this.canvas, state, camera);
    this.#resize();
  }

  #resize() {
    const { width, height } = this.state.scene;
    document.body.style.setProperty("--aspect", String(height / width));
    this.camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
  }

  /** @param {number} now */
  #draw(now) {
    const { state } = this;
    this.#requested = false;
    if (state.playing && this.#drawn > 0) state.advance(Math.min(now - this.#drawn, 250) / 1000);
    this.#drawn = state.playing ? now : 0;
    const target = this.view.draw();
    this.drawOnTop?.(target);
    for (const update of this.updates) update();
    if (state.playing) this.requestDraw();
  }
}
