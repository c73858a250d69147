// What every view has: a module, settings, editors, a list of problems, and a place to drop files.
//
// The view's `data-state` is "busy" while any work is under way, and then "ready" or "failed".

import { element, find } from "./dom.js";
import { Editor } from "./editor.js";
import { Engine, Refused, Stopped } from "./engine.js";
import { dropped, type Offered, picked } from "./files.js";
import { pageProblem, problemItems, refuse } from "./problems.js";
import { Settings } from "./settings.js";
import type { Problem, Refusal } from "./types.js";

/** How many milliseconds newer input waits for a run before that is given up. */
const PATIENCE = 2000;
const MOST_BYTES = 500_000_000;

/** A view that has been set up. */
export interface View {
  settings: Settings;
  /** Brings the result up to date with the settings. */
  refresh(): void;
}

export class Bench<Module> {
  readonly engine: Engine<Module>;
  readonly settings: Settings;
  /** For a problem in a file that no editor shows: the action that opens the file, if any. */
  opener: (path: string) => (() => Editor) | undefined = () => undefined;
  /** How the last job ended. Until one has, the view counts as busy. */
  outcome: "busy" | "ready" | "failed" = "busy";
  /** The files that are listed as missing. */
  missing: string[] = [];
  private problems: Problem[] = [];
  private readonly editors: Editor[] = [];
  private readonly underWay = new Set<Promise<void>>();

  constructor(readonly root: HTMLElement) {
    this.engine = new Engine(root.id);
    this.settings = new Settings(root);
  }

  part(selector: string): HTMLElement {
    return find(this.root, selector, HTMLElement);
  }

  editor(selector: string): Editor {
    const editor = new Editor(this.part(selector));
    this.editors.push(editor);
    return editor;
  }

  /** Makes every setting, editor and the button for a new seed call `refresh`. */
  connect(refresh: () => void): View {
    this.settings.keepDefaults();
    this.root.addEventListener("input", ({ target }) => {
      if (!(target instanceof Element)) return;
      if (!target.matches("textarea, [name]:not([data-private])")) return;
      this.settings.writeAddress();
      if (!target.matches("[data-display]")) refresh();
    });
    this.root.querySelector(".new-seed")?.addEventListener("click", () => {
      this.settings.set("seed", `${Math.floor(Math.random() * 1e6)}`);
      refresh();
    });
    return { settings: this.settings, refresh };
  }

  /** Runs a side job, such as opening a file. If it fails that is said, and the result stands. */
  attempt(job: () => Promise<void>): void {
    this.track(job, ({ problems }) => this.show([...problems, ...this.problems]));
  }

  /**
   * A function that runs `job`, on which the result depends, one run at a time. Calls during a run
   * ask for one more. A job that is `disposable` leaves nothing in the worker, so a long run is
   * stopped for a newer one.
   */
  follow(job: () => Promise<void>, { disposable = true } = {}): () => void {
    let isRunning = false;
    let isWanted = false;
    let impatience: number | undefined;
    const request = (): void => {
      isWanted = isRunning;
      if (isRunning) {
        if (disposable) impatience ??= setTimeout(() => this.engine.stop(), PATIENCE);
        return;
      }
      isRunning = true;
      const run = (): Promise<void> =>
        job().finally(() => {
          clearTimeout(impatience);
          impatience = undefined;
          isRunning = false;
          if (isWanted) request();
        });
      this.track(run, (refusal) => this.conclude("failed", refusal));
    };
    return request;
  }

  /** Acts on the result, once that is up to date, unless there is none. */
  async withResult(act: () => Promise<void>): Promise<void> {
    while (this.underWay.size > 0) await Promise.all(this.underWay);
    if (this.outcome === "ready") this.attempt(act);
  }

  /** Calls `open` with the files that are dropped or picked, of those whose names match. */
  accept(wanted: RegExp, description: string, open: (files: Offered[]) => Promise<void>): void {
    const take = async (offered: Offered[]): Promise<void> => {
      const files = offered.filter(({ path }) => wanted.test(path));
      if (files.length === 0) refuse(`this view opens ${description}, and there is none here`);
      if (files.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) {
        refuse("these files hold more than 500 MB; open fewer, or use the mapwright program");
      }
      await open(files.sort((one, other) => (one.path < other.path ? -1 : 1)));
    };
    for (const input of this.root.querySelectorAll<HTMLInputElement>("[type=file]")) {
      input.onchange = () => this.attempt(() => take(picked(input)));
    }
    document.addEventListener("drop", ({ dataTransfer }) => {
      if (this.root.hidden || !dataTransfer?.types.includes("Files")) return;
      this.attempt(async () => take(await dropped(dataTransfer)));
    });
  }

  /** Shows the problems of a job that has a result, and the files that it did without. */
  succeed(problems: Problem[], missing: string[] = []): void {
    this.conclude("ready", { problems, missing });
  }

  private conclude(outcome: "ready" | "failed", { problems, missing }: Refusal): void {
    this.outcome = outcome;
    this.problems = problems;
    this.missing = missing;
    this.show(problems);
  }

  private track(job: () => Promise<void>, onFailure: (refusal: Refusal) => void): void {
    const work = job()
      .catch((error: unknown) => {
        if (error instanceof Stopped) return;
        const fault = pageProblem(`the playground has failed: ${error}`);
        onFailure(error instanceof Refused ? error.refusal : { problems: [fault], missing: [] });
      })
      .finally(() => {
        this.underWay.delete(work);
        this.showState();
      });
    this.underWay.add(work);
    this.showState();
  }

  private show(problems: Problem[]): void {
    for (const editor of this.editors) editor.mark(problems);
    const items = problemItems(problems, (problem) => {
      if (problem.file === undefined || problem.line === undefined) return undefined;
      const editor = this.editors.find(({ path }) => path === problem.file);
      const open = this.opener(problem.file) ?? (editor && (() => editor));
      return open && (() => open().goTo(problem));
    });
    if (this.missing.length > 0) {
      const heading = element("strong", {}, "Missing files: drop them here to add them");
      const paths = element("p", {}, this.missing.join("\n"));
      items.unshift(element("li", { className: "missing" }, heading, paths));
    }
    this.part(".problems").replaceChildren(...items);
  }

  private showState(): void {
    const hasFailed = this.outcome === "failed";
    this.root.dataset.state = this.underWay.size > 0 ? "busy" : this.outcome;
    this.root.classList.toggle("stale", hasFailed);
    for (const button of this.root.querySelectorAll<HTMLButtonElement>(".downloads button")) {
      button.disabled = hasFailed;
    }
  }
}
