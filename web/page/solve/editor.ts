// Where the table comes from: typed cells, pasted text or a file, or dice to copy.

import { fromBase64, fromText, toBase64 } from "../bytes";
import { byId, onClick, part } from "../dom";
import type { NamedBytes, Place, Question, Settings } from "../jobs";
import { Grid, MOST_ROWS } from "./grid";
import type { Row } from "./grid";

const MODES = ["table", "text", "like"] as const;
type Mode = (typeof MODES)[number];

/** Results are headed "Dice for" this. */
const NAME = "this table";
const MOST_LINKED_BYTES = 30_000;
const TOTALS_OF_TWO_CUBES = Array.from({ length: 11 }, (_, place): Row => [String(place + 2), ""]);

const escaped = (cell: string) => cell.replace(/[%:,]/g, encodeURIComponent);
const unescaped = (cell = "") => cell.replace(/%(25|3A|2C)/g, decodeURIComponent);

export class Editor {
  private readonly grid: Grid;
  private readonly text = byId("pasted", HTMLTextAreaElement);
  private readonly like = byId("like", HTMLInputElement);
  private file?: NamedBytes;

  constructor(onTablePasted: (text: string) => void) {
    this.grid = new Grid(part("grid"), onTablePasted);
    this.grid.rows = TOTALS_OF_TWO_CUBES;
    part("modes").addEventListener("input", () => this.setMode(this.mode));
    onClick("close-file", () => {
      this.setText("");
      this.focus();
      this.text.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  get mode(): Mode {
    return MODES.find((mode) => byId(`mode-${mode}`, HTMLInputElement).checked) ?? "table";
  }

  private setMode(shown: Mode): void {
    byId(`mode-${shown}`, HTMLInputElement).checked = true;
    for (const mode of MODES) part(`source-${mode}`).hidden = mode !== shown;
    part("open-file").hidden = !this.file;
    this.text.hidden = Boolean(this.file);
    part("file-name").textContent = this.file?.name ?? "";
  }

  setRows(rows: Row[]): void {
    this.grid.rows = rows;
    this.file = undefined;
    this.text.value = "";
    this.setMode("table");
  }

  setText(text: string): void {
    this.file = undefined;
    this.text.value = text;
    this.setMode("text");
  }

  setFile(file: NamedBytes): void {
    this.file = file;
    this.setMode("text");
  }

  clear(): void {
    this.like.value = "";
    this.setRows(TOTALS_OF_TWO_CUBES);
  }

  focus(): void {
    if (this.mode === "table") this.grid.focus();
    else this.text.focus();
  }

  /** Nothing until something has been entered. */
  source(): Question["source"] | undefined {
    switch (this.mode) {
      case "table":
        return this.grid.rows.some(([, ways]) => ways) ? { file: fromText(NAME, this.grid.csv()) } : undefined;
      case "text":
        if (this.file) return { file: this.file };
        return this.text.value.trim() ? { file: fromText(NAME, this.text.value) } : undefined;
      case "like": {
        const like = this.like.value.trim();
        if (!like) return undefined;
        return /^-?\d+\s*\.\.\s*-?\d+$/.test(like) ? { uniform: like } : { like };
      }
    }
  }

  /** Marks the place of a fault, and no other, and gives a name for it if there is a better one. */
  blame(place: Place = {}): string | undefined {
    const inDice = place.option === "like" || place.option === "uniform";
    const inTable = place.source === NAME;
    this.like.setAttribute("aria-invalid", String(inDice));
    this.text.setAttribute("aria-invalid", String(inTable && this.mode === "text" && Boolean(place.line)));
    const cell = this.grid.blame(inTable && this.mode === "table" ? place : {});
    if (inDice) return "";
    if (!inTable) return undefined;
    if (this.mode === "table" || !place.line) return cell ?? "";
    const line = this.text.value.split("\n")[place.line - 1]?.trim().slice(0, 40) ?? "";
    return `Line ${place.line} (“${line}”)${place.column ? `, column ${place.column}` : ""}`;
  }

  /** The source as part of a link, unless it is too long for one. */
  save(): Settings | undefined {
    if (this.mode === "like") return [["like", this.like.value]];
    if (this.mode === "table") return [["table", this.grid.rows.map((row) => row.map(escaped).join(":")).join(",")]];
    if ((this.file?.bytes ?? this.text.value).length > MOST_LINKED_BYTES) return undefined;
    if (!this.file) return [["text", this.text.value]];
    return Object.entries({ file: this.file.name, bytes: toBase64(this.file.bytes) });
  }

  restore(settings: Settings): void {
    const { table, text, like, file, bytes = "" }: Record<string, string | undefined> = Object.fromEntries(settings);
    this.clear();
    if (table) {
      const pairs = table.split(",").map((row) => row.split(":"));
      const rows = pairs.map(([total, ways]): Row => [unescaped(total), unescaped(ways)]);
      if (rows.length <= 2 * MOST_ROWS) this.setRows(rows);
      else this.setText(rows.map((row) => row.join("\t")).join("\n"));
    } else if (text !== undefined) {
      this.setText(text);
    } else if (like !== undefined) {
      this.like.value = like;
      this.setMode("like");
    } else if (file && bytes.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(bytes)) {
      this.setFile({ name: file, bytes: fromBase64(bytes) });
    }
  }
}
