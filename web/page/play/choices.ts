// The level, kind, sides and seed of a puzzle to play, and which of them go together.

import { valueOf } from "../jobs";
import type { Order, Settings } from "../jobs";
import { asSeed, freshSeed } from "../numbers";

/** For each number of sides and each kind that is offered, the levels of which puzzles can be made. */
declare const LEVELS_MADE: Record<string, Record<string, string[] | undefined> | undefined>;

export interface Choices {
  level: string;
  kind: string;
  sides: string;
  seed: string;
}

export const LEVELS = ["easy", "medium", "hard"];
export const POSSIBLE_OR_NOT = "find,impossible";
const KINDS = ["find", POSSIBLE_OR_NOT, "find-all", "gaps", "misprint"];
export const CHOICE_NAMES = ["level", "kind", "sides", "seed"];

export function choicesOf(settings: Settings): Choices {
  const [level = "easy", kind = "find", sides = "6", seed = freshSeed()] = CHOICE_NAMES.map(
    (name) => valueOf(settings, name)?.trim().toLowerCase().replace(/[ _]/g, "-") || undefined,
  );
  // To be dealt an impossible puzzle by name would be to know its answer.
  return { level, kind: /^impossible(,find)?$/.test(kind) ? POSSIBLE_OR_NOT : kind, sides, seed };
}

/** Why no puzzle can be dealt, if the choices are not known. */
export function whyUnknown({ level, kind }: Choices): string | undefined {
  if (!LEVELS.includes(level)) return `there is no level called “${level}”`;
  return KINDS.includes(kind) ? undefined : `there is no kind of puzzle called “${kind}”`;
}

export function levelsFor({ sides, kind }: Choices): string[] {
  return LEVELS_MADE[sides]?.[kind] ?? LEVELS;
}

/** The choices with the nearest level that can be made, and what to say if that is another. */
export function feasible(choices: Choices): { choices: Choices; notice: string } {
  const gap = (level: string) => Math.abs(LEVELS.indexOf(level) - LEVELS.indexOf(choices.level));
  const [level = choices.level] = levelsFor(choices).toSorted((a, b) => gap(a) - gap(b));
  if (level === choices.level || whyUnknown(choices)) return { choices, notice: "" };
  const notice = `There are no ${choices.level} puzzles of this kind with ${choices.sides} sides, so this one is ${level}.`;
  return { choices: { ...choices, level }, notice };
}

export function order({ level, kind, sides, seed }: Choices, rules: Settings): Order {
  // With the same seed, a puzzle that is possible would be just the one that "Find the dice" deals.
  const scrambled = BigInt.asUintN(64, asSeed(seed) * 0x9e3779b97f4a7c15n + 0x2545f4914f6cdd1dn);
  return {
    settings: [["sides", sides], ...rules],
    seed: kind === POSSIBLE_OR_NOT ? scrambled : asSeed(seed),
    levels: [level],
    kinds: kind.split(","),
  };
}
