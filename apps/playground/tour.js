// The line under the top bar. It says what the page does, or leads a newcomer through a first level.
import { find, onClick, whenChanged } from "../viewer/dom.js";
import { attempt } from "./library.js";

/** @import { Session } from "./session.js" */
/** @import { Kind, Thing } from "./types.js" */

const dismissedKey = "sidestep.guided";

/** @type {(session: Session, kind: Kind, test?: (thing: Thing) => boolean) => boolean} */
const has = ({ outline }, kind, test = () => true) => !!outline?.things.some((one) => one.kind === kind && test(one));

/** @type {(text: string) => number} */
const wallsIn = (text) => text.split("#").length;

/** @type {{words: string, control: string, isDone: (session: Session, blank: string) => boolean}[]} */
const steps = [
  {
    words: "The dotted line is the hero's quickest way. Take Wall, and drag across it.",
    control: "#palette [value=wall]",
    isDone: ({ editor }, blank) => wallsIn(editor.text) > wallsIn(blank),
  },
  {
    words: "The answer follows every edit. Take Guard, and click two cells to patrol between.",
    control: "#palette [value=guard]",
    isDone: (session) => has(session, "mover", ({ parts }) => parts.length > 1),
  },
  {
    words: "Press Play to watch. Time passes in ticks, and everyone takes one step in each.",
    control: "#play",
    isDone: ({ player }) => player.state.playing || player.state.time > 0,
  },
  {
    words: "Take Gate, and drag from the top wall to the bottom wall to shut the way.",
    control: "#palette [value=gate]",
    isDone: (session) => has(session, "gate"),
  },
  {
    words: "The gate needs a key. Take Key, and click a cell on the hero's side.",
    control: "#palette [value=key]",
    isDone: (session) => has(session, "gate", ({ written }) => "key" in written),
  },
  {
    words: "That is your first level. Share gives a link to it, and Levels has examples.",
    control: "#save",
    isDone: () => false,
  },
];

/**
 * @param {Session} session
 * @param {string} blank the text of a new level
 * @returns {() => void} brings the line up to date
 */
export function setUpTour(session, blank) {
  const [line, words] = [find("#tour", HTMLElement), find("#tour p", HTMLElement)];
  const purpose = words.textContent;
  let isDismissed = !!attempt(() => localStorage.getItem(dismissedKey));
  /** @type {number | undefined} the level that is being made, as `session.opened` counts it */
  let level;
  let step = 0;
  /** @param {boolean} dismissed */
  const dismiss = (dismissed) => {
    [isDismissed, level] = [dismissed, undefined];
    attempt(() => localStorage.setItem(dismissedKey, dismissed ? "yes" : ""));
    session.player.requestDraw();
  };
  onClick("#tour .close", () => dismiss(true));
  // The level opens in its turn, so this comes just after.
  onClick("#new", () => isDismissed || session.inTurn(() => ([level, step] = [session.opened, 0])));
  for (const button of ["#begin", "#begin-again"]) {
    onClick(button, () => {
      find("#manual", HTMLDialogElement).close();
      dismiss(false);
      find("#new", HTMLElement).click();
    });
  }

  const stage = () => (isDismissed ? "dismissed" : level === session.opened ? step : "offered");
  const show = whenChanged(stage, () => {
    const now = stage() === step ? steps[step] : undefined;
    line.className = now ? "led" : String(stage());
    words.textContent = now ? `${step + 1} of ${steps.length}. ${now.words}` : purpose;
    document.querySelector(".next")?.classList.remove("next");
    if (now) find(now.control, HTMLElement).classList.add("next");
  });
  return () => {
    while (stage() === step && !session.isEditing && steps[step].isDone(session, blank)) step++;
    show();
  };
}
