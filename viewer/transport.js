// The controls of time: buttons, the timeline, the tick and the speed.
import { find, make, onClick } from "./dom.js";
import { countThrough, tickText } from "./reel.js";
import { speeds } from "./state.js";

/** @import { Film } from "./film.js" */
/** @import { Reel } from "./reel.js" */
/** @import { State } from "./state.js" */

/**
 * Marks the skipped waits and the fault on the timeline.
 * @param {Film} film
 */
function addNotches({ reel, marks }) {
  /** @type {(className: string, frame: number) => HTMLElement} */
  const notch = (className, frame) => {
    const element = make("i", className);
    element.style.left = `${(100 * frame) / Math.max(reel.last, 1)}%`;
    return element;
  };
  const skips = reel.spanFrames.length > 60 ? [] : [...reel.spanFrames.subarray(1)];
  find("#notches", HTMLElement).append(
    ...skips.map((frame) => notch("", frame - 0.5)),
    ...marks.filter(({ fault }) => fault).map(({ frame }) => notch("event", frame)),
  );
}

/**
 * Words for a skip that is within a few frames, if there is one.
 * @type {(reel: Reel, frame: number) => string}
 */
function skipNear(reel, frame) {
  const skip = reel.spanFrames[countThrough(reel.spanFrames, frame + 2) - 1];
  if (skip === 0 || frame - skip > 6) return "";
  return `${tickText(reel.skippedBefore(skip))} ticks are skipped after tick ${tickText(reel.tickOf(skip - 1))}`;
}

/** @type {(state: State, field: HTMLInputElement) => void} */
function setUpTickField(state, field) {
  const { reel } = state.film;
  const last = tickText(reel.tickOf(reel.last));
  find("#last", HTMLElement).textContent = `of ${last}`;
  field.style.width = `${Math.max(last.length, 2) + 0.5}ch`;
  field.addEventListener("focus", () => state.seek(state.frame));
  field.addEventListener("change", () => {
    const digits = field.value.replace(/[\s,_]/g, "");
    state.seek(/^\d+$/.test(digits) ? reel.frameOf(BigInt(digits)) : state.frame);
    field.value = tickText(reel.tickOf(state.frame));
  });
}

/**
 * @param {State} state
 * @returns {() => void} brings the controls up to date
 */
export function setUpTransport(state) {
  const { reel } = state.film;
  const play = find("#play", HTMLElement);
  const scrub = find("#scrub", HTMLInputElement);
  const field = find("#tick", HTMLInputElement);
  const speed = find("#speed", HTMLSelectElement);
  const skip = find("#skip", HTMLElement);
  onClick("#play", () => state.togglePlay());
  onClick("#back", () => state.seek(state.frame - 1));
  onClick("#forward", () => state.seek(state.frame + 1));
  scrub.max = String(reel.last);
  scrub.addEventListener("input", () => state.seek(scrub.valueAsNumber));
  speed.append(...speeds.map((value) => new Option(`${value}/s`, String(value))));
  speed.addEventListener("change", () => state.set({ speed: Number(speed.value) }));
  setUpTickField(state, field);
  addNotches(state.film);

  let shown = -1;
  return () => {
    play.classList.toggle("playing", state.playing);
    play.ariaLabel = state.playing ? "Pause" : "Play";
    if (speed.value !== String(state.speed)) speed.value = String(state.speed);
    if (shown === state.frame) return;
    shown = state.frame;
    field.value = tickText(reel.tickOf(shown));
    scrub.valueAsNumber = shown;
    scrub.ariaValueText = `tick ${field.value}`;
    skip.textContent = skipNear(reel, shown);
    skip.hidden = skip.textContent === "";
  };
}
