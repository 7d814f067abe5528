// Sidestep's own words, which explain themselves wherever they appear: on a click or a tap, or under the mouse.
import { clamp, make } from "./dom.js";

/** @type {Record<string, string>} */
export const meanings = {
  tick: "A tick is one step of the clock. At speed 1, an agent moves one cell in each tick.",
  wave: "The wave is every cell that the agent could be on by now without being caught, whatever its goal and stops.",
  margin: "A margin is how many ticks early or late an agent may be, anywhere on its plan, and still not be caught.",
  clearance: "A clearance is how many cells an agent keeps between itself and any danger.",
  arrival: "A cell's arrival is the earliest tick at which the agent can be on it.",
  deadline: "A cell's deadline is the last tick at which one can set out from it and still reach the goal.",
  slack: "Slack is a cell's deadline minus its arrival. Below 0, the agent gets there too late.",
  travel: "Travel is how many ticks it takes from a cell to the goal, with no hazards and every gate open.",
  makespan: "The makespan is the tick at which the last agent arrives.",
  "sum of costs": "The sum of costs adds up the ticks that all the agents take.",
};

const anyTerm = new RegExp(`\\b((?:${Object.keys(meanings).join("|")})s?)\\b`, "i");

/** @type {(word: string, meaning: string) => HTMLElement} */
export const term = (word, meaning) => Object.assign(make("button", "term", word), { type: "button", title: meaning });

/**
 * A text in which the first use of each term is a button.
 * @type {(text: string) => (Node | string)[]}
 */
export function explained(text) {
  const seen = new Set();
  return text.split(anyTerm).map((piece, index) => {
    const word = piece.toLowerCase();
    const meaning = index % 2 === 1 && (meanings[word] ?? meanings[word.slice(0, -1)]);
    if (!meaning || seen.has(meaning)) return piece;
    seen.add(meaning);
    return term(piece, meaning);
  });
}

/** Explains the terms in the page's elements of the class `terms`, and shows a meaning beside the term that is pressed. */
export function setUpTerms() {
  for (const element of document.querySelectorAll(".terms"))
    element.replaceChildren(...explained(element.textContent ?? ""));
  const note = Object.assign(make("p", ""), { id: "meaning", role: "status" });
  document.body.append(note);
  for (const type of ["keydown", "scroll"]) addEventListener(type, () => (note.textContent = ""), { capture: true });
  addEventListener("click", ({ target }) => {
    const word =
      target instanceof HTMLElement && target.matches(".term") && target.title !== note.textContent && target;
    note.textContent = word ? word.title : "";
    if (!word) return;
    const { left, top, bottom } = word.getBoundingClientRect();
    const fitsBelow = bottom + note.offsetHeight + 12 < innerHeight;
    note.style.left = `${clamp(left, 8, innerWidth - note.offsetWidth - 8)}px`;
    note.style.top = `${fitsBelow ? bottom + 6 : top - note.offsetHeight - 6}px`;
  });
}
