// Metarules: the RUL2 follows the text.

import { Bench, type View } from "../bench.js";
import { count, find } from "../dom.js";
import { download, read, samples } from "../files.js";
import type * as Module from "../modules/metarules.js";
import { Shelf } from "../shelf.js";

/** The download has all of it. */
const MOST_BYTES_SHOWN = 100_000;

export async function start(root: HTMLElement): Promise<View> {
  const bench = new Bench<typeof Module>(root);
  const { engine, settings } = bench;
  const editor = bench.editor(".editor");
  const list = find(root, ".edited", HTMLSelectElement);
  const built = find(root, "[name=file]", HTMLSelectElement);
  const shelf = new Shelf(list, (bytes) => engine.call("decode", bytes));
  let rul2 = new Uint8Array();
  let lastBuilt = "";

  async function shelve(files: Module.FileData[], first: string): Promise<void> {
    await shelf.add(files);
    built.replaceChildren(...[...list.options].map(({ value }) => new Option(value)));
    built.value = first;
  }

  function edit(path: string): typeof editor {
    list.value = path;
    editor.open(shelf.chosen());
    return editor;
  }

  const refresh = bench.follow(async () => {
    const path = settings.get("file");
    edit(path === lastBuilt ? list.value : path);
    lastBuilt = path;
    const isStabilised = settings.isOn("stabilise");
    const result = await engine.call("buildMetarules", shelf.files(), path, isStabilised);
    rul2 = result.rul2;
    bench.part(".rul2").textContent = beginning(rul2);
    bench.part(".summary").textContent =
      `${count(result.lines, "line")} from ${count(result.metarules, "metarule")}`;
    bench.succeed(result.problems);
  });

  list.onchange = () => edit(list.value);
  bench.opener = (path) => shelf.get(path) && (() => edit(path));
  bench.part(".download").onclick = () =>
    bench.withResult(async () => {
      download({ path: lastBuilt.replace(/\.meta$/i, ".txt"), bytes: rul2 });
    });
  bench.accept(/\.meta$/i, ".meta files", async (offered) => {
    // What a file includes mostly lies in folders below it.
    const depth = (path: string): number => path.split("/").length;
    const paths = offered.map(({ path }) => path).sort((one, other) => depth(one) - depth(other));
    await shelve(await Promise.all(offered.map(read)), paths[0] ?? "");
    settings.writeAddress();
    refresh();
  });

  const files = (await samples(root.id)).filter(({ path }) => path.endsWith(".meta"));
  await shelve(files.reverse(), "ramps.meta");
  return bench.connect(refresh);
}

function beginning(rul2: Uint8Array): string {
  const text = new TextDecoder().decode(rul2.subarray(0, MOST_BYTES_SHOWN));
  if (rul2.length <= MOST_BYTES_SHOWN) return text;
  return `${text.slice(0, text.lastIndexOf("\n"))}\n… The download has the rest.`;
}
