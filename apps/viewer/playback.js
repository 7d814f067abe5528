// The controls of time: buttons, the timeline, the tick and the speed.
import { find, make, onClick, whenChanged } from "./dom.js";
import { countThrough, tickText } from "./axis.js";
import { speeds } from "./state.js";

/** @import { TimeAxis } from "./axis.js" */
/** @import { State } from "./state.js" */

/**
 * Marks the skipped waits and the fault on the timeline.
 * @param {State} state
 */
function addNotches({ scene: { axis }, callouts }) {
  /** @type {(className: string, frame: number) => HTMLElement} */
  const notch = (className, frame) => {
    const element = make("i", className);
    element.style.left = `${(100 * frame) / Math.max(axis.last, 1)}%`;
    return element;
  };
  const skips = axis.spanFrames.length > 60 ? [] : [...axis.spanFrames.subarray(1)];
  find("#notches", HTMLElement).replaceChildren(
    ...skips.map((frame) => notch("", frame - 0.5)),
    ...callouts.filter(({ fault }) => fault).map(({ frame }) => notch("event", frame)),
  );
}

/**
 * Words for a skip that is within a few frames, if there is one.
 * @type {(axis: TimeAxis, frame: number) => string}
 */
function skipNear(axis, frame) {
  const skip = axis.spanFrames[countThrough(axis.spanFrames, frame + 2) - 1];
  if (skip === 0 || frame - skip > 6) return "";
  return `${tickText(axis.skippedBefore(skip))} ticks are skipped after tick ${tickText(axis.tickOf(skip - 1))}`;
}

/**
 * Words for a wave that is not known this late, so that it does not seem to have died.
 * @type {(state: State) => string}
 */
function missingWave({ waves, frame }) {
  const cut = waves.find(({ wave }) => wave && wave.positions[frame] < 0);
  return cut ? `The wave of ${cut.agent?.name} was not followed this far` : "";
}

/** @type {(state: State, field: HTMLInputElement) => void} */
function setUpTickField(state, field) {
  field.addEventListener("focus", () => state.seek(state.frame));
  field.addEventListener("change", () => {
    const { axis } = state.scene;
    const digits = field.value.replace(/[\s,_]/g, "");
    state.seek(/^\d+$/.test(digits) ? axis.frameOf(BigInt(digits)) : state.frame);
    field.value = tickText(axis.tickOf(state.frame));
  });
}

/**
 * @param {State} state
 * @returns {() => void} brings the controls up to date
 */
export function setUpPlayback(state) {
  const play = find("#play", HTMLElement);
  const scrub = find("#scrub", HTMLInputElement);
  const field = find("#tick", HTMLInputElement);
  const speed = find("#speed", HTMLSelectElement);
  const skip = find("#skip", HTMLElement);
  onClick("#play", () => state.togglePlay());
  onClick("#back", () => state.seek(state.frame - 1));
  onClick("#forward", () => state.seek(state.frame + 1));
  scrub.addEventListener("input", () => state.seek(scrub.valueAsNumber));
  speed.append(...speeds.map((value) => new Option(`${value}/s`, String(value))));
  speed.addEventListener("change", () => state.set({ speed: Number(speed.value) }));
  setUpTickField(state, field);

  let shown = -1;
  const fitTimeline = whenChanged(
    () => state.scene,
    () => {
      const { axis } = state.scene;
      const last = tickText(axis.tickOf(axis.last));
      find("#last", HTMLElement).textContent = `of ${last}`;
      field.style.width = `${Math.max(last.length, 2) + 0.5}ch`;
      scrub.max = String(axis.last);
      shown = -1;
    },
  );
  const fitNotches = whenChanged(
    () => [state.scene, state.agent],
    () => addNotches(state),
  );
  return () => {
    const { axis } = state.scene;
    fitTimeline();
    fitNotches();
    play.classList.toggle("playing", state.playing);
    play.ariaLabel = state.playing ? "Pause" : "Play";
    if (speed.value !== String(state.speed)) speed.value = String(state.speed);
    const notice = skipNear(axis, state.frame) || missingWave(state);
    if (skip.textContent !== notice) Object.assign(skip, { textContent: notice, hidden: !notice });
    if (shown === state.frame) return;
    shown = state.frame;
    field.value = tickText(axis.tickOf(shown));
    scrub.valueAsNumber = shown;
    scrub.ariaValueText = `tick ${field.value}`;
  };
}
