import assert from "node:assert/strict";
import axe from "axe-core";
import { drop, pageTest, press, shows, unfold } from "./browser.js";

const VIEWS = {
  "#solve": async (page) => {
    await press(page, "Give a hint");
    await unfold(page, "The whole solution");
    await press(page, "Show the worked solution");
    await shows(page, "#solve-tutor", "Print");
  },
  "#solve?table=2:1,3:3,4:1&sides=2": (page) => shows(page, "#repair", "Change"),
  "#play?seed=1&kind=misprint&sides=8": async (page) => {
    await page.getByLabel("Die A, face 1").pressSequentially("129");
    await press(page, "Give a hint");
    await page.locator("#play-tutor li").waitFor();
    await shows(page, "#tally", "Target");
  },
  "#throws?table=5:2,7:4": (page) => shows(page, "#fit", "Print"),
  "#class": async (page) => {
    await page.getByLabel("Names", { exact: true }).fill("One\nTwo");
    await press(page, "Make the set");
    await shows(page, "#set", "Made");
    await page.getByLabel("Mark against").selectOption("table");
    await press(page, "Take the puzzle in Solve");
    await drop(page, "#responses-zone", "r.csv", "Name,Answer\nOne,see my photo\nTwo,impossible");
    await shows(page, "#marks", "For you to decide");
  },
};
const SCREENS = {
  "a light desktop": { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  "a dark phone": { colorScheme: "dark", viewport: { width: 340, height: 700 } },
};

for (const [link, use] of Object.entries(VIEWS)) {
  for (const [screen, options] of Object.entries(SCREENS)) {
    const check = async (page) => {
      await use(page);
      await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
      assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth > html.clientWidth), false);

      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run({ iframes: false, preload: false }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join("; ")}`),
        [],
      );
    };
    pageTest(`${link} fits ${screen}, and passes axe's accessibility rules`, link, check, options);
  }
}
