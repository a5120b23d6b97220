import assert from "node:assert/strict";
import {
  copiedLink,
  friend,
  pageTest,
  paste,
  PHONE,
  press,
  settled,
  shows,
  turnTo,
  unfold,
  valuesIn,
} from "./browser.js";
import { json, puzzleOf, solutionsOf, undice } from "./command.js";

const choice = (page, name) => page.locator(`#play-order [name=${name}]`);
const box = (page, face = 1) => page.getByLabel(`Die A, face ${face}`, { exact: true });
const faces = async (page) => (await valuesIn(page.locator("#faces input"))).join(",");

/** The puzzle in play, as a file. */
async function dealt(page) {
  await page.locator("#board").waitFor();
  await settled(page);
  return puzzleOf(page.url());
}

async function open(page, link) {
  await page.goto(page.url().replace(/#.*/s, `#play?${link}`));
  await settled(page);
}

async function enter(page, dice) {
  await box(page).focus();
  await page.keyboard.type(`${dice.flat().join(" ")} `);
}

pageTest("the puzzle of a seed is the command's, and can be played", "#play?level=medium&seed=7", async (page) => {
  const [dice] = solutionsOf(undice(["generate", "--level", "medium", "--seed", "7"]));
  await page.getByText("It may differ").waitFor();
  await box(page).pressSequentially("1");
  await press(page, "Check");
  await shows(page, "#verdict", "every face");

  await page.keyboard.type("1 ".repeat(11));
  await page.getByRole("img", { name: "Total 2: you have 36" }).waitFor();
  await page.keyboard.press("Enter");
  await shows(page, "#verdict", "Wrong");

  await enter(page, dice);
  await page.keyboard.press("Enter");
  await shows(page, "#verdict", "Correct");
  await shows(page, "#tally", "Target");
  assert.equal(await page.locator(".tally :is(.short, .exceeded)").count(), 0);
});

pageTest("nothing tells a possible puzzle from an impossible one", "#play", async (page) => {
  const [verdicts, looks] = [new Set(), new Set()];
  for (const seed of "12345678") {
    await open(page, `level=easy&kind=find&sides=6&seed=${seed}`);
    const possible = await dealt(page);
    await choice(page, "kind").selectOption("find,impossible");
    const puzzle = await dealt(page);
    assert.notEqual(puzzle, possible);
    const look = (await page.locator("#play-view").innerText()) + page.url().replace(/table=.*/, "");
    looks.add(look.replace(/\d+/g, ""));
    const verdict = solutionsOf(puzzle).length === 0 ? "Correct" : "Wrong";
    await press(page, "There are no such dice");
    await shows(page, "#verdict", verdict);
    verdicts.add(verdict);
  }
  assert.deepEqual([verdicts.size, looks.size], [2, 1]);
});

pageTest("a link's choices are taken, or it says why not", "#play", async (page) => {
  await open(page, "level=Hard&sides=10&seed=3");
  assert.deepEqual(await valuesIn(page.locator("#play-order select")), ["hard", "find", "10"]);
  assert.equal(await page.locator("#faces input").count(), 20);
  for (const [link, reason] of [
    ["level=fiendish", "no level called “fiendish”"],
    ["kind=riddle", "no kind of puzzle called “riddle”"],
    ["seed=abc", "“abc” is not a seed"],
    ["colour=red", "“colour”"],
    ["level=hard&sides=4", "no hard puzzles"],
    ["kind=impossible", "would give the answer away"],
  ]) {
    await open(page, link);
    await page.getByText(reason).waitFor();
  }
});

pageTest("a link from release 1 opens", "#play?level=hard&kind=gaps&sides=6&seed=12", async (page) => {
  const made = undice(["generate", "--level", "hard", "--kind", "gaps", "--seed", "12"]);
  assert.deepEqual(solutionsOf(await dealt(page)), solutionsOf(made));
});

pageTest("every choice that is offered with four sides deals a puzzle", "#play?sides=4&seed=5", async (page) => {
  let offered = 0;
  for (const kind of await valuesIn(choice(page, "kind").locator("option"))) {
    await choice(page, "kind").selectOption(kind);
    for (const level of await valuesIn(choice(page, "level").locator("option:enabled"))) {
      await choice(page, "level").selectOption(level);
      assert.match(await dealt(page), /# sides: 4/);
      offered++;
    }
  }
  assert.ok(offered >= 10, `only ${offered} are offered`);
});

pageTest("a link carries the table, and nothing of the attempt", "#play?seed=2", async (page) => {
  const puzzle = await dealt(page);
  const before = await copiedLink(page);
  await enter(page, solutionsOf(puzzle)[0]);
  assert.equal(await copiedLink(page), before);
  const other = await friend(page, before.replace("seed=2", "seed=3"));
  assert.equal(await dealt(other), puzzle);
  assert.equal(await faces(other), ",".repeat(11));
});

pageTest("a link that was cut short says so", "#play?seed=2", async (page) => {
  await dealt(page);
  const link = await copiedLink(page);
  for (const [sent, isCut] of [
    [link, false],
    [link.slice(0, -6), true],
  ]) {
    const other = await friend(page, sent);
    await dealt(other);
    assert.equal(await other.locator("#cut-link").isVisible(), isCut);
  }
});

pageTest("faces and hints outlast a reload, Back, Enter in Seed and an undone deal", "#play?seed=2", async (page) => {
  await press(page, "Give a hint");
  await press(page, "Next hint");
  await enter(page, [[1, 2, 3]]);
  for (const upset of [
    () => page.reload(),
    () => turnTo(page, "Solve").then(() => page.goBack()),
    () => choice(page, "seed").press("Enter"),
    () =>
      press(page, "New puzzle")
        .then(() => dealt(page))
        .then(() => page.goBack()),
    () =>
      press(page, "New puzzle")
        .then(() => dealt(page))
        .then(() => press(page, "Undo")),
  ]) {
    await upset();
    await dealt(page);
    assert.equal(await faces(page), `1,2,3${",".repeat(9)}`);
    await page.locator("#play-tutor .hints > li:nth-child(2)").waitFor();
  }
});

pageTest("a die can be typed or pasted in any usual way", "#play?seed=2", async (page) => {
  const written = ["1, 1, 2, 3, 3, 6", "112336", "1 1 2 3 3 6", "1,1,2,3,3,6", "{1; 1; 2; 3; 3; 6}"];
  for (const [seed, text] of written.entries()) {
    for (const put of [() => box(page).pressSequentially(text), () => paste(page, box(page, 3), text)]) {
      await open(page, `seed=${seed}`);
      await put();
      assert.equal(await faces(page), "1,1,2,3,3,6,,,,,,", text);
    }
  }
  await box(page).pressSequentially("9");
  assert.equal(await box(page).getAttribute("aria-invalid"), "true");
  await page.getByText("No face can be 9").waitFor();
});

pageTest("a face of two digits stays in one box", "#play?sides=10&seed=2", async (page) => {
  await box(page).pressSequentially("1, 10, 2 1 3");
  assert.match(await faces(page), /^1,10,2,1,3,,/);
});

pageTest("every set must be found where that is asked", "#play?level=medium&kind=find-all&seed=4", async (page) => {
  const [first, ...others] = solutionsOf(await dealt(page));
  await enter(page, first);
  await press(page, "Check");
  await shows(page, "#verdict", /incomplete|not all|more/i);
  for (const dice of others) {
    await press(page, "Put this set by, and find another");
    await enter(page, dice);
  }
  await press(page, "Check");
  await shows(page, "#verdict", "Correct");
});

pageTest("a misprint is corrected in its own boxes", "#play?kind=misprint&seed=4", async (page) => {
  const { changes, dice } = json(["nearest", "-"], await dealt(page)).solutions.find((tie) => tie.changes.length === 1);
  await page.locator("#wrong-total").fill(String(changes[0].total));
  await page.locator("#true-ways").fill(String(changes[0].to));
  await enter(page, dice);
  await press(page, "Check");
  await shows(page, "#verdict", "Correct");
  await shows(page, "#tally", "Target");
  assert.equal(await page.locator(".tally :is(.short, .exceeded)").count(), 0);
});

pageTest("hints are plain, come in three depths, and start from the attempt", "#play?seed=2", async (page) => {
  const puzzle = await dealt(page);
  const flags = ["--style", "plain", "--hints", "1", "--depth", "3", "--so-far", "1,1,?,?,?,? + ?,?,?,?,?,?"];
  const [hint] = json(["explain", "-", ...flags], puzzle).hints;
  await enter(page, [[1, 1]]);
  for (const name of ["Give a hint", "How do I work that out?", "Answer this hint"]) await press(page, name);
  const parts = await page.locator("#play-tutor .hints p").allInnerTexts();
  assert.equal(parts.length, 3);
  for (const part of parts) assert.ok(hint.includes(part.replace(/^(How|Answer): /, "").slice(0, 25)), part);
  await unfold(page, "The whole solution");
  await press(page, "Show the worked solution");
  await page.getByRole("button", { name: "Print the worked solution" }).waitFor();
  assert.doesNotMatch(await page.locator("#play-tutor").innerText(), /polynomial/);
});

const onAPhone = async (page) => {
  const [dice] = solutionsOf(await dealt(page));
  await box(page).tap();
  // A phone's keyboard sends text, and no keys.
  for (const face of dice.flat()) await page.keyboard.insertText(String(face));
  await page.getByRole("button", { name: "Check" }).tap();
  await shows(page, "#verdict", "Correct");
  await shows(page, "#tally", "Target");
  const isCramped = (figures) =>
    figures.some((figure) => figure.scrollWidth > figure.clientWidth || figure.clientWidth < 20);
  assert.equal(await page.locator(".tally li:not(.heads) b").evaluateAll(isCramped), false);

  await open(page, "sides=8&seed=3");
  for (const [place, name] of ["Give a hint", "Next hint", "Next hint"].entries()) {
    await page.getByRole("button", { name }).tap();
    const { y, height } = await page.locator("#play-tutor .hints > li").nth(place).boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `hint ${place + 1} is at ${y}`);
  }
  assert.equal(await page.getByRole("button", { name: "Show the worked solution" }).count(), 0);
};
pageTest("eight-sided dice can be played by touch on a phone", "#play?sides=8&seed=2", onAPhone, PHONE);
