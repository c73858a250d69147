// What the user has typed, kept in the browser's storage so that it outlives the page.
//
// A draft is filed under the text that it was made from. So picking another sample, or dropping a
// newer copy of a file, neither shows an unrelated draft nor overwrites one.

/** Drafts that the storage refused, being full or turned off. */
const unsaved = new Map<string, string>();

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

export class Draft {
  private readonly key: string;

  constructor(
    readonly path: string,
    readonly original: string,
  ) {
    this.key = `mapwright\n${path}\n${original}`;
  }

  get text(): string {
    try {
      return unsaved.get(this.key) ?? localStorage.getItem(this.key) ?? this.original;
    } catch {
      return this.original;
    }
  }

  set text(text: string) {
    unsaved.delete(this.key);
    try {
      if (text === this.original) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, text);
    } catch {
      if (text !== this.original) unsaved.set(this.key, text);
    }
  }
}
