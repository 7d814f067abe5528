// The caption above the map, and the side panel's notes, layers and legends.
import { find, make, whenChanged } from "./dom.js";
import { colourBar, mapLegend } from "./legend.js";
import { explained } from "./terms.js";

/** @import { State } from "./state.js" */

/** @param {State} state */
function fillCaption({ caption: [verdict, headline, detail] }) {
  Object.assign(find("#verdict", HTMLElement), { className: verdict, textContent: verdict });
  find("#headline", HTMLElement).replaceChildren(...explained(headline));
  find("#detail", HTMLElement).replaceChildren(...explained(detail));
}

/** @param {State} state */
function fillNotes({ scene }) {
  find("#notes", HTMLElement).hidden = scene.notes.length === 0;
  find("#notes ul", HTMLElement).replaceChildren(...scene.notes.map((note) => make("li", "", ...explained(note))));
}

/** @param {State} state */
function fillChoices(state) {
  if (state.scene.provisional) return;
  const kinds = state.layers?.maps.map(({ kind }) => kind) ?? [];
  const choices = ["", ...kinds].map((heat) => {
    const input = Object.assign(make("input", ""), { type: "radio", name: "heat", value: heat });
    input.checked = heat === (state.heatMap?.kind ?? "");
    input.addEventListener("change", () =>
      state.set({ heat, trails: !heat, wave: !heat && state.scene.featuredWaves > 0 }),
    );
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
  const bar = find("#legend", HTMLElement);
  const fillBar = () => {
    bar.hidden = !state.heatMap;
    bar.replaceChildren(...(state.heatMap ? colourBar(state.scene, state.heatMap) : []));
  };
  const watches = [
    whenChanged(
      () => state.scene,
      () => fillNotes(state),
    ),
    whenChanged(
      () => [state.scene, state.chosen, state.heatMap, state.wave, state.routes, state.trails],
      () => find("#key ul", HTMLElement).replaceChildren(...mapLegend(state)),
    ),
    whenChanged(
      () => state.caption,
      () => fillCaption(state),
    ),
    whenChanged(
      () => state.layers,
      () => fillChoices(state),
    ),
    whenChanged(() => state.heatMap, fillBar),
  ];
  return () => [...updates, ...watches].forEach((update) => update());
}
