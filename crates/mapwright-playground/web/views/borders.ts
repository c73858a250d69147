// Borders: a sheet from the grammar, and the one that is picked from it around the map.

import { Bench, type View } from "../bench.js";
import { element, find, showSvg } from "../dom.js";
import { draftOf } from "../editor.js";
import { Engine } from "../engine.js";
import { download, read, samples, siteFile } from "../files.js";
import type * as Module from "../modules/borders.js";
import { LAST_SEED } from "../settings.js";

const ON_A_SHEET = 12n;
/** Only a PNG needs these, so they are fetched for the first one. */
const LATER_FONTS = ["400Regular_Italic", "700Bold", "700Bold_Italic"];

function font(style: string): Promise<Module.FileData> {
  return siteFile("fonts", `Tinos_${style}.ttf`);
}

export async function start(root: HTMLElement): Promise<View> {
  const bench = new Bench<typeof Module>(root);
  const { engine, settings } = bench;
  // A large PNG takes a while, and typing meanwhile must neither wait for it nor stop it.
  const exporter = new Engine<typeof Module>(root.id);
  const mbdl = bench.editor(".mbdl");
  const grammar = bench.editor(".grammar");
  const [folder, regular, builtIn] = await Promise.all([
    samples(root.id),
    font("400Regular"),
    engine.call("builtInGrammar"),
  ]);
  let around: Module.Around = { folder, path: "island.svg", fonts: [regular] };
  let shown: { sheet: Module.Sheet; around: Module.Around; key: string } | undefined;

  /** The sheet that holds a seed. It is drawn again only if it would differ. */
  async function sheetFor(seed: bigint): Promise<Module.Sheet> {
    const first = seed - (seed % ON_A_SHEET);
    const family = settings.get("family");
    const key = [first, family, grammar.text].join("\n");
    if (shown?.key === key && shown.around === around) return shown.sheet;

    const seeds = [];
    for (let next = first; next < first + ON_A_SHEET && next <= LAST_SEED; next++) seeds.push(next);
    const map = around;
    const sheet = await engine.call("makeSheet", map, { grammar: grammar.file(), family, seeds });
    shown = { sheet, around: map, key };
    for (const old of bench.part(".sheet").querySelectorAll("img")) URL.revokeObjectURL(old.src);
    bench.part(".sheet").replaceChildren(...sheet.candidates.map(candidateButton));
    return sheet;
  }

  function candidateButton({ seed, svg }: Module.Candidate): HTMLElement {
    const image = element("img", { alt: `Border ${seed}` });
    showSvg(image, svg);
    return element("button", { value: seed, onclick: () => pick(BigInt(seed)) }, image);
  }

  function pick(seed: bigint): void {
    settings.set("seed", `${BigInt.asUintN(64, seed)}`);
    refresh();
  }

  function frameJob(asPng: boolean): Module.FrameJob {
    const [title, inside] = [settings.get("title"), settings.isOn("inside")];
    return { mbdl: mbdl.file(), title, inside, asPng };
  }

  const refresh = bench.follow(async () => {
    const seed = settings.seed();
    const sheet = await sheetFor(seed);
    for (const button of bench.part(".sheet").querySelectorAll("button")) {
      button.ariaPressed = `${button.value === `${seed}`}`;
    }
    const text = sheet.candidates[Number(seed % ON_A_SHEET)]?.mbdl ?? "";
    mbdl.open(draftOf(`border-${seed}.mbdl`, text));
    const framed = await engine.call("frameMap", around, frameJob(false));
    showSvg(find(root, ".picture", HTMLImageElement), framed.file.bytes);
    bench.succeed([...sheet.problems, ...framed.problems]);
  });

  async function save(asPng: boolean): Promise<void> {
    const [map, job] = [around, frameJob(asPng)];
    const fonts = [regular, ...(await Promise.all(asPng ? LATER_FONTS.map(font) : []))];
    const framed = await exporter.call("frameMap", { ...map, fonts }, job);
    download(framed.file);
    // The text may have been spoilt meanwhile, and its errors must stay.
    if (bench.outcome === "failed") return;
    bench.succeed([...(shown?.sheet.problems ?? []), ...framed.problems]);
  }

  bench.part(".next").onclick = () => bench.attempt(async () => pick(settings.seed() + ON_A_SHEET));
  bench.part(".download-svg").onclick = () => bench.withResult(() => save(false));
  bench.part(".download-png").onclick = () => bench.withResult(() => save(true));
  const wanted = /\.(png|jpe?g|gif|webp|bmp|svg)$/i;
  bench.accept(wanted, "PNG, JPEG, GIF, WebP, BMP and SVG maps", async (offered) => {
    const folder = await Promise.all(offered.map(read));
    // Pictures that come with an SVG are those that it links to.
    const map = folder.find(({ path }) => /\.svg$/i.test(path)) ?? folder[0];
    around = { ...around, folder, path: map?.path ?? "" };
    bench.part(".opened").textContent = around.path;
    refresh();
  });

  grammar.open(draftOf("borders.grammar", builtIn));
  return bench.connect(refresh);
}
