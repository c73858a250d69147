import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { download, drop, expectSameBytes, markedLines, open, sample, test } from "./site.js";

test("both planes and the explanation are the program's", async ({ page, program }) => {
  const map = readFileSync(sample("ran", "isles.map"), "utf8").replace("Elder Wood", "<b>Wood</b>");
  const plane = readFileSync(sample("ran", "isles_plane2.map"));
  const view = await open(page, "themes?theme=giants.ran&seed=11&share=75");
  await drop(view, program.write("w_plane2.map", plane), program.write("w.map", map));
  await view.getByRole("button", { name: "3 <b>Wood</b>" }).click();

  const words = ["w.map", "giants", "--seed=11", "--share=75%"];
  program.run("ran", "apply", ...words);
  expectSameBytes(await download(view, "Download map"), program.read("w_Giants.map"));
  expectSameBytes(await download(view, "Download plane 2"), program.read("w_Giants_plane2.map"));
  const explanation = program.run("ran", "explain", ...words, "--province=3").toString();
  await expect(view.locator(".explanation")).toHaveText(explanation);
  await expect(view.locator(".summary")).toContainText("of 22 (Dominions 6, 2 planes)");
});

test("a theme that Notepad saved can be edited", async ({ page, program }) => {
  const text = "#RandomizationName = Café\r\n#CommanderNumber = {1}\r\n#CommanderType = Nobody\r\n";
  const view = await open(page, "themes");
  await drop(view, program.write("mine.ran", Buffer.from(`\ufeff${text}`, "utf16le")));
  await expect(markedLines(view)).toHaveText(["3"]);

  const mended = text.replace("Nobody", "{216}");
  await view.getByLabel("Theme text").fill(mended);
  const words = [sample("ran", "isles.map"), program.write("mine.ran", mended), "--seed=7"];
  program.run("ran", "apply", ...words, "-o", "out.map");
  expectSameBytes(await download(view, "Download map"), program.read("out.map"));
});
