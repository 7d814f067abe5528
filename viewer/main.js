// Loads the film, wires the parts together, and draws whenever something has changed.
import { Camera } from "./camera.js";
import { find, onClick } from "./dom.js";
import { setUpFacts } from "./facts.js";
import { loadFilm } from "./film.js";
import { setUpGestures } from "./gestures.js";
import { setUpKeys } from "./keys.js";
import { setUpPanel } from "./panel.js";
import { Stage } from "./stage.js";
import { State } from "./state.js";
import { setUpTransport } from "./transport.js";

/** @param {State} state */
function setUpTheme(state) {
  const root = document.documentElement;
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => state.refreshInks());
  onClick("#theme", () => {
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    state.refreshInks();
  });
}

/** @param {import("./film.js").Film} film */
function show(film) {
  let requested = false;
  const requestDraw = () => {
    if (!requested) requestAnimationFrame(draw);
    requested = true;
  };
  const canvas = find("#map", HTMLCanvasElement);
  const state = new State(film, requestDraw);
  const camera = new Camera(film, requestDraw);
  const stage = new Stage(canvas, state, camera);
  const updates = [() => stage.draw(), setUpTransport(state), setUpPanel(state), setUpFacts(state, camera)];

  /** When the last picture was drawn, if it was one of a run. */
  let drawn = 0;
  /** @param {number} now */
  function draw(now) {
    requested = false;
    if (state.playing && drawn > 0) state.advance(Math.min(now - drawn, 250) / 1000);
    drawn = state.playing ? now : 0;
    for (const update of updates) update();
    if (state.playing) requestDraw();
  }

  setUpGestures(canvas, state, camera);
  setUpKeys(state, camera);
  setUpTheme(state);
  document.body.style.setProperty("--aspect", String(film.height / film.width));
  const resize = () => camera.resize(canvas.clientWidth, canvas.clientHeight);
  new ResizeObserver(resize).observe(canvas);
  resize();
  for (const mark of film.marks) if (mark.fault) camera.closeIn(mark);
}

const message = find("#message", HTMLElement);
try {
  show(await loadFilm(find("#parts", HTMLElement).textContent ?? ""));
  message.hidden = true;
} catch (error) {
  message.textContent = `This replay cannot be shown: ${error}`;
  throw error;
}
