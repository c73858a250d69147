import { expect } from "@playwright/test";
import {
  download,
  drop,
  expectSameBytes,
  markedLines,
  open,
  sample,
  settled,
  test,
} from "./site.js";

const ISLAND = sample("border", "island.svg");

test("a border from the sheet, with a title, is the program's", async ({ page, program }) => {
  const view = await open(page, "borders");
  await view.getByRole("button", { name: "Border 40" }).click();
  await view.getByLabel("Title").fill("Rock & <Roll>");
  const words = ["border", "generate", "--seed=40", "--title=Rock & <Roll>", "--around", ISLAND];
  for (const format of ["SVG", "PNG"]) {
    program.run(...words, "-o", `framed.${format}`);
    expectSameBytes(await download(view, `Download ${format}`), program.read(`framed.${format}`));
  }
});

test("edited MBDL frames a dropped map, and an error marks its line", async ({ page, program }) => {
  program.run("border", "render", "L(9,green)", "--size=300x200", "--fill=navy", "-o", "map.png");
  const view = await open(page, "borders");
  await drop(view, program.path("map.png"));
  await expect(view.locator(".opened")).toHaveText("map.png");
  await settled(view);

  const editor = view.getByRole("textbox", { name: "MBDL" });
  await editor.fill("L(4,gold)\nL(2,nocolour)");
  await expect(markedLines(view)).toHaveText(["2"]);
  await editor.fill("L(4,gold)\nL(2,red)");
  program.run("border", "render", "L(4,gold) L(2,red)", "--around=map.png", "-o", "framed.png");
  expectSameBytes(await download(view, "Download PNG"), program.read("framed.png"));
});

test("the border follows the grammar", async ({ page }) => {
  const view = await open(page, "borders");
  await view.getByRole("textbox", { name: "Grammar" }).fill("<start> => L(7,teal)");
  await expect(view.getByRole("textbox", { name: "MBDL" })).toHaveValue('L(7,"teal")\n');
});
