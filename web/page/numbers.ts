// The whole numbers that the page reads for itself.

import { Fault, valueOf } from "./jobs";
import type { Settings } from "./jobs";

export function countIn(settings: Settings, option: string): number | undefined {
  const value = valueOf(settings, option);
  if (value === undefined) return undefined;
  if (/^\d{1,9}$/.test(value)) return Number(value);
  throw new Fault(`“${value}” will not do here`, "type a whole number of up to 9 digits", { option });
}

/** Short enough to read out to a class. */
export function freshSeed(): string {
  return String(1 + Math.floor(Math.random() * 999_999));
}

export function asSeed(text: string): bigint {
  if (/^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  throw new Fault(`“${text}” is not a seed`, "type a whole number below 2⁶⁴", { option: "seed" });
}
