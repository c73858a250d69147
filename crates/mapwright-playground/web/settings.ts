// A view's named controls, kept in step with the address: `#caverns?seed=7&biome=ice`.

import { find } from "./dom.js";
import { refuse } from "./problems.js";

export const LAST_SEED = 2n ** 64n - 1n;

type Control = HTMLInputElement | HTMLSelectElement;

function isBox(control: Control): control is HTMLInputElement {
  return control.type === "checkbox" || control.type === "radio";
}

export class Settings {
  private defaults = new Map<string, string>();
  private writing: number | undefined;

  constructor(private readonly root: HTMLElement) {}

  /** Takes the controls as they now are for the defaults, which the address leaves out. */
  keepDefaults(): void {
    for (const { name } of this.controls()) this.defaults.set(name, this.get(name));
  }

  /** Ticked boxes that share a name are joined with commas. */
  get(name: string): string {
    const named = this.controls().filter((control) => control.name === name);
    const chosen = named.filter((control) => !isBox(control) || control.checked);
    return chosen.map((control) => control.value).join(",");
  }

  isOn(name: string): boolean {
    return this.get(name) !== "";
  }

  number(name: string): number {
    const input = find(this.root, `[name=${name}]`, HTMLInputElement);
    if (!input.checkValidity()) {
      refuse(`${input.labels?.[0]?.textContent.trim()}: ${input.validationMessage}`);
    }
    return input.valueAsNumber;
  }

  seed(): bigint {
    const text = this.get("seed").trim();
    if (!/^\d{1,20}$/.test(text) || BigInt(text) > LAST_SEED) {
      refuse(`the seed must be a whole number from 0 to ${LAST_SEED}`);
    }
    return BigInt(text);
  }

  set(name: string, value: string): void {
    this.fill(name, value);
    this.writeAddress();
  }

  readAddress(): void {
    clearTimeout(this.writing);
    const given = new URLSearchParams(location.hash.split("?")[1]);
    for (const [name, usual] of this.defaults) this.fill(name, given.get(name) ?? usual);
    this.link().hash = location.hash;
  }

  writeAddress(): void {
    const query = new URLSearchParams();
    for (const [name, usual] of this.defaults) {
      if (name === "seed" || this.get(name) !== usual) query.set(name, this.get(name));
    }
    const link = this.link();
    link.hash = query.size > 0 ? `${this.root.id}?${query}` : this.root.id;
    // Browsers refuse many changes of the address in a row, as a slider would make.
    clearTimeout(this.writing);
    this.writing = setTimeout(() => {
      if (!this.root.hidden) history.replaceState(null, "", link.hash);
    }, 200);
  }

  /** The view's tab. It keeps the settings while another view is shown. */
  private link(): HTMLAnchorElement {
    return find(document, `nav [data-view=${this.root.id}]`, HTMLAnchorElement);
  }

  private fill(name: string, value: string): void {
    for (const control of this.controls().filter((control) => control.name === name)) {
      if (isBox(control)) control.checked = value.split(",").includes(control.value);
      else control.value = value;
      // An address may name a file that only its sender has.
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
        control.selectedIndex = 0;
      }
    }
  }

  private controls(): Control[] {
    return [...this.root.querySelectorAll<Control>("[name]:not([data-private])")];
  }
}
