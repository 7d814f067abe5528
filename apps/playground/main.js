// Starts the engine, and wires the playground's parts to the replay's player.
import { find, onClick } from "../viewer/dom.js";
import { Player } from "../viewer/player.js";
import { loadScene } from "../viewer/scene.js";
import { inflate } from "../viewer/unpack.js";
import { setUpAnswer } from "./answer.js";
import { setUpForm } from "./form.js";
import { Hand } from "./hand.js";
import { Lane } from "./lane.js";
import { Levels } from "./levels.js";
import { notify } from "./notices.js";
import { setUpOpening } from "./opening.js";
import { drawOverlay } from "./overlay.js";
import { anchorPanelInUse, dropStrayPresses } from "./pointer.js";
import { setUpSaving } from "./saving.js";
import { Session } from "./session.js";
import { Palette } from "./tools.js";
import { setUpTour } from "./tour.js";

/** Moves the replay's own controls to their places in this page. */
function borrowControls() {
  const { content } = find("#replay", HTMLTemplateElement);
  const slots = [...document.querySelectorAll("slot")];
  const controls = slots.map(({ name }) => content.getElementById(name) ?? "");
  slots.forEach((slot, i) => slot.replaceWith(controls[i]));
  find("#viewport", HTMLElement).append(find("#trouble", HTMLElement));
  find("#map", HTMLElement).ariaLabel = "Map. The arrow keys move the cursor, and Enter uses the tool.";
}

function setUpDialogs() {
  onClick("#help", () => find("#manual", HTMLDialogElement).showModal());
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  }
}

/**
 * @param {Session} session
 * @returns {() => void} brings the buttons up to date
 */
function setUpHistory(session) {
  const { editor } = session;
  onClick("#undo", () => session.afterTyping(() => editor.undo()));
  onClick("#redo", () => session.afterTyping(() => editor.redo()));
  return () => {
    find("#undo", HTMLButtonElement).disabled = !editor.canUndo;
    find("#redo", HTMLButtonElement).disabled = !editor.canRedo;
  };
}

async function start() {
  // build.js says what this holds.
  const { worker, wasm, examples, blank, blankScene } = JSON.parse(find("#data", HTMLElement).textContent ?? "");
  const engine = {
    script: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })),
    engine: await WebAssembly.compile(/** @type {BufferSource} */ (await inflate(wasm))),
  };
  const player = new Player(await loadScene(blankScene), (target) => {
    drawOverlay(target, hand);
    for (const update of updates) update();
  });
  player.camera.toolRoom = 0;
  const session = new Session(player, engine, { onLevel: () => levels.keep(), notify });
  const palette = new Palette(session);
  const hand = new Hand(session, palette);
  const levels = new Levels(session, examples, blank);
  const updates = [
    palette.update,
    setUpForm(hand),
    setUpAnswer(session),
    setUpHistory(session),
    setUpTour(session, blank.text),
  ];
  const errands = new Lane(engine, 250);
  setUpOpening(levels, errands);
  setUpSaving(session, errands);
  setUpDialogs();
  dropStrayPresses();
  anchorPanelInUse();
  await levels.resume();
}

borrowControls();
const message = find("#message", HTMLElement);
message.textContent = "Starting the engine…";
start().then(
  () => (message.hidden = true),
  (error) => {
    message.textContent = `The playground cannot start. It needs a browser from 2023 or later. ${error}`;
    throw error;
  },
);
