// The seed that fixes a puzzle or a class set.

import type { Fields } from "./fields";
import { Fault } from "./jobs";

/** Short enough to read out to a class. */
export function freshSeed(): string {
  return String(1 + Math.floor(Math.random() * 999_999));
}

export function readSeed(fields: Fields): bigint {
  const seed = fields.wholeNumber("seed", 20);
  if (seed !== undefined && seed < 2n ** 64n) return seed;
  throw new Fault("this is not a seed", "type a whole number below 2⁶⁴", { option: "seed" });
}
