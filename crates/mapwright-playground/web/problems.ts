// The list of errors and warnings.

import { count, element } from "./dom.js";
import { Refused } from "./engine.js";
import type { Problem } from "./types.js";

const MOST_SHOWN = 50;

/** An error that the page itself has found. */
export function pageProblem(message: string): Problem {
  const nowhere = { file: undefined, line: undefined, column: undefined };
  return { isError: true, code: "", message, help: undefined, ...nowhere };
}

export function refuse(message: string): never {
  throw new Refused({ problems: [pageProblem(message)], missing: [] });
}

/** Errors first. `goTo` gives the action that shows a problem's line, if an editor can. */
export function problemItems(
  problems: Problem[],
  goTo: (problem: Problem) => (() => void) | undefined,
): HTMLElement[] {
  const sorted = problems.toSorted((one, other) => Number(other.isError) - Number(one.isError));
  const items = sorted.slice(0, MOST_SHOWN).map((problem) => item(problem, goTo(problem)));
  if (problems.length > MOST_SHOWN) {
    items.push(element("li", {}, `and ${count(problems.length - MOST_SHOWN, "more problem")}`));
  }
  return items;
}

function item(problem: Problem, onclick: (() => void) | undefined): HTMLElement {
  const severity = problem.isError ? "error" : "warning";
  const heading = element("div", {}, element("strong", {}, severity));
  const place = [problem.file, problem.line, problem.column].filter(Boolean).join(":");
  if (onclick) heading.append(element("button", { className: "link", onclick }, place));
  else if (place) heading.append(element("span", {}, place));
  if (problem.code) heading.append(element("code", {}, problem.code));
  const item = element("li", { className: severity }, heading, element("p", {}, problem.message));
  if (problem.help) item.append(element("p", { className: "hint" }, problem.help));
  return item;
}
