// Opens the built playground in Chromium, from a file and with no network, and runs the command beside it.
//
// `$PLAYGROUND`, `$STATEWALK` and `$CHROMIUM` name the page and the two programs.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const ADDRESS = pathToFileURL(process.env.PLAYGROUND ?? join(TARGET, "playground/index.html")).href;

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/**
 * A test in a fresh browser profile. It fails if the page throws or logs an error, or shows a dialog.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export function pageTest(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, offline: true, ...options });
    context.setDefaultTimeout(60_000);
    /** @type {string[]} */
    const complaints = [];
    context.on("weberror", (error) => complaints.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    context.on("dialog", (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
    try {
      const page = await context.newPage();
      await page.goto(ADDRESS);
      await settled(page);
      await body(page);
      assert.deepEqual(complaints, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits until the results are up to date. @param {Page} page */
export async function settled(page) {
  await page.waitForFunction(() =>
    document.querySelector('.output[aria-busy="false"]') && !document.querySelector('[aria-busy="true"], .loading, #run.stop'));
}

/**
 * What the command prints.
 * @param {string[]} args
 * @returns {Promise<{ stdout: string, stderr: string }>}
 */
export function statewalk(args, cwd = ROOT) {
  const program = process.env.STATEWALK ?? join(TARGET, "debug/statewalk");
  return new Promise((done, fail) => {
    execFile(program, args, { cwd, maxBuffer: 1 << 28 }, (error, stdout, stderr) =>
      error && typeof error.code !== "number" ? fail(error) : done({ stdout, stderr }));
  });
}

/** @param {Page} page @param {string} name */
export async function tab(page, name) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}

/** @param {Page} page @param {string} path */
export async function example(page, path) {
  await page.selectOption("#examples", path);
  await settled(page);
}

/** Replaces the text in the editor. @param {Page} page @param {string} text */
export async function type(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** The first file that an entry of the menu gives. @param {Page} page @param {string} name */
export async function download(page, name) {
  // Chromium silently drops a page's downloads beyond ten in one second.
  await page.waitForTimeout(150);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("#downloads button", { hasText: name }).dispatchEvent("click"),
  ]);
  return readFileSync(await file.path(), "utf8");
}

/** @param {string} lines */
export const reports = (lines) => lines.split("\n").filter(Boolean).map((line) => JSON.parse(line));

/** The report of the first search. @param {Page} page */
export async function report(page) {
  await settled(page);
  return reports(await download(page, "Reports"))[0];
}

/** @param {Page} page */
export const frame = (page, side = 0) => page.locator(".side").nth(side).frameLocator("iframe");

/** Waits until a frame shows this step. @param {Page} page @param {number} step */
export async function atStep(page, step, side = 0) {
  await frame(page, side).getByText(new RegExp(`^Step ${step}\\b`)).first().waitFor();
}
