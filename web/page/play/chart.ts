// The player's totals against the target: each total is a column of slots to fill.

import { make } from "../dom";
import type { Table } from "../jobs";

/** In pixels: what the headings take, and what a column needs for its figures to stay apart. */
const HEADS_WIDTH = 52;
const COLUMN_WIDTH = 24;
/** In a taller chart, a slot stands for several ways. */
const MOST_SLOTS = 40;

function column(total: number, wanted: number | string, made: number, unit: number): HTMLElement {
  const [filled, slots] = [Math.ceil(made / unit), Math.ceil((typeof wanted === "number" ? wanted : made) / unit)];
  const blocks = Array.from({ length: Math.max(slots, filled) }, (_, place) =>
    make("i", { class: place >= slots ? "over" : place < filled ? "made" : "" }),
  );
  const state = typeof wanted === "string" ? "open" : made === wanted ? "met" : made > wanted ? "exceeded" : "short";
  const figures = [make("b", {}, String(total)), make("span", {}, String(made)), make("span", {}, String(wanted))];
  const label = `Total ${total}: you have ${made}, and the target is ${wanted === "?" ? "hidden" : wanted}`;
  const picture = make(
    "div",
    { role: "img", "aria-label": label },
    make("div", { class: "stack" }, ...blocks),
    ...figures,
  );
  return make("li", { class: state }, picture);
}

/** In as many bands as it takes to fit the width. */
export function chart(target: Table, made: Table, width: number): HTMLElement[] {
  const totals = [...new Set([...target, ...made].map((row) => row.total))].sort((a, b) => a - b);
  const waysIn = (table: Table, total: number) => table.find((row) => row.total === total)?.ways ?? 0;
  const tallest = Math.max(1, ...[...target, ...made].map((row) => Number(row.ways) || 0));
  const unit = Math.ceil(tallest / MOST_SLOTS);
  const columns = totals.map((total) => column(total, waysIn(target, total), Number(waysIn(made, total)), unit));
  const bands = Math.ceil(columns.length / Math.max(4, Math.floor((width - HEADS_WIDTH) / COLUMN_WIDTH)));
  const across = Math.ceil(columns.length / bands);
  return Array.from({ length: bands }, () => {
    const heads = ["Total", "Yours", "Target"].map((head) => make("span", {}, head));
    const list = make(
      "ol",
      { class: bands > 1 ? "tally banded" : "tally" },
      make("li", { class: "heads", "aria-hidden": "true" }, ...heads),
    );
    list.append(...columns.splice(0, across));
    list.style.setProperty("--across", String(across));
    list.style.setProperty("--tallest", String(Math.ceil(tallest / unit)));
    return list;
  });
}
