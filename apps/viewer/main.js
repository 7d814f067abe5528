// The replay page: loads its scene and plays it.
import { find } from "./dom.js";
import { setUpGestures } from "./gestures.js";
import { setUpKeyboard } from "./keyboard.js";
import { Player } from "./player.js";
import { loadScene } from "./scene.js";
import { anchorOf } from "./shapes.js";

/** @param {import("./scene.js").Scene} scene */
function show(scene) {
  const { canvas, state, camera } = new Player(scene);
  setUpGestures(canvas, state, camera);
  setUpKeyboard(state, camera);
  for (const callout of state.callouts) if (callout.fault && camera.scale < 12) camera.centreOn(callout);
  const blamed = scene.figures.filter((figure) => scene.isFleet && !state.callouts[0]?.fault && state.isBlamed(figure));
  const places = blamed.flatMap((one) => [state.placeOf(one) ?? [], one.cells.length > 0 ? anchorOf(one.cells) : []]);
  if (places.flat().length > 0) camera.closeInOn(places.flat());
}

const message = find("#message", HTMLElement);
try {
  show(await loadScene(find("#parts", HTMLElement).textContent ?? ""));
  message.hidden = true;
} catch (error) {
  message.textContent = `This replay cannot be shown: ${error}`;
  throw error;
}
