// Caverns: a level from a seed, step by step, or the user's own level checked.

import { Bench, type View } from "../bench.js";
import { element, find, showSvg } from "../dom.js";
import { draftOf } from "../editor.js";
import { download, read } from "../files.js";
import type * as Module from "../modules/caverns.js";

export async function start(root: HTMLElement): Promise<View> {
  const bench = new Bench<typeof Module>(root);
  const { engine, settings } = bench;
  const editor = bench.editor(".editor");
  const picture = find(root, ".picture", HTMLImageElement);
  const slider = find(root, "[name=step]", HTMLInputElement);
  let generated: Module.Generated | undefined;

  const refresh = bench.follow(async () => {
    if (root.dataset.mode === "check") {
      const level = await engine.call("checkLevel", editor.file());
      showSvg(picture, level.svg);
      showLevel(level);
      return;
    }
    const force = [settings.get("start"), settings.get("features")].filter(Boolean).join(",");
    const choices: Module.Choices = [["force", force]];
    for (const name of ["difficulty", "biome", "size"]) choices.push([name, settings.get(name)]);
    const given = choices.filter(([, value]) => value !== "");
    generated = await engine.call("generateCavern", settings.seed(), given);
    bench
      .part(".pieces")
      .replaceChildren(...generated.setPieces.map((name) => element("li", {}, name)));
    showStep();
    showLevel(generated.level);
  });

  function showLevel(level: Module.Inspection): void {
    const paragraphs = level.briefing.split("\n").filter(Boolean);
    bench.part(".level-name").textContent = level.name;
    bench.part(".briefing").replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
    const outcome = level.passes ? "It passes the check." : "It fails the check.";
    bench.part(".verdict").textContent = `${outcome} ${level.verdict}`;
    bench.succeed(level.problems);
  }

  function showStep(): void {
    const step = generated?.steps[slider.valueAsNumber - 1];
    if (!step) return;
    showSvg(picture, step.svg);
    slider.ariaValueText = `${slider.value}: ${step.name}`;
    bench.part(".step-name").textContent = `${slider.value}. ${step.name} (${step.phase})`;
    bench.part(".step-summary").textContent = step.summary;
  }

  function setMode(mode: "generate" | "check"): void {
    root.dataset.mode = mode;
    refresh();
  }

  slider.oninput = showStep;
  bench.part(".back").onclick = () => setMode("generate");
  bench.part(".download").onclick = () =>
    bench.withResult(async () => generated && download(generated.file));
  bench.accept(/\.dat$/i, ".dat files", async ([offered]) => {
    if (!offered) return;
    const { path, bytes } = await read(offered);
    editor.open(draftOf(path, await engine.call("decode", bytes)));
    setMode("check");
  });

  for (const { name, summary, isStart } of await engine.call("setPieces")) {
    if (isStart) {
      bench.part("[name=start]").append(element("option", { title: summary }, name));
    } else {
      const box = element("input", { type: "checkbox", name: "features", value: name });
      bench.part(".features").append(element("label", { title: summary }, box, name));
    }
  }
  return bench.connect(refresh);
}
