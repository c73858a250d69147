import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { drop, open, settled, siteFile, test } from "./site.js";

test("the first view is under 1.5 MB gzipped", async ({ page }) => {
  const urls = new Set();
  page.on("request", (request) => urls.add(request.url()));
  await page.goto("./");
  await settled(page.locator("#automap"));
  const files = [...urls].map(siteFile);
  expect(files.filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  console.log(`The first view is ${bytes} bytes gzipped, in ${files.length} files.`);
  expect(bytes).toBeLessThan(1_500_000);
});

test("every view is reached by keyboard, has no problem and fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "automap");
  for (const name of ["automap", "caverns", "borders", "themes", "metarules"]) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    const view = page.locator(`#${name}`);
    await expect(view).toBeVisible();
    await settled(view);
    await expect(view.locator(".problems li")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.locator(`nav [data-view=${name}]`).focus();
  }
});

test("a bad seed and a wrong file are refused in words", async ({ page, program }) => {
  await page.goto("./#caverns?seed=<i>seven</i>");
  const view = page.locator("#caverns");
  await expect(view.locator(".problems")).toContainText("the seed must be a whole number");
  await view.getByRole("button", { name: "New seed" }).click();
  await settled(view);
  await drop(view, program.write("notes.doc", ""));
  await expect(view.locator(".problems")).toContainText("this view opens .dat files");
  await expect(view.getByRole("button", { name: "Download level" })).toBeEnabled();
});
