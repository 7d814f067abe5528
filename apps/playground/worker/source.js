// A scenario's text as plain data, and the text for changed data. Whatever is unchanged keeps its characters,
// comments and layout, which printing the whole document again would not.
import { isAlias, isMap, isScalar, isSeq, Lexer, parseDocument } from "yaml";

/** @typedef {any} Data lists, records, strings, and the numbers, booleans and nulls that print as they were written */
/** @typedef {any} YamlNode */
/** @typedef {[from: number, to: number]} Span */

const keyedByNames = ["floors", "places", "needs", "items"];

/** @type {(text: string) => Data} */
function plainValue(text) {
  if (["", "~", "null"].includes(text)) return null;
  if (text === "true" || text === "false") return text === "true";
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

/** @type {(value: Data) => boolean} */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(a: Data, b: Data) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * On one line, as YAML or JSON.
 * @type {(value: Data, json?: boolean) => string}
 */
export function flow(value, json = false) {
  if (Array.isArray(value)) return `[${value.map((item) => flow(item, json)).join(", ")}]`;
  if (isRecord(value)) {
    const pairs = Object.entries(value).map(([key, item]) => `${flow(key, json)}: ${flow(item, json)}`);
    return `{${pairs.join(", ")}}`;
  }
  const isPlain = !json && /^\w([\w ./-]*[\w.])?$/.test(value) && plainValue(value) === value && !/^null$/i.test(value);
  return isPlain ? value : JSON.stringify(value);
}

/** @type {(node: YamlNode) => boolean} */
const isBlock = (node) => (isMap(node) || isSeq(node)) && !node.flow;

/** @type {(node: YamlNode) => boolean} */
const isBlockScalar = (node) => isScalar(node) && !!node.type?.startsWith("BLOCK");

/**
 * The comments of a text, each from its `#`.
 * @type {(text: string) => string[]}
 */
export function commentsIn(text) {
  const tokens = [...new Lexer().lex(text)];
  // The lexer puts this mark before a scalar, such as a map whose first cell is a wall.
  return tokens.filter((token, i) => token.startsWith("#") && tokens[i - 1] !== "\x1f").map((token) => token.trimEnd());
}

/** @type {(gap: string) => string} what stands between two items in brackets, less the comma */
const withoutComma = (gap) => gap.replace(/^((?:\s|#.*\n)*),/, "$1");

export class Source {
  /**
   * The node that each list and record of `data()` came from.
   * @type {WeakMap<object, YamlNode>}
   */
  #origins = new WeakMap();
  /** @type {WeakMap<YamlNode, string>} the name of each pair in the data */
  #keys = new WeakMap();

  /** @param {string} text */
  constructor(text) {
    this.text = text;
    const { contents, errors } = parseDocument(text, { schema: "failsafe", keepSourceTokens: true });
    /** @type {YamlNode} */
    this.root = contents;
    this.isYaml = errors.length === 0;
    this.json = /^\s*\{\s*"/.test(text);
  }

  /**
   * @param {string} [under] the key whose value the text is, if it is not a whole scenario
   * @returns {Data} a new copy, with aliases and `<<` filled in, and keys other than names in lower case
   */
  data(under = "") {
    const anchors = new Map();
    /** @type {(node: YamlNode, holdsNames?: boolean) => Data} */
    const read = (node, holdsNames = false) => {
      if (isAlias(node)) return read(anchors.get(node.source), holdsNames);
      if (node?.anchor) anchors.set(node.anchor, node);
      if (isScalar(node)) return node.type === "PLAIN" ? plainValue(node.source ?? "") : node.value;
      if (!isSeq(node) && !isMap(node)) return null;
      const value = isSeq(node) ? node.items.map((item) => read(item)) : readRecord(node, holdsNames);
      this.#origins.set(value, node);
      return value;
    };
    /** @type {(node: YamlNode, holdsNames: boolean) => Data} */
    const readRecord = (node, holdsNames) => {
      const [merged, own] = /** @type {[string, Data][][]} */ ([[], []]);
      for (const pair of node.items) {
        const key = holdsNames ? String(pair.key) : String(pair.key).toLowerCase();
        const value = read(pair.value, !holdsNames && keyedByNames.includes(key));
        // A merge whose anchor is gone stays as a key, which `#pairs` then takes out.
        if (key !== "<<") own.push([key, value]);
        else if ([value].flat().every(isRecord)) merged.push(...[value].flat().reverse().flatMap(Object.entries));
        else own.push([key, "unresolved"]);
        this.#keys.set(pair, key);
      }
      return Object.fromEntries([...merged, ...own]);
    };
    return read(this.root, keyedByNames.includes(under));
  }

  /**
   * A record's own keys in the order of the text, which an object does not keep for keys such as "2".
   * @type {(record: Data) => string[]}
   */
  keysOf(record) {
    return this.#origins.get(record).items.map((/** @type {YamlNode} */ pair) => this.#keys.get(pair));
  }

  /**
   * Where a list or record of `data()` is written.
   * @type {(value: Data) => Span}
   */
  spanOf(value) {
    return this.#span(this.#origins.get(value));
  }

  /**
   * Aliases follow their anchors in the outcome; `detached` puts that right.
   * @param {Data} changed from `data()`. Lists may lose and gain items, but keep the order of the rest
   * @returns {string}
   */
  textFor(changed) {
    return this.#within([0, this.text.length], this.root, this.#rewrite(this.root, this.data(), changed));
  }

  /**
   * Writes out each value that an edit has changed, or taken away, only through an anchor.
   * @param {string} text from `textFor`
   * @param {Data} wanted
   * @returns {string}
   */
  static detached(text, wanted) {
    if (!text.includes("*")) return text;
    // Taking out a merge can uncover more to write out.
    const once = new Source(text).textFor(wanted);
    return once === text ? text : new Source(once).textFor(wanted);
  }

  /** @type {(node: YamlNode) => Span} */
  #span(node) {
    if (isBlock(node)) return [this.#itemSpan(node, 0)[0], this.#itemSpan(node, node.items.length - 1)[1]];
    const [from, to] = node.range;
    return [from, from + this.text.slice(from, to).trimEnd().length];
  }

  /**
   * It takes in an anchor and, in a block, the dash and any comment on the last line.
   * @type {(parent: YamlNode, index: number) => Span}
   */
  #itemSpan(parent, index) {
    const item = parent.items[index];
    const [first, last] = isMap(parent) ? [item.key, item.value ?? item.key] : [item, item];
    const to = this.#span(last)[1];
    /** @type {{type: string, offset: number}[]} */
    const marks = parent.srcToken?.items[index].start ?? [];
    const from = marks.find(({ type }) => type === "seq-item-ind" || type === "anchor")?.offset ?? first.range[0];
    if (parent.flow) return [from, to];
    const lineEnd = this.text.indexOf("\n", to);
    return [from, lineEnd < 0 ? this.text.length : lineEnd];
  }

  /**
   * The text of a span, with that of a node in it replaced.
   * @type {(span: Span, node: YamlNode, text: string) => string}
   */
  #within([from, to], node, text) {
    const [start, end] = this.#span(node);
    return this.text.slice(from, start) + text + this.text.slice(end, to);
  }

  /** @type {(node: YamlNode, after: Data) => boolean} */
  #keepsForm(node, after) {
    if (isBlockScalar(node)) return Array.isArray(after) && node.value.includes("\n");
    const fits = isSeq(node) ? Array.isArray(after) : isMap(node) && isRecord(after);
    return fits && node.items.length > 0 && Object.keys(after).length > 0;
  }

  /** @type {(node: YamlNode, before: Data, after: Data) => string} */
  #rewrite(node, before, after) {
    const old = this.text.slice(...this.#span(node));
    if (same(before, after)) return old;
    if (!this.#keepsForm(node, after)) return flow(after, this.json);
    if (isBlockScalar(node)) return [old.split("\n", 1)[0], ...after].join(`\n${/\n( *)\S/.exec(old)?.[1]}`);
    return this.#join(node, isSeq(node) ? this.#items(node, before, after) : this.#pairs(node, before, after));
  }

  /** @typedef {{text: string, index?: number}} Piece an item's text, and which of the old items it is */

  /** @type {(node: YamlNode, before: Data[], after: Data[]) => Piece[]} */
  #items(node, before, after) {
    let next = 0;
    return after.map((value, place) => {
      /** @type {(old: Data, index: number) => boolean} */
      const isIt = (old, index) =>
        index >= next && (this.#origins.get(value) === node.items[index] || same(old, value));
      const index = before.length === after.length ? place : before.findIndex(isIt);
      if (index < 0) return { text: (node.flow ? "" : "- ") + flow(value, this.json) };
      next = index + 1;
      const item = node.items[index];
      return {
        index,
        text: this.#within(this.#itemSpan(node, index), item, this.#rewrite(item, before[index], value)),
      };
    });
  }

  /** @type {(node: YamlNode, before: Data, after: Data) => Piece[]} */
  #pairs(node, before, after) {
    /** @type {(value: Data) => string} */
    const valueText = (value) =>
      node === this.root && !node.flow && Array.isArray(value) && value.length > 0
        ? `:${value.map((item) => `\n${this.#indentOf(node)}  - ${flow(item)}`).join("")}`
        : `: ${flow(value, this.json)}`;
    /** @type {string[]} */
    const keys = node.items.map((/** @type {YamlNode} */ pair) => this.#keys.get(pair));
    const kept = keys.flatMap((key, index) => {
      const span = this.#itemSpan(node, index);
      const { key: name, value } = node.items[index];
      if (same(before[key] ?? null, after[key] ?? null)) return { index, text: this.text.slice(...span) };
      if (!Object.hasOwn(after, key)) return [];
      if (this.#keepsForm(value, after[key]))
        return { index, text: this.#within(span, value, this.#rewrite(value, before[key], after[key])) };
      const comment = this.text.slice(this.#span(value ?? name)[1], span[1]).replace(/^#/, " #");
      const text = this.text.slice(span[0], name.range[1]) + valueText(after[key]) + comment;
      const among = node.flow ? [] : this.#commentsAmong(name, value);
      return { index, text: [text, ...among].join(`\n${this.#indentOf(node)}  `) };
    });
    // Null takes back a key that `<<` brought.
    const added = Object.keys({ ...before, ...after })
      .filter((key) => !keys.includes(key) && !same(before[key] ?? null, after[key] ?? null))
      .map((key) => ({ text: flow(key, this.json) + valueText(after[key] ?? null) }));
    return [...kept, ...added];
  }

  /**
   * The comments after a key and between the items of its value. They outlast the items.
   * @type {(key: YamlNode, value: YamlNode) => string[]}
   */
  #commentsAmong(key, value) {
    if (!isSeq(value) && !isMap(value)) return [];
    const spans = value.items.map((_, index) => this.#itemSpan(value, index));
    const [starts, ends] = [[key.range[1], ...spans.map(([, to]) => to)], spans.map(([from]) => from)];
    return starts.flatMap((from, i) => this.text.slice(from, ends[i] ?? this.#span(value)[1]).match(/#.*/g) ?? []);
  }

  /** @type {(block: YamlNode) => string} */
  #indentOf(block) {
    const [start] = this.#itemSpan(block, 0);
    return " ".repeat(start - (this.text.slice(0, start).lastIndexOf("\n") + 1));
  }

  /**
   * A collection's text for these items, with what stood between the old ones.
   * @type {(node: YamlNode, pieces: Piece[]) => string}
   */
  #join(node, pieces) {
    const [from, to] = this.#span(node);
    /** @type {Span[]} */
    const spans = node.items.map((/** @type {unknown} */ _, /** @type {number} */ i) => this.#itemSpan(node, i));
    const gaps = spans.map(([start], i) => (i === 0 ? "" : this.text.slice(spans[i - 1][1], start)));
    const usual = node.flow ? (/^,\s*$/.exec(gaps[1])?.[0] ?? ", ") : `\n${this.#indentOf(node)}`;
    let passed = 0;
    /** @type {(until: number) => string} the comments before the items that are gone */
    const commentsBefore = (until) => {
      const gone = gaps.slice(passed, until);
      passed = until + 1;
      const comments = node.flow ? gone.filter((gap) => gap.includes("#")).map(withoutComma) : gone;
      return comments.map((gap) => (node.flow ? gap : gap.trimEnd())).join("");
    };
    const items = pieces.map(({ text, index }, place) => {
      const [comments, own] = index === undefined ? ["", usual] : [commentsBefore(index), gaps[index] || usual];
      if (!node.flow) return (place > 0 ? comments + own : (comments + own).trimStart()) + text;
      if (comments === "" && place > 0) return own + text;
      return (place > 0 ? "," : "") + comments + (own.includes("#") ? withoutComma(own) : "") + text;
    });
    const [head, tail] = [this.text.slice(from, spans[0][0]), this.text.slice(spans[spans.length - 1][1], to)];
    return head + items.join("") + commentsBefore(gaps.length) + tail;
  }
}
