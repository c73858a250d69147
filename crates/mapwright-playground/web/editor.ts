// A plain text area, with line numbers and a mark on each line that has a problem.

import { element, find } from "./dom.js";
import { Draft } from "./drafts.js";
import { download, textFile } from "./files.js";
import { refuse } from "./problems.js";
import type { FileData, Problem } from "./types.js";

/** A text area takes seconds to lay out more. */
const MOST_CHARACTERS = 1_000_000;

/** Refuses a text that is too long to edit. */
export function draftOf(path: string, text: string): Draft {
  if (text.length > MOST_CHARACTERS) {
    refuse(`${path} is too long for the editor, which takes a million characters`);
  }
  // A text area does this too, and the text would then count as edited.
  return new Draft(path, text.replace(/\r\n?/g, "\n"));
}

export class Editor {
  private draft = new Draft("", "");
  private problems: Problem[] = [];
  /** What Revert has just taken away, for as long as it can be brought back. */
  private reverted: string | undefined;
  private readonly area: HTMLTextAreaElement;
  private readonly lines: HTMLElement;
  private readonly revert: HTMLButtonElement;

  constructor(private readonly root: HTMLElement) {
    root.append(find(document, "#editor", HTMLTemplateElement).content.cloneNode(true));
    this.area = find(root, "textarea", HTMLTextAreaElement);
    this.lines = find(root, ".lines", HTMLElement);
    this.revert = find(root, ".revert", HTMLButtonElement);
    this.area.ariaLabel = root.dataset.label ?? null;
    this.area.onscroll = () => this.drawLines();
    this.area.oninput = () => {
      this.draft.text = this.area.value;
      this.update();
    };
    this.revert.onclick = () => this.toggleEdits();
    find(root, ".save", HTMLButtonElement).onclick = () => download(this.file());
    new ResizeObserver(() => this.drawLines()).observe(this.area);
  }

  get path(): string {
    return this.draft.path;
  }

  get text(): string {
    return this.area.value;
  }

  file(): FileData {
    return textFile(this.path, this.text);
  }

  open(draft: Draft): void {
    if (draft.path === this.path && draft.original === this.draft.original) return;
    this.draft = draft;
    this.reverted = undefined;
    this.area.value = draft.text;
    this.area.scrollTo(0, 0);
    find(this.root, ".name", HTMLElement).textContent = draft.path;
    this.update();
  }

  mark(problems: Problem[]): void {
    this.problems = problems;
    this.drawLines();
  }

  goTo({ line = 1, column = 1 }: Problem): void {
    const lines = this.area.value.split("\n", line);
    // Columns count characters, and the text area counts UTF-16 units.
    const before = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
    const at = [...lines, before].join("\n").length;
    this.area.setSelectionRange(at, at);
    this.area.focus();
    this.area.scrollTop = line * this.lineHeight() - this.area.clientHeight / 2;
  }

  private toggleEdits(): void {
    const { value } = this.area;
    const isEdited = value !== this.draft.original;
    this.area.value = isEdited ? this.draft.original : (this.reverted ?? value);
    this.reverted = isEdited ? value : undefined;
    this.area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  private update(): void {
    const isEdited = this.area.value !== this.draft.original;
    this.revert.hidden = !isEdited && this.reverted === undefined;
    this.revert.textContent = isEdited ? "Revert" : "Bring back my edits";
    this.drawLines();
  }

  private lineHeight(): number {
    return Number.parseFloat(getComputedStyle(this.area).lineHeight);
  }

  /** Only the lines in sight are made, so that a long text costs no more than a short one. */
  private drawLines(): void {
    const { scrollTop, clientHeight, value } = this.area;
    const height = this.lineHeight();
    const above = Math.floor(scrollTop / height);
    const last = value.split("\n", above + Math.ceil(clientHeight / height) + 1).length;
    const own = this.problems.filter((problem) => problem.file === this.path);
    const rows = [];
    for (let line = above + 1; line <= last; line++) {
      const here = own.filter((problem) => problem.line === line);
      const row = element("div", {}, `${line}`);
      if (here.length > 0) row.className = here.some((at) => at.isError) ? "error" : "warning";
      rows.push(row);
    }
    this.lines.replaceChildren(...rows);
    this.lines.style.translate = `0 ${above * height - scrollTop}px`;
  }
}
