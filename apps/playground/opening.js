// Opening and dropping files.
import { find, onClick } from "../viewer/dom.js";
import { Importer } from "./importing.js";
import { notify } from "./notices.js";

/** @import { Lane } from "./lane.js" */
/** @import { Levels } from "./levels.js" */

const largestFiles = 64e6;
/** Of several files, the level is the first to match; the others may be its tilesets or tables. */
const levelNames = [/\.ya?ml$/i, /\.(tmj|tmx|ldtk)$/i, /\.(json|map)$/i, /^/];

/** @type {(levels: Levels, lane: Lane) => void} */
export function setUpOpening(levels, lane) {
  const picker = find("#picker", HTMLInputElement);
  const importer = new Importer(lane, (name, text) => levels.receive({ name, text }));
  /** @param {File[]} files */
  const offer = async (files) => {
    const main = levelNames.flatMap((pattern) => files.filter(({ name }) => pattern.test(name)))[0];
    if (!main) return;
    if (files.reduce((sum, { size }) => sum + size, 0) > largestFiles)
      return notify(`${main.name} is too large for the playground. Use the command line.`, { lasting: true });
    const contents = files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]);
    const entries = await Promise.all(contents).catch(() => undefined);
    if (entries) importer.take({ name: main.name, files: Object.fromEntries(entries) });
    else notify(`${main.name} cannot be read. Is it a folder?`, { lasting: true });
  };

  onClick("#open", () => picker.click());
  picker.addEventListener("change", () => {
    offer([...(picker.files ?? [])]);
    picker.value = "";
  });
  // In the capturing phase, or the editor would paste the file into the open level.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    /** @param {DragEvent} event */
    const listener = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") offer([...event.dataTransfer.files]);
    };
    addEventListener(type, listener, { capture: true });
  }
}
