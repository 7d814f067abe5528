// The canvas: stacks the layers.
import { drawFigures, drawAreas } from "./figures.js";
import { contextOf } from "./dom.js";
import { drawJobs } from "./jobs.js";
import { Raster } from "./raster.js";
import { drawBackground } from "./background.js";
import { drawStripes } from "./shapes.js";

/** @import { Camera } from "./camera.js" */
/** @import { State } from "./state.js" */

export class MapView {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {State} state
   * @param {Camera} camera
   */
  constructor(canvas, state, camera) {
    this.canvas = canvas;
    this.state = state;
    this.camera = camera;
    this.raster = new Raster(state.scene);
    this.background = document.createElement("canvas");
    this.stripes = document.createElement("canvas");
    this.look = "";
  }

  /**
   * Clears a canvas, and sets it to take CSS pixels.
   * @param {HTMLCanvasElement} canvas
   * @returns {import("./shapes.js").Target}
   */
  prepare(canvas) {
    const { camera } = this;
    const width = Math.max(Math.round(camera.width * devicePixelRatio), 1);
    const height = Math.max(Math.round(camera.height * devicePixelRatio), 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    return { context, camera, inks: this.state.inks };
  }

  /**
   * Lays an image of one pixel a sample over the map.
   * @type {(target: import("./shapes.js").Target, image: HTMLCanvasElement) => void}
   */
  drawSamples({ context }, image) {
    const { left, top, scale } = this.camera;
    const { width, height, block } = this.state.scene;
    context.imageSmoothingEnabled = scale * block * devicePixelRatio < 2;
    context.drawImage(image, 0, 0, width / block, height / block, left, top, width * scale, height * scale);
  }

  /** @returns {import("./shapes.js").Target} for whatever goes on top */
  draw() {
    const { state, camera, raster } = this;
    const followed = state.follow && state.chosen && state.placeOf(state.chosen);
    if (followed) camera.centreOn(followed);
    const { left, top, scale, width, height } = camera;
    const view = [left, top, scale, width, height, devicePixelRatio];
    const look = [...view, state.inks.floor, state.routes, state.heat, state.chosen?.kind, state.chosen?.name].join();
    if (look !== this.look) {
      this.look = look;
      Object.assign(this.canvas.dataset, { left, top, scale });
      drawBackground(this.prepare(this.background), state);
    }
    raster.update(state);

    const target = this.prepare(this.canvas);
    this.drawSamples(target, raster.canvas);
    if (state.heatMap && raster.maskImage) {
      const stripes = this.prepare(this.stripes);
      drawStripes(stripes, "shade");
      stripes.context.globalCompositeOperation = "destination-in";
      this.drawSamples(stripes, raster.mask);
      stripes.context.globalCompositeOperation = "source-over";
      target.context.drawImage(this.stripes, 0, 0, width, height);
    }
    drawAreas(target, state);
    target.context.drawImage(this.background, 0, 0, width, height);
    if (state.scene.jobs) drawJobs(target, state);
    drawFigures(target, state);
    return target;
  }
}
