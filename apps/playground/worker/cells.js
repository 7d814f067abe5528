// Sets of cells, and their rectangles.

/** @import { Point } from "../types.js" */

/** More than any map's width. */
const stride = 1 << 16;

/** @typedef {number} Code a cell; codes ascend in reading order */

/** @type {(cell: Point) => Code} */
export const codeOf = ({ x, y }) => y * stride + x;

/** @type {(code: Code) => Point} */
export const pointOf = (code) => ({ x: code % stride, y: Math.floor(code / stride) });

/**
 * The rectangles of cells as the engine writes them: `[x, y]`, `{rect}`, `{at}` or a list of those.
 * @type {(cells: any) => number[]}
 */
export function shapeOf(cells) {
  if (!Array.isArray(cells)) return cells.rect ?? shapeOf(cells.at);
  return typeof cells[0] === "number" ? [...cells, 1, 1] : cells.flatMap(shapeOf);
}

/** @type {(shape: number[]) => Set<Code>} */
export function codesOf(shape) {
  const codes = new Set();
  for (let i = 0; i < shape.length; i += 4) {
    const [left, top, width, height] = shape.slice(i, i + 4);
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) codes.add(codeOf({ x, y }));
  }
  return codes;
}

/**
 * The cells of a shape that are joined to a cell by their sides. There are none if the shape lacks that cell.
 * @type {(shape: number[], cell: Point) => Set<Code>}
 */
export function patchOf(shape, cell) {
  const left = codesOf(shape);
  const patch = new Set(left.delete(codeOf(cell)) ? [codeOf(cell)] : []);
  for (const code of patch) {
    for (const next of [code - 1, code + 1, code - stride, code + stride]) if (left.delete(next)) patch.add(next);
  }
  return patch;
}

/**
 * Covers the cells with few rectangles, each as x, y, width and height.
 * @type {(codes: Iterable<Code>) => number[][]}
 */
export function rectsOf(codes) {
  const left = new Set([...codes].sort((a, b) => a - b));
  const rects = [];
  for (const corner of left) {
    let [width, height] = [1, 0];
    while (left.has(corner + width)) width++;
    let row = Array.from({ length: width }, (_, i) => corner + i);
    for (; row.every((code) => left.has(code)); row = row.map((code) => code + stride), height++) {
      for (const code of row) left.delete(code);
    }
    const { x, y } = pointOf(corner);
    rects.push([x, y, width, height]);
  }
  return rects;
}
