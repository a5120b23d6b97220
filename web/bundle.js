// Folds the script, the styles, the classic puzzles and the WebAssembly into dist/undice.html.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";
import { initSync, run } from "./target/bound/undice.js";

const MOST_BYTES = 3_000_000;
const OPENING_EXAMPLE = "sicherman";
/** The rules that each part of the page has controls for. Solve folds away any that are in none of its own. */
const RULE_GROUPS = {
  mainRules: ["dice", "sides", "faces"],
  otherPuzzles: ["combine", "draw", "minimise", "maximise", "clue"],
  sheetRules: ["combine", "draw", "known", "clue", "without", "only"],
  throwRules: ["dice", "sides", "faces", "combine"],
};

function job(name, input) {
  return JSON.parse(run(name, input)).done;
}

function bundle(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const options = { bundle: true, minify: true, write: false, target: "es2022", charset: "utf8" };
  return buildSync({ entryPoints: [entry], define, ...options }).outputFiles[0].text;
}

/** Each puzzle in data/ that opens with a note, which is its title. */
function classics() {
  const files = readdirSync("../data").filter((file) => file.endsWith(".csv"));
  const puzzles = files.sort().flatMap((file) => {
    const text = readFileSync(`../data/${file}`, "utf8");
    const title = /^# note: (.+)/.exec(text)?.[1];
    if (!title) return [];
    const form = job("form", { source: { file: { name: file, bytes: Buffer.from(text) } }, settings: [] });
    return [{ ...form, name: file.replace(".csv", ""), title, text: text.replace(/^#.*\n/gm, ""), size: text.length }];
  });
  const rank = ({ name, size }) => (name === OPENING_EXAMPLE ? 0 : size);
  return puzzles.sort((a, b) => rank(a) - rank(b));
}

/** The levels at which Play can deal each kind, for each number of sides that it offers, found by trying. */
function levelsMade() {
  const page = readFileSync("page/play/view.html", "utf8");
  const offered = (name) => {
    const options = new RegExp(`name="${name}">(.*?)</select`, "s").exec(page)[1];
    return [...options.matchAll(/<option(?: value="(.*?)")?.*?>(.*?)</g)].map((option) => option[1] ?? option[2]);
  };
  const isMade = (sides, level, kind) =>
    [1n, 2n, 3n].every((seed) => job("puzzle", { settings: [["sides", sides]], seed, levels: [level], kinds: [kind] }));
  const levels = (sides, kinds) =>
    offered("level").filter((level) => kinds.split(",").every((kind) => isMade(sides, level, kind)));
  const byKind = (sides) => Object.fromEntries(offered("kind").map((kind) => [kind, levels(sides, kind)]));
  return Object.fromEntries(offered("sides").map((sides) => [sides, byKind(sides)]));
}

const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** A rule's control, as the library describes it. */
function control({ name, label, example, shape, choices }, placeholder = "") {
  const words = `<span>${escaped(label)}</span>`;
  if (shape === "switch")
    return `<label class="switch"><input type="checkbox" name="${name}" value="yes" />${words}</label>`;
  const options = [
    ["", name === "combine" ? choices[0][1] : "As usual"],
    ...choices.slice(name === "combine" ? 1 : 0),
  ].map(([value, text]) => `<option value="${value}">${escaped(text)}</option>`);
  const keys = name === "dice" ? 'inputmode="numeric"' : 'autocapitalize="off"';
  const field = {
    text: `<input name="${name}" ${keys} placeholder="${placeholder}" autocomplete="off" />`,
    lines: `<textarea name="${name}" rows="2"></textarea>`,
    choice: `<select name="${name}">${options.join("")}</select>`,
  }[shape];
  return `<label>${words}${field}<small>${escaped(example)}</small></label>`;
}

/** The controls of the rules, by the name of each group. */
function controls(rules) {
  const { mainRules, otherPuzzles } = RULE_GROUPS;
  const rest = rules.filter(({ name }) => ![...mainRules, ...otherPuzzles].includes(name));
  const named = (areSwitches) =>
    rest.filter(({ shape }) => (shape === "switch") === areSwitches).map(({ name }) => name);
  const drawn = (name) =>
    control(
      rules.find((rule) => rule.name === name),
      mainRules.includes(name) ? "auto" : "",
    );
  const groups = Object.entries({ ...RULE_GROUPS, switches: named(true), moreRules: named(false) });
  return Object.fromEntries(groups.map(([group, names]) => [group, names.map(drawn).join("")]));
}

const wasm = readFileSync("target/bound/undice_bg.wasm");
initSync({ module: wasm });

globalThis.reportProgress = globalThis.reportDice = () => undefined;

const rules = job("rules");
const script = bundle("page/main.ts", {
  WORKER_SOURCE: bundle("page/worker.ts"),
  CLASSICS: classics(),
  LEVELS_MADE: levelsMade(),
  RULE_LABELS: Object.fromEntries(rules.map(({ name, label }) => [name, label])),
});
const parts = {
  ...controls(rules),
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: job("stylesheet") + bundle("page/styles/index.css"),
  wasm: brotliCompressSync(wasm, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }).toString("base64"),
  version: /^version = "(.+)"/m.exec(readFileSync("../Cargo.toml", "utf8"))[1],
};
const fill = (file) =>
  readFileSync(`page/${file}`, "utf8").replace(/\{\{([\w./]+)\}\}/g, (_, name) => parts[name] ?? fill(name));
const page = Buffer.from(fill("index.html"));

if (page.length >= MOST_BYTES) {
  throw new Error(`The page has ${page.length} bytes, and must stay under ${MOST_BYTES}.`);
}
mkdirSync("dist", { recursive: true });
writeFileSync("dist/undice.html", page);
console.log(`web/dist/undice.html: ${page.length} bytes`);
