// Opening and dropping files. Those that belong together may come in any order, at once or one after another.
import { find, onClick } from "../viewer/dom.js";
import { Importer } from "./importing.js";
import { notify } from "./notices.js";
import { savedLevel } from "./saving.js";

/** @import { Lane } from "./lane.js" */
/** @import { Levels } from "./levels.js" */
/** @import { Files } from "./types.js" */

const mostBytes = 64e6;

/** @type {(files: File[]) => Promise<Files>} rejects with words for the user */
async function contentsOf(files) {
  if (files.reduce((sum, { size }) => sum + size, 0) > mostBytes)
    throw new Error(`The playground opens up to ${mostBytes / 1e6} MB at a time, and this is more.`);
  const contents = files.map(async (file) => {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. If it is a folder, give the files in it.`);
    });
    return [file.name, new Uint8Array(bytes)];
  });
  return Object.fromEntries(await Promise.all(contents));
}

/** @type {(levels: Levels, lane: Lane) => void} */
export function setUpOpening(levels, lane) {
  const picker = find("#picker", HTMLInputElement);
  const importer = new Importer(lane);
  /** @type {Files} all that has been given, while there is room for it */
  let known = {};
  /** @type {string[]} the level in the dialog and those behind it, which the next files may complete */
  let waiting = [];

  /** @param {Files} given */
  const openAll = async (given) => {
    const isFull = Object.values(known).reduce((sum, { length }) => sum + length, 0) > mostBytes;
    const files = (known = { ...(isFull ? {} : known), ...given });
    const names = Object.keys(files).filter((name) => Object.hasOwn(given, name) || waiting.includes(name));
    const sorted = await lane.ask("sort", { names, files });
    if (!sorted) return;
    if ("error" in sorted) throw new Error(sorted.error.message);
    const remarks = sorted.unused.length > 0 ? [`No level needs ${sorted.unused.join(", ")}.`] : [];
    const earlier = Object.keys(files).filter((name) => !names.includes(name));
    waiting = sorted.levels.map(({ name }) => name);
    let count = 0;
    for (const level of sorted.levels) {
      const reply = await importer.take({ ...level, files }, earlier);
      if (files !== known) return;
      waiting.shift();
      if (!reply) continue;
      await levels.receive(savedLevel(level.name, reply.text));
      if (reply.lostComments) remarks.push(`${level.name} now holds the files that it named, but not its comments.`);
      count++;
    }
    if (count > 1) remarks.unshift(`${count} levels were opened. They are all under Levels.`);
    if (count > 0 && remarks.length > 0) notify(remarks.join(" "));
  };
  /** @type {(files: FileList | null) => void} */
  const offer = (files) => {
    if (!files?.length) return;
    contentsOf([...files])
      .then(openAll)
      .catch((error) => notify(error.message, { lasting: true }));
  };

  onClick("#open", () => picker.click());
  onClick("#add-files", () => picker.click());
  picker.addEventListener("change", () => {
    offer(picker.files);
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
      if (type === "drop") offer(event.dataTransfer.files);
    };
    addEventListener(type, listener, { capture: true });
  }
}
