import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { target } from "./site.js";

const found = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

export default {
  outputDir: join(target, "playground-tests"),
  reporter: "list",
  workers: 1,
  // Nothing here waits for a fixed time, so these only bound a failure on a busy machine.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? found("chromium") },
  },
};
