// Starts the three views, and shows the one that the address names.

import { ClassView } from "./class/view";
import { part } from "./dom";
import { keepDroppedFiles } from "./files";
import { currentLink } from "./links";
import type { View } from "./links";
import { PlayView } from "./play/view";
import { SolveView } from "./solve/view";

const solve = new SolveView();
const views: Record<string, View> = { solve, play: new PlayView(), class: new ClassView(() => solve.question()) };

function route(): void {
  const { view, settings } = currentLink();
  const shown = Object.hasOwn(views, view) ? view : "solve";
  for (const name of Object.keys(views)) {
    part(`${name}-view`).hidden = name !== shown;
    part(`${name}-tab`).setAttribute("aria-current", name === shown ? "page" : "false");
  }
  document.title = `undice: ${part(`${shown}-tab`).textContent}`;
  views[shown]?.open(settings);
}

part("keep").hidden = location.protocol === "file:";
keepDroppedFiles();
addEventListener("hashchange", route);
route();
