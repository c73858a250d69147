// Texts to choose from in a list: the samples, and those that the user has opened.

import type { Draft } from "./drafts.js";
import { draftOf } from "./editor.js";
import { textFile } from "./files.js";
import type { FileData } from "./types.js";

export class Shelf {
  private readonly drafts = new Map<string, Draft>();

  constructor(
    private readonly list: HTMLSelectElement,
    private readonly decode: (bytes: Uint8Array) => Promise<string>,
  ) {}

  /** A file replaces any other of its path. */
  async add(files: FileData[]): Promise<void> {
    for (const { path, bytes } of files) {
      const draft = draftOf(path, await this.decode(bytes));
      if (!this.drafts.has(path)) this.list.add(new Option(path));
      this.drafts.set(path, draft);
    }
  }

  get(path: string): Draft | undefined {
    return this.drafts.get(path);
  }

  chosen(): Draft {
    return this.get(this.list.value) ?? draftOf("", "");
  }

  /** Every text, with its edits. */
  files(): FileData[] {
    return [...this.drafts.values()].map((draft) => textFile(draft.path, draft.text));
  }
}
