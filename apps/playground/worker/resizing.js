// Gives the map another width or height. A wall along the edge that moves stays the edge.
import { removableParts } from "../fields.js";
import { codesOf, pointOf } from "./cells.js";
import { Refusal } from "./engine.js";

/** @import { Draft } from "./draft.js" */

const largestSide = 1000;

/** @type {(lines: string[]) => string[]} */
const transposed = (lines) => [...lines[0]].map((_, i) => lines.map((line) => line[i]).join(""));

/** @type {(draft: Draft, key: string, size: any) => void} */
export function resize(draft, key, size) {
  if (!Number.isInteger(size) || size < 1 || size > largestSide)
    throw new Refusal(`It must be a whole number from 1 to ${largestSide}.`);
  const [floor] = draft.floors;
  /** @type {(rows: string[]) => string[]} the lines that change their length */
  const turned = (rows) => (key === "width" ? rows : transposed(rows));
  const { length } = turned(floor.rows)[0];
  const border = turned(floor.rows).every((line) => line.endsWith("#")) ? "#" : "";
  const kept = size - border.length;
  for (const thing of size < length ? draft.things : []) {
    for (const part of thing.parts) {
      const lost = [...codesOf(part.shape)].map(pointOf).filter(({ x, y }) => (key === "width" ? x : y) >= kept);
      if (thing.kind === "terrain") draft.trim(thing, lost);
      else if (lost.length > 0) {
        const noun = removableParts[part.key]?.noun;
        throw new Refusal(`That would cut off ${noun ? `a ${noun} of ` : ""}${thing.name}. Move or erase it first.`);
      }
    }
  }
  /** @type {(line: string) => string} */
  const resized = (line) =>
    line.slice(0, Math.min(kept, length - border.length)).padEnd(kept, /^#+$/.test(line) ? "#" : ".") + border;
  floor.rows = turned(turned(floor.rows).map(resized));
}
