// What the page may ask of the library. `src/lib.rs` is the other side.

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** Options by the names of their flags. A name may come more than once. */
export type Settings = [name: string, value: string][];

export const valuesOf = (settings: Settings, name: string) =>
  settings.flatMap((setting) => (setting[0] === name ? [setting[1]] : []));

export const valueOf = (settings: Settings, name: string) => valuesOf(settings, name).at(-1);

export type Row = [total: string, ways: string];

export interface Question {
  source: { file: NamedBytes } | { like: string } | { uniform: string } | "clues";
  settings: Settings;
  loaded?: boolean;
}

export interface Search {
  question: Question;
  seconds: number;
  all: boolean;
  count: boolean;
  limit?: number;
}

/** For hints or a worked solution. */
export interface Request {
  question: Question;
  seconds: number;
  plain: boolean;
  attempt?: string;
}

export interface Experiment {
  question: Question;
  against?: string;
  from?: string;
  throws?: number;
}

export interface List {
  file: NamedBytes;
  nameColumns: string[];
  levels: Settings;
}

export interface Order {
  settings: Settings;
  seed: bigint;
  count?: number;
  levels: string[];
  kinds: string[];
  title?: string;
  list?: List;
  own?: Question;
}

export interface Marking {
  responses: NamedBytes;
  against: { key: NamedBytes } | { question: Question };
  nameColumns: string[];
  answerColumns: string[];
  sheetColumn?: string;
  overrideColumn?: string;
  resubmissions: string;
  absent: boolean;
  decided: [id: string, isCorrect: boolean][];
}

/** Plain text, or markup that the library wrote. */
export type Words = string | { html: string };

export type Notes = { label: string; html: string }[];

export interface Shown {
  html: string;
  notes: Notes;
  ending: "done" | "negative" | "unfinished";
}

/** Ways are a number, or as typed where they are not exact. */
export type Table = { total: number; ways: number | string }[];

export type Cells = [total: number, ways: string][];

export interface Form {
  rows: Cells | null;
  settings: Settings;
  notes: string[];
}

export interface Repair {
  changes: Cells;
  dice: string;
  rows: Cells;
}

/** Its question, how to answer that, and the answer, with the dice as that leaves them. */
export interface Hint {
  parts: string[];
  dice: string | null;
}

export interface Board {
  html: string;
  table: Table;
  sides: number[] | null;
  faces: { min: number | null; max: number | null };
  ask: "one" | "all" | "repair";
}

export interface Pupil {
  name: string;
  level: string;
}

export interface Doubt {
  id: string;
  text: string;
  isCorrect: boolean | null;
}

export interface Jobs {
  form(input: Question): Form;
  rulesOf(input: Question): Notes;
  solve(input: Search): { result: Shown; pictures: string };
  solutions(input: Search): string;
  nearest(input: Search): { result: Shown; repairs: Repair[]; csv: string };
  hints(input: Request): Hint[];
  worked(input: Request): { result: Shown; page: string };
  solutionNets(input: Search): string;
  nets(dice: string): string;
  totals(input: [dice: string, rules: Settings]): Table;
  fit(input: Experiment): { result: Shown; tallies: [total: string, tally: number][]; page: string };
  rolls(input: { range: string; from?: string; settings: Settings }): Shown;
  puzzle(input: Order): { rows: Cells; settings: Settings };
  board(input: Question): Board;
  questions(input: Question): { html: string; notes: Notes }[];
  check(input: { question: Question; parts: string[] }): Shown;
  pupils(input: List): Pupil[];
  classSet(input: Order): { summary: Shown; files: [path: string, text: string][] };
  mark(input: Marking): { summary: Shown; doubts: Doubt[]; csv: string; slips: string };
}

export const asRows = (cells: Cells) => cells.map(([total, ways]): Row => [String(total), ways]);

export type Input<Job extends keyof Jobs> = Parameters<Jobs[Job]>[0];
export type Output<Job extends keyof Jobs> = ReturnType<Jobs[Job]>;

export interface Place {
  source?: string | null;
  option?: string | null;
  line?: number | null;
  column?: number | null;
}

/** How far a job has come, or one of the first sets of dice that it has found. */
export type Progress = { found: number; fraction: number | undefined } | { dice: string };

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
