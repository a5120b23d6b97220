// The controls for the table.

import { byId, onClick, part, showText } from "../dom";
import type { Place } from "../jobs";
import { Grid } from "./grid";
import { MODES, NAME } from "./source";
import type { Source } from "./source";

interface Listener {
  edited(change: Partial<Source>, burst?: string, notice?: string): void;
  /** Takes a whole new table. */
  pasted(text: string): void;
}

export class Editor {
  private readonly grid: Grid;
  private readonly text = byId("pasted", HTMLTextAreaElement);
  private readonly like = byId("like", HTMLInputElement);
  private mode: Source["mode"] = "table";

  constructor(listener: Listener) {
    this.grid = new Grid(part("grid"), {
      typed: (rows, burst) => listener.edited({ rows }, burst),
      filled: (rows, notice) => listener.edited({ rows }, undefined, notice),
      pasted: (text) => listener.pasted(text),
    });
    for (const mode of MODES) part(`mode-${mode}`).addEventListener("input", () => listener.edited({ mode }, "mode"));
    this.like.addEventListener("input", () => listener.edited({ like: this.like.value }, "like"));
    this.text.addEventListener("input", () => listener.edited({ text: this.text.value }, "text"));
    // A paste over the whole text is a new table; any other is an edit.
    this.text.addEventListener("paste", (event) => {
      const { value, selectionStart, selectionEnd } = this.text;
      if ((value.slice(0, selectionStart) + value.slice(selectionEnd)).trim()) return;
      event.preventDefault();
      listener.pasted(event.clipboardData?.getData("text/plain") ?? "");
    });
    onClick("close-file", () => {
      listener.edited({ file: undefined });
      this.focus();
    });
  }

  show({ mode, rows, text, like, file }: Source): void {
    const hadFocus = part(`source-${this.mode}`).contains(document.activeElement) && mode !== this.mode;
    this.mode = mode;
    byId(`mode-${mode}`, HTMLInputElement).checked = true;
    for (const other of MODES) part(`source-${other}`).hidden = other !== mode;
    this.grid.show(rows);
    showText(this.text, text);
    showText(this.like, like);
    part("open-file").hidden = !file;
    this.text.hidden = Boolean(file);
    part("file-name").textContent = file?.name ?? "";
    if (hadFocus) this.focus();
  }

  focus(): void {
    if (this.mode === "table") this.grid.focus();
    else (this.mode === "like" ? this.like : this.text).focus();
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
}
