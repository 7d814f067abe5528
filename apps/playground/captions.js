// A picture from the engine as a scene, with the playground's own captions.
import { loadScene } from "../viewer/scene.js";

/** @import { Scene } from "../viewer/scene.js" */
/** @import { Picture } from "./types.js" */

/**
 * @param {Picture} picture
 * @param {{isFirst: boolean, searches: boolean}} stage
 * @returns {Promise<Scene>}
 */
export async function sceneOf({ parts, result, unasked }, { isFirst, searches }) {
  const scene = await loadScene(parts);
  scene.provisional = !searches;
  const lack = scene.layers[0].agent ? unasked : "Place a start and a goal.";
  if (lack) scene.caption = ["", "There is nothing to ask yet.", lack];
  if (isFirst && result?.verdict === "undecided") {
    scene.caption = ["searching", "This one takes a little longer…", "Go on editing if you like."];
    for (const { facts } of scene.figures) if (facts) facts.caption = ["", "", ""];
  }
  // The verdict stays in sight over a heat map.
  for (const { agent, maps } of scene.layers) {
    const [verdict, headline] = agent?.facts?.caption[0] ? agent.facts.caption : scene.caption;
    for (const map of maps) map.caption = [verdict, headline, map.caption[1]];
  }
  return scene;
}
