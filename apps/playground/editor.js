// The YAML editor. Its text is the level, and its history is the only one: edits on the map go through it too.
import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @import { Remark } from "./types.js" */

/** @type {import("@codemirror/state").StateEffectType<[number, number] | undefined>} */
const markSpan = StateEffect.define();
const mark = Decoration.mark({ class: "selected-text" });
const marked = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const effect = effects.find((one) => one.is(markSpan));
    return effect
      ? Decoration.set(effect.value ? [mark.range(effect.value[0], effect.value[1])] : [])
      : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * While the user works on the map, the page must not scroll to the editor.
 * @type {(view: EditorView, range: {head: number}) => boolean}
 */
function scrollEditorAlone(view, { head }) {
  if (view.hasFocus) return false;
  const { top, bottom } = view.lineBlockAt(head);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight - 20) view.scrollDOM.scrollTop = top - clientHeight / 2;
  return true;
}

/** @type {(event: KeyboardEvent) => "undo" | "redo" | undefined} */
export function historyKey({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (altKey || !(ctrlKey || metaKey) || !/^[zy]$/i.test(key)) return undefined;
  return shiftKey || /y/i.test(key) ? "redo" : "undo";
}

export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {{onText: () => void, onCursor: (offset: number) => void}} listeners
   */
  constructor(parent, { onText, onCursor }) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      yaml(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      marked,
      EditorView.scrollHandler.of(scrollEditorAlone),
      // An error appears below the text, and must not hide the line that is being typed.
      EditorView.scrollMargins.of(() => ({ bottom: 56 })),
      EditorView.lineWrapping,
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The scenario as YAML" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged) onText();
        else if (transactions.some((one) => one.isUserEvent("select"))) onCursor(state.selection.main.head);
      }),
    ];
    this.view = new EditorView({ parent });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get canUndo() {
    return undoDepth(this.view.state) > 0;
  }

  get canRedo() {
    return redoDepth(this.view.state) > 0;
  }

  undo() {
    undo(this.view);
  }

  redo() {
    redo(this.view);
  }

  /**
   * Starts on another text.
   * @param {string} text
   * @param {string} [earlier] what Undo goes back to
   */
  open(text, earlier = text) {
    const state = EditorState.create({ doc: earlier, extensions: this.extensions });
    const changes = { from: 0, to: state.doc.length, insert: text };
    this.view.setState(
      earlier === text ? state : state.update({ changes, annotations: isolateHistory.of("full") }).state,
    );
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** @returns {unknown} the text and its history, as data for JSON */
  get snapshot() {
    return this.view.state.toJSON({ history: historyField });
  }

  /**
   * Takes up the history of a `snapshot`, if that is of the present text.
   * @param {any} snapshot
   */
  restore(snapshot) {
    if (snapshot?.doc !== this.text) return;
    this.view.setState(EditorState.fromJSON(snapshot, { extensions: this.extensions }, { history: historyField }));
  }

  /**
   * Changes the text as one step of the history. Only what differs is replaced, so the cursor stays.
   * @param {string} text
   */
  change(text) {
    const old = this.text;
    const shorter = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
      annotations: isolateHistory.of("full"),
    });
  }

  /**
   * Tints the selected thing's text, and scrolls to it.
   * @param {[number, number] | undefined} span
   */
  highlight(span) {
    const { view } = this;
    const scroll = span && !view.hasFocus ? [EditorView.scrollIntoView(span[0])] : [];
    view.dispatch({ effects: [markSpan.of(span), ...scroll] });
  }

  /** @param {Remark} remark */
  #placeOf({ line = 1, column = 1 }) {
    const { doc } = this.view.state;
    const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return { from: Math.min(from + Math.max(column - 1, text.search(/\S/)), to), to };
  }

  /** @type {(remarks: Remark[], severity: "error" | "warning") => void} */
  showRemarks(remarks, severity) {
    const placed = remarks.filter(({ line }) => line !== undefined);
    const diagnostics = placed.map((remark) => ({ ...this.#placeOf(remark), severity, message: remark.message }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  /** @param {Remark} remark */
  goTo(remark) {
    this.view.focus();
    this.view.dispatch({ selection: { anchor: this.#placeOf(remark).from }, scrollIntoView: true });
  }
}
