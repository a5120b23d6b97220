// The editable table of totals and ways.

import { make } from "../dom";
import type { Place, Row } from "../jobs";
import { isSame } from "../same";
import { lineOfFigures, onSeveral } from "../lines";
import { MOST_ROWS } from "./source";

const FIELD = { class: "cell", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

interface Listener {
  /** `burst` names the cell that was typed in. */
  typed(rows: Row[], burst: string): void;
  filled(rows: Row[], notice: string): void;
  /** Takes a paste that is more than one line of figures. */
  pasted(text: string): void;
}

/** The next total, if those before count up in equal steps. */
function totalAfter(rows: Row[]): string {
  const [before = NaN, last = NaN] = [rows.at(-2), rows.at(-1)].map((row) => (row?.[0] ? Number(row[0]) : undefined));
  const next = last + (Number.isInteger(before) ? last - before : 1);
  return Number.isInteger(next) ? String(next) : "";
}

export class Grid {
  private cells: [total: HTMLInputElement, ways: HTMLInputElement][] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly listener: Listener,
  ) {}

  /** Every row but the empty ones at the end. */
  private rows(): Row[] {
    const rows = this.cells.map(([total, ways]): Row => [total.value.trim(), ways.value.trim()]);
    return rows.slice(0, rows.findLastIndex((row) => row.some(Boolean)) + 1);
  }

  /** Keeps one spare column at the end, and any that is being typed in. */
  show(rows: Row[]): void {
    const inUse = this.cells.findIndex((cells) => cells.some((cell) => cell === document.activeElement));
    const isTyped = isSame(rows, this.rows());
    while (this.cells.length <= rows.length) this.append();
    for (const [total] of this.cells.splice(Math.max(rows.length, inUse) + 1)) total.parentElement?.remove();
    this.cells.forEach(([total, ways], place) => {
      if (!isTyped) [total.value, ways.value] = rows[place] ?? ["", ""];
      total.setAttribute("aria-label", `Total in column ${place + 1}`);
      ways.setAttribute("aria-label", total.value ? `Ways for total ${total.value}` : `Ways in column ${place + 1}`);
      total.placeholder = place === this.cells.length - 1 ? "+" : "";
    });
    const widest = Math.max(2, ...rows.flat().map((cell) => cell.length));
    this.host.style.setProperty("--digits", String(Math.min(widest, 20)));
  }

  /** Marks the cell at this place in the table's CSV, and no other, and gives its name. */
  blame({ line, column }: Place = {}): string | undefined {
    const row = this.cells.filter((cells) => cells.some((cell) => cell.value.trim()))[(line ?? 0) - 2];
    const cell = row?.[column === 1 ? 0 : 1];
    for (const other of this.cells.flat()) other.setAttribute("aria-invalid", String(other === cell));
    return cell?.getAttribute("aria-label") ?? undefined;
  }

  focus(): void {
    this.cells[0]?.[1].focus();
  }

  private append(): void {
    const place = this.cells.length;
    const input = (side: 0 | 1) => {
      // Tab runs along the ways, so that figures typed one after another never land among the totals.
      const cell = make("input", side === 0 ? { ...FIELD, tabindex: "-1" } : FIELD);
      cell.addEventListener("input", () => this.type(place, side));
      cell.addEventListener("keydown", (event) => this.move(event, cell, place, side));
      onSeveral(cell, (text) => this.paste(text, place, side));
      cell.addEventListener("focus", () => cell.select());
      return cell;
    };
    const cells: [HTMLInputElement, HTMLInputElement] = [input(0), input(1)];
    this.cells.push(cells);
    this.host.append(make("div", { class: "column" }, ...cells));
  }

  private type(place: number, side: number): void {
    const [total, ways] = this.cells[place] ?? [];
    const isSpare = side === 1 && place === this.cells.length - 1;
    if (isSpare && total && ways?.value) total.value ||= totalAfter(this.rows().slice(0, place));
    this.listener.typed(this.rows(), `cell ${place} ${side}`);
  }

  private move(event: KeyboardEvent, cell: HTMLInputElement, place: number, side: number): void {
    const [before, after] = [this.cells[place - 1]?.[side], this.cells[place + 1]?.[side]];
    const targets: Record<string, HTMLInputElement | undefined> = event.shiftKey
      ? { Tab: side === 0 ? before : undefined }
      : {
          ArrowUp: this.cells[place]?.[0],
          ArrowDown: this.cells[place]?.[1],
          ArrowLeft: cell.selectionStart === 0 ? before : undefined,
          ArrowRight: cell.selectionEnd === cell.value.length ? after : undefined,
          Enter: after,
          Tab: side === 0 ? (after ?? this.cells[0]?.[1]) : undefined,
        };
    const target = targets[event.key];
    if (!target) return;
    event.preventDefault();
    target.focus();
  }

  /** One line of figures fills the cells from here on, as in a spreadsheet. */
  private paste(text: string, place: number, side: 0 | 1): void {
    const figures = lineOfFigures(text);
    if (!figures || figures.length > MOST_ROWS) {
      this.listener.pasted(text);
      return;
    }
    const rows = this.rows();
    const [had, end] = [rows.length, place + figures.length];
    while (rows.length < end) rows.push([side === 1 ? totalAfter(rows) : "", ""]);
    figures.forEach((figure, step) => rows[place + step]?.splice(side, 1, figure));
    const span = (from: number, to: number) => [...new Set([rows[from]?.[0], rows[to - 1]?.[0]])].join(" to ");
    const notice = [
      side === 1 ? `Pasted as the ways of ${span(place, end)}.` : "Pasted as totals.",
      end > had && side === 1 ? `The table was extended to hold ${span(had, end)}.` : "",
      rows.slice(end).some((row) => row[side]) ? `The cells for ${span(end, had)} are as they were.` : "",
    ];
    this.listener.filled(rows, notice.filter(Boolean).join(" "));
  }
}
