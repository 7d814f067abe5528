// The open level: takes edits in order, has each text solved, and holds what is known of it for the page to show.
import { find } from "../viewer/dom.js";
import { sceneOf } from "./captions.js";
import { Editor } from "./editor.js";
import { Lane } from "./lane.js";
import { followed, numberingOf } from "./selection.js";

/** @import { Player } from "../viewer/player.js" */
/** @import { Scene } from "../viewer/scene.js" */
/** @import { Edit, Outline, Picture, Question, Reading, Remark, Selection, Step, Thing, Work } from "./types.js" */

export class Session {
  name = "";
  /** @type {Question | undefined} */
  question;
  /** @type {Selection | null} */
  selection = null;
  /** @type {Outline | undefined} of the level on the map, which is the last good one */
  outline;
  /** @type {Picture["result"]} */
  result = null;
  /** @type {import("sidestep").MarginResult | null | undefined} null if there is none to be had */
  margin;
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
  /** @type {number | undefined} the agent that the full picture was asked for */
  #pictured;
  /** Counts what makes answers on their way out of date. */
  #version = 0;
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
    /** Then searches to the end, and adds the heat maps and the margin. */
    this.thorough = new Lane(engine, 250);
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

  /** @returns {number | undefined} the selected agent's index */
  get #agent() {
    return this.selection?.list === "agents" ? this.selection.index : undefined;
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
      this.#showSelection();
      const isOneOfSeveral = this.outline?.things[1]?.kind === "agent";
      if (isOneOfSeveral && this.#agent !== this.#pictured) this.#outdate();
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
    if (seen.order === this.#looks.asked && seen.reading.result?.verdict !== "found") this.#complete(seen.reading);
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
    const version = this.#version;
    this.#current = true;
    const seen = await looking;
    return version === this.#version ? seen : undefined;
  }

  #outdate() {
    this.#version++;
    this.#current = false;
    this.busy = true;
    this.thorough.cancel();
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
    const searches = !!this.outline && !!this.player.state.heatMap;
    const request = { text, question: this.question, searches, agent: this.#agent };
    const reading = await (edit
      ? this.quick.ask("edit", { ...request, edit: { selection: this.selection, ...edit } })
      : this.quick.ask("read", request));
    if (!reading || "error" in reading) return reading;
    return { reading, order, scene: await sceneOf(reading, { isFirst: true, searches }) };
  }

  /** @param {Seen} seen */
  #show({ reading, scene, order }) {
    const isFresh = !this.outline;
    this.#looks.shown = order;
    this.#outlined = reading.text;
    Object.assign(this, { outline: reading.outline, result: reading.result, margin: undefined });
    this.player.show(scene, isFresh);
    if (isFresh) this.player.state.set({ routes: true, wave: false });
  }

  /**
   * Shows a reading of the editor's text, and has the rest worked out.
   * @param {Seen} seen
   */
  async #accept(seen) {
    const { text, question, warnings } = seen.reading;
    const version = this.#version;
    this.#current = true;
    Object.assign(this, { question, warnings, error: undefined });
    const wasKeptToo = this.#good !== undefined && this.#good !== text;
    this.#good = text;
    if (wasKeptToo) this.onLevel();
    this.#show(seen);
    this.editor.showRemarks(warnings, "warning");
    this.#showSelection();

    if (!(await this.#complete(seen.reading))) return;
    const margin = question === "solve" && this.result ? await this.thorough.ask("margin", text) : null;
    if (version !== this.#version) return;
    Object.assign(this, { margin: margin && !("error" in margin) ? margin : null, busy: false });
    this.player.requestDraw();
  }

  /**
   * Replaces a first picture with the full one.
   * @param {Reading} reading
   * @returns {Promise<boolean>} false if it was overtaken
   */
  async #complete({ text, question }) {
    const version = this.#version;
    this.#pictured = this.#agent;
    const picture = await this.thorough.ask("picture", { text, question, searches: true, agent: this.#agent });
    const scene = picture && !("error" in picture) && (await sceneOf(picture, { isFirst: false, searches: true }));
    if (!picture || version !== this.#version) return false;
    if ("error" in picture) this.notify(picture.error.message);
    else if (scene) {
      this.result = picture.result;
      this.player.show(scene, false);
    }
    return true;
  }

  #showSelection() {
    const { thing } = this;
    const { state } = this.player;
    if (this.#outlined === this.editor.text) {
      if (!thing) this.selection = null;
      this.editor.highlight(thing?.span);
    }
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
