// Themes: what a theme puts in the provinces of a Dominions map, and why.

import { Bench, type View } from "../bench.js";
import { element, find } from "../dom.js";
import { baseName, download, read, samples } from "../files.js";
import type * as Module from "../modules/themes.js";
import { Shelf } from "../shelf.js";

/** Any later province can still be explained by its number. */
const MOST_ROWS = 2000;

export async function start(root: HTMLElement): Promise<View> {
  const bench = new Bench<typeof Module>(root);
  const { engine, settings } = bench;
  const editor = bench.editor(".editor");
  const list = find(root, "[name=theme]", HTMLSelectElement);
  const shelf = new Shelf(list, (bytes) => engine.call("decode", bytes));
  let folder = await samples(root.id);
  let planes: Module.FileData[] = [];

  const refresh = bench.follow(async () => {
    editor.open(shelf.chosen());
    // In the order of their names, a map comes before its later planes.
    const map = folder[0]?.path ?? "";
    bench.part(".opened").textContent = folder.map(({ path }) => baseName(path)).join(", ");
    const job: Module.ThemeJob = {
      folder,
      map,
      theme: editor.file(),
      seed: settings.seed(),
      share: settings.number("share") / 100,
      spareRings: settings.number("rings"),
      includeStarts: settings.isOn("starts"),
    };
    const themed = await engine.call("applyTheme", job);
    const province = Math.min(settings.number("province"), themed.provinces.length);
    const explanation = province > 0 ? await engine.call("explainProvince", job, province) : "";

    planes = themed.files;
    bench.part(".summary").textContent = themed.summary;
    bench.part(".explanation").textContent = explanation;
    bench.part(".downloads").replaceChildren(...planes.map(downloadButton));
    showProvinces(themed.provinces.slice(0, MOST_ROWS), province);
    bench.succeed(themed.problems);
  });

  function downloadButton({ path }: Module.FileData, plane: number): HTMLElement {
    const save = async (): Promise<void> => planes[plane] && download(planes[plane]);
    const onclick = (): Promise<void> => bench.withResult(save);
    const label = plane === 0 ? "Download map" : `Download plane ${plane + 1}`;
    return element("button", { className: "primary", title: baseName(path), onclick }, label);
  }

  function showProvinces(provinces: Module.ProvinceRow[], explained: number): void {
    const body = bench.part("tbody");
    const hadFocus = body.contains(document.activeElement);
    body.replaceChildren(...provinces.map((province) => row(province, explained)));
    if (hadFocus) body.querySelector<HTMLElement>("[aria-current] button")?.focus();
  }

  function row(province: Module.ProvinceRow, explained: number): HTMLElement {
    const { number, name, terrain, contents } = province;
    const button = element("button", { className: "link" }, `${number} ${name}`);
    const cells = [button, terrain, contents].map((content) => element("td", {}, content));
    const onclick = (): void => {
      settings.set("province", `${number}`);
      refresh();
    };
    const className = province.isThemed ? "themed" : "";
    const ariaCurrent = number === explained ? "true" : null;
    return element("tr", { className, ariaCurrent, onclick }, ...cells);
  }

  bench.accept(/\.(map|ran)$/i, ".map and .ran files", async (offered) => {
    const files = await Promise.all(offered.map(read));
    const themes = files.filter(({ path }) => /\.ran$/i.test(path));
    const maps = files.filter((file) => !themes.includes(file));
    if (maps.length > 0) folder = maps;
    await shelf.add(themes);
    if (themes[0]) settings.set("theme", themes[0].path);
    refresh();
  });

  await shelf.add(await engine.call("builtInThemes"));
  return bench.connect(refresh);
}
