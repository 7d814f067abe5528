// The mouse and fingers on the map: point, pick, drag, pinch and wheel.
import { onClick } from "./dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { State } from "./state.js" */
/** @import { Point } from "./tracks.js" */

/**
 * What a page does with a drag, in place of moving the view.
 * @typedef {{move: (pixel: Point) => void, end: () => void, cancel: () => void}} Drag
 */

/** @type {(event: MouseEvent) => Point} */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The agent or mover that is drawn at a pixel.
 * @type {(state: State, camera: Camera, pixel: Point) => import("./scene.js").Figure | undefined}
 */
export function figureAt(state, camera, pixel) {
  let nearest;
  let least = Math.max(camera.scale / 2, 8);
  for (const figure of state.scene.figures) {
    const place = state.placeOf(figure);
    const radius = Math.max(figure.radius, 0) * camera.scale;
    const away = place ? distance(camera.centreOf(place), pixel) - radius : Infinity;
    if (away < least) [nearest, least] = [figure, away];
  }
  return nearest;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {State} state
 * @param {Camera} camera
 * @param {(pixel: Point) => Drag | undefined} [claim] is offered each press. A second finger cancels its drag
 */
export function setUpGestures(canvas, state, camera, claim) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** How far the pointers have moved since the first was pressed. */
  let dragged = 0;
  /** @type {Drag | undefined} */
  let drag;
  /** @type {(how: "end" | "cancel") => void} */
  const finish = (how) => {
    drag?.[how]();
    drag = undefined;
  };
  /** @param {PointerEvent} event */
  const point = (event) => {
    const cell = camera.cellAt(pixelOf(event));
    const touched = event.pointerType === "touch";
    if (cell?.x !== state.cell?.x || cell?.y !== state.cell?.y) state.set({ cell, touched });
    else if (touched) state.set({ cell: null });
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    finish("cancel");
    canvas.setPointerCapture(event.pointerId);
    dragged = pressed.size === 0 && event.button === 0 ? 0 : Infinity;
    if (dragged === 0) drag = claim?.(pixelOf(event));
    pressed.set(event.pointerId, pixelOf(event));
  });
  canvas.addEventListener("pointerup", (event) => {
    if (drag) return finish("end");
    if (!pressed.has(event.pointerId) || dragged > 6) return;
    point(event);
    const figure = figureAt(state, camera, pixelOf(event));
    if (figure) state.choose(figure === state.chosen ? undefined : figure);
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = pressed.get(event.pointerId);
    if (!before) return point(event);
    const now = pixelOf(event);
    dragged += distance(now, before);
    if (dragged > 6) state.follow = false;
    const other = [...pressed.values()].find((pixel) => pixel !== before);
    if (drag) drag.move(now);
    else if (other) camera.zoom(distance(now, other) / Math.max(distance(before, other), 1), other);
    else camera.pan(now.x - before.x, now.y - before.y);
    pressed.set(event.pointerId, now);
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    pressed.delete(event.pointerId);
    finish("cancel");
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") state.set({ cell: null });
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
      camera.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pixelOf(event));
    },
    { passive: false },
  );
  onClick("#zoom-in", () => camera.zoom(1.5));
  onClick("#zoom-out", () => camera.zoom(1 / 1.5));
  onClick("#fit", () => {
    state.follow = false;
    camera.fit();
  });
}
