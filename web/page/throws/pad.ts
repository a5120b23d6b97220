// A key for each total, to tap as the dice are thrown.

import { button, make, showText } from "../dom";
import type { Row } from "../jobs";
import { onDifferent } from "../same";

export class Pad {
  private counts = new Map<string, HTMLInputElement>();

  /** `onTally` is given the total and its new tally, and a name for the box if that was typed in. */
  constructor(
    private readonly host: HTMLElement,
    private readonly onTally: (total: string, tally: string, burst?: string) => void,
  ) {}

  show(totals: string[], rows: Row[]): void {
    this.build(totals);
    const tallies = new Map(rows);
    for (const [total, count] of this.counts) {
      const tally = tallies.get(total) ?? "";
      if (count.value.trim() !== tally) showText(count, tally);
      count.setAttribute("aria-invalid", String(!/^\d*$/.test(tally)));
    }
  }

  /** The keys stay where they are while the tallies change, so that no quick tap is lost. */
  private readonly build = onDifferent((totals: string[]) => {
    this.counts = new Map();
    const key = (total: string) => {
      const field = { class: "cell", inputmode: "numeric", placeholder: "0", autocomplete: "off" };
      const count = make("input", { ...field, "aria-label": `Tally of ${total}` });
      count.addEventListener("focus", () => count.select());
      count.addEventListener("input", () => this.onTally(total, count.value.trim(), `tally ${total}`));
      const tap = button(total, () => this.onTally(total, String((Number.parseInt(count.value) || 0) + 1)));
      tap.setAttribute("aria-label", `Add a throw of ${total}`);
      this.counts.set(total, count);
      return make("div", {}, tap, count);
    };
    this.host.replaceChildren(...totals.map(key));
  });
}
