// Where the table comes from: typed cells, pasted text or a file, or dice to copy.

import { csvOf, fromBase64, fromText, toBase64 } from "../bytes";
import { valueOf } from "../jobs";
import type { NamedBytes, Question, Row, Settings } from "../jobs";
import { rowsInLink, rowsOfLink } from "../links";

export const MODES = ["table", "text", "like"] as const;

/** Only what the mode names is in use. The rest is kept, so that a look at another mode loses nothing. */
export interface Source {
  mode: (typeof MODES)[number];
  rows: Row[];
  text: string;
  like: string;
  /** It stands in place of the text. */
  file?: NamedBytes;
}

/** Results are headed "Dice for" this. */
export const NAME = "this table";
/** A longer table is left as the text or file that it came in. */
export const MOST_ROWS = 250;
export const LINK_NAMES = ["table", "text", "like", "file", "bytes"];
const MOST_LINKED_BYTES = 30_000;
const MOST_WORDED_LINES = 3;

export const BLANK: Source = {
  mode: "table",
  rows: Array.from({ length: 11 }, (_, place) => [String(place + 2), ""]),
  text: "",
  like: "",
};

/** Nothing until something has been entered. */
export function origin({ mode, rows, text, like, file }: Source): Question["source"] | undefined {
  switch (mode) {
    case "table":
      return rows.some(([, ways]) => ways) ? { file: fromText(NAME, csvOf(["total", "ways"], rows)) } : undefined;
    case "text":
      return file ? { file } : text.trim() ? { file: fromText(NAME, text) } : undefined;
    case "like":
      if (!like.trim()) return undefined;
      return /^\s*-?\d+\s*\.\.\s*-?\d+\s*$/.test(like) ? { uniform: like.trim() } : { like: like.trim() };
  }
}

/** What has been entered, in the parts by which a corrected table is told from another one. */
export function partsOf({ mode, rows, text, like, file }: Source): string[] {
  if (mode === "table") return rows.filter(([, ways]) => ways).map(String);
  if (mode === "text" && file) return [`${file.name} ${file.bytes.length}`];
  const lines = (mode === "like" ? like : text).split("\n", MOST_ROWS);
  return lines.map((line) => line.replace(/\s/g, "")).filter(Boolean);
}

/** A table has words in its title and headings. One with more, or a workbook, may be a list of pupils. */
export function mayHoldNames({ text, file }: Source): boolean {
  const lines = `${text}\n${new TextDecoder().decode(file?.bytes)}`.replace(/^#.*/gm, "").split(/[\r\n]+/);
  const words = lines.map((line) => line.match(/[\p{L}\0]{2,}/gu)?.join()).filter(Boolean);
  return new Set(words).size > MOST_WORDED_LINES || lines.some((line) => /\0|name|pupil|student/i.test(line));
}

/** There is nothing if it is too long, or private. */
export function sourceInLink(source: Source): Settings | undefined {
  const { mode, rows, text, like, file } = source;
  if (mode === "like") return [["like", like]];
  if (mode === "table") return [["table", rowsInLink(rows)]];
  if ((file?.bytes ?? text).length > MOST_LINKED_BYTES || mayHoldNames(source)) return undefined;
  return file ? Object.entries({ file: file.name, bytes: toBase64(file.bytes) }) : [["text", text]];
}

export function sourceOfLink(settings: Settings): Source {
  const [table, text, like, name, bytes = ""] = LINK_NAMES.map((name) => valueOf(settings, name));
  if (table) {
    const rows = rowsOfLink(table);
    if (rows.length <= 2 * MOST_ROWS) return { ...BLANK, rows };
    return { ...BLANK, mode: "text", text: rows.map((row) => row.join("\t")).join("\n") };
  }
  if (text !== undefined) return { ...BLANK, mode: "text", text };
  if (like !== undefined) return { ...BLANK, mode: "like", like };
  const isWhole = bytes.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(bytes);
  return name && isWhole ? { ...BLANK, mode: "text", file: { name, bytes: fromBase64(bytes) } } : BLANK;
}
