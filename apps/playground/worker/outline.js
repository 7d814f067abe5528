// The things of a level that can be selected: where the engine says they are, and how the text writes them.
import { shapeOf } from "./cells.js";
import { flow, isRecord } from "./source.js";

/** @import { Kind, List, Outline, Part, Settings, Thing } from "../types.js" */
/** @import { Data, Source } from "./source.js" */

/** @type {List[]} */
export const lists = ["agents", "hazards", "gates", "links", "items", "levers", "terrain"];

/** @type {Record<Kind, string[]>} the keys that give cells; without the first, there is no such thing */
export const cellKeys = {
  agent: ["start", "goal", "via", "collect"],
  mover: ["route", "until"],
  spread: ["sources", "blocked_by", "until"],
  timed: ["cells", "until"],
  onset: ["ticks", "until"],
  gate: ["cells", "key"],
  link: ["from", "to"],
  item: ["cells"],
  lever: ["cells"],
  terrain: ["cells"],
};

/** @type {(record: Data, kind: Kind, written: Data) => Part[]} */
function partsOf(record, kind, written) {
  return cellKeys[kind].flatMap((key) => {
    if (!record[key] || key === "ticks" || (key === "route" && written.track)) return [];
    if (!["route", "via", "collect"].includes(key)) return { key, shape: shapeOf(record[key]) };
    return record[key].map((/** @type {Data} */ cells, /** @type {number} */ item) => ({
      key,
      item,
      shape: shapeOf(cells),
    }));
  });
}

/** @type {(record: Data, prefix?: string) => [string, Data][]} */
const entriesOf = (record, prefix = "") =>
  Object.entries(record).flatMap(([key, value]) => {
    if (value === null || ["ticks", "seconds", "clears", "reached"].includes(key)) return [];
    return key === "sight" && isRecord(value) ? entriesOf(value, "sight.") : [[prefix + key, value]];
  });

/** @type {(record: Data, written: Data) => Settings} */
function settingsOf(record, written) {
  const read = entriesOf(record).filter(([, value]) => typeof value !== "object");
  if (record.size) read.push(["width", record.size[0]], ["height", record.size[1]]);
  for (const [key, setting] of Object.entries({ route: "pause", via: "dwell" })) {
    for (const [item, stop] of (record[key] ?? []).entries()) {
      if (stop[setting]) read.push([`${key}.${item}.${setting}`, stop[setting]]);
    }
  }
  return {
    written: Object.fromEntries(entriesOf(written).map(([key, value]) => [key, flow(value)])),
    read: Object.fromEntries(read.map(([key, value]) => [key, String(value)])),
  };
}

/**
 * @param {Data} scenario as the engine read it
 * @param {Source} source a text of it that `agrees`
 * @param {boolean} isShown whether that text is the one in the editor
 * @returns {Outline}
 */
export function outlineOf(scenario, source, isShown) {
  const data = source.data();
  const things = lists.flatMap((list) =>
    (scenario[list] ?? []).map((/** @type {Data} */ record, /** @type {number} */ index) => {
      const written = data[list][index];
      const kind = record.type ?? list.replace(/s$/, "");
      /** @type {Thing} */
      const thing = {
        list,
        index,
        kind,
        name: record.name ?? `${kind} ${index + 1}`,
        parts: partsOf(record, kind, written),
        span: isShown ? source.spanOf(written) : undefined,
        ...settingsOf(record, written),
      };
      return thing;
    }),
  );
  const size = Array.isArray(scenario.map) ? { width: scenario.map[0].length, height: scenario.map.length } : {};
  const rules = { "rules.order": scenario.rules.order, "rules.swaps": scenario.rules.swaps };
  return { things, ...settingsOf({ ...size, ...rules }, {}) };
}
