// The keyboard. viewer/body.html lists the keys for the user.
import { clamp } from "./dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { State } from "./state.js" */

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Whether the focused control has its own use for a key.
 * @type {(event: KeyboardEvent) => boolean}
 */
function taken({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, #tick")) return true;
  if (key === " ") return target.matches("button, summary, [type=checkbox], [type=radio]");
  return key in arrows && target.matches("[type=radio]");
}

/** @type {(state: State, camera: Camera, way: [number, number]) => void} */
function moveCursor(state, camera, [dx, dy]) {
  const { width, height, marks } = state.film;
  const track = state.study?.agent.track;
  const from = state.cell ?? marks[0] ?? track?.cellOfKey(track.keyAt(state.frame)) ?? { x: 0, y: 0 };
  const step = state.cell ? 1 : 0;
  const cell = { x: clamp(from.x + dx * step, 0, width - 1), y: clamp(from.y + dy * step, 0, height - 1) };
  state.set({ cell });
  camera.reveal(cell);
}

/** @type {(state: State, camera: Camera) => void} */
export function setUpKeys(state, camera) {
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => state.togglePlay(),
    arrowleft: () => state.seek(state.frame - 1),
    arrowright: () => state.seek(state.frame + 1),
    pageup: () => state.seek(state.frame - 10),
    pagedown: () => state.seek(state.frame + 10),
    home: () => state.seek(0),
    end: () => state.seek(Infinity),
    "[": () => state.changeSpeed(-1),
    "]": () => state.changeSpeed(1),
    "+": () => camera.zoom(1.5),
    "=": () => camera.zoom(1.5),
    "-": () => camera.zoom(1 / 1.5),
    0: () => camera.fit(),
    w: () => camera.pan(0, 60),
    a: () => camera.pan(60, 0),
    s: () => camera.pan(0, -60),
    d: () => camera.pan(-60, 0),
    escape: () => state.set({ cell: null }),
  };
  document.addEventListener("keydown", (event) => {
    if (event.metaKey || event.ctrlKey !== event.altKey || taken(event)) return;
    const way = event.shiftKey ? arrows[event.key] : undefined;
    const action = way ? () => moveCursor(state, camera, way) : actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
