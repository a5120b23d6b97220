import assert from "node:assert/strict";
import { drop, pageTest, paste, press, settled, shows, turnTo, valuesIn, warnsOnLeaving } from "./browser.js";
import { field, SICHERMAN, STEP_LINK, ways } from "./solving.js";

const STEP_WAYS = [0, 2, 1, 1, 4, 3, 8, 6, 5, 6, 0].map(String);
const TWO_D8 = Array.from({ length: 15 }, (_, place) => `${place + 2}\t${8 - Math.abs(place - 7)}`).join("\n");

const allWays = async (page) => (await valuesIn(page.getByLabel(/^Ways for total/))).filter(Boolean);

pageTest("a paste into the cells fills one line of them, or brings a whole table", "", async (page) => {
  await shows(page, "#answer", SICHERMAN);
  await paste(page, ways(page, 2), "0\n2\n1\n1\n4\n3\n8\n6\n5\n6\n0\n");
  await shows(page, "#answer", "1,4,5,6,6,6");
  await paste(page, ways(page, 5), "0 1\n1 2\n2 1");
  await shows(page, "#answer", "two two-sided dice");
});

pageTest("a line of ways fills the cells, however it is written", "", async (page) => {
  const parted = [", ", ",", " ", "\t", "; ", " | ", "\n", "\r\n", ",\n"].map((mark) => STEP_WAYS.join(mark));
  const dressed = [" _", "_\n\n", "Ways: _", "Frequency\t_", "Ways (out of 36)\t_", "[_]", "_."].map((around) =>
    around.replace("_", parted[0]),
  );
  for (const text of [...parted, ...dressed, `Ways\n${parted[6]}`, `\t${parted[3]}`]) {
    await press(page, "Clear");
    await paste(page, ways(page, 2), text);
    assert.deepEqual(await allWays(page), STEP_WAYS, JSON.stringify(text));
  }
});

pageTest("a phone's keyboard can paste a line of ways too", "", async (page) => {
  await ways(page, 2).focus();
  await page.keyboard.insertText(STEP_WAYS.join(", "));
  assert.deepEqual(await allWays(page), STEP_WAYS);
});

pageTest("decimal commas are not taken for separators", "#solve?table=2:1,3:1,4:1", async (page) => {
  for (const mark of [" ", "\t", ";", "\n"]) {
    await paste(page, ways(page, 2), ["0,25", "0,5", "0,25"].join(mark));
    assert.deepEqual(await allWays(page), ["0,25", "0,5", "0,25"]);
    await shows(page, "#answer", "two two-sided dice");
    await press(page, "Undo");
  }
});

pageTest("a table can be typed by keyboard alone", "", async (page) => {
  await shows(page, "#answer", SICHERMAN);
  await page.getByRole("button", { name: "Clear" }).press("Enter");
  for (const cell of "12343210000") await page.keyboard.type(`${cell}\n`);
  await shows(page, "#answer", "1,3,3,5");
});

pageTest("Tab runs along the ways, and leaves the totals alone", "", async (page) => {
  await press(page, "Clear");
  for (const cell of STEP_WAYS) {
    await page.keyboard.type(cell);
    await page.keyboard.press("Tab");
  }
  assert.deepEqual(await allWays(page), STEP_WAYS);
  await shows(page, "#answer", "1,4,5,6,6,6");
});

pageTest(
  "rules outlast a reload and an edit of the pasted text",
  "#solve?text=2,25%25%0A3,50%25%0A4,25%25",
  async (page) => {
    await field(page, "sides").fill("4");
    await field(page, "faces").fill("1..2");
    await page.reload();
    await page.getByLabel("Pasted table").pressSequentially(" ");
    await shows(page, "#answer", "1,1,2,2");
    assert.equal(await field(page, "faces").inputValue(), "1..2");
    assert.equal(await page.locator("#kept").isVisible(), false);
  },
);

const NEW_TABLES = {
  pasted: (page) => paste(page, ways(page, 2), TWO_D8),
  dropped: (page) => drop(page, "#solve-view", "2d8.txt", TWO_D8),
  "from dice": async (page) => {
    await page.getByRole("radio", { name: "From dice" }).check();
    await page.locator("#like").fill("2d8");
  },
};

for (const [how, bring] of Object.entries(NEW_TABLES)) {
  pageTest(`rules that stay on a table ${how} are named, and one click drops them`, STEP_LINK, async (page) => {
    await field(page, "faces").fill("1..7");
    await bring(page);
    await page.locator("#kept", { hasText: "Sides: 6; Faces: 1..7" }).waitFor();
    await press(page, "Drop them");
    await shows(page, "#answer", "4 solutions");
    assert.equal(await page.locator("#kept").isVisible(), false);
  });
}

const LOSSES = {
  Clear: (page) => press(page, "Clear"),
  "a classic": (page) => page.getByLabel("Classic puzzles").selectOption("sicherman"),
  "a file too long for a link": (page) => drop(page, "#solve-view", "long.txt", `${TWO_D8}${"\n".repeat(40_000)}`),
};

for (const [loss, lose] of Object.entries(LOSSES)) {
  pageTest(`Undo and Back each bring a table back after ${loss}`, STEP_LINK, async (page) => {
    for (const restore of [() => press(page, "Undo"), () => page.goBack()]) {
      await lose(page);
      await page.waitForURL((address) => !address.hash.includes("8:8,9:6"));
      await restore();
      await shows(page, "#answer", "1,4,5,6,6,6");
      assert.equal(await field(page, "faces").inputValue(), "1..6");
    }
  });
}

pageTest("a file too long for a link outlasts Back and a reload on another view", "", async (page) => {
  await drop(page, "#solve-view", "long.csv", `2,25%\n3,50%\n4,25%${"\n".repeat(40_000)}`);
  await shows(page, "#answer", "two two-sided dice");
  await turnTo(page, "Class");
  await page.goBack();
  await shows(page, "#answer", "two two-sided dice");
  await turnTo(page, "Play");
  await page.reload();
  await turnTo(page, "Solve");
  await shows(page, "#answer", "two two-sided dice");
});

pageTest(
  "the opening table is on one line at 1280 px",
  "",
  async (page) => {
    await settled(page);
    const tops = await page.locator("#grid .column").evaluateAll((all) => all.map((column) => column.offsetTop));
    assert.equal(new Set(tops).size, 1);
  },
  { viewport: { width: 1280, height: 800 } },
);

pageTest("a letter or a dash in a pasted line keeps its place", "", async (page) => {
  await paste(page, ways(page, 2), "x 2 1 1 4 3 8 6 5 6 -");
  assert.deepEqual(await allWays(page), ["x", ...STEP_WAYS.slice(1, -1), "-"]);
});

for (const [kept, link] of [
  ["Layout: list", "#solve?text=3+5+8+11&layout=list"],
  ["Combine: Multiply", "#solve?sides=2&faces=1..3&combine=product&clue=P(4)%3D1"],
]) {
  pageTest(`“${kept}” is named when it stays on a new table`, link, async (page) => {
    await NEW_TABLES["from dice"](page);
    await page.locator("#kept", { hasText: kept }).waitFor();
    await press(page, "Drop them");
    await shows(page, "#answer", "4 solutions");
  });
}

pageTest("a list with names is kept out of the address and the history", "", async (page) => {
  const log = "Who,Total\nZelda,7\nAmy,8\nTom,6\nSam,7";
  for (const bring of [() => paste(page, ways(page, 2), log), () => drop(page, "#solve-view", "log.csv", log)]) {
    await bring();
    await page.locator("#source-text").waitFor();
    await settled(page);
    assert.doesNotMatch(
      await page.evaluate(() => globalThis.location + JSON.stringify(globalThis.history.state)),
      /Zelda|bytes/,
    );
    assert.equal(await warnsOnLeaving(page), true);
    await press(page, "Undo");
  }
});
