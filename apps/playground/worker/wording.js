// The engine's messages speak of the keys of a file. Whoever draws, or fills in a form, gets them in the page's words.
import { forms } from "../fields.js";

/** @import { Kind } from "../types.js" */

/** @type {[RegExp, string][]} */
const phrases = [
  [
    /^neither the map nor 'places' defines .*|^expected a cell .*/s,
    "write a cell as [x, y], or as its letter on the map",
  ],
  [/^the key '\w+' is missing/, "it needs a value"],
  [/^(speed|cost) '.*' (?=is|must)/s, "it "],
  [/^there is no agent to ask about.*/s, "place a start and a goal"],
  [/^must/, "it must"],
  [/^expected keys with values.*/s, "write it in braces"],
  [/^expected a list of intervals.*/, "write pairs of a first and a last tick, as in [[0, 4]]"],
  [/^expected (.*), but found .*/s, "write $1"],
  [/^(the name '.*' is repeated|a gate and a hazard have the name).*/s, "something else has that name"],
  [/^(from|to) (?=\[)/, "the link's end on "],
  [/^the terrain has a slide, which needs/, "ice and belts need"],
  [/\bmoves: 4/, "Directions to be 4"],
  [/\bwait: true/, "May wait to be yes"],
  [/; a gate has at most one of .*/, ""],
  [/\bthe scenario\b/, "the level"],
  [/, and \w+ needs/, ", and this question needs"],
  [/which fleet does not support/, "which a fleet cannot have"],
  [/'slide'/, "ice or belts"],
  [/'(items|levers|energy|size)'(?=.*a fleet cannot)/g, "$1"],
];

/** @type {(message: string) => string} calls a thing by its name alone, without the engine's word for its kind */
export const withPlainSubject = (message) => message.replace(/^(?:agent|hazard|gate) '(.*?)'(?=[: ])/s, "$1");

/**
 * @param {string} message
 * @param {Kind} [kind] of the thing whose fields it may name
 * @returns {string} a sentence
 */
export function plainly(message, kind = "agent") {
  const { fields, more = [] } = forms[kind];
  const labels = new Map([...fields, ...more].map(({ key, label }) => [key.replace(".", " "), label]));
  const [, subject = "", rest] =
    /^(?:((?:agent|hazard|gate) '.*?':? )|(?:<input>|the \w+|\w+\[\d+\]\S*): )?(.*)/s.exec(message) ?? [];
  const words = phrases
    .reduce((text, [pattern, plain]) => text.replace(pattern, plain), rest)
    .replace(/^(sight )?\w+|(?<=cannot go with )\w+|\bturn_cost\b/g, (key) => labels.get(key) ?? key);
  return `${subject ? withPlainSubject(subject) + words : words[0].toUpperCase() + words.slice(1)}.`.replace("?.", "?");
}
