// The caption above the map, and the side panel's notes, layers and legends.
import { find, make, whenChanged } from "./dom.js";
import { heatLegend, mapLegend } from "./legend.js";

/** @import { State } from "./state.js" */

/** @param {State} state */
function fillCaption({ caption: [verdict, headline, detail] }) {
  Object.assign(find("#verdict", HTMLElement), { className: verdict, textContent: verdict });
  find("#headline", HTMLElement).textContent = headline;
  find("#detail", HTMLElement).textContent = detail;
}

/** @param {State} state */
function fillNotesAndKey({ scene }) {
  find("#notes", HTMLElement).hidden = scene.notes.length === 0;
  find("#notes ul", HTMLElement).replaceChildren(...scene.notes.map((note) => make("li", "", note)));
  find("#key ul", HTMLElement).replaceChildren(...mapLegend(scene));
}

/** @param {State} state */
function fillChoices(state) {
  if (state.scene.provisional) return;
  const kinds = state.layers?.maps.map(({ kind }) => kind) ?? [];
  const choices = ["", ...kinds].map((heat) => {
    const input = Object.assign(make("input", ""), { type: "radio", name: "heat", value: heat });
    input.checked = heat === (state.heatMap?.kind ?? "");
    input.addEventListener("change", () => state.set({ heat, wave: !heat && state.scene.featuredWaves > 0 }));
    return make("label", "", input, make("span", "", heat || "plain"));
  });
  const group = find("#heat", HTMLElement);
  group.replaceChildren(...choices);
  group.hidden = kinds.length === 0;
  find("label:has(#wave)", HTMLElement).hidden = !state.layers?.wave;
}

/**
 * @param {State} state
 * @returns {() => void} brings the caption and the panel up to date
 */
export function setUpPanel(state) {
  const updates = /** @type {const} */ (["wave", "routes", "trails", "names", "follow"]).map((name) => {
    const box = find(`#${name}`, HTMLInputElement);
    box.addEventListener("change", () => state.set({ [name]: box.checked }));
    return () => void (box.checked = state[name]);
  });
  const legend = find("#legend", HTMLElement);
  const fillLegend = () => {
    legend.hidden = !state.heatMap;
    legend.replaceChildren(...(state.heatMap ? heatLegend(state.heatMap) : []));
  };
  const watches = [
    whenChanged(
      () => state.scene,
      () => fillNotesAndKey(state),
    ),
    whenChanged(
      () => state.caption,
      () => fillCaption(state),
    ),
    whenChanged(
      () => state.layers,
      () => fillChoices(state),
    ),
    whenChanged(() => state.heatMap, fillLegend),
  ];
  return () => [...updates, ...watches].forEach((update) => update());
}
