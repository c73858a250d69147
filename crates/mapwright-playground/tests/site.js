// What the tests share: the built site on a local server, and the program to compare it with.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

const root = fileURLToPath(new URL("../../..", import.meta.url));
export const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const site = join(target, "playground");

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The site is served from a folder, as it is on most static hosts. */
const FOLDER = "/some/folder/";

/** The file of the site that an address stands for. */
export function siteFile(url) {
  const { pathname } = new URL(url, "http://localhost");
  if (!pathname.startsWith(FOLDER)) throw new Error(`${url} is outside the site`);
  return join(site, pathname.slice(FOLDER.length) || "index.html");
}

export function sample(crate, path) {
  return join(root, "crates", `mapwright-${crate}`, "samples", path);
}

export const test = base.extend({
  baseURL: async ({ browserName: _ }, use) => {
    const server = createServer((request, response) => {
      try {
        const path = siteFile(request.url);
        const bytes = readFileSync(path);
        response
          .writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" })
          .end(bytes);
      } catch {
        response.writeHead(404).end();
      }
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use(`http://127.0.0.1:${server.address().port}${FOLDER}`);
    server.closeAllConnections();
    server.close();
  },

  /** Every test also checks that no script fails, and that nothing is sent or fetched elsewhere. */
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const isOwn = [baseURL, "blob:", "data:"].some((start) => request.url().startsWith(start));
      if (!isOwn || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },

  /** The program, in an empty folder. */
  program: async ({ browserName: _ }, use, info) => {
    const path = (name) => info.outputPath("files", name);
    const write = (name, content) => {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
      return path(name);
    };
    // The program takes the computer's fonts, so it is shown only those that the site has.
    const fonts = write("fonts.conf", `<fontconfig><dir>${site}/fonts</dir></fontconfig>`);
    const options = { cwd: path(""), env: { FONTCONFIG_FILE: fonts }, stdio: "pipe" };
    const run = (...words) => execFileSync(join(target, "debug/mapwright"), words, options);
    await use({ path, write, run, read: (name) => readFileSync(path(name)) });
  },
});

/** Opens an address, and gives the view once it has its result. */
export async function open(page, address) {
  await page.goto(`./#${address}`);
  const view = page.locator(`#${address.split("?")[0]}`);
  await settled(view);
  return view;
}

export async function settled(view, state = "ready") {
  await expect(view).toHaveAttribute("data-state", state);
}

export async function download(view, name) {
  const started = view.page().waitForEvent("download");
  await view.getByRole("button", { name }).click();
  return readFileSync(await (await started).path());
}

export function expectSameBytes(actual, expected) {
  // The first difference and what is around it, since the whole may be a picture.
  const at = expected.findIndex((byte, index) => byte !== actual[index]);
  const near = (bytes) => bytes.toString("latin1", Math.max(at - 100, 0), at + 100);
  expect(near(actual), `the bytes around ${at}`).toBe(near(expected));
  expect(actual.length).toBe(expected.length);
}

/** Drops files or folders on the page, as from a file manager. */
export async function drop(view, ...files) {
  const page = view.page();
  await page.evaluate(() => {
    globalThis.dropping = new Promise((done) => addEventListener("drop", () => done()));
  });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 100, data });
  }
  await page.evaluate(() => globalThis.dropping);
}

/** The numbers of the lines that an editor marks as errors. */
export function markedLines(view) {
  return view.locator(".lines .error");
}
