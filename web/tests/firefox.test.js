// The main paths in Firefox. Playwright drives only a Firefox of its own, so these use Puppeteer.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { launch } from "puppeteer-core";
import { ADDRESS, PATIENCE_MS, program, puzzleOf, solutionsOf } from "./command.js";

const folder = mkdtempSync(join(tmpdir(), "undice-"));
const printout = join(folder, "printed.pdf");
const PRINTER = "print.printer_Mozilla_Save_to_PDF";

let browser;

before(async () => {
  browser = await launch({
    browser: "firefox",
    executablePath: program("FIREFOX", "firefox-esr"),
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": folder,
      "print.always_print_silent": true,
      print_printer: "Mozilla Save to PDF",
      [`${PRINTER}.print_to_file`]: true,
      [`${PRINTER}.print_to_filename`]: printout,
    },
  });
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function firefoxTest(claim, link, body) {
  test(`in Firefox, ${claim}`, async () => {
    const [page, errors] = [await browser.newPage(), []];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(ADDRESS + link);
    await body(page);
    await page.close();
    assert.deepEqual(errors, []);
  });
}

function shows(page, selector, text) {
  const isShown = (selector, text) => globalThis.document.querySelector(selector)?.textContent.includes(text);
  return page.waitForFunction(isShown, { polling: 100 }, `${selector} .body[aria-busy=false]`, text);
}

function press(page, name) {
  const button = `button[.="${name}" or @aria-label="${name}"][not(ancestor::*[@hidden])]`;
  return page.locator(`::-p-xpath(//${button})`).click();
}

async function eventually(find) {
  for (let waited = 0; waited < PATIENCE_MS; waited += 100) {
    if (find()) return find();
    await pause(100);
  }
  assert.fail(`never: ${find}`);
}

firefoxTest("a table is typed, solved, reloaded and undone", "", async (page) => {
  await shows(page, "#answer", "1,3,4,5,6,8");
  await press(page, "Clear");
  await page.keyboard.type([0, 2, 1, 1, 4, 3, 8, 6, 5, 6, 0].join("\n"));
  await shows(page, "#answer", "1,4,5,6,6,6");
  await page.reload();
  await shows(page, "#answer", "1,4,5,6,6,6");
  await press(page, "Clear");
  await press(page, "Undo");
  await shows(page, "#answer", "1,4,5,6,6,6");
});

firefoxTest("a long search is cancelled", "#solve?like=2d2520&timeout=0", async (page) => {
  await page.waitForSelector("::-p-text(found so far)");
  await press(page, "Cancel");
  await shows(page, "#answer", "had been found, including");
});

firefoxTest("a puzzle is played", "#play?seed=2", async (page) => {
  await shows(page, "#tally", "Target");
  await press(page, "Give a hint");
  await page.waitForSelector("#play-tutor li");
  const [dice] = solutionsOf(puzzleOf(await page.evaluate(() => globalThis.location.hash)));
  await page.click("#faces input");
  await page.keyboard.type(dice.flat().join(", "));
  await page.reload();
  await press(page, "Check");
  await shows(page, "#verdict", "Correct");
});

firefoxTest("throws are tallied", "#throws", async (page) => {
  for (const total of [6, 7, 7, 8]) await press(page, `Add a throw of ${total}`);
  await shows(page, "#fit", "4 throws");
});

firefoxTest("a set is made, printed, saved and marked", "#class", async (page) => {
  await page.type("#names", "One\nTwo\nThree");
  await press(page, "Make the set");
  await press(page, "Print the worksheets");
  const pdf = () => (existsSync(printout) ? readFileSync(printout, "latin1") : "");
  await eventually(() => pdf().includes("%%EOF"));
  const packed = [...pdf().matchAll(/\/ObjStm.*?stream\r?\n(.*?)endstream/gs)];
  const objects = pdf() + packed.map(([, bytes]) => inflateSync(Buffer.from(bytes, "latin1"))).join();
  assert.equal(objects.match(/\/Type ?\/Page\b/g).length, 3, "a page for each sheet, and nothing else");

  await press(page, "Download the whole set");
  const isWhole = (file) => file.endsWith(".zip") && readFileSync(join(folder, file)).includes("PK\x05\x06");
  const zip = await eventually(() => readdirSync(folder).find(isWhole));
  const [, code] = /(\w+),One,/.exec(strFromU8(unzipSync(readFileSync(join(folder, zip)))["key.csv"]));
  writeFileSync(join(folder, "responses.csv"), `Name,Sheet,Answer\nOne,${code},impossible`);
  await (await page.$("#responses-file")).uploadFile(join(folder, "responses.csv"));
  await shows(page, "#marks", "wrong");
});
