// The command, to compare the page with.

import { execFileSync, spawnSync } from "node:child_process";

export const ADDRESS = new URL("../dist/undice.html", import.meta.url).href;

/** How long to wait for anything. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** The program that a variable of the environment names, or else the one on the path. */
export function program(variable, name) {
  return process.env[variable] ?? execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
}

/** The standard output of the command, which may have found no solution. */
export function undice(args, input) {
  const binary = process.env.UNDICE ?? new URL("../../target/debug/undice", import.meta.url).pathname;
  const { status, stdout, stderr } = spawnSync(binary, args, { input, encoding: "utf8" });
  if (status !== 0 && status !== 1) throw new Error(stderr);
  return stdout;
}

export const json = (args, input) => JSON.parse(undice([...args, "--format", "json"], input));

/** The dice of each solution to a puzzle file. */
export const solutionsOf = (puzzle) => json(["solve", "-"], puzzle).solutions.map(({ dice }) => dice);

/** The puzzle file of a link from Play. */
export function puzzleOf(link) {
  const settings = [...new URLSearchParams(link.split("?").slice(1).join("?"))];
  const rules = settings.filter(([name]) => !["n", "level", "kind", "seed", "table"].includes(name));
  const rows = new Map(settings)
    .get("table")
    .split(",")
    .map((row) => row.replace(":", ","));
  return [...rules.map(([name, value]) => `# ${name}: ${value}`), "total,ways", ...rows].join("\n");
}
