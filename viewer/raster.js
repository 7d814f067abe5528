// Floor, walls, heat map, waves and spreads, as an image of one pixel a sample. Only what flips is painted again.
import { penOf } from "./dom.js";
import { countThrough } from "./reel.js";

/** @import { Film } from "./film.js" */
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
  /** @param {Film} film */
  constructor(film) {
    this.film = film;
    this.canvas = document.createElement("canvas");
    this.canvas.width = film.columns;
    this.canvas.height = film.walls.length / film.columns;
    this.pen = penOf(this.canvas);
    this.image = this.pen.createImageData(this.canvas.width, this.canvas.height);
    this.look = "";
  }

  /** @param {State} state */
  update(state) {
    const { onsets, reel, studies, walls } = this.film;
    const flipped = [onsets.flips.seek(countThrough(onsets.ticks, reel.tickOf(state.frame)))];
    for (const study of studies) {
      const samples = study.wave?.flips.seek(study.wave.positions[state.frame]);
      if (samples && state.waves.includes(study)) flipped.push(samples);
    }
    const look = [state.inks.floor, state.heat, state.wave, studies.findIndex((s) => s === state.study)].join();
    const count = flipped.reduce((sum, samples) => sum + samples.length, 0);
    if (look === this.look && count === 0) return;

    const paint = this.painter(state);
    if (look !== this.look || count > walls.length) {
      for (let sample = 0; sample < walls.length; sample++) paint(sample);
    } else {
      for (const samples of flipped) samples.forEach(paint);
    }
    this.look = look;
    this.pen.putImageData(this.image, 0, 0);
  }

  /**
   * @param {State} state
   * @returns {(sample: number) => void}
   */
  painter({ inks, heatMap, waves }) {
    const { walls, onsets, wallPercent } = this.film;

    const [floor, wall, spread] = [inks.floor, inks.wall, inks.spread].map(rgbOf);
    // On a dark floor, figures stand out even from solid walls.
    const eighth = floor < 0x800000 ? 32 : Math.round(0.32 * wallPercent);
    const tints = waves.flatMap(({ agent, wave }) => (wave ? [{ ...wave.flips, ink: rgbOf(inks[agent.ink]) }] : []));
    const pixels = new DataView(this.image.data.buffer);
    return (sample) => {
      const rank = heatMap ? heatMap.ranks[sample] : -1;
      let colour = heatMap && rank >= 0 ? heatMap.colours[rank] : floor;
      for (const tint of tints) if (tint.inside[sample]) colour = mix(colour, tint.ink, 64);
      colour = mix(colour, wall, walls[sample] * eighth);
      if (onsets.flips.inside[sample]) colour = mix(colour, spread, 164 - walls[sample] * 10);
      pixels.setUint32(sample * 4, (colour << 8) | 255);
    };
  }
}
