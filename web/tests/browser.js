// Opens the built page from disk. Every test fails if the page uses the network or logs an error.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { ADDRESS, PATIENCE_MS, program } from "./command.js";

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

let browser;

before(async () => {
  browser = await chromium.launch({
    executablePath: program("CHROMIUM", "chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
});
after(() => browser.close());

/** A test that is handed the page, opened at `link`. The options are Playwright's, for a browser context. */
export function pageTest(claim, link, body, options = {}) {
  test(claim, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const problems = [];
    context.on("request", (request) => {
      const address = request.url();
      if (!address.startsWith(ADDRESS) && !/^(blob|data):/.test(address)) problems.push(`a request for ${address}`);
    });
    context.on("weberror", (error) => problems.push(error.error().stack));
    // A request that the Content-Security-Policy stops is logged as an error.
    context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    context.setDefaultTimeout(PATIENCE_MS);
    try {
      const page = await context.newPage();
      page.on("dialog", (dialog) => dialog.accept());
      await page.goto(ADDRESS + link);
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(problems, []);
    }
  });
}

/** Waits for a part of the page to be up to date and to show this text. */
export function shows(page, selector, text) {
  return page.locator(`${selector} .body[aria-busy=false]`, { hasText: text }).waitFor();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function paste(page, field, text) {
  await page.evaluate((text) => globalThis.navigator.clipboard.writeText(text), text);
  await field.focus();
  await page.keyboard.press("ControlOrMeta+V");
}

export async function drop(page, selector, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new globalThis.DataTransfer();
      transfer.items.add(new globalThis.File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** The file that a button saves. */
export async function saved(page, name, encoding = "utf8") {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path(), encoding);
}

/** Waits until nothing in view is being worked out. */
export function settled(page) {
  return page.locator("main > div:not([hidden]):not(:has([aria-busy=true]))").waitFor();
}

export const turnTo = (page, view) => page.getByRole("link", { name: view, exact: true }).click();

export const unfold = (page, summary) => page.locator("summary:visible", { hasText: summary }).click();

/** What the Copy link button gives. */
export async function copiedLink(page) {
  await press(page, "Copy link");
  await page.locator(".copied:visible").waitFor();
  return page.evaluate(() => globalThis.navigator.clipboard.readText());
}

/** A friend's own copy of the page, with a link pasted into it. */
export async function friend(page, link) {
  const other = await page.context().newPage();
  await other.goto(ADDRESS);
  await paste(other, other.locator("#clear"), `Try this one: ${link}`);
  return other;
}

/** Whether the page would ask before it is left. */
export function warnsOnLeaving(page) {
  return page.evaluate(() => !globalThis.dispatchEvent(new globalThis.Event("beforeunload", { cancelable: true })));
}

export const valuesIn = (fields) => fields.evaluateAll((all) => all.map((field) => field.value));
