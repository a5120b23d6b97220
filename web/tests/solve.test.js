import assert from "node:assert/strict";
import { drop, pageTest, paste, press, saved, shows } from "./browser.js";

const STEP = "Total\t2\t3\t4\t5\t6\t7\t8\t9\t10\t11\t12\nFrequency\t0\t2\t1\t1\t4\t3\t8\t6\t5\t6\t0\n";
const STEP_LINK = "#solve?table=2:0,3:2,4:1,5:1,6:4,7:3,8:8,9:6,10:5,11:6,12:0&sides=6&faces=1..6";
const SICHERMAN = "1,3,4,5,6,8";

const field = (page, name) => page.locator(`#solve-view [name=${name}]`);
const ways = (page, total) => page.getByLabel(`Ways for total ${total}`, { exact: true });

pageTest("the STEP table is solved from a paste, and proved", "", async (page) => {
  await shows(page, "#answer", SICHERMAN);
  await page.getByRole("radio", { name: "Paste" }).check();
  await paste(page, page.getByLabel("Pasted table"), STEP);
  await shows(page, "#answer", "Rules: two six-sided dice; faces from 1 up.");
  assert.equal(await ways(page, 8).inputValue(), "8");
  assert.equal(await field(page, "nonstandard").isChecked(), false, "the last puzzle's rules are gone");

  await field(page, "faces").fill("1..6");
  await shows(page, "#answer", /Exactly one solution.*1,4,5,6,6,6.*2,2,3,4,5,5/s);
  assert.equal(await page.locator("#pictures .grid td").count(), 36);
  await page.locator("#pictures svg.chart").waitFor();

  await press(page, "Give a hint");
  await press(page, "Next hint");
  await page.locator("#solve-tutor li:nth-child(2)").waitFor();
  assert.doesNotMatch(await page.locator("#solve-tutor").innerText(), /1,\s?4,\s?5,\s?6/);
  await press(page, "Show the worked solution");
  await shows(page, "#solve-tutor", /Case 1.*Case 2/s);
});

pageTest("a paste into the cells fills one line of them, or brings a whole table", "", async (page) => {
  await shows(page, "#answer", SICHERMAN);
  await paste(page, ways(page, 2), "0\n2\n1\n1\n4\n3\n8\n6\n5\n6\n0\n");
  await shows(page, "#answer", "1,4,5,6,6,6");
  await paste(page, ways(page, 5), "0 1\n1 2\n2 1");
  await shows(page, "#answer", "two two-sided dice");
});

pageTest("a link restores the puzzle and its rules", STEP_LINK, async (page) => {
  await shows(page, "#answer", "Exactly one solution");
  await page.getByText("More rules").click();
  await field(page, "known").fill("1,?,?,?,?,?\n2,2,?,?,?,?");
  await ways(page, 7).fill("1..5");
  await shows(page, "#answer", "another shows 2,2");
  const answer = await page.locator("#answer").innerText();
  await press(page, "Copy link");
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => globalThis.navigator.clipboard.readText()));
  await shows(other, "#answer", "Exactly one solution");
  assert.equal(await other.locator("#answer").innerText(), answer);
  assert.equal(await ways(other, 7).inputValue(), "1..5");
});

pageTest("a misprint brings the nearest repair", STEP_LINK, async (page) => {
  await ways(page, 8).fill("7");
  await shows(page, "#answer", "No solution");
  await shows(page, "#repair", /1, ?4, ?5, ?6, ?6, ?6/);
});

pageTest("an error points at its cell or field, and no answer is left showing", STEP_LINK, async (page) => {
  await shows(page, "#answer", "Exactly one solution");
  for (const [total, slip] of [
    [6, "four"],
    [2, "x"],
    [12, "x"],
    [9, ""],
    [5, "-1"],
  ]) {
    const before = await ways(page, total).inputValue();
    await ways(page, total).fill(slip);
    await shows(page, "#answer", `Ways for total ${total}:`);
    assert.equal(await ways(page, total).getAttribute("aria-invalid"), "true");
    assert.equal(await page.locator("#pictures").isVisible(), false);
    await ways(page, total).fill(before);
  }
  await field(page, "faces").fill("6..1");
  await shows(page, "#answer", "runs backwards");
  assert.equal(await page.locator("[aria-invalid=true]").getAttribute("name"), "faces");
});

pageTest("every classic puzzle is answered", "", async (page) => {
  const options = await page.locator("#classics option").evaluateAll((all) => all.map((option) => option.value));
  assert.ok(options.includes("step-1993"));
  for (const classic of options.filter(Boolean)) {
    await page.getByLabel("Classic puzzles").selectOption(classic);
    await shows(page, "#answer", classic === "impossible" ? "No solution" : /Exactly one solution|\d solutions/);
  }
});

pageTest("a dropped file of percentages is rescaled when the sides change", "", async (page) => {
  await shows(page, "#answer", SICHERMAN);
  await drop(page, "#solve-view", "<i>shares.csv", "total,percent\n2,25%\n3,50%\n4,25%\n");
  await shows(page, "#answer", "two two-sided dice");
  await field(page, "sides").fill("4");
  await shows(page, "#answer", "1,1,2,2");
  await page.reload();
  await shows(page, "#answer", "1,1,2,2");
  assert.equal(await page.locator("#file-name").innerText(), "<i>shares.csv");
  assert.equal(await page.locator("#solve-view i").count(), 0);
});

pageTest("an option in a hint is a button that sets its rule", "#solve?like=2d6", async (page) => {
  await press(page, "Sides: any");
  await shows(page, "#answer", "any number of sides");
});

pageTest("a fault names controls, never flags", "#solve?like=2d6&known=1,9&faces=1..6", async (page) => {
  await shows(page, "#answer", "Known dice has the face 9, which Faces: 1..6 forbids");
  await page.locator('[name="known"]').fill("1,2\n1,2\n1,2");
  await page.locator('#rules [name="dice"]').fill("2");
  await press(page, "Dice: 3");
  await shows(page, "#answer", "three two-sided dice");
  assert.doesNotMatch(await page.locator("#solve-view").innerText(), /--[a-z]/);
});

pageTest("solutions can be saved, and their nets printed", "", async (page) => {
  assert.match(await saved(page, "Download as CSV"), /d\{1,2,2,3,3,4\}\+d\{1,3,4,5,6,8\}/);
  await press(page, "Print nets");
  await page.frameLocator("#printer").locator("svg").first().waitFor({ state: "attached" });
});

pageTest(
  "a long search shows progress and can be cancelled",
  "#solve?like=2d5040&count=yes&timeout=0",
  async (page) => {
    await page.getByText(/found so far/).waitFor();
    const [busy] = page.workers();
    await Promise.all([busy.waitForEvent("close"), press(page, "Cancel")]);
    await shows(page, "#answer", "nothing is settled");
    await page.locator("#like").fill("2d6");
    await shows(page, "#answer", "2 solutions");
  },
);

pageTest("a search that runs out of time says so", "#solve?like=2d5040&count=yes&timeout=1", async (page) => {
  await shows(page, "#answer", "Unfinished");
});

pageTest("a table can be typed by keyboard alone", "", async (page) => {
  await shows(page, "#answer", SICHERMAN);
  await page.getByRole("button", { name: "Clear" }).press("Enter");
  for (const cell of "12343210000") await page.keyboard.type(`${cell}\n`);
  await shows(page, "#answer", "1,3,3,5");
});
