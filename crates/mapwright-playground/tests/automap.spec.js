import { cpSync, readFileSync, renameSync } from "node:fs";
import { expect } from "@playwright/test";
import { download, drop, expectSameBytes, open, sample, settled, test } from "./site.js";

const [COLUMNS, ROWS] = [26, 17];

test.beforeEach(({ program }) => {
  cpSync(sample("automap", "island"), program.path("island"), { recursive: true });
});

/** The island's file, with each `[x, y]` of its sketch set to a gid. */
function islandWith(cells, gid) {
  const lines = readFileSync(sample("automap", "island/island.tmx"), "utf8").split("\n");
  const top = lines.findIndex((line) => line.includes("<data")) + 1;
  for (const [x, y] of cells) lines[top + y] = lines[top + y].split(",").with(x, gid).join(",");
  return lines.join("\n");
}

function applied(program, map, ...options) {
  program.write("island/island.tmx", map);
  program.run("automap", "apply", "island/island.tmx", "-o", "island/out.tmx", ...options);
  return program.read("island/out.tmx");
}

/** Where a cell of the island is on the screen, while the whole of it is shown. */
async function middleOf(view, x, y) {
  const box = await view.getByLabel("The map").boundingBox();
  const side = Math.min(box.width / COLUMNS, box.height / ROWS);
  return [
    box.x + box.width / 2 + (x + 0.5 - COLUMNS / 2) * side,
    box.y + box.height / 2 + (y + 0.5 - ROWS / 2) * side,
  ];
}

/** Which of red, green and blue is strongest in the middle of a cell. */
async function hueAt(view, x, y) {
  const hue = (canvas, [left, top]) => {
    const box = canvas.getBoundingClientRect();
    const { data } = canvas.getContext("2d").getImageData(left - box.x, top - box.y, 1, 1);
    return data[3] && ["red", "green", "blue"][data.indexOf(Math.max(...data.slice(0, 3)))];
  };
  return view.getByLabel("The map").evaluate(hue, await middleOf(view, x, y));
}

test("a drag is painted at once, is one undo step, and outlasts a new seed", async ({
  page,
  program,
}) => {
  const view = await open(page, "automap");
  await expect.poll(() => hueAt(view, 19, 16)).toBe("blue");
  await view.getByRole("radio", { name: "Land" }).check();
  await page.mouse.move(...(await middleOf(view, 18, 16)));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(view, 21, 16)), { steps: 2 });
  await page.mouse.up();
  await expect.poll(() => hueAt(view, 19, 16)).toBe("green");

  await view.getByLabel("Seed").fill("5");
  const painted = islandWith(
    [18, 19, 20, 21].map((x) => [x, 16]),
    2,
  );
  expectSameBytes(await download(view, "Download map"), applied(program, painted, "--seed=5"));
  expectSameBytes(await download(view, "Sketch only"), Buffer.from(painted));

  await view.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => hueAt(view, 19, 16)).toBe("blue");
  expectSameBytes(await download(view, "Sketch only"), Buffer.from(islandWith([])));
  await view.getByRole("button", { name: "Redo" }).click();
  expectSameBytes(await download(view, "Sketch only"), Buffer.from(painted));
});

test("the keyboard paints and explains", async ({ page, program }) => {
  const view = await open(page, "automap");
  await view.getByRole("radio", { name: "Forest" }).press("Space");
  await view.getByLabel("The map").focus();
  // It starts in the middle, at 13,8.
  for (const key of ["ArrowRight", "Space", "Shift+ArrowDown", "e"]) await page.keyboard.press(key);
  const painted = islandWith(
    [
      [14, 8],
      [14, 9],
    ],
    3,
  );
  expectSameBytes(await download(view, "Download map"), applied(program, painted));
  const explanation = program.run("automap", "explain", "island/island.tmx", "--at=14,9");
  await expect(view.locator(".explanation")).toHaveText(explanation.toString());
});

test("the sketch and a zoomed map are other pictures, and a click explains", async ({ page }) => {
  const view = await open(page, "automap");
  const picture = () => view.getByLabel("The map").evaluate((canvas) => canvas.toDataURL());
  await expect.poll(() => hueAt(view, 0, 0)).toBe("blue");
  const result = await picture();
  await view.getByRole("radio", { name: "Sketch" }).check();
  await expect.poll(async () => (await picture()) === result).toBe(false);
  await view.getByRole("button", { name: "Zoom out" }).click();
  await expect.poll(() => hueAt(view, 0, 0)).toBe(0);
  await view.getByRole("button", { name: "Fit" }).click();

  await view.getByRole("radio", { name: "Explain" }).check();
  await page.mouse.click(...(await middleOf(view, 11, 8)));
  await expect(view.locator(".explanation")).toContainText(/11,8.*paths\.tmx/s);
});

test("a dropped project names its missing files, and runs once it has them", async ({
  page,
  program,
}) => {
  const map = islandWith([[0, 0]], 2);
  const expected = applied(program, map);
  renameSync(program.path("island/out.tmx"), program.path("out.tmx"));
  renameSync(program.path("island/rules/coast.tmx"), program.path("coast.tmx"));
  renameSync(program.path("island/terrain.png"), program.path("terrain.png"));

  const view = await open(page, "automap");
  await drop(view, program.path("island"));
  await expect(view.locator(".missing p")).toHaveText("island/terrain.png island/rules/coast.tmx");
  await expect(view.getByRole("button", { name: "Download map" })).toBeDisabled();
  await drop(view, program.path("coast.tmx"));
  await expect(view.locator(".missing p")).toHaveText("island/terrain.png");
  await drop(view, program.path("terrain.png"));
  await settled(view);
  expectSameBytes(await download(view, "Download map"), expected);
});

test("generated layers are emptied only when that is asked for", async ({ page, program }) => {
  // Its sketch has lost a tree, which the other layers still show.
  const stale = applied(program, islandWith([[14, 8]], 3))
    .toString()
    .replace(/<data encoding="csv">[^<]*/, islandWith([]).match(/<data encoding="csv">[^<]*/)[0]);
  const [plain, rebuilt] = [applied(program, stale), applied(program, stale, "--rebuild")];
  expect(plain.equals(rebuilt)).toBe(false);

  const view = await open(page, "automap");
  await view.getByLabel("Open a folder").setInputFiles(program.path("island"));
  await expect(view.locator(".maps option")).toHaveText(["island/island.tmx", "island/out.tmx"]);
  expectSameBytes(await download(view, "Download map"), plain);
  await view.getByLabel("Rebuild").check();
  expectSameBytes(await download(view, "Download map"), rebuilt);
});
