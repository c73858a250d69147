// Automapping: the result follows the brush. The open map lives in the worker.

import { Bench, type View } from "../bench.js";
import { find } from "../dom.js";
import { download, read, samples } from "../files.js";
import type * as Module from "../modules/automap.js";
import { refuse } from "../problems.js";
import { Brushes } from "./brushes.js";
import { Camera, type Point } from "./camera.js";
import { type Actions, followKeys, followPointer, type Tool, ZOOM_STEP } from "./gestures.js";
import { completed, PROJECT_FILE } from "./project.js";

export async function start(root: HTMLElement): Promise<View> {
  const bench = new Bench<typeof Module>(root);
  const automap = new Automap(bench);
  await automap.take(await samples(root.id));
  return bench.connect(automap.refresh);
}

class Automap implements Actions {
  readonly refresh: () => void;
  private readonly redraw: () => void;
  private readonly outlineHovered: () => void;
  private readonly maps: HTMLSelectElement;
  private readonly camera: Camera;
  private readonly brushes: Brushes;
  private files: Module.FileData[] = [];
  /** Of the open map. There is none while it is being opened, or if that has failed. */
  private overview: Module.Overview | undefined;
  private path = "";
  private hasUnsavedPaint = false;
  private hovered: Point = [0, 0];
  /** Keys act in turn, since each starts from the cell that the last has reached. */
  private lastKey: Promise<unknown> = Promise.resolve();

  constructor(private readonly bench: Bench<typeof Module>) {
    const { root } = bench;
    this.refresh = bench.follow(() => this.run(), { disposable: false });
    this.redraw = bench.follow(() => this.draw(), { disposable: false });
    this.outlineHovered = bench.follow(() => this.outline(), { disposable: false });
    this.maps = find(root, ".maps", HTMLSelectElement);
    this.camera = new Camera(find(root, ".stage canvas", HTMLCanvasElement), this.redraw);
    this.brushes = new Brushes(bench.part(".brushes"), () => bench.part("[value=paint]").click());
    followPointer(this.camera, this);
    followKeys(this.camera, this);
    this.connectToolbar();
    this.connectFiles();
  }

  /** Makes these files the project. */
  async take(files: Module.FileData[]): Promise<void> {
    this.close();
    const maps = await this.bench.engine.call("findMaps", files);
    this.files = files;
    this.maps.replaceChildren(...maps.map((path) => new Option(path)));
    this.path = this.maps.value;
  }

  tool(): Tool {
    return find(this.bench.root, "[name=tool]:checked", HTMLInputElement).value as Tool;
  }

  beginStroke(): void {
    this.onOpenMap(() => this.bench.engine.call("beginStep"));
  }

  paint(from: Point, to: Point): void {
    const { chosen } = this.brushes;
    if (!chosen) return;
    this.onOpenMap(async () => {
      if (await this.bench.engine.call("paint", { ...chosen, from, to })) this.changed();
    });
  }

  explain(point: Point): void {
    this.onOpenMap(async () => {
      const { x, y } = await this.bench.engine.call("locate", ...point, 0, 0);
      const text = await this.bench.engine.call("explainCell", x, y);
      this.bench.part(".explanation").textContent = text;
    });
  }

  hover(point: Point): void {
    this.hovered = point;
    this.outlineHovered();
  }

  step(columns: number, rows: number, then: (from: Point, to: Point) => void): void {
    this.onOpenMap(async () => {
      const move = this.lastKey.then(async () => {
        const from = this.camera.cursor?.centre ?? this.camera.centre;
        const spot = await this.bench.engine.call("locate", ...from, columns, rows);
        this.showCursor(spot);
        this.camera.reveal(spot.centre);
        then(from, spot.centre);
      });
      this.lastKey = Promise.allSettled([move]);
      await move;
    });
  }

  private connectToolbar(): void {
    const { bench, camera } = this;
    bench.part(".undo").onclick = () => this.travel("undo");
    bench.part(".redo").onclick = () => this.travel("redo");
    bench.part(".zoom-in").onclick = () => camera.zoomBy(ZOOM_STEP);
    bench.part(".zoom-out").onclick = () => camera.zoomBy(1 / ZOOM_STEP);
    bench.part(".fit").onclick = () => camera.fit();
    bench.part(".shown").oninput = this.redraw;
    bench.root.onkeydown = (event) => {
      const key = event.key.toLowerCase();
      // A text field has an undo of its own.
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
      if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      this.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    };
  }

  private connectFiles(): void {
    const { bench, maps } = this;
    const save = async (isSketch: boolean): Promise<void> => {
      download(await bench.engine.call("saveMap", isSketch));
      this.hasUnsavedPaint = false;
    };
    bench.part(".download").onclick = () => bench.withResult(() => save(false));
    bench.part(".download-sketch").onclick = () => bench.withResult(() => save(true));
    addEventListener("beforeunload", (event) => {
      if (this.hasUnsavedPaint) event.preventDefault();
    });
    maps.onchange = () => {
      if (!this.mayClose()) {
        maps.value = this.path;
        return;
      }
      this.close();
      this.path = maps.value;
      this.refresh();
    };
    bench.part(".sample").onclick = () =>
      bench.attempt(async () => {
        if (!this.mayClose()) return;
        await this.take(await samples(bench.root.id));
        this.refresh();
      });
    bench.accept(PROJECT_FILE, "Tiled projects", async (offered) => {
      if (!this.mayClose()) return;
      const files = await Promise.all(offered.map(read));
      const whole = completed(this.files, bench.missing, files, this.path);
      if (whole) {
        this.close();
        this.files = whole;
      } else {
        await this.take(files);
      }
      this.refresh();
    });
  }

  private mayClose(): boolean {
    return !this.hasUnsavedPaint || confirm("What you have painted is not downloaded. Leave it?");
  }

  /** Also ends any long run on the map. */
  private close(): void {
    this.bench.engine.stop();
    this.overview = undefined;
    this.hasUnsavedPaint = false;
    this.camera.reset([0, 0, 0, 0]);
    for (const part of [".summary", ".explanation", ".brushes"]) {
      this.bench.part(part).replaceChildren();
    }
  }

  private async run(): Promise<void> {
    const { engine, settings } = this.bench;
    const [seed, rebuild] = [settings.seed(), settings.isOn("rebuild")];
    if (this.overview) {
      this.overview = await engine.call("configure", seed, rebuild);
    } else {
      if (this.path === "") refuse("there is no map among these files; drop the project's folder");
      this.overview = await engine.call("openMap", this.files, this.path, seed, rebuild);
      this.camera.reset(this.overview.bounds, this.overview.opening);
    }
    this.bench.part(".explanation").replaceChildren();
    this.brushes.show(this.overview.palettes);
    this.bench.part(".summary").textContent = this.overview.summary;
    this.bench.succeed(this.overview.problems, this.overview.missing);
    this.redraw();
  }

  private async draw(): Promise<void> {
    if (!this.overview || this.bench.root.hidden) return;
    const { problems, missing } = this.overview;
    const viewport = this.camera.viewport(this.bench.settings.get("show") === "sketch");
    const pixels = await this.bench.engine.call("draw", viewport);
    this.camera.show(pixels, viewport);
    if (this.bench.outcome === "failed") return;
    this.bench.succeed([...problems, ...pixels.problems], missing);
  }

  private async outline(): Promise<void> {
    if (!this.overview) return;
    this.showCursor(await this.bench.engine.call("locate", ...this.hovered, 0, 0));
  }

  private showCursor(spot: Module.Spot): void {
    this.camera.cursor = spot;
    this.camera.paint();
    this.bench.part(".cell").textContent = `${spot.x},${spot.y}`;
  }

  private travel(way: "undo" | "redo"): void {
    this.onOpenMap(async () => {
      await this.lastKey;
      if (await this.bench.engine.call(way)) this.changed();
    });
  }

  private changed(): void {
    this.hasUnsavedPaint = true;
    // It was true of the map as it was.
    this.bench.part(".explanation").replaceChildren();
    this.redraw();
  }

  private onOpenMap(job: () => Promise<void>): void {
    if (this.overview) this.bench.attempt(job);
  }
}
