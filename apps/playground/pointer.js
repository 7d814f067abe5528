// A press reaches only what the user aimed at, although the page changes in answer to the press before.

/** The most milliseconds between the presses of a double-click. */
const doubleClick = 500;
/** How far apart they may be, in pixels. */
const slack = { mouse: 5, finger: 16 };

/** @type {{control: Element, event: PointerEvent} | undefined} the last press, and the control where its run began */
let last;
let isRepeat = false;

/** @returns {boolean} whether the latest press is the second or a later one of a double-click */
export const isRepeatPress = () => isRepeat;

/** @type {(event: Event) => Element} */
function controlOf({ target }) {
  const element = target instanceof Element ? target : document.body;
  return element.closest(".cm-editor, button, label, summary") ?? element;
}

/** Drops a repeated press if it lands on another control than the first, or on one of the form's buttons. */
export function dropStrayPresses() {
  let isDropped = false;
  /** @type {Element | undefined} */
  let aimed;
  /** @param {Event} event */
  const repeat = (event) => {
    const control = controlOf(event);
    isRepeat = true;
    isDropped = control !== aimed || control.matches("#settings button");
    if (last && aimed) last.control = aimed;
  };
  /** @param {PointerEvent} event */
  const onPress = (event) => {
    const before = last?.event;
    aimed = last?.control;
    last = { control: controlOf(event), event };
    isRepeat = isDropped = false;
    if (!before || !event.isPrimary || event.button !== before.button) return;
    const away = Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
    const isNear = away <= (event.pointerType === "touch" ? slack.finger : slack.mouse);
    if (isNear && event.timeStamp - before.timeStamp < doubleClick) repeat(event);
  };
  addEventListener("pointerdown", onPress, { capture: true });
  // The system's own count allows for a slower hand, but comes only with this later event.
  addEventListener("mousedown", (event) => aimed && event.detail > 1 && repeat(event), { capture: true });
  addEventListener("keydown", (event) => event.repeat || (last = undefined), { capture: true });

  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "click", "dblclick"])) {
    /** @param {MouseEvent} event */
    const drop = (event) => {
      // A click that counts no presses comes from the keyboard.
      if (!isDropped || (type === "click" && event.detail === 0)) return;
      event.stopPropagation();
      if (type !== "pointerdown") event.preventDefault();
    };
    addEventListener(type, drop, { capture: true });
  }
}

/** Where the panels are stacked, scrolls so that the one in use stays put when another above it changes size. */
export function anchorPanelInUse() {
  /** @type {HTMLElement | undefined} */
  let panel;
  let [top, scrolled] = [0, 0];
  const topOf = () => (panel?.getBoundingClientRect().top ?? 0) + scrollY;
  /** @param {Event} event */
  const use = ({ target }) => {
    const used = target instanceof Element && target.closest("main .panel");
    panel = used instanceof HTMLElement ? used : undefined;
    [top, scrolled] = [topOf(), scrollY];
  };
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, use, { capture: true });
  addEventListener("scroll", () => Math.abs(topOf() - top) < 1 && (scrolled = scrollY));
  const observer = new ResizeObserver(() => {
    const shift = topOf() - top;
    top += shift;
    const isInSight = panel && top - shift < scrolled + innerHeight && top - shift + panel.offsetHeight > scrolled;
    if (isInSight && shift !== 0) scrollTo(scrollX, scrolled + shift);
    scrolled = scrollY;
  });
  for (const part of document.querySelectorAll("#bar, #key, main .panel")) observer.observe(part);
}
