import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { drop, pageTest, press, saved, settled, shows, turnTo, unfold, warnsOnLeaving } from "./browser.js";
import { solutionsOf, undice } from "./command.js";

const NAMES = ["Zoë", "<img src=x>", "Third", "Fourth", "Fifth"];

const folder = mkdtempSync(join(tmpdir(), "undice-"));
after(() => rmSync(folder, { recursive: true }));
const read = (...path) => readFileSync(join(folder, ...path), "utf8");

/** Makes a class set with the command, and gives its sheets. */
function generate(set, flags) {
  writeFileSync(join(folder, "names.txt"), NAMES.join("\n"));
  const files = ["--names", join(folder, "names.txt"), "--out", join(folder, set)];
  const lines = undice(["generate", ...flags.split(" "), ...files, "--format", "json"]);
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

async function makeSet(page, seed, boxes = []) {
  await page.getByLabel("Names", { exact: true }).fill(NAMES.join("\n"));
  if (seed) {
    await unfold(page, "The seed");
    await page.locator("#set-order [name=seed]").fill(seed);
  }
  for (const value of boxes) await page.locator(`#set-order input[value=${value}]`).check();
  await press(page, "Make the set");
  await shows(page, "#set", "Made 5 sheets");
}

pageTest("a seed gives the same class set as the command, byte for byte", "#class", async (page) => {
  const seed = "18446744073709551615";
  generate("mixed", `--seed ${seed} --level easy,medium,hard --kind find,find-all,impossible,misprint,gaps`);
  await makeSet(page, seed, ["easy", "hard", "find-all", "impossible", "misprint", "gaps"]);
  assert.equal(await saved(page, "Download the key"), read("mixed", "key.csv"));
  const whole = unzipSync(await saved(page, "Download the whole set", null));
  const written = readdirSync(join(folder, "mixed"), { recursive: true }).filter((path) => path.includes("."));
  assert.deepEqual(Object.keys(whole).sort(), written.sort());
  for (const path of written) assert.equal(strFromU8(whole[path]), read("mixed", path), path);
  await press(page, "Print the worksheets");
  await page.frameLocator("#printer").getByText("<img src=x>").waitFor({ state: "attached" });
});

pageTest("a class set is marked, at once or from its saved key", "#class", async (page) => {
  const [first, second, third] = generate("plain", "--seed 1 --level medium");
  const answer = solutionsOf(first.csv)[0].join(" + ");
  const rows = [
    [first, answer],
    [second, answer],
    [third, ""],
  ].map(([{ name, sheet }, dice]) => `${name},${sheet},"${dice}"`);
  const responses = ["Name,Sheet code,Answer", ...rows].join("\n");
  const verdicts = /^\uFEFFname,.*^Zoë,[^,]+,correct,.*^<img src=x>,[^,]+,wrong,.*^Third,[^,]+,blank,/ms;

  await makeSet(page, "1");
  const key = await saved(page, "Download the key");
  await drop(page, "#responses-zone", "responses.csv", responses);
  assert.match(await saved(page, "Download the marks"), verdicts);
  await shows(page, "#marks", "<img src=x>");

  await page.reload();
  await page.setInputFiles("#responses-file", { name: "r.csv", mimeType: "text/csv", buffer: Buffer.from(responses) });
  await shows(page, "#marks", "choose the key");
  await drop(page, "#key-zone", "key.csv", `\uFEFF${key}`);
  assert.match(await saved(page, "Download the marks"), verdicts);
});

pageTest("nets are drawn for dice that have them", "#class", async (page) => {
  await press(page, "Draw the nets");
  assert.match(await saved(page, "Download the nets"), /<svg/);
  await page.getByLabel("Faces of each die").fill("2d7");
  await press(page, "Draw the nets");
  await shows(page, "#nets", "no net for a die with 7 sides");
});

const ONE_PUZZLE = "Name,Answer\nOne,1 2 2 3 and 1 3 3 5\nTwo,1 2 3 4 and 1 2 3 4\n";

pageTest("one puzzle is marked only once it is chosen and shown", "#solve?like=2d4&nonstandard=yes", async (page) => {
  await turnTo(page, "Class");
  await page.getByLabel("Mark against").selectOption("table");
  await drop(page, "#responses-zone", "r.csv", ONE_PUZZLE);
  await shows(page, "#marks", "choose the puzzle");
  await press(page, "Take the puzzle in Solve");
  await shows(page, "#one-puzzle", /four-sided/);
  assert.match(await saved(page, "Download the marks"), /^One,correct,.*^Two,breaks-rule,/ms);

  await turnTo(page, "Solve");
  await page.locator("#solve-view [name=nonstandard]").uncheck();
  await turnTo(page, "Class");
  await page.getByText("Solve has changed since").waitFor();
  await press(page, "Take the puzzle in Solve");
  await settled(page);
  assert.match(await saved(page, "Download the marks"), /^One,correct,.*^Two,correct,/ms);
});

pageTest("the wrong file gives a reason, and no marks", "#class", async (page) => {
  const sheets = generate("ours", "--seed 2");
  generate("theirs", "--seed 3");
  const responses = ["Name,Sheet,Answer", ...sheets.map(({ name, sheet }) => `${name},${sheet},impossible`)].join("\n");
  const key = read("ours", "key.csv");
  for (const [given, against, reason] of [
    [key, key, /is the key/],
    [responses, read("theirs", "key.csv"), /another set/],
    [responses, responses, /not a key/],
    ["", key, /is empty/],
    [responses, "", /not a key/],
  ]) {
    await drop(page, "#responses-zone", "good.csv", responses);
    await drop(page, "#key-zone", "good key.csv", key);
    await shows(page, "#marks", "Feedback slips");
    await drop(page, "#responses-zone", "responses.csv", given);
    await drop(page, "#key-zone", "key.csv", against);
    await page.locator("#marks .body[aria-busy=false] .fault", { hasText: reason }).waitFor();
    assert.equal(await page.getByRole("button", { name: "Download the marks" }).count(), 0);
    assert.doesNotMatch(await page.locator("#marks").innerText(), /--[a-z]/);
  }
});

pageTest("each set is new, and none is lost without a warning", "#class", async (page) => {
  assert.equal(await warnsOnLeaving(page), false);
  await makeSet(page);
  assert.equal(await warnsOnLeaving(page), true);
  const first = await saved(page, "Download the key");
  assert.equal(await warnsOnLeaving(page), false);
  await makeSet(page);
  await makeSet(page);
  assert.notEqual(await saved(page, "Download the key"), first);
  assert.equal(await warnsOnLeaving(page), true, "the second set is still unsaved");
  await page.locator("#earlier-sets div", { hasText: "not saved" }).last().getByRole("button").click();
  assert.equal(await warnsOnLeaving(page), false);
});

pageTest("a set takes a title and a level for each pupil, and names are kept nowhere", "#class", async (page) => {
  await page.getByLabel("Title").fill("Year 9 <b>dice</b>");
  await page.getByLabel("Names", { exact: true }).fill(NAMES.join("\n"));
  await unfold(page, "5 names");
  await page.getByLabel("Third").selectOption("hard");
  await makeSet(page);
  assert.match(await saved(page, "Download the key"), /Zoë.*medium.*\n.*\n.*Third.*hard/);
  assert.match(await saved(page, "Download the worksheets"), /Year 9 &lt;b&gt;dice/);
  await turnTo(page, "Solve");
  await page.goBack();
  const traces = () =>
    JSON.stringify([
      globalThis.location.href,
      globalThis.history.state,
      globalThis.localStorage,
      globalThis.sessionStorage,
    ]);
  assert.doesNotMatch(await page.evaluate(traces), /Third/);
  await page.reload();
  assert.equal(await page.getByLabel("Names", { exact: true }).inputValue(), "");
});

pageTest("a teacher's own table goes on the sheets", "#solve?like=2d4&nonstandard=yes", async (page) => {
  await turnTo(page, "Class");
  await page.locator("[name=puzzles]").selectOption("own");
  await press(page, "Take the puzzle in Solve");
  await makeSet(page);
  assert.match(await saved(page, "Download the answers"), /1, ?3, ?3, ?5/);
});

pageTest("absentees and flags are shown, and one click decides an answer", "#class", async (page) => {
  const [first, second, third] = generate("decided", "--seed 4");
  const answer = solutionsOf(first.csv)[0].join(" + ");
  const rows = [
    `${first.name},${first.sheet},"${answer}"`,
    `${second.name},${first.sheet},"${answer}"`,
    `Third,${third.sheet},see my photo`,
  ];
  await drop(page, "#key-zone", "key.csv", read("decided", "key.csv"));
  await drop(page, "#responses-zone", "r.csv", ["Name,Sheet,Answer", ...rows].join("\n"));
  await page.getByLabel("Give absent pupils a row").check();
  await shows(page, "#marks", /copying.*Fourth/s);
  const decide = page.locator(".doubts li", { hasText: "see my photo" }).getByRole("button", { name: "Correct" });
  for (const verdict of [/^Third,[^,]+,correct,/m, /^Third,[^,]+,unread/m]) {
    await decide.click();
    await settled(page);
    // A later export may have its rows in another order.
    await drop(page, "#responses-zone", "r.csv", ["Name,Sheet,Answer", ...rows.reverse()].join("\n"));
    await settled(page);
    const marks = await saved(page, "Download the marks");
    assert.match(marks, verdict);
    assert.match(marks, /^Fourth,[^,]+,absent,/m);
  }
});
