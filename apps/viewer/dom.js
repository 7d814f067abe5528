// Small helpers for the document. Text only ever enters it as text nodes, never as markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} viewBox
 * @param {Record<string, string>} paths by their class
 * @returns {Element}
 */
export function makeSvg(viewBox, paths) {
  /** @type {(tag: string, attributes: Record<string, string>) => Element} */
  const create = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const svg = create("svg", { viewBox });
  svg.append(...Object.entries(paths).map(([name, d]) => create("path", { class: name, d })));
  return svg;
}

/**
 * @param {string} selector
 * @param {() => void} action
 */
export function onClick(selector, action) {
  find(selector, HTMLElement).addEventListener("click", action);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** @type {(text: string) => string} */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Makes a function that runs `action` at first, and then whenever what `subject` gives has changed.
 * A list has changed if one of its entries has.
 * @type {(subject: () => unknown, action: () => void) => () => void}
 */
export function whenChanged(subject, action) {
  /** @type {unknown[] | undefined} */
  let last;
  return () => {
    const now = [subject()].flat();
    if (now.length !== last?.length || now.some((entry, i) => entry !== last?.[i])) action();
    last = [subject()].flat();
  };
}
