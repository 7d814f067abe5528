// The message at the foot of the page.
import { find, onClick } from "../viewer/dom.js";

const notice = find("#notice", HTMLElement);
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @type {(message: string, options?: {lasting?: boolean}) => void} */
export function notify(message, { lasting = false } = {}) {
  find("#notice p", HTMLElement).textContent = message;
  notice.classList.toggle("shown", message !== "");
  clearTimeout(timer);
  if (!lasting) timer = setTimeout(() => notice.classList.remove("shown"), 4000 + 40 * message.length);
}

onClick("#notice button", () => notify(""));
