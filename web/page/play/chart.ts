// The player's totals against the target: each total is a column of slots to fill.

import { make } from "../dom";
import type { Table } from "../jobs";

function column(total: number, wanted: number | string, made: number): HTMLElement {
  const slots = typeof wanted === "number" ? wanted : made;
  const blocks = Array.from({ length: Math.max(slots, made) }, (_, place) =>
    make("i", { class: place >= slots ? "over" : place < made ? "made" : "" }),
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

export function chart(target: Table, made: Table): HTMLElement {
  const totals = [...new Set([...target, ...made].map((row) => row.total))].sort((a, b) => a - b);
  const waysIn = (table: Table, total: number) => table.find((row) => row.total === total)?.ways ?? 0;
  const columns = totals.map((total) => column(total, waysIn(target, total), Number(waysIn(made, total))));
  const heads = ["Total", "Yours", "Target"].map((head) => make("span", {}, head));
  const list = make(
    "ol",
    { class: "tally" },
    make("li", { class: "heads", "aria-hidden": "true" }, ...heads),
    ...columns,
  );
  list.style.setProperty("--tallest", String(Math.max(...[...target, ...made].map((row) => Number(row.ways) || 0))));
  return list;
}
