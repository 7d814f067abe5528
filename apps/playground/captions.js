// A picture from the engine as a scene, with the playground's own captions.
import { loadScene } from "../viewer/scene.js";

/** @import { Caption, Layers, Scene } from "../viewer/scene.js" */
/** @import { State } from "../viewer/state.js" */
/** @import { Picture } from "./types.js" */

/** @type {(result: Picture["result"]) => boolean} whether a first look has left some of the verdict open */
export const isSearching = (result) =>
  !!result && [result, ...("agents" in result ? result.agents : [])].some(({ verdict }) => verdict === "undecided");

/** @type {(scene: Scene, layers: Layers, detail: string) => Caption} the verdict stays in sight over a heat map */
function overHeatMap(scene, { agent }, detail) {
  const [verdict, headline] = agent?.facts?.caption[0] ? agent.facts.caption : scene.caption;
  return [verdict, headline, detail];
}

/**
 * @param {Picture} picture
 * @param {{isFirst: boolean, searches: boolean}} stage
 * @returns {Promise<Scene>}
 */
export async function sceneOf({ parts, result, unasked }, { isFirst, searches }) {
  const scene = await loadScene(parts);
  scene.provisional = !searches;
  const goesOn = isFirst && isSearching(result);
  if (unasked) scene.caption = ["", "There is no answer yet.", unasked];
  if (goesOn) scene.caption = ["searching", "This one takes a little longer…", "Go on editing if you like."];
  for (const { facts } of scene.figures) if (facts && goesOn) facts.caption = ["", "", ""];
  for (const layers of scene.layers)
    for (const map of layers.maps) map.caption = overHeatMap(scene, layers, map.caption[1]);
  return scene;
}

/**
 * Lends the heat map that is shown to a scene whose own are still on their way, so that it does not blink.
 * @type {(state: State, scene: Scene) => void}
 */
export function keepHeatMap({ heatMap, scene: { width, height } }, scene) {
  const [layers] = scene.layers;
  if (heatMap && scene.provisional && width === scene.width && height === scene.height)
    layers.maps = [{ ...heatMap, caption: overHeatMap(scene, layers, "The heat map is being brought up to date…") }];
}
