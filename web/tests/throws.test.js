import assert from "node:assert/strict";
import { copiedLink, drop, friend, pageTest, paste, PHONE, press, saved, shows, unfold } from "./browser.js";
import { json, undice } from "./command.js";

const tally = (page, total) => page.getByLabel(`Tally of ${total}`, { exact: true });
const question = (page, value) => page.locator("#throws-view [name=question]").selectOption(value);

const tapped = async (page) => {
  for (const total of [7, 7, 7, 6, 8, 12, 2]) {
    await page.getByRole("button", { name: `Add a throw of ${total}`, exact: true }).tap();
  }
  await press(page, "Undo");
  await page.reload();
  await page.locator("#throws-count", { hasText: "6 throws" }).waitFor();
  assert.equal(await saved(page, "Download the tally"), "total,tally\n6,1\n7,3\n8,1\n12,1");
  await press(page, "Clear");
  await press(page, "Undo");
  assert.equal(await tally(await friend(page, await copiedLink(page)), 7).inputValue(), "3");
};
pageTest("throws are tallied by tapping, and outlast a reload, Clear and a link", "#throws", tapped, PHONE);

pageTest("a file of throws is judged as the command judges it", "#throws", async (page) => {
  const throws = undice(["table", "d4+d8", "--throws", "600", "--seed", "1", "--format", "csv"]);
  await drop(page, "#throws-view", "throws.csv", throws);
  await page.locator("#throws-count", { hasText: "600 throws" }).waitFor();
  const { chi_squared } = json(["fit", "-", "--against", "2d6"], throws);
  await shows(page, "#fit", `Chi-squared is ${chi_squared.toFixed(2)}`);
  await question(page, "rolls");
  await shows(page, "#fit", /d4 ?\+ ?d8|d8 ?\+ ?d4/);
});

pageTest("a log with names leaves only its tallies behind", "#throws", async (page) => {
  await unfold(page, "Paste the throws");
  await page.getByLabel("Pasted throws").fill("Name,Total\nZebedee,7\nYolanda,7\nZebedee,9");
  await press(page, "Count them");
  await page.locator("#throws-count", { hasText: "3 throws" }).waitFor();
  assert.equal(await tally(page, 7).inputValue(), "2");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(globalThis.history.state)), /Zebedee/);
});

pageTest("the keys follow the dice, and a range alone names rolls", "#throws", async (page) => {
  await page.locator("[name=against]:visible").fill("3d6");
  await tally(page, 18).waitFor();
  await question(page, "range");
  await shows(page, "#fit", "3d6");
});

pageTest("a row of tallies is pasted across the keys, and a slip is named", "#throws", async (page) => {
  await paste(page, tally(page, 6), "5\t6\t5");
  await page.locator("#throws-count", { hasText: "16 throws. Pasted as the tallies of 6 to 8." }).waitFor();
  await tally(page, 2).pressSequentially("3+5");
  await press(page, "Add a throw of 2");
  await shows(page, "#fit", "tally of 2 is “3+5”");
});
