// The open level: takes edits in order, has each text solved, and holds what is known of it for the page to show.
import { find } from "../viewer/dom.js";
import { sceneOf } from "./captions.js";
import { Editor } from "./editor.js";
import { Lane } from "./lane.js";
import { followed, numberingOf } from "./selection.js";
import { Solver } from "./solver.js";

/** @import { Player } from "../viewer/player.js" */
/** @import { Scene } from "../viewer/scene.js" */
/** @import { Edit, Outline, Question, Reading, Remark, Selection, Step, Thing, Work } from "./types.js" */

export class Session {
  name = "";
  /** @type {Question | undefined} */
  question;
  /** @type {Selection | null} */
  selection = null;
  /** @type {Outline | undefined} of the level on the map, which is the last good one */
  outline;
  /** @type {Remark | undefined} what is wrong with the text */
  error;
  /** @type {Remark[]} */
  warnings = [];
  /** Whether anything shown is still to be brought up to date. */
  busy = true;
  /** Counts the levels that have been opened. What was meant for one never reaches the next. */
  opened = 0;
  /** @type {(() => void)[]} each hands in what has been typed in some fields, and not yet entered */
  typing = [];

  /** @type {string | undefined} the last text of this level that had no error */
  #good;
  /** @type {Set<Step>} those that wait for their turn, or for the engine */
  #steps = new Set();
  /** The text that `outline` is of. */
  #outlined = "";
  /** @type {Promise<void>} */
  #queue = Promise.resolve();
  #queued = 0;
  /** Whether what is shown is of the text, or is on its way to be. */
  #current = false;
  /** Counts the requests for a first look. A preview is dropped unless it is later than `shown`. */
  #looks = { asked: 0, shown: 0 };

  /**
   * @param {Player} player
   * @param {import("./lane.js").Engine} engine
   * @param {{onLevel: () => void, notify: (message: string) => void}} listeners `onLevel`: the user has changed it
   */
  constructor(player, engine, { onLevel, notify }) {
    this.player = player;
    this.onLevel = onLevel;
    this.notify = notify;
    /** Reads each text and gives a first picture. */
    this.quick = new Lane(engine, 1000);
    this.solver = new Solver(player, engine, notify);
    this.editor = new Editor(find("#editor", HTMLElement), {
      onText: () => this.#changed(),
      onCursor: (offset) => this.#selectAt(offset),
    });
  }

  /** @returns {Work} */
  get level() {
    const { text } = this.editor;
    return { name: this.name, question: this.question, text, good: this.#good === text ? undefined : this.#good };
  }

  /** @returns {Step[] | undefined} what `open` must do again, if the page closes now */
  get unfinished() {
    const steps = [...this.#steps];
    return steps.some((step) => "edit" in step) ? [{ selection: this.selection }, ...steps] : undefined;
  }

  /** @returns {Thing | undefined} */
  get thing() {
    const { selection } = this;
    return this.outline?.things.find(({ list, index }) => list === selection?.list && index === selection.index);
  }

  /** @returns {boolean} whether edits are waiting for the engine */
  get isEditing() {
    return this.#queued > 0;
  }

  /**
   * Runs a task once the edits made so far are in the text.
   * @template T
   * @param {() => T | Promise<T>} task
   * @returns {Promise<T>}
   */
  async inTurn(task) {
    const earlier = this.#queue;
    let finish = () => {};
    this.#queue = new Promise((resolve) => (finish = resolve));
    try {
      if (this.#queued++ > 0) await earlier;
      return await task();
    } finally {
      finish();
      if (--this.#queued === 0 && !this.#current) this.refresh();
      this.player.requestDraw();
    }
  }

  takeTyped() {
    for (const handIn of this.typing) handIn();
  }

  /**
   * As `inTurn`, once what is being typed is in the level too.
   * @type {Session["inTurn"]}
   */
  afterTyping(task) {
    this.takeTyped();
    return this.inTurn(task);
  }

  /**
   * To be called in turn.
   * @param {Work} level
   */
  open({ name, question, text, good, steps = [] }) {
    Object.assign(this, { name, question, selection: null, outline: undefined, error: undefined, warnings: [] });
    this.opened++;
    this.solver.agent = undefined;
    this.#good = good;
    this.editor.open(text, good);
    this.#looks.shown = this.#looks.asked;
    this.#outdate();
    for (const step of steps) {
      if ("edit" in step) this.edit(step.edit).then((refusal) => refusal && this.notify(refusal));
      else this.select(step.selection);
    }
  }

  /**
   * Takes a step in turn, unless another level has been opened by then.
   * @type {<T>(step: Step, task: () => T | Promise<T>) => Promise<T | undefined>}
   */
  #take(step, task) {
    const { opened } = this;
    this.#steps.add(step);
    return this.inTurn(() => (opened === this.opened ? task() : undefined)).finally(() => this.#steps.delete(step));
  }

  /** @param {Question} question */
  ask(question) {
    this.inTurn(() => {
      this.question = question;
      this.#changed();
    });
  }

  /** @param {Selection | null} selection */
  select(selection) {
    this.takeTyped();
    const { outline } = this;
    this.#take({ selection }, () => {
      this.selection = followed(selection, outline, this.outline);
      const { agent } = this.solver;
      this.#showSelection();
      const isOneOfSeveral = this.outline?.things[1]?.kind === "agent";
      if (isOneOfSeveral && agent !== this.solver.agent) this.#outdate();
    });
  }

  /**
   * Makes an edit if the engine accepts its outcome.
   * @param {Edit} edit by default, of what is selected when its turn comes
   * @returns {Promise<string | undefined>} why it was not made
   */
  edit(edit) {
    if (edit.selection && this.outline) edit = { numbering: numberingOf(this.outline, edit.selection), ...edit };
    return this.#take({ edit }, async () => {
      const { text } = this.editor;
      const seen = await this.#look(edit);
      if (this.editor.text !== text || !seen) return "The YAML changed meanwhile, so that edit was not made.";
      if ("error" in seen) return seen.error.message;
      if (seen.reading.notices?.length) this.notify(seen.reading.notices.join(" "));
      this.#good = seen.reading.text;
      if (seen.reading.text !== text) this.editor.change(seen.reading.text);
      if (seen.reading.selection !== undefined) this.selection = seen.reading.selection;
      this.#accept(seen);
      return undefined;
    });
  }

  /**
   * Shows what an edit would do. `edit` or `refresh` must follow.
   * @param {Edit} edit
   */
  async preview(edit) {
    if (this.isEditing || this.error) return;
    const seen = await this.#look(edit);
    if (!seen || "error" in seen || seen.order <= this.#looks.shown) return;
    this.#show(seen);
    const lacksMuch = seen.reading.result?.verdict !== "found" || this.player.state.heat;
    if (seen.order === this.#looks.asked && lacksMuch) this.solver.finishPicture(seen.reading);
  }

  /** Reads and solves the editor's text. */
  async refresh() {
    if (this.isEditing) return this.#outdate();
    const seen = await this.#read(this.editor.text);
    if (!seen) return;
    if (!("error" in seen)) {
      this.selection = followed(this.selection, this.outline, seen.reading.outline);
      return this.#accept(seen);
    }
    if (!this.outline && this.#good !== undefined) {
      const good = await this.#read(this.#good);
      if (!good) return;
      if (!("error" in good)) this.#show(good);
    }
    Object.assign(this, { error: seen.error, busy: false });
    this.editor.showRemarks([seen.error], "error");
    this.player.requestDraw();
  }

  /** @type {(text: string) => Promise<Seen | {error: Remark} | undefined>} nothing if it was overtaken */
  async #read(text) {
    const looking = this.#look(undefined, text);
    const { version } = this.solver;
    this.#current = true;
    const seen = await looking;
    return version === this.solver.version ? seen : undefined;
  }

  #outdate() {
    this.#current = false;
    this.busy = true;
    this.solver.cancel();
    this.player.requestDraw();
  }

  #changed() {
    this.#outdate();
    this.#looks.shown = this.#looks.asked;
    this.onLevel();
    // The editor takes no change while it reports one.
    queueMicrotask(() => this.isEditing || this.#current || this.refresh());
  }

  /** @typedef {{reading: Reading, scene: Scene, order: number}} Seen */

  /** @type {(edit?: Edit, text?: string) => Promise<Seen | {error: Remark} | undefined>} */
  async #look(edit, text = this.editor.text) {
    this.#outdate();
    const order = ++this.#looks.asked;
    const request = { text, question: this.question, agent: this.solver.agent };
    const reading = await (edit
      ? this.quick.ask("edit", { ...request, edit: { selection: this.selection, ...edit } })
      : this.quick.ask("read", request));
    if (!reading || "error" in reading) return reading;
    return { reading, order, scene: await sceneOf(reading, { isFirst: true, searches: false }) };
  }

  /** @param {Seen} seen */
  #show({ reading, scene, order }) {
    const isFresh = !this.outline;
    this.#looks.shown = order;
    this.#outlined = reading.text;
    this.outline = reading.outline;
    this.solver.show(reading, scene, isFresh);
    if (isFresh) this.player.state.set({ routes: true, wave: false });
  }

  /**
   * Shows a reading of the editor's text, and has the rest worked out.
   * @param {Seen} seen
   */
  async #accept(seen) {
    const { text, question, warnings } = seen.reading;
    this.#current = true;
    Object.assign(this, { question, warnings, error: undefined });
    const wasKeptToo = this.#good !== undefined && this.#good !== text;
    this.#good = text;
    if (wasKeptToo) this.onLevel();
    this.#show(seen);
    this.editor.showRemarks(warnings, "warning");
    this.#showSelection();
    if (await this.solver.finish(seen.reading)) this.busy = false;
    this.player.requestDraw();
  }

  #showSelection() {
    const { thing } = this;
    const { state } = this.player;
    if (this.#outlined === this.editor.text) {
      if (!thing) this.selection = null;
      this.editor.highlight(thing?.span);
    }
    if (thing?.kind === "agent") this.solver.agent = thing.name;
    const moves = thing?.kind === "agent" || thing?.kind === "mover";
    state.choose(state.scene.figures.find(({ kind, name }) => moves && kind === thing.kind && name === thing.name));
  }

  /** @param {number} offset */
  #selectAt(offset) {
    const thing = this.outline?.things.find(({ span }) => span && span[0] <= offset && offset <= span[1]);
    if (!thing || thing === this.thing || this.#outlined !== this.editor.text) return;
    queueMicrotask(() => this.select({ list: thing.list, index: thing.index }));
  }
}
