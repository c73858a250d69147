// Which part of a map's picture a canvas shows, and the drawing of it.

import type { Pixels, Spot, Viewport } from "../modules/automap.js";

/** In the map's pixels. */
export type Point = [x: number, y: number];
type Box = Viewport["area"];

const MOST_ZOOM = 16;

export function toCanvas({ width, height, rgba }: Pixels): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer), width, height);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

export class Camera {
  /** The cell that is outlined. */
  cursor: Spot | undefined;
  centre: Point = [0, 0];
  /** CSS pixels for each pixel of the map. */
  private zoom = 1;
  private bounds: Box = [0, 0, 1, 1];
  /** Until the user moves the map, this box is kept as large as the canvas allows. */
  private fitted: Box | undefined;
  /** The last drawing. It stands in, moved and scaled, while the worker makes the next. */
  private picture: { image: HTMLCanvasElement; area: Box } | undefined;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly onMove: () => void,
  ) {
    new ResizeObserver(() => (this.fitted ? this.fit(this.fitted) : this.moved())).observe(canvas);
  }

  /** Starts on another map. */
  reset(bounds: Box, opening: Box = bounds): void {
    this.bounds = bounds;
    this.picture = undefined;
    this.cursor = undefined;
    this.fit(opening);
  }

  fit(box: Box = this.bounds): void {
    const [left, top, width, height] = box;
    this.centre = [left + width / 2, top + height / 2];
    this.zoom = this.fittingZoom(box);
    this.fitted = box;
    this.moved();
  }

  /** The point `fixed` stays where it is on the screen. */
  zoomBy(factor: number, fixed: Point = this.centre): void {
    const least = Math.min(this.fittingZoom(this.bounds), 1) / 2;
    const zoom = Math.min(Math.max(this.zoom * factor, least), MOST_ZOOM);
    const share = 1 - this.zoom / zoom;
    this.zoom = zoom;
    this.moveBy([(fixed[0] - this.centre[0]) * share, (fixed[1] - this.centre[1]) * share]);
  }

  moveBy([dx, dy]: Point): void {
    this.centre = [this.centre[0] + dx, this.centre[1] + dy];
    this.fitted = undefined;
    this.moved();
  }

  reveal([x, y]: Point): void {
    const [left, top, width, height] = this.area();
    if (x < left || y < top || x > left + width || y > top + height) {
      this.moveBy([x - this.centre[0], y - this.centre[1]]);
    }
  }

  pointAt({ clientX, clientY }: MouseEvent): Point {
    const box = this.canvas.getBoundingClientRect();
    const [left, top] = this.area();
    return [left + (clientX - box.left) / this.zoom, top + (clientY - box.top) / this.zoom];
  }

  /** What to ask the worker for. It draws at most at full size, and the canvas enlarges that. */
  viewport(isSketch: boolean): Viewport {
    const [left, top, width, height] = this.area();
    const area: Box = [
      Math.floor(left),
      Math.floor(top),
      Math.ceil(width) + 1,
      Math.ceil(height) + 1,
    ];
    return { area, scale: Math.min(this.zoom * devicePixelRatio, 1), isSketch };
  }

  show(pixels: Pixels, { area: [left, top], scale }: Viewport): void {
    const area: Box = [left, top, pixels.width / scale, pixels.height / scale];
    this.picture = { image: toCanvas(pixels), area };
    this.paint();
  }

  paint(): void {
    const { canvas, picture, cursor } = this;
    // Setting the size also clears the canvas.
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const context = canvas.getContext("2d");
    if (!context || !picture) return;
    const [left, top] = this.area();
    context.scale(this.zoom * devicePixelRatio, this.zoom * devicePixelRatio);
    context.translate(-left, -top);
    context.imageSmoothingEnabled = false;
    context.drawImage(picture.image, ...picture.area);
    if (!cursor) return;
    for (const corner of cursor.outline) context.lineTo(...corner);
    context.closePath();
    // White on black shows on any tile.
    for (const [colour, width] of [
      ["black", 4],
      ["white", 2],
    ] as const) {
      context.strokeStyle = colour;
      context.lineWidth = width / this.zoom;
      context.stroke();
    }
  }

  private area(): Box {
    const [width, height] = [
      this.canvas.clientWidth / this.zoom,
      this.canvas.clientHeight / this.zoom,
    ];
    return [this.centre[0] - width / 2, this.centre[1] - height / 2, width, height];
  }

  private fittingZoom([, , width, height]: Box): number {
    const zoom = Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height);
    // A hidden canvas and an empty map have no size.
    return zoom > 0 && Number.isFinite(zoom) ? Math.min(zoom, MOST_ZOOM) : 1;
  }

  private moved(): void {
    this.paint();
    this.onMove();
  }
}
