// Opening and dropping files. Another tool's file that needs explaining gets a dialog with the reader's options.
import { find, make, onClick } from "../viewer/dom.js";
import { longestText } from "./link.js";
import { notify } from "./notices.js";

/** @import { Lane } from "./lane.js" */
/** @import { Levels } from "./levels.js" */

const largestFiles = 64e6;
/** Of several files, the level is the first to match; the others may be its tilesets or tables. */
const levelNames = [/\.ya?ml$/i, /\.(tmj|tmx|ldtk)$/i, /\.(json|map)$/i, /^/];

/** @returns {import("sidestep").FormatOptions} */
function chosenOptions() {
  const [roles, walls, level] = ["roles", "walls", "world-level"].map((id) =>
    find(`#${id}`, HTMLInputElement).value.trim(),
  );
  // The engine's messages suggest roles as the command line takes them, so that form will do too.
  const pairs = roles.split(/,|--role\b/).filter((pair) => pair.includes("="));
  return {
    roles: Object.fromEntries(pairs.map((pair) => pair.split("=").map((word) => word.trim()))),
    ...(walls ? { walls: walls.split(",").map((layer) => layer.trim()) } : {}),
    ...(level ? { level } : {}),
  };
}

/** @type {(levels: Levels, lane: Lane) => void} */
export function setUpOpening(levels, lane) {
  const dialog = find("#import", HTMLDialogElement);
  const form = find("#import form", HTMLFormElement);
  const accept = find("#accept", HTMLButtonElement);
  const picker = find("#picker", HTMLInputElement);
  /** @type {{name: string, files: Record<string, Uint8Array>}} */
  let offered;
  let text = "";
  let suggested = "";

  const receive = () => levels.receive({ name: offered.name.replace(/\.[^.]*$/, ""), text });
  const read = async () => {
    accept.disabled = true;
    const request = { ...offered, options: chosenOptions() };
    const reply = await lane.ask("open", request);
    if (
      !reply ||
      request.files !== offered.files ||
      JSON.stringify(request.options) !== JSON.stringify(chosenOptions())
    )
      return;
    const tooLarge = "text" in reply && reply.text.length > longestText;
    if (tooLarge)
      return notify(`${offered.name} is too large for the playground. Use the command line.`, { lasting: true });
    text = "text" in reply ? reply.text : "";
    const remarks =
      "error" in reply
        ? [make("li", "error", (reply.error.line ? `Line ${reply.error.line}: ` : "") + reply.error.message)]
        : reply.warnings.map((warning) => make("li", "warning", warning.replace(`${offered.name}: `, "")));
    if ("text" in reply && reply.converted && levelNames[0].test(offered.name))
      notify(`${offered.name} is written out anew here, without its comments.`);
    if (remarks.length === 0 && !dialog.open) return receive();
    find("#import h2", HTMLElement).textContent = `Open ${offered.name}`;
    find("#findings", HTMLElement).replaceChildren(
      ...(remarks.length > 0 ? remarks : [make("li", "", "All of it was read.")]),
    );
    accept.disabled = "error" in reply;
    suggested = remarks
      .flatMap(({ textContent }) => /such as (--role .*)/.exec(textContent ?? "")?.[1] ?? [])
      .join(" ");
    find("#suggested", HTMLElement).hidden = suggested === "";
    if (!dialog.open) dialog.showModal();
  };
  /** @param {File[]} files */
  const offer = async (files) => {
    const main = levelNames.flatMap((pattern) => files.filter(({ name }) => pattern.test(name)))[0];
    if (!main) return;
    if (files.reduce((sum, { size }) => sum + size, 0) > largestFiles)
      return notify(`${main.name} is too large for the playground. Use the command line.`, { lasting: true });
    try {
      const contents = files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]);
      offered = { name: main.name, files: Object.fromEntries(await Promise.all(contents)) };
    } catch {
      return notify(`${main.name} cannot be read. Is it a folder?`, { lasting: true });
    }
    dialog.close();
    form.reset();
    await read();
  };

  form.addEventListener("input", () => read());
  form.addEventListener("submit", receive);
  onClick("#suggested", () => {
    const roles = find("#roles", HTMLInputElement);
    roles.value = [roles.value, ...suggested.split("--role")]
      .map((pair) => pair.trim())
      .filter(Boolean)
      .join(", ");
    read();
  });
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
