import assert from "node:assert/strict";
import axe from "axe-core";
import { pageTest, press, shows } from "./browser.js";

const VIEWS = {
  "#solve": async (page) => {
    await press(page, "Show the worked solution");
    await shows(page, "#solve-tutor", "Print");
  },
  "#play?seed=1": (page) => shows(page, "#tally", "Target"),
  "#class": async (page) => {
    await press(page, "Make the set");
    await shows(page, "#set", "Made");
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
