// The keyboard. apps/viewer/body.html lists the keys for the user.
import { clamp } from "./dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { State } from "./state.js" */

/** @type {Record<string, [number, number]>} */
export const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Whether the focused control has its own use for a key.
 * @type {(event: KeyboardEvent) => boolean}
 */
export function taken({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])")) return true;
  if (key === " ") return target.matches("button, summary, [type=checkbox], [type=radio]");
  return key in arrows && target.matches("[type=radio]");
}

/** @type {(state: State, camera: Camera, way: [number, number]) => void} */
export function moveCursor(state, camera, [dx, dy]) {
  const { width, height } = state.scene;
  const track = state.agent?.track;
  const from = state.cell ?? state.callouts[0] ?? track?.cellOf(track.indexAt(state.frame)) ?? { x: 0, y: 0 };
  const step = state.cell ? 1 : 0;
  const cell = {
    x: clamp(Math.round(from.x) + dx * step, 0, width - 1),
    y: clamp(Math.round(from.y) + dy * step, 0, height - 1),
  };
  state.set({ cell, touched: false });
  camera.reveal(cell);
}

/**
 * The keys for time and zoom, in lower case.
 * @type {(state: State, camera: Camera) => Record<string, () => void>}
 */
export const playerKeys = (state, camera) => ({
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
  0: () => {
    state.follow = false;
    camera.fit();
  },
});

/** Makes a control that was worked with a pointer let go of the keyboard, so that Space still plays. */
export function releasePointedControls() {
  let pointed = false;
  document.addEventListener("pointerdown", () => (pointed = true));
  document.addEventListener("keydown", () => (pointed = false));
  for (const type of ["click", "change"]) {
    const controls = `button, summary, [type=checkbox], [type=radio]${type === "change" ? ", select" : ""}`;
    document.addEventListener(type, () => {
      const focused = document.activeElement;
      if (pointed && focused instanceof HTMLElement && focused.matches(controls)) focused.blur();
    });
  }
}

/** @type {(state: State, camera: Camera) => void} */
export function setUpKeyboard(state, camera) {
  /** @type {(dx: number, dy: number) => void} */
  const pan = (dx, dy) => {
    state.follow = false;
    camera.pan(dx, dy);
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    ...playerKeys(state, camera),
    w: () => pan(0, 60),
    a: () => pan(60, 0),
    s: () => pan(0, -60),
    d: () => pan(-60, 0),
    escape: () => state.set({ cell: null, chosen: undefined }),
  };
  releasePointedControls();
  document.addEventListener("keydown", (event) => {
    if (event.metaKey || event.ctrlKey !== event.altKey || taken(event)) return;
    const way = event.shiftKey ? arrows[event.key] : undefined;
    const action = way ? () => moveCursor(state, camera, way) : actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
