// The dialog that gives the level as a link, as YAML and as a replay.
import { find, make, onClick } from "../viewer/dom.js";
import { checkedLevel, fragmentOf } from "./link.js";

/** @import { Lane } from "./lane.js" */
/** @import { Session } from "./session.js" */
/** @import { Level } from "./types.js" */

/** A scenario has no key for its question, so a saved one begins with this comment. */
const questionMark = "# The playground's question: ";

/** @type {(level: Level) => string} */
const savedText = ({ question = "solve", text }) =>
  question !== "solve" && /^sidestep *:/m.test(text) ? `${questionMark}${question}\n${text}` : text;

/** @type {(fileName: string, saved: string) => Level} */
export function savedLevel(fileName, saved) {
  const [line = "", question] = new RegExp(`^${questionMark}(\\w+)\n`).exec(saved) ?? [];
  return checkedLevel({ name: fileName.replace(/\.[^.]*$/, ""), question, text: saved.slice(line.length) });
}

/** @type {(name: string, extension: string, type: string, content: string) => void} */
function download(name, extension, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("_") ?? "level";
  Object.assign(make("a", ""), { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(session: Session, lane: Lane) => void} */
export function setUpSaving(session, lane) {
  const link = find("#link", HTMLInputElement);
  const copy = find("#copy", HTMLButtonElement);
  const status = find("#saving-status", HTMLElement);
  find("#local", HTMLElement).hidden = location.protocol !== "file:";

  onClick("#save", async () => {
    const level = await session.afterTyping(() => session.level);
    [link.value, status.textContent] = ["", ""];
    try {
      link.value = location.href.split("#")[0] + (await fragmentOf(level));
    } catch (error) {
      status.textContent = /** @type {Error} */ (error).message;
    }
    copy.disabled = link.disabled = link.value === "";
    find("#saving", HTMLDialogElement).showModal();
  });
  link.addEventListener("focus", () => link.select());
  onClick("#copy", async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      status.textContent = "The link is copied.";
    } catch {
      link.focus();
      status.textContent = "The browser would not copy it. It is selected for you to copy.";
    }
  });

  const saveYaml = () =>
    session.afterTyping(() => download(session.name, "yaml", "application/yaml", savedText(session.level)));
  onClick("#save-yaml", saveYaml);
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key !== "s") return;
    event.preventDefault();
    saveYaml();
  });
  onClick("#save-replay", async () => {
    const { name, text, question = "solve" } = session.level;
    status.textContent = "Making the replay…";
    const reply = await lane.ask("replay", { text, question, title: name, agent: session.player.state.agent?.name });
    if (!reply) return;
    status.textContent = "error" in reply ? `There is no answer to replay: ${reply.error.message}` : "";
    if ("page" in reply) download(name, "html", "text/html", reply.page);
  });
}
