// The mouse and fingers on the map: point, drag, pinch and wheel.
import { onClick } from "./dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { State } from "./state.js" */
/** @import { Point } from "./tracks.js" */

/** @type {(event: MouseEvent) => Point} */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(canvas: HTMLCanvasElement, state: State, camera: Camera) => void} */
export function setUpGestures(canvas, state, camera) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @param {PointerEvent} event */
  const point = (event) => {
    const cell = camera.cellAt(pixelOf(event));
    if (cell?.x !== state.cell?.x || cell?.y !== state.cell?.y) state.set({ cell });
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    point(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = pressed.get(event.pointerId);
    if (!before) return point(event);
    const now = pixelOf(event);
    const other = [...pressed.values()].find((pixel) => pixel !== before);
    if (other) camera.zoom(distance(now, other) / Math.max(distance(before, other), 1), other);
    else camera.pan(now.x - before.x, now.y - before.y);
    pressed.set(event.pointerId, now);
  });
  canvas.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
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
  onClick("#fit", () => camera.fit());
}
