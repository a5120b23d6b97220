// Rules that were set for one table, and are still there on another.

import { valueOf } from "../jobs";
import type { Settings } from "../jobs";
import { isSame } from "../same";
import { partsOf } from "./source";
import type { Source } from "./source";

/** So many parts of a table can change, and it is only being corrected. */
const MOST_CORRECTED = 2;

/** Some rules, and the parts of the table that was there when they were set. */
export interface Ruling {
  rules: Settings;
  parts: string[];
}

/** Clues with no table are a puzzle too, and any table is then another one. */
function partsUnder(rules: Settings, source: Source): string[] {
  const parts = partsOf(source);
  return parts.length === 0 && valueOf(rules, "clue") ? ["clues alone"] : parts;
}

export const ruling = (rules: Settings, source: Source): Ruling => ({ rules, parts: partsUnder(rules, source) });

/** Those of the rules that were set for another table than this. */
export function keptRules({ rules: earlier, parts }: Ruling, rules: Settings, source: Source): Settings {
  const now = new Set(partsUnder(rules, source));
  const lost = parts.filter((part) => !now.has(part)).length;
  const isAnother = lost > MOST_CORRECTED || (lost > 0 && lost === parts.length);
  return isAnother ? rules.filter((rule) => earlier.some((other) => isSame(rule, other))) : [];
}
