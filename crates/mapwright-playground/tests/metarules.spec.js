import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { download, expectSameBytes, markedLines, open, sample, settled, test } from "./site.js";

const RAMPS = readFileSync(sample("metarule", "ramps.meta"), "utf8");

test("the RUL2 and the errors follow the text", async ({ page, program }) => {
  const view = await open(page, "metarules");
  const editor = view.getByLabel("Metarule text");
  await editor.fill(RAMPS.replace("(Rail, 0x1500)", "(Rial, 0x1500)"));
  await expect(markedLines(view).first()).toHaveText("7");
  await expect(view.getByRole("button", { name: "Download RUL2" })).toBeDisabled();

  const edited = RAMPS.replace("0x1500", "0x1700");
  await editor.fill(edited);
  const rul2 = program.run("metarule", "build", program.write("edited.meta", edited));
  expectSameBytes(await download(view, "Download RUL2"), rul2);
  await expect(view.locator(".rul2")).toHaveText(rul2.toString());
});

test("an included file is read with its edits, and its error leads to it", async ({
  page,
  program,
}) => {
  const view = await open(page, "metarules?file=every-feature/rules.meta&stabilise=on");
  const path = sample("metarule", "every-feature/rules.meta");
  const rul2 = program.run("metarule", "build", "--stabilise", path);
  expectSameBytes(await download(view, "Download RUL2"), rul2);

  await view.locator(".edited").selectOption("every-feature/lib/networks.meta");
  await view.getByLabel("Metarule text").fill("\nnetwork ???");
  await view.locator(".edited").selectOption("ramps.meta");
  await view.getByRole("button", { name: "networks.meta:2" }).first().click();
  await expect(view.getByLabel("Metarule text")).toHaveValue("\nnetwork ???");
  await expect(markedLines(view)).toHaveText(["2"]);
});

test("what was typed outlasts another file, a reload and Revert", async ({ page }) => {
  const view = await open(page, "metarules");
  const editor = view.getByLabel("Metarule text");
  await editor.fill("// mine");
  await view.locator("[name=file]").selectOption("interchange.meta");
  await expect(editor).toHaveValue(/highway mod/);
  await view.locator("[name=file]").selectOption("ramps.meta");
  await expect(page).toHaveURL(/#metarules$/);
  await page.reload();
  await expect(editor).toHaveValue("// mine");
  await view.getByRole("button", { name: "Revert" }).click();
  await expect(editor).toHaveValue(RAMPS);
  await view.getByRole("button", { name: "Bring back my edits" }).click();
  await expect(editor).toHaveValue("// mine");
});

test("a run that does not end gives way to newer text", async ({ page }) => {
  const view = await open(page, "metarules");
  // The limits end every real input, so the worker is made to hang.
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => {};
  });
  const editor = view.getByLabel("Metarule text");
  await editor.fill("// first");
  await settled(view, "busy");
  await editor.fill("// second");
  await expect(view.locator(".summary")).toHaveText("0 lines from 0 metarules");
});
