// The panel's list of agents, in which one can be found, chosen and followed.
import { find, make, whenChanged } from "./dom.js";
import { swatch } from "./legend.js";
import { cellName } from "./scene.js";

/** @import { Figure } from "./scene.js" */
/** @import { State } from "./state.js" */

const mostListed = 8;

/**
 * @param {State} state
 * @param {Figure} figure
 * @returns {{item: HTMLElement, update: () => void}}
 */
function rowOf(state, figure) {
  const { name, kind, ink, track, facts } = figure;
  const sentence = facts?.caption[1] ?? "";
  const told = sentence.startsWith(`${name} `) ? sentence.slice(name.length + 1) : sentence;
  const status = make("span", "faint");
  const place = make("span", "place");
  const held = make("span", "held");
  const button = make("button", "", swatch(kind, ink), make("b", "", name), place, status, held);
  button.addEventListener("click", () => state.choose(state.chosen === figure ? undefined : figure, true));
  const update = () => {
    const cell = track.cellOf(track.indexAt(state.frame));
    const text = cell ? cellName(state.scene, cell) : "away";
    if (place.textContent !== text) place.textContent = text;
    const job = state.openJobs.find(({ agent, taken }) => agent === figure && taken <= state.frame);
    const doing = facts && state.scene.jobs ? (job?.name ?? "no job") : told;
    if (status.textContent !== doing) status.textContent = doing;
    button.ariaPressed = String(state.chosen === figure);
    const things = state.heldBy(figure);
    const texts = things.map((thing) => (thing.amount ? `${thing.name}: ${thing.amount}` : thing.name));
    if (texts.join("") === held.textContent) return;
    held.replaceChildren(...things.map((thing, i) => make("span", "", swatch("", thing.ink, thing.icon), texts[i])));
  };
  return { item: make("li", "", button), update };
}

/**
 * @param {State} state
 * @returns {() => void} brings the list up to date
 */
export function setUpAgents(state) {
  const search = find("#find", HTMLInputElement);
  const list = find("#agents ul", HTMLElement);
  const more = find("#more", HTMLElement);
  const follow = find("label:has(#follow)", HTMLElement);

  /** @type {Figure[]} */
  let listed = [];
  /** @type {ReturnType<typeof rowOf>[]} */
  let rows = [];
  const fillList = () => {
    const moving = state.scene.figures.filter(({ kind }) => kind === "agent" || kind === "mover");
    const agents = moving.filter(({ facts }) => facts);
    search.hidden = moving.length <= mostListed;
    find("#agents", HTMLElement).hidden = agents.length === 0 && search.hidden;
    const sought = search.hidden ? "" : search.value.trim().toLowerCase();
    const found = sought ? moving.filter(({ name }) => name.toLowerCase().includes(sought)) : agents;
    /** @type {(figure: Figure) => boolean} */
    const comesFirst = (figure) =>
      sought
        ? figure.name.toLowerCase() === sought
        : figure === state.chosen || (!!figure.facts && state.isBlamed(figure));
    listed = [...new Set([...moving.filter(comesFirst), ...found])].slice(0, mostListed);
    rows = listed.map((figure) => rowOf(state, figure));
    list.replaceChildren(...rows.map(({ item }) => item));
    more.textContent = found.length > mostListed ? `and ${found.length - mostListed} more` : "";
    if (sought && found.length === 0) more.textContent = "No name has that in it.";
    for (const { update } of rows) update();
  };
  search.addEventListener("input", fillList);
  search.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" || listed.length === 0) return;
    state.choose(listed[0], true);
    search.blur();
  });
  const listScene = whenChanged(() => state.scene, fillList);
  const listChosen = whenChanged(
    () => state.chosen?.name,
    () => {
      if (!state.chosen || listed.includes(state.chosen)) return;
      search.value = "";
      fillList();
    },
  );

  return () => {
    listScene();
    listChosen();
    follow.hidden = !state.chosen;
    for (const { update } of rows) update();
  };
}
