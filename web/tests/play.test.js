import assert from "node:assert/strict";
import { diceOf, pageTest, press, shows, undice } from "./browser.js";

pageTest("the puzzle of a seed is the command's, and can be played", "#play?level=medium&seed=7", async (page) => {
  const faces = diceOf(undice(["generate", "--level", "medium", "--seed", "7"])).flat();
  await page.getByLabel("Die A, face 1").pressSequentially("1");
  await press(page, "Check");
  await shows(page, "#verdict", "every face");

  await page.keyboard.type("1 ".repeat(11));
  await page.getByRole("img", { name: "Total 2: you have 36" }).waitFor();
  await page.keyboard.press("Enter");
  await shows(page, "#verdict", "Wrong");
  await press(page, "Give a hint");
  await page.locator("#play-tutor li").waitFor();

  await page.getByLabel("Die A, face 1").focus();
  await page.keyboard.type(`${faces.join(" ")}\n`);
  await shows(page, "#verdict", "Correct");
  await shows(page, "#tally", "Target");
  assert.equal(await page.locator(".tally :is(.short, .exceeded)").count(), 0);
});

pageTest("an impossible puzzle is answered by saying so", "#play", async (page) => {
  const kindOf = (seed) =>
    JSON.parse(undice(["generate", "--level", "easy", "--kind", "find,impossible", "--seed", seed, "--format", "json"]))
      .kind;
  await page.getByLabel("Kind", { exact: false }).first().selectOption("find,impossible");
  for (const [kind, verdict] of [
    ["impossible", "Correct"],
    ["find", "Wrong"],
  ]) {
    const seed = [..."123456789"].find((seed) => kindOf(seed) === kind);
    await page.locator("#play-order [name=seed]").fill(seed);
    await page.keyboard.press("Tab");
    await press(page, "There are no such dice");
    await shows(page, "#verdict", verdict);
  }
});
