import assert from "node:assert/strict";
import { copiedLink, drop, friend, pageTest, paste, press, saved, settled, shows, unfold } from "./browser.js";
import { field, SICHERMAN, STEP, STEP_LINK, ways } from "./solving.js";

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
  await unfold(page, "The whole solution");
  await press(page, "Show the worked solution");
  await shows(page, "#solve-tutor", /Case 1.*Case 2/s);
});

pageTest("a link restores the puzzle and its rules", STEP_LINK, async (page) => {
  await shows(page, "#answer", "Exactly one solution");
  await page.getByText("More rules").click();
  await field(page, "known").fill("1,?,?,?,?,?\n2,2,?,?,?,?");
  await ways(page, 7).fill("1..5");
  await shows(page, "#answer", "another shows 2,2");
  const answer = await page.locator("#answer").innerText();
  const other = await friend(page, await copiedLink(page));
  await shows(other, "#answer", "another shows 2,2");
  assert.equal(await other.locator("#answer").innerText(), answer);
  assert.equal(await ways(other, 7).inputValue(), "1..5");
});

pageTest("a misprint brings the nearest repair, which a button applies", STEP_LINK, async (page) => {
  await ways(page, 8).fill("7");
  await shows(page, "#answer", "No solution");
  await shows(page, "#repair", /1, ?4, ?5, ?6, ?6, ?6/);
  await press(page, "Change total 8 to 8 ways");
  await shows(page, "#answer", "Exactly one solution");
  await press(page, "Undo");
  assert.equal(await ways(page, 8).inputValue(), "7");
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
  await shows(page, "#answer", "“Known dice” has the face 9, which “Faces: 1..6” forbids");
  await field(page, "known").fill("1,2\n1,2\n1,2");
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

pageTest("a search that runs out of time says so", "#solve?like=2d5040&count=yes&timeout=1", async (page) => {
  await shows(page, "#answer", "Unfinished");
});

pageTest("a cancelled search shows what it found, and can be run again", "#solve?like=2d6&timeout=0", async (page) => {
  await shows(page, "#answer", "2 solutions");
  await page.locator("#like").fill("2d2520");
  await page.getByText(/found so far/).waitFor();
  const stale = page.locator("#answer button", { hasText: "Print nets" });
  assert.equal(await stale.evaluate((button) => (button.focus(), button.matches(":focus"))), false);
  await press(page, "Cancel");
  await shows(page, "#answer", /nothing is settled.*had been found.*\d+, ?\d+, ?\d+/s);
  await press(page, "Run it again");
  await page.getByText(/found so far/).waitFor();
  await page.locator("#like").fill("2d6");
  await shows(page, "#answer", "2 solutions");
});

pageTest("hints can be had with the answer hidden", `${STEP_LINK}&hide=yes`, async (page) => {
  await shows(page, "#answer", "hidden");
  await press(page, "Give a hint");
  await press(page, "How do I work that out?");
  await press(page, "Answer this hint");
  await shows(page, "#solve-tutor", "Answer:");
  assert.doesNotMatch(await page.locator("#solve-view").innerText(), /4,\s?5,\s?6,\s?6,\s?6|one solution/);
});

pageTest("the sides that are offered suit the table", "", async (page) => {
  const shares = [1.6, 3.1, 4.7, 6.3, 7.8, 9.4, 10.9, 12.5, 10.9, 9.4, 7.8, 6.3, 4.7, 3.1, 1.6];
  await drop(page, "#solve-view", "d8.csv", shares.map((share, place) => `${place + 2},${share}%`).join("\n"));
  await press(page, "Sides: 8");
  await shows(page, "#answer", "4 solutions");
});

pageTest("a link that is copied straight after an edit has the edit", STEP_LINK, async (page) => {
  await ways(page, 8).fill("77");
  assert.match(await copiedLink(page), /^undice\.html#solve\?n=\d+&table=.*,8:77,/);
});

const FAULTY = [
  "like=2d6",
  "like=2d6&known=1,9&faces=1..6",
  "like=2d6&sides=5",
  "like=2d6&dice=3&sides=6,6",
  "like=2d12&limit=2",
  "like=2d36",
  "like=2d6&draw=2&dice=2",
  "like=2d6&ordinary=yes&nonstandard=yes",
  "table=2:1,3:%3F,4:1",
  "table=2:1,3:,4:1",
  "table=2:17,3:31,4:58,5:77,6:112,7:130,8:109,9:80,10:51,11:36,12:20&sides=6",
  "text=2,33.3%25%0A3,33.3%25%0A4,33.4%25",
  "text=total,a,b%0A2,1,1%0A3,2,3%0A4,1,1",
];

pageTest("no message names a flag, and every button in one changes the question", "", async (page) => {
  let pressed = 0;
  for (const link of FAULTY) {
    const offered = page.locator("#answer button.setting").filter({ hasNotText: /Download|real throws/ });
    for (let place = 0; ; place++, pressed++) {
      await page.goto(page.url().replace(/#.*/s, `#solve?${link}&timeout=5`));
      await settled(page);
      assert.doesNotMatch(await page.locator("#solve-view").innerText(), /--[a-z]|\bundice [a-z]+|`/, link);
      if (place >= (await offered.count())) break;
      const [before, label] = [page.url(), await offered.nth(place).innerText()];
      await offered.nth(place).click();
      assert.notEqual(page.url(), before, `${link}: ${label}`);
    }
  }
  assert.ok(pressed >= 10, `only ${pressed} buttons were offered`);
});

const OTHER_PUZZLES = {
  "table=0:6,1:10,2:8,3:6,4:4,5:2&combine=difference&sides=6&faces=1..6": /difference.*1,2,3,4,5,6/s,
  "table=1:1,2:2,4:1&combine=product&sides=2": /product.*Exactly one solution/s,
  "table=3:1,5:1,6:1&draw=2&sides=3": /cards.*1,?2,?4/s,
  "sides=2&faces=1..2&clue=P(4)%3D1": /Exactly one solution.*A2,?2/s,
  "like=2d6&minimise=max-face": /Exactly one solution.*1,2,3,4,5,6/s,
  "like=2..12&sides=6&faces=1..6&loaded=yes": /No solution/,
};

pageTest("differences, products, cards, clues, objectives and loaded dice are solved", "", async (page) => {
  for (const [link, answer] of Object.entries(OTHER_PUZZLES)) {
    await page.goto(page.url().replace(/#.*/s, `#solve?${link}`));
    await settled(page);
    assert.match((await page.locator("#answer").textContent()).replaceAll(", ", ","), answer);
  }
});
