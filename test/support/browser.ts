import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { isFile } from "../../graders/files/disk.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

let browser: Promise<Browser> | undefined;
const troubles = [];

afterEach(async () => {
  for (const context of (await browser)?.contexts() ?? []) await context.close();
  expect(troubles.splice(0)).toEqual([]);
});
afterAll(async () => (await browser)?.close());

/** Opens a file from disk. A script error, a breach of the page's policy or a request to a network fails the test. */
export function openPage(path, options = {}) {
  return openAddress(pathToFileURL(path).href, { offline: true, ...options });
}

/** The same for a page that a test serves, which may ask only for what lies below its own address. */
export async function openAddress(address, options = {}) {
  const allowed = ["file:", "data:", address.replace(/#.*/, "")];
  browser ??= chromium.launch({ executablePath: findChromium(), args: QUIET });
  const page = await (await browser).newPage(options);
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on(
    "request",
    (request) => allowed.some((start) => request.url().startsWith(start)) || troubles.push(request.url()),
  );
  await page.goto(address);
  return page;
}

/** The messages of the errors that a test has caused on purpose. */
export function takeTroubles() {
  return troubles.splice(0);
}

export function scrollsSideways(page) {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}

function findChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM || onPath.find(isFile);
  if (!found) throw new Error("These tests need Chromium. Put it on PATH, or its full path in CHROMIUM.");
  return found;
}
