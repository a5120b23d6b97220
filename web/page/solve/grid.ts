// The editable table of totals and ways.

import { make } from "../dom";
import type { Place } from "../jobs";

export type Row = [total: string, ways: string];

const SPARE_ROW: Row = ["", ""];
const FIELD = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

function quoted(cell: string): string {
  return /[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

export class Grid {
  private cells: [total: HTMLInputElement, ways: HTMLInputElement][] = [];

  /** `onTablePasted` takes a paste that is more than one column. */
  constructor(
    private readonly host: HTMLElement,
    private readonly onTablePasted: (text: string) => void,
  ) {
    host.addEventListener("input", () => this.tidy());
  }

  /** Every row but the empty ones at the end. */
  get rows(): Row[] {
    const rows = this.cells.map(([total, ways]): Row => [total.value.trim(), ways.value.trim()]);
    return rows.slice(0, rows.findLastIndex((row) => row.some(Boolean)) + 1);
  }

  set rows(rows: Row[]) {
    this.cells = [];
    this.host.replaceChildren();
    for (const row of rows) this.append(row);
    this.tidy();
  }

  /** The table as a file, with a line for each row that is not empty. */
  csv(): string {
    const lines = this.rows.filter((row) => row.some(Boolean)).map((row) => row.map(quoted).join(","));
    return ["total,ways", ...lines].join("\n");
  }

  /** Marks the cell at this place in `csv()`, and no other, and gives its name. */
  blame({ line, column }: Place = {}): string | undefined {
    const row = this.cells.filter((cells) => cells.some((cell) => cell.value.trim()))[(line ?? 0) - 2];
    const cell = row?.[column === 1 ? 0 : 1];
    for (const other of this.cells.flat()) other.setAttribute("aria-invalid", String(other === cell));
    return cell?.getAttribute("aria-label") ?? undefined;
  }

  focus(): void {
    this.cells[0]?.[1].focus();
  }

  private append(row: Row): void {
    const place = this.cells.length;
    const input = (side: 0 | 1) => {
      const cell = make("input", { ...FIELD, value: row[side] });
      cell.addEventListener("keydown", (event) => this.move(event, cell, place, side));
      cell.addEventListener("paste", (event) => this.paste(event, place, side));
      cell.addEventListener("focus", () => cell.select());
      return cell;
    };
    const cells: [HTMLInputElement, HTMLInputElement] = [input(0), input(1)];
    this.cells.push(cells);
    this.host.append(make("div", { class: "column" }, ...cells));
  }

  /** Keeps one spare column at the end, the labels true, and the cells wide enough. */
  private tidy(): void {
    if (this.cells.length === this.rows.length) this.append(SPARE_ROW);
    this.cells.forEach(([total, ways], place) => {
      total.setAttribute("aria-label", `Total in column ${place + 1}`);
      ways.setAttribute("aria-label", total.value ? `Ways for total ${total.value}` : `Ways in column ${place + 1}`);
      total.placeholder = place === this.cells.length - 1 ? "+" : "";
    });
    const widest = Math.max(2, ...this.cells.flat().map((cell) => cell.value.length));
    this.host.style.setProperty("--digits", String(Math.min(widest, 20)));
  }

  private move(event: KeyboardEvent, cell: HTMLInputElement, place: number, side: number): void {
    const targets: Record<string, HTMLInputElement | undefined> = {
      ArrowUp: this.cells[place]?.[0],
      ArrowDown: this.cells[place]?.[1],
      ArrowLeft: cell.selectionStart === 0 ? this.cells[place - 1]?.[side] : undefined,
      ArrowRight: cell.selectionEnd === cell.value.length ? this.cells[place + 1]?.[side] : undefined,
      Enter: this.cells[place + 1]?.[0].value ? this.cells[place + 1]?.[side] : this.cells.flat()[2 * place + side + 1],
    };
    const target = targets[event.key];
    if (!target || event.shiftKey) return;
    event.preventDefault();
    target.focus();
  }

  /** One line of values fills the cells from here on, as in a spreadsheet. */
  private paste(event: ClipboardEvent, place: number, side: 0 | 1): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const trimmed = text.replace(/[\r\n]+$/, "");
    if (!/[\t\n]|\S +\S+ +\S/.test(trimmed)) return;
    event.preventDefault();
    const values = trimmed.split(trimmed.includes("\n") ? /\r?\n/ : /\t| +/);
    if (values.length > MOST_ROWS || !values.every((value) => /^[-−\d./%?]*$/.test(value.trim()))) {
      this.onTablePasted(text);
      return;
    }
    values.forEach((value, step) => {
      if (place + step === this.cells.length) this.append(SPARE_ROW);
      const cell = this.cells[place + step]?.[side];
      if (cell) cell.value = value.trim();
    });
    this.host.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** A longer table is left as the text or file that it came in. */
export const MOST_ROWS = 250;
