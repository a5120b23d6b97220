// What the page may ask of the library. `src/lib.rs` is the other side.

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** Options by the names of their flags. A name may come more than once. */
export type Settings = [name: string, value: string][];

export interface Question {
  source: { file: NamedBytes } | { like: string } | { uniform: string };
  settings: Settings;
}

export interface Search {
  question: Question;
  seconds: number;
  all: boolean;
  count: boolean;
  limit?: number;
}

export interface Order {
  settings: Settings;
  seed: bigint;
  count?: number;
  levels: string[];
  kinds: string[];
  names: string[];
}

export interface Marking {
  responses: NamedBytes;
  against: { key: NamedBytes } | { question: Question };
  nameColumns: string[];
  answerColumns: string[];
  sheetColumn?: string;
  resubmissions: string;
}

/** Plain text, or markup that the library wrote. */
export type Words = string | { html: string };

export interface Shown {
  html: string;
  notes: { label: string; html: string }[];
}

/** Ways are a number, or as typed where they are not exact. */
export type Table = { total: number; ways: number | string }[];

export interface Jobs {
  form(input: Question): { rows: [number, string][] | null; settings: Settings; notes: string[] };
  solve(input: Search): { result: Shown; pictures: string; ending: "found" | "none" | "unfinished" };
  solutions(input: Search): string;
  nearest(input: Search): Shown;
  explain(input: { question: Question; seconds: number; hints?: number }): {
    html: string;
    hints?: number;
    page?: string;
  };
  solutionNets(input: Search): string;
  nets(dice: string): string;
  totals(dice: string): { table: Table };
  puzzle(input: Order): { html: string; csv: string; table: Table; sides: number[] };
  check(input: { question: Question; answer: string }): { result: Shown; correct: boolean };
  names(list: NamedBytes): string[];
  classSet(input: Order): { summary: Shown; files: [path: string, text: string][] };
  mark(input: Marking): { summary: Shown; csv: string; slips: string };
}

export type Input<Job extends keyof Jobs> = Parameters<Jobs[Job]>[0];
export type Output<Job extends keyof Jobs> = ReturnType<Jobs[Job]>;

export interface Place {
  source?: string | null;
  option?: string | null;
  line?: number | null;
  column?: number | null;
}

export interface Progress {
  found: number;
  fraction: number | undefined;
}

export type ToWorker = { wasm: ArrayBuffer } | { job: keyof Jobs; input: unknown };

export type FromWorker =
  | { done: unknown }
  | { fault: { place: Place; cause: Words; fix: Words } }
  | { progress: Progress }
  | { crash: string };

/** Bad input, as a place, a cause and a fix. */
export class Fault extends Error {
  constructor(
    readonly reason: Words,
    readonly fix: Words,
    readonly place: Place = {},
  ) {
    super(typeof reason === "string" ? reason : reason.html);
  }
}
