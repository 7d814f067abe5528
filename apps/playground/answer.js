// The answer's figures, the question that it is to, and what is wrong with the text.
import { find, make, whenChanged } from "../viewer/dom.js";
import { meanings, term } from "../viewer/terms.js";
import { textButton } from "./form.js";

/** @import { Session } from "./session.js" */
/** @import { Question, Remark } from "./types.js" */

/** @type {Record<Question, string>} */
export const questions = {
  solve: "Earliest arrival",
  margin: "Safest plan",
  latest: "Latest start",
  survive: "Longest survival",
  stuck: "Getting stuck",
  meet: "Earliest meeting",
  fleet: "All as a fleet",
};

const mostRemarks = 20;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(ticks: number | "forever") => string} */
const marginText = (ticks) =>
  ticks === "forever" ? "no limit" : ticks === 0 ? "0 ticks" : `${counted(ticks, "tick")} early or late`;

/** @type {Record<string, string | undefined>} */
const labels = {
  Plan: "The steps that are drawn on the map. Time passes in ticks, and a plan may wait through some of them.",
  Margin: meanings.margin,
  "Limited by": "What catches the agent if it is one tick further off than its margin allows.",
  "Safest plan": "Another plan has a wider margin. Press it to see that plan.",
  "Blocked by": "These alone make it impossible, whatever else is in the level.",
  "Sets out": "How long the agent can stand on its start and still reach the goal.",
};

/**
 * A label and either words, the names of things, or the words for another question.
 * @typedef {[string, string | string[] | {words: string, question: Question}]} Row
 */

/** @type {(session: Session) => import("./solver.js").Findings} those of the agent that is shown */
const findingsOf = ({ solver: { findings }, player }) => (findings.agent === player.state.agent?.name ? findings : {});

/** @type {(session: Session) => Row[]} */
function marginRows(session) {
  const { margin, safest } = findingsOf(session);
  if (!margin) return [["Margin", margin === undefined ? "…" : "not settled"]];
  if (!margin.limit) return [["Margin", `over ${counted(margin.ticks, "tick")}`]];
  /** @type {Row[]} */
  const rows = [
    ["Margin", marginText(margin.ticks)],
    ["Limited by", [margin.limit]],
  ];
  const widest = safest?.tick ?? 0;
  if (widest !== "forever" && widest <= margin.ticks) return rows;
  const words = widest === "forever" ? "any margin" : `margin of ${counted(widest, "tick")}`;
  return [...rows, ["Safest plan", { words, question: "margin" }]];
}

/** @type {(session: Session) => Row[]} */
function rowsOf(session) {
  const { result } = session.solver;
  const { agent, scene } = session.player.state;
  const answer = result && "agents" in result ? result.agents.find(({ name }) => name === agent?.name) : undefined;
  if (!result || !answer || !agent) return [["Plan", "none"]];
  /** @type {Row[]} */
  const rows = [["Agent", agent.name]];
  const { verdict, steps, tick, blocking = [] } = answer;
  const end = answer.through ?? answer.arrival ?? tick;
  if (verdict === "undecided") return [...rows, ["Plan", scene.caption[0] === "searching" ? "…" : "not settled"]];
  if (steps.length > 0)
    rows.push(["Plan", `${counted(steps.length - 1, "step")}, to tick ${end?.toLocaleString("en")}`]);
  if (tick === null) {
    const blamed = [...(agent.facts?.blames ?? [])].map(({ name }) => name);
    if (result.question !== "stuck") rows.push(["Plan", "none"]);
    if (blamed.length > 0) rows.push(["Blocked by", blamed]);
  } else if (result.question === "solve") rows.push(...marginRows(session));
  else if (result.question === "margin") {
    rows.push(["Margin", marginText(tick)]);
    if (blocking.length > 0) rows.push(["Limited by", blocking]);
  } else if (result.question === "latest")
    rows.push(["Sets out", tick === "forever" ? "as late as it likes" : `after tick ${tick.toLocaleString("en")}`]);
  return rows;
}

/** @type {(session: Session) => Row[1]} */
function stuckOf(session) {
  const { stuck } = findingsOf(session);
  if (stuck === undefined && session.player.state.agent) return "…";
  if (!stuck) return "Does not apply";
  if (stuck.verdict !== "found") return stuck.verdict === "impossible" ? "No" : "Not settled";
  return { words: `Yes, at tick ${stuck.tick?.toLocaleString("en")}`, question: "stuck" };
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
  /** @type {(value: Row[1]) => (Node | string)[]} */
  const nodesOf = (value) => {
    if (typeof value === "string") return [value];
    if (!Array.isArray(value)) return [textButton(value.words, () => session.ask(value.question))];
    return value.map((name) => textButton(name, () => selectNamed(name, ["hazards", "gates"])));
  };
  const fillRows = () => {
    const items = rowsOf(session).flatMap(([label, value]) => {
      const about = labels[label];
      return [
        make("dt", "", about ? term(label, about) : label),
        make("dd", Array.isArray(value) ? "chips blame" : "chips", ...nodesOf(value)),
      ];
    });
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
    // The editor may be far below the map.
    find("#trouble ul", HTMLElement).replaceChildren(...(error ? [itemFor(error)] : []));
  };

  const watches = [
    whenChanged(() => JSON.stringify(rowsOf(session)), fillRows),
    whenChanged(
      () => JSON.stringify(stuckOf(session)),
      () => find("#stuck", HTMLElement).replaceChildren(...nodesOf(stuckOf(session))),
    ),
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
