// The canvas: stacks the layers.
import { drawActors, drawCovers } from "./actors.js";
import { penOf } from "./dom.js";
import { Raster } from "./raster.js";
import { drawScenery } from "./scenery.js";

/** @import { Camera } from "./camera.js" */
/** @import { State } from "./state.js" */

export class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {State} state
   * @param {Camera} camera
   */
  constructor(canvas, state, camera) {
    this.canvas = canvas;
    this.state = state;
    this.camera = camera;
    this.raster = new Raster(state.film);
    this.scenery = document.createElement("canvas");
    this.view = "";
  }

  /**
   * Clears a canvas, and sets it to take CSS pixels.
   * @param {HTMLCanvasElement} canvas
   * @returns {import("./shapes.js").Easel}
   */
  prepare(canvas) {
    const { camera } = this;
    const width = Math.max(Math.round(camera.width * devicePixelRatio), 1);
    const height = Math.max(Math.round(camera.height * devicePixelRatio), 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = penOf(canvas);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    return { pen, camera, inks: this.state.inks };
  }

  draw() {
    const { state, camera, raster } = this;
    const { left, top, scale, width, height } = camera;
    const view = [left, top, scale, width, height, devicePixelRatio];
    const look = [...view, state.inks.floor, state.routes, state.heat, state.study?.agent.name].join();
    if (look !== this.view) {
      this.view = look;
      Object.assign(this.canvas.dataset, { left, top, scale });
      drawScenery(this.prepare(this.scenery), state);
    }
    raster.update(state);

    const easel = this.prepare(this.canvas);
    const { film } = state;
    easel.pen.imageSmoothingEnabled = scale * film.block * devicePixelRatio < 2;
    const samples = /** @type {const} */ ([0, 0, film.width / film.block, film.height / film.block]);
    easel.pen.drawImage(raster.canvas, ...samples, left, top, film.width * scale, film.height * scale);
    drawCovers(easel, state);
    easel.pen.drawImage(this.scenery, 0, 0, width, height);
    drawActors(easel, state);
  }
}
