// Turns the mouse, fingers and keys on the map into edits.
import { clamp } from "../viewer/dom.js";
import { setUpGestures } from "../viewer/gestures.js";
import { arrows, moveCursor, playerKeys, releasePointedControls, taken } from "../viewer/keyboard.js";
import { historyKey } from "./editor.js";
import { clicked, grabbed, selectionsAt, selectionsNear } from "./picking.js";
import { isRepeatPress } from "./pointer.js";
import { numberingOf } from "./selection.js";
import { tools } from "./tools.js";

/** @import { Drag } from "../viewer/gestures.js" */
/** @import { Session } from "./session.js" */
/** @import { Palette } from "./tools.js" */
/** @import { Edit, Point, Selection } from "./types.js" */

/** @type {(a: Point, b: Point) => boolean} */
const sameCell = (a, b) => a.x === b.x && a.y === b.y;

/**
 * The cells after `from` up to `to`. Each shares a side with the last, so that a wall has no gaps.
 * @type {(from: Point, to: Point) => Point[]}
 */
function lineTo(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const cells = [];
  for (let [across, down] = [0, 0]; across < Math.abs(dx) || down < Math.abs(dy);) {
    if ((across + 0.5) * Math.abs(dy) < (down + 0.5) * Math.abs(dx)) across++;
    else down++;
    cells.push({ x: from.x + across * Math.sign(dx), y: from.y + down * Math.sign(dy) });
  }
  return cells;
}

/** @type {(selection: Selection | null) => selection is Selection} */
const canMove = (selection) =>
  !!selection && selection.list !== "terrain" && (!!selection.key || selection.list === "hazards");

/**
 * A drag with the mouse, a finger or the keys. It is one edit, and is shown solved as it goes.
 * @typedef {object} Stroke
 * @property {Point[]} path
 * @property {(cells: Point[]) => void} extend
 * @property {(keeps: boolean) => boolean} finish makes the edit or drops it; false if Escape has dropped it already
 */

export class Hand {
  /** @type {Edit | undefined} what the drag in progress would do */
  pending;

  /**
   * @param {Session} session
   * @param {Palette} palette
   */
  constructor(session, palette) {
    this.session = session;
    this.palette = palette;
    const { canvas, state, camera } = session.player;
    setUpGestures(canvas, state, camera, (pixel) => this.#press(pixel));
    releasePointedControls();
    document.addEventListener("keydown", (event) => this.#onKey(event));
    canvas.addEventListener("click", () => this.#tapped?.());
    canvas.addEventListener("keyup", ({ key }) => key === "Shift" && this.#finishKeyed());
    canvas.addEventListener("blur", () => this.#finishKeyed());
  }

  /** @type {(() => void) | undefined} what to do if a press that was left to move the view turns out a click */
  #tapped;
  /** @type {Point | undefined} the cell of the last press with a tool that draws */
  #pressed;
  /** @type {Stroke | undefined} the one that lasts while Shift is held */
  #keyed;

  /**
   * The edit for the cells of a drag with the present tool.
   * @type {(path: Point[]) => Edit}
   */
  #editFor(path) {
    const { tool, option, firstEnd } = this.palette;
    const [first, last] = [firstEnd ?? path[0], path[path.length - 1]];
    const ends = sameCell(first, last) && tool.action !== "move" ? [last] : [first, last];
    return { action: tool.action, value: option, cells: { stroke: path, ends, cell: [last] }[tool.takes] };
  }

  /** @type {(edit: Edit) => Promise<boolean>} */
  async commit(edit) {
    const { session, palette } = this;
    const isFirstEnd = edit.action === "link" && edit.cells?.length === 1;
    palette.firstEnd = isFirstEnd && !palette.firstEnd ? edit.cells?.[0] : undefined;
    session.player.requestDraw();
    if (isFirstEnd) return false;
    const refusal = await session.edit(edit);
    if (refusal) session.notify(refusal);
    else if (edit.action === "start" && palette.tool.action === "start" && session.question !== "meet")
      palette.use("goal");
    return !refusal;
  }

  /** @type {(pixel: Point) => Point} it may be off the map */
  #cellUnder({ x, y }) {
    const { left, top, scale } = this.session.player.camera;
    return { x: Math.floor((x - left) / scale), y: Math.floor((y - top) / scale) };
  }

  /** @type {(cell: Point) => Point} */
  #nearestInSight({ x, y }) {
    const { canvas, state } = this.session.player;
    const first = this.#cellUnder({ x: 0, y: 0 });
    const last = this.#cellUnder({ x: canvas.clientWidth - 1, y: canvas.clientHeight - 1 });
    return {
      x: clamp(clamp(x, first.x, last.x), 0, state.scene.width - 1),
      y: clamp(clamp(y, first.y, last.y), 0, state.scene.height - 1),
    };
  }

  /**
   * @param {Point} cell
   * @param {Selection | null} [held] what it moves; by default, what is selected when its turn comes
   * @returns {Stroke}
   */
  #beginStroke(cell, held) {
    const { session } = this;
    const path = [cell];
    const subject = held ? { selection: held, numbering: numberingOf(session.outline, held) } : {};
    let own = (this.pending = { ...this.#editFor(path), ...subject });
    let previewed = false;
    return {
      path,
      extend: (cells) => {
        if (this.pending !== own || cells.length === 0) return;
        path.push(...cells);
        own = this.pending = { ...own, cells: this.#editFor([...path]).cells };
        session.player.state.set({ cell: path[path.length - 1] });
        if (own.action === "link" && own.cells?.length === 1) return;
        previewed = true;
        session.preview(own);
      },
      finish: (keeps) => {
        const isLive = this.pending === own;
        this.pending = undefined;
        if (isLive && keeps) this.commit(own);
        if (previewed && !session.isEditing) session.refresh();
        session.player.requestDraw();
        return isLive;
      },
    };
  }

  #finishKeyed() {
    this.#keyed?.finish(true);
    this.#keyed = undefined;
  }

  /** @type {(pixel: Point) => Drag | undefined} */
  #press(pixel) {
    const { session } = this;
    const { canvas, camera, state } = session.player;
    session.takeTyped();
    this.#finishKeyed();
    if (document.activeElement instanceof HTMLElement && document.activeElement !== canvas)
      document.activeElement.blur();
    const cell = camera.cellAt(pixel);
    const before = session.selection;
    const isSelecting = this.palette.tool.action === "move";
    const found = cell && isSelecting ? selectionsNear(session, pixel) : [];
    const held = grabbed(found, before);
    const select = () => session.select(clicked(found, before));
    this.#tapped = undefined;
    if (!session.outline) return undefined;
    if (!cell || (isSelecting && !canMove(held))) {
      const { left, top } = camera;
      if (isSelecting) this.#tapped = () => Math.hypot(camera.left - left, camera.top - top) < 7 && select();
      return undefined;
    }
    if (isSelecting) session.select(held);

    const isSameCell = !!this.#pressed && sameCell(cell, this.#pressed);
    this.#pressed = isSelecting ? undefined : cell;
    const { path, extend, finish } = this.#beginStroke(cell, held);
    /** Where the pointer is, which may be off the map. */
    let last = cell;
    state.set({ cell, touched: true });
    return {
      move: (at) => {
        const [from, to] = [last, this.#cellUnder(at)];
        last = to;
        // A stroke paints nothing while it is out of sight. Any other drag keeps to the nearest cell.
        extend(
          this.palette.tool.takes === "stroke"
            ? lineTo(from, to).filter((one) => sameCell(one, this.#nearestInSight(one)))
            : lineTo(path[path.length - 1], this.#nearestInSight(to)),
        );
      },
      end: () => {
        const isClick = path.length === 1;
        const edits = !isClick || !(isSelecting || (isRepeatPress() && isSameCell));
        if (finish(edits) && isClick && isSelecting) select();
      },
      cancel: () => finish(false),
    };
  }

  /**
   * Moves the cursor. With `drags`, that is a drag with the tool.
   * @type {(way: [number, number], drags: boolean) => void}
   */
  #step(way, drags) {
    const { session, palette } = this;
    const { state, camera } = session.player;
    const from = (state.cell = this.#keyed?.path.at(-1) ?? state.cell);
    moveCursor(state, camera, way);
    const to = state.cell;
    if (!drags || !from || !to || sameCell(from, to)) return;
    if (!this.#keyed && palette.tool.action === "move") {
      // The map may not yet show the last edit, so one drag after another keeps hold of what it has.
      if (!session.isEditing) session.select(grabbed(selectionsAt(session, from), session.selection));
      if (!canMove(session.selection)) return;
      // Nothing is previewed until the selection has had its turn.
      session.inTurn(() => {}).then(() => this.pending && session.preview(this.pending));
    }
    this.#keyed ??= this.#beginStroke(from);
    this.#keyed.extend([to]);
  }

  #useAtCursor() {
    const { session } = this;
    const { state, camera } = session.player;
    if (!state.cell) moveCursor(state, camera, [0, 0]);
    else if (this.palette.tool.action !== "move") this.commit(this.#editFor([state.cell]));
    else session.select(clicked(selectionsAt(session, state.cell), session.selection));
  }

  /** With another tool in hand, the selection is not what the user is working on. */
  #remove() {
    const { session, palette } = this;
    if (["move", "guard"].includes(palette.tool.action)) this.commit({ action: "remove" });
    else if (session.thing) session.notify(`To remove ${session.thing.name}, take Select first. Ctrl+Z undoes.`);
  }

  #escape() {
    const { session, palette } = this;
    if (this.pending) {
      this.pending = undefined;
      session.refresh();
    } else if (palette.tool !== tools[0]) palette.begin(tools[0]);
    else session.select(null);
  }

  /** @type {(event: KeyboardEvent) => (() => void) | undefined} */
  #actionFor(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey, repeat, target } = event;
    const { session, palette } = this;
    const { canvas, state, camera } = session.player;
    const letter = key.toLowerCase();
    const travel = historyKey(event);
    const isInForm = target instanceof Element && target.closest("#form, select");
    if (travel && (isInForm || !taken(event))) return () => session.afterTyping(() => session.editor[travel]());
    if (taken(event) || metaKey || ctrlKey !== altKey) return undefined;
    if (target === canvas && key in arrows) return () => this.#step(arrows[key], shiftKey);
    if (target === canvas && key === "Enter") return () => this.#useAtCursor();
    const tool = tools.find((one) => one.key === letter);
    if (tool) return () => palette.begin(tool);
    const player = playerKeys(state, camera);
    const remove = () => repeat || this.#remove();
    /** @type {Record<string, () => void>} */
    const actions = {
      ...player,
      ",": player.arrowleft,
      ".": player.arrowright,
      delete: remove,
      backspace: remove,
      escape: () => this.#escape(),
    };
    return actions[letter];
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!(event.shiftKey && event.key in arrows) && !["Shift", "Escape"].includes(event.key)) this.#finishKeyed();
    const action = !document.querySelector("dialog[open]") && this.#actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }
}
