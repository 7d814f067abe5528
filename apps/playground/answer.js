// The answer's figures, the question that it is to, and what is wrong with the text.
import { find, make, whenChanged } from "../viewer/dom.js";
import { textButton } from "./form.js";

/** @import { Session } from "./session.js" */
/** @import { Question, Remark } from "./types.js" */

/** @type {Record<Question, string>} */
export const questions = {
  solve: "Earliest arrival",
  margin: "Safest plan",
  latest: "Latest start",
  survive: "Longest survival",
  meet: "Earliest meeting",
  fleet: "All as a fleet",
};

const mostRemarks = 20;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Rows of a label and either words, or the names of things.
 * @type {(session: Session) => [string, string | string[]][]}
 */
function rowsOf({ result, margin, question, player: { state } }) {
  const { agent } = state;
  const answer = result && "agents" in result ? result.agents.find(({ name }) => name === agent?.name) : undefined;
  if (!answer || !agent) return [["Plan", "none"]];
  /** @type {[string, string | string[]][]} */
  const rows = [["Agent", agent.name]];
  if (answer.verdict === "undecided")
    return [...rows, ["Plan", state.scene.caption[0] === "searching" ? "…" : "not settled"]];
  const end = answer.through ?? answer.arrival ?? answer.tick;
  const plan = `${counted(answer.steps.length - 1, "step")}, to tick ${end?.toLocaleString("en")}`;
  rows.push(["Plan", answer.steps.length > 0 && end !== "forever" ? plan : "none"]);
  const blamed = [...(agent.facts?.blames ?? [])].map(({ name }) => name);
  if (answer.verdict === "impossible") return blamed.length > 0 ? [...rows, ["Blocked by", blamed]] : rows;
  if (question !== "solve" && question !== "margin") return rows;
  const room = question === "margin" ? answer : margin?.agents.find(({ name }) => name === agent.name);
  if (!room?.tick && room?.tick !== 0) return [...rows, ["Margin", margin === undefined ? "…" : "not settled"]];
  const words = room.tick === "forever" ? "no limit" : `${counted(room.tick, "tick")} early or late`;
  rows.push(["Margin", room.tick === 0 ? "0 ticks" : words]);
  return room.blocking?.length ? [...rows, ["Limited by", room.blocking]] : rows;
}

/**
 * @param {Session} session
 * @returns {() => void} brings them up to date
 */
export function setUpAnswer(session) {
  const question = find("#question", HTMLSelectElement);
  question.append(...Object.entries(questions).map(([value, text]) => new Option(text, value)));
  question.addEventListener("change", () => session.ask(/** @type {Question} */ (question.value)));

  /** @type {(name: string | undefined, lists: string[]) => void} */
  const selectNamed = (name, lists) => {
    const thing = session.outline?.things.find((one) => one.name === name && lists.includes(one.list));
    session.select(thing ? { list: thing.list, index: thing.index } : null);
  };
  find("#agents ul", HTMLElement).addEventListener("click", () => {
    const { chosen } = session.player.state;
    selectNamed(chosen?.name, [chosen?.facts ? "agents" : "hazards"]);
  });
  const fillRows = () => {
    const items = rowsOf(session).flatMap(([label, value]) => [
      make("dt", "", label),
      Array.isArray(value)
        ? make("dd", "chips", ...value.map((name) => textButton(name, () => selectNamed(name, ["hazards", "gates"]))))
        : make("dd", "", value),
    ]);
    find("#figures", HTMLElement).replaceChildren(...items);
  };

  const fillRemarks = () => {
    const { error, warnings, editor } = session;
    /** @type {(remark: Remark) => HTMLElement} */
    const itemFor = (remark) => {
      const button = textButton(remark.message, () => editor.goTo(remark));
      if (remark.line) button.prepend(make("b", "", `Line ${remark.line} `));
      return make("li", error ? "error" : "warning", button);
    };
    find("#remarks", HTMLElement).replaceChildren(...(error ? [error] : warnings.slice(0, mostRemarks)).map(itemFor));
  };

  const watches = [
    whenChanged(() => JSON.stringify(rowsOf(session)), fillRows),
    whenChanged(() => session.error ?? session.warnings, fillRemarks),
    whenChanged(
      () => session.question,
      () => (question.value = session.question ?? "solve"),
    ),
  ];
  return () => {
    const { outline, error } = session;
    for (const watch of watches) watch();
    document.body.dataset.level = outline ? (error ? "stale" : "good") : error ? "broken" : "opening";
    find("#readout", HTMLElement).classList.toggle("several", outline?.things[1]?.kind === "agent");
    find("main", HTMLElement).ariaBusy = String(session.busy || session.isEditing);
  };
}
