// What the pointer and the keyboard do on the map.

import type { Camera, Point } from "./camera.js";

export type Tool = "paint" | "explain" | "move";

export const ZOOM_STEP = 1.5;

/** What the gestures ask of the view. */
export interface Actions {
  tool(): Tool;
  /** Starts an undo step. */
  beginStroke(): void;
  paint(from: Point, to: Point): void;
  explain(point: Point): void;
  hover(point: Point): void;
  /** Moves the outline by columns and rows, and then tells the middles of the old and new cell. */
  step(columns: number, rows: number, then: (from: Point, to: Point) => void): void;
}

const ARROWS: Record<string, [columns: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function followPointer(camera: Camera, actions: Actions): void {
  const { canvas } = camera;
  let drag: { tool: Tool; point: Point } | undefined;

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    const tool = ([actions.tool(), "move", "explain"] as const)[event.button];
    if (!tool) return;
    const point = camera.pointAt(event);
    canvas.setPointerCapture(event.pointerId);
    drag = { tool, point };
    use(actions, tool, point);
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const point = camera.pointAt(event);
    if (drag?.tool === "move") {
      camera.moveBy([drag.point[0] - point[0], drag.point[1] - point[1]]);
      return;
    }
    if (drag?.tool === "paint") {
      actions.paint(drag.point, point);
      drag.point = point;
    }
    actions.hover(point);
  };
  canvas.onlostpointercapture = () => {
    drag = undefined;
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoomBy(ZOOM_STEP ** (-event.deltaY / 200), camera.pointAt(event));
  };
}

export function followKeys(camera: Camera, actions: Actions): void {
  camera.canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey } = event;
    const arrow = ARROWS[key];
    if (arrow) {
      actions.step(...arrow, (from, to) => {
        if (!shiftKey) return;
        actions.beginStroke();
        actions.paint(from, to);
      });
    } else if (key === " " || key === "Enter" || key === "e") {
      const tool = key === "e" ? "explain" : actions.tool();
      actions.step(0, 0, (point) => use(actions, tool, point));
    } else if (key === "+" || key === "=") {
      camera.zoomBy(ZOOM_STEP, camera.cursor?.centre);
    } else if (key === "-") {
      camera.zoomBy(1 / ZOOM_STEP, camera.cursor?.centre);
    } else if (key === "0") {
      camera.fit();
    } else {
      return;
    }
    event.preventDefault();
  };
}

function use(actions: Actions, tool: Tool, point: Point): void {
  if (tool === "paint") {
    actions.beginStroke();
    actions.paint(point, point);
  } else if (tool === "explain") {
    actions.explain(point);
  }
}
