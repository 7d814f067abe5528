// Floor, terrain, walls, heat map, waves and spreads, as an image of one pixel a sample. Only what flips is painted again.
import { contextOf } from "./dom.js";
import { countThrough } from "./axis.js";

/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */

/** @type {(css: string) => number} */
const rgbOf = (css) => parseInt(css.slice(1), 16);

/**
 * @param {number} under 0xRRGGBB
 * @param {number} over
 * @param {number} share of `over`, from 0 to 256
 * @returns {number}
 */
function mix(under, over, share) {
  const redAndBlue = ((under & 0xff00ff) * (256 - share) + (over & 0xff00ff) * share) >>> 8;
  const green = ((under & 0xff00) * (256 - share) + (over & 0xff00) * share) >>> 8;
  return (redAndBlue & 0xff00ff) | (green & 0xff00);
}

export class Raster {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.canvas = document.createElement("canvas");
    this.canvas.width = scene.columns;
    this.canvas.height = scene.walls.length / scene.columns;
    this.context = contextOf(this.canvas);
    this.image = this.context.createImageData(this.canvas.width, this.canvas.height);
    /** The samples that spreads hold, where a heat map leaves no colour for them. */
    this.mask = /** @type {HTMLCanvasElement} */ (this.canvas.cloneNode());
    /** @type {ImageData | undefined} */
    this.maskImage = undefined;
    this.look = "";
  }

  /** @param {State} state */
  update(state) {
    const { onsets, axis, layers, walls } = this.scene;
    const flipped = onsets.map((layer) =>
      layer.flips.seek(state.isMet(layer) ? 0 : countThrough(layer.ticks, axis.tickOf(state.frame))),
    );
    for (const one of layers) {
      const samples = one.wave?.flips.seek(one.wave.positions[state.frame]);
      if (samples && state.waves.includes(one)) flipped.push(samples);
    }
    const look = [state.inks.floor, state.heat, state.wave, state.agent?.name].join();
    const count = flipped.reduce((sum, samples) => sum + samples.length, 0);
    if (look === this.look && count === 0) return;

    if (state.heatMap && onsets.length > 0) this.maskImage ??= new ImageData(this.canvas.width, this.canvas.height);
    const paint = this.painter(state);
    if (look !== this.look || count > walls.length) {
      for (let sample = 0; sample < walls.length; sample++) paint(sample);
    } else {
      for (const samples of flipped) samples.forEach(paint);
    }
    this.look = look;
    this.context.putImageData(this.image, 0, 0);
    if (state.heatMap && this.maskImage) contextOf(this.mask).putImageData(this.maskImage, 0, 0);
  }

  /**
   * @param {State} state
   * @returns {(sample: number) => void}
   */
  painter(state) {
    const { inks, heatMap, waves, wallInk } = state;
    const { walls, terrain, onsets, figures, wallSamplePercent, trueWalls } = this.scene;
    const [floor, wall, spread, slow, fault] = [inks.floor, inks[wallInk], inks.spread, inks.slow, inks.fault].map(
      rgbOf,
    );
    // On a dark floor, figures stand out even from solid walls.
    const eighth = floor < 0x800000 && trueWalls.length === 0 ? 32 : Math.round(0.32 * wallSamplePercent);
    const tints = waves.flatMap(({ agent, wave }) =>
      agent && wave ? [{ ...wave.flips, ink: rgbOf(inks[agent.ink]) }] : [],
    );
    const grounds = terrain.looks.map(({ ink, tint }) => ({ ink: rgbOf(inks[ink]), share: Math.round(256 * tint) }));
    const blamed = figures.map((figure) => state.isBlamed(figure));
    const pixels = new DataView(this.image.data.buffer);
    const mask = heatMap && this.maskImage?.data;
    return (sample) => {
      if (walls[sample] < 0) return;
      const rank = heatMap ? heatMap.ranks[sample] : -1;
      let colour = heatMap && rank >= 0 ? heatMap.colours[rank] : floor;
      if (!heatMap && terrain.slowness[sample] > 0) colour = mix(colour, slow, 28 * terrain.slowness[sample]);
      for (const tint of tints) if (tint.inside[sample]) colour = mix(colour, tint.ink, 52);
      colour = mix(colour, wall, walls[sample] * eighth);
      if (!heatMap && terrain.effects[sample] >= 0) {
        const { ink, share } = grounds[terrain.marks[sample]];
        colour = mix(colour, ink, share);
      }
      let owner = -1;
      for (const { flips, owners } of onsets) if (flips.inside[sample]) owner = owners[sample];
      if (mask) mask[sample * 4 + 3] = owner < 0 ? 0 : 255;
      else if (owner >= 0) colour = mix(colour, blamed[owner] ? fault : spread, 150 - walls[sample] * 10);
      pixels.setUint32(sample * 4, (colour << 8) | 255);
    };
  }
}
