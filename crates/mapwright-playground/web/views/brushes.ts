// The tiles to paint with, layer by layer.

import { element } from "../dom.js";
import type { Palette, Stroke } from "../modules/automap.js";
import { toCanvas } from "./camera.js";

export class Brushes {
  /** There is none if the rules read no layer that has tiles. */
  chosen: Pick<Stroke, "palette" | "brush"> | undefined;
  private names = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly onChoice: () => void,
  ) {}

  /** The choice stays if the brushes are the same ones. */
  show(palettes: Palette[]): void {
    const names = JSON.stringify(palettes, ["layer", "brushes", "description"]);
    if (names !== this.names) {
      // A layer's first tile is mostly its background, with which painting shows little.
      this.chosen = palettes.length > 0 ? { palette: 0, brush: 1 } : undefined;
    }
    this.names = names;
    this.root.replaceChildren(...palettes.map((palette, index) => this.group(palette, index)));
  }

  private group({ layer, brushes }: Palette, palette: number): HTMLElement {
    const labels = brushes.map(({ name, description, picture }, brush) => {
      const checked = this.chosen?.palette === palette && this.chosen.brush === brush;
      const radio = element("input", { type: "radio", name: "brush", checked });
      radio.dataset.private = "";
      // Unlike `change`, this also comes for the brush that is chosen already.
      radio.onclick = () => {
        this.chosen = { palette, brush };
        this.onChoice();
      };
      const swatch = picture ? toCanvas(picture) : element("span", { className: "eraser" });
      return element("label", { title: description }, radio, swatch, element("span", {}, name));
    });
    const legend = element("legend", {}, `Paint on ${layer}`);
    return element("fieldset", {}, legend, element("div", { className: "swatches" }, ...labels));
  }
}
