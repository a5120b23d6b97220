// Starts the views.

import { ClassView } from "./class/view";
import { part } from "./dom";
import { keepDroppedFiles } from "./files";
import { takeLinks } from "./links";
import { PlayView } from "./play/view";
import { Router } from "./router";
import { SolveView } from "./solve/view";
import { ThrowsView } from "./throws/view";

const throws = new ThrowsView();
const solve = new SolveView((question) => {
  router.turnTo(throws);
  throws.count(question);
});
const router = new Router([solve, new PlayView(), throws, new ClassView(() => solve.question())]);

part("keep").hidden = location.protocol === "file:";
keepDroppedFiles();
takeLinks();
