// A key for each total, to tap as the dice are thrown.

import { button, make, showText } from "../dom";
import type { Row } from "../jobs";
import { lineOfFigures, onSeveral } from "../lines";
import { onDifferent } from "../same";

interface Listener {
  /** Takes new tallies. `burst` names a box that was typed in. */
  tallied(rows: Row[], notice: string, burst?: string): void;
  /** Takes a paste that is not a line of tallies for these keys. */
  pasted(text: string): void;
}

export const isTally = (text: string) => /^\d*$/.test(text);

export class Pad {
  private counts = new Map<string, HTMLInputElement>();

  constructor(
    private readonly host: HTMLElement,
    private readonly listener: Listener,
  ) {}

  show(totals: string[], rows: Row[]): void {
    this.build(totals);
    const tallies = new Map(rows);
    for (const [total, count] of this.counts) {
      const tally = tallies.get(total) ?? "";
      if (count.value.trim() !== tally) showText(count, tally);
      count.setAttribute("aria-invalid", String(!isTally(tally)));
    }
  }

  private paste(text: string, totals: string[]): void {
    const figures = lineOfFigures(text);
    if (!figures || figures.length > totals.length) {
      this.listener.pasted(text);
      return;
    }
    const rows = figures.map((figure, step): Row => [totals[step] ?? "", figure]);
    this.listener.tallied(rows, `Pasted as the tallies of ${totals[0]} to ${rows.at(-1)?.[0]}.`);
  }

  /** The keys stay where they are while the tallies change, so that no quick tap is lost. */
  private readonly build = onDifferent((totals: string[]) => {
    this.counts = new Map();
    const key = (total: string, place: number) => {
      const field = { class: "cell", inputmode: "numeric", placeholder: "0", autocomplete: "off" };
      const count = make("input", { ...field, "aria-label": `Tally of ${total}` });
      count.addEventListener("focus", () => count.select());
      count.addEventListener("input", () => this.listener.tallied([[total, count.value.trim()]], "", `tally ${total}`));
      onSeveral(count, (text) => this.paste(text, totals.slice(place)));
      const tap = button(total, () => {
        if (isTally(count.value.trim()))
          this.listener.tallied([[total, String(Number(count.value) + 1)]], `Last: ${total}.`);
        else count.focus();
      });
      tap.setAttribute("aria-label", `Add a throw of ${total}`);
      this.counts.set(total, count);
      return make("div", {}, tap, count);
    };
    this.host.replaceChildren(...totals.map(key));
  });
}
