import { expect } from "@playwright/test";
import { download, drop, expectSameBytes, markedLines, open, settled, test } from "./site.js";

test("the level is the program's, and its address gives it again", async ({ page, program }) => {
  const view = await open(page, "caverns");
  await view.getByLabel("Seed").fill("18446744073709551615");
  await view.getByLabel("Difficulty").selectOption("hard");
  await view.getByLabel("Biome").selectOption("ice");
  await view.getByLabel("Start").selectOption("castaway");
  await view.getByLabel("strays").check();
  const flags =
    "--seed=18446744073709551615 --difficulty=hard --biome=ice --require=castaway,strays";
  program.run("cavern", "generate", ...flags.split(" "), "-o", "level.dat");
  const level = program.read("level.dat");
  expectSameBytes(await download(view, "Download level"), level);
  expect(level.toString()).toContain(await view.locator(".briefing p").first().textContent());

  await expect(page).toHaveURL(/features=strays/);
  await page.reload();
  await settled(view);
  expectSameBytes(await download(view, "Download level"), level);
});

test("the slider shows a picture of each step", async ({ page }) => {
  const view = await open(page, "caverns?step=1");
  const picture = view.getByAltText("The cavern");
  await expect(view.locator(".step-name")).toHaveText("1. partition (outlines)");
  const first = await picture.screenshot();
  await view.getByLabel("Step").press("End");
  await expect(view.locator(".step-name")).toHaveText(/^32\. .*\(ephemera\)$/);
  await expect.poll(async () => (await picture.screenshot()).equals(first)).toBe(false);
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
});

test("a dropped level is checked, and can be mended in place", async ({ page, program }) => {
  program.run("cavern", "generate", "--seed=3", "-o", "level.dat");
  const bad = program
    .read("level.dat")
    .toString()
    .replace(/biome:\w+/, "biome:cheese");
  const line = bad.split("\n").findIndex((text) => text.includes("cheese")) + 1;

  const view = await open(page, "caverns");
  await drop(view, program.write("bad.dat", bad));
  await view.getByRole("button", { name: `bad.dat:${line}` }).click();
  await expect(markedLines(view)).toHaveText([`${line}`]);
  // The click has put the caret on that line.
  for (const key of ["Home", "Shift+End"]) await page.keyboard.press(key);
  await page.keyboard.type("biome:rock");
  await expect(view.locator(".verdict")).toContainText("It passes the check. It can be won.");
  await expect(markedLines(view)).toHaveCount(0);
});
