// The answer to the open level. The verdict is shown first, and then each thing that takes longer, as it comes.
import { isSearching, keepHeatMap, sceneOf } from "./captions.js";
import { Lane } from "./lane.js";

/** @import { Answer } from "sidestep" */
/** @import { Player } from "../viewer/player.js" */
/** @import { Scene } from "../viewer/scene.js" */
/** @import { Margin, Picture, Reading } from "./types.js" */

/**
 * What else is known of one agent. Each is left out while it is on its way, and null if it does not apply.
 * @typedef {object} Findings
 * @property {string} [agent]
 * @property {Answer<number | "forever"> | null} [stuck]
 * @property {Margin | null} [margin] that of the plan that is drawn
 * @property {Answer<number | "forever"> | null} [safest] the plan with the widest margin
 */

export class Solver {
  /** @type {Picture["result"]} */
  result = null;
  /** @type {Findings} */
  findings = {};
  /** @type {string | undefined} the agent that was selected last, which the answer stays with */
  agent;
  /** Counts what makes answers on their way out of date. */
  version = 0;

  /**
   * @param {Player} player
   * @param {import("./lane.js").Engine} engine
   * @param {(message: string) => void} notify
   */
  constructor(player, engine, notify) {
    this.player = player;
    this.notify = notify;
    this.lane = new Lane(engine, 250);
  }

  cancel() {
    this.version++;
    this.lane.cancel();
  }

  /** @type {(picture: Picture, scene: Scene, isFresh?: boolean) => void} */
  show({ result }, scene, isFresh = false) {
    Object.assign(this, { result, findings: {} });
    if (!isFresh) keepHeatMap(this.player.state, scene);
    this.player.show(scene, isFresh);
  }

  /**
   * Follows a first picture with the verdict, if that is still open, and then with the blockers and heat maps.
   * @param {Reading} reading
   * @returns {Promise<boolean>} false if it was overtaken
   */
  async finishPicture({ text, question, result: first }) {
    const { version, agent } = this;
    // The first picture gets the processor until it is drawn.
    await new Promise(requestAnimationFrame);
    if (version !== this.version) return false;
    let result;
    for (const searches of isSearching(first) ? [false, true] : [true]) {
      /** @type {Picture | {error: {message: string}} | undefined} */
      const picture = await this.lane.ask("picture", { text, question, agent, searches, result });
      const scene = picture && !("error" in picture) && (await sceneOf(picture, { isFirst: false, searches }));
      if (!picture || version !== this.version) return false;
      if ("error" in picture) this.notify(picture.error.message);
      else if (scene) {
        this.show(picture, scene);
        ({ result } = picture);
      }
    }
    return true;
  }

  /**
   * Finishes the picture, and adds the findings.
   * @param {Reading} reading
   * @returns {Promise<boolean>} false if it was overtaken
   */
  async finish(reading) {
    const { version } = this;
    if (!(await this.finishPicture(reading))) return false;
    const { result, player } = this;
    const agent = player.state.agent?.name;
    const hasPlan =
      result?.question === "solve" && result.agents.some((one) => one.name === agent && one.tick !== null);
    if (agent === undefined) return true;
    this.findings = { agent };
    for (const job of /** @type {const} */ (["stuck", "margin", "safest"]).slice(0, hasPlan ? 3 : 1)) {
      const reply = await this.lane.ask(job, { text: reading.text, agent, result });
      if (version !== this.version) return false;
      Object.assign(this.findings, { [job]: reply && !("error" in reply) ? reply : null });
      player.requestDraw();
    }
    return true;
  }
}
