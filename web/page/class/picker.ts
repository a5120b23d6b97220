// A teacher's own puzzle, taken from Solve or from a file, and shown as it was taken.

import { fromFile } from "../bytes";
import { button, make } from "../dom";
import { onFile } from "../files";
import type { Question } from "../jobs";
import { libraryHtml, notesList, Panel } from "../panel";
import { isSame, onDifferent } from "../same";

const MOST_SHOWN = 3;

export class Picker {
  private readonly notice = make("p", { class: "aside", role: "status" });
  private readonly panel: Panel;
  private fromSolve?: Question;

  constructor(
    host: HTMLElement,
    private readonly inSolve: () => Question | undefined,
    take: (question: Question) => void,
  ) {
    const file = make("input", { type: "file", class: "unseen" });
    const copy = button("Take the puzzle in Solve", () => {
      const question = inSolve();
      if (question && !question.loaded) take((this.fromSolve = question));
      else this.notice.textContent = question ? "Loaded dice cannot be set or marked." : "There is no puzzle in Solve.";
    });
    const opener = make("label", { class: "button" }, "Open a puzzle file", file);
    const shown = make("div", { class: "picked" });
    host.append(make("div", { class: "actions" }, copy, opener), this.notice, shown);
    this.panel = new Panel(shown);
    onFile(file, host, (chosen) =>
      this.panel.attempt(async () => take({ source: { file: await fromFile(chosen) }, settings: [] })),
    );
  }

  show(question: Question | undefined): void {
    const hasChanged = question && question === this.fromSolve && !isSame(question, this.inSolve());
    this.notice.textContent = hasChanged ? "Solve has changed since. The puzzle in use is still the one below." : "";
    this.describe(question);
  }

  private readonly describe = onDifferent((question: Question | undefined) => {
    this.panel.clear();
    if (!question) return;
    void this.panel.attempt(async (engine) => {
      const puzzles = await engine.run("questions", question);
      const more = puzzles.length > MOST_SHOWN ? make("p", {}, `And ${puzzles.length - MOST_SHOWN} more.`) : "";
      const shown = puzzles.slice(0, MOST_SHOWN).flatMap(({ html, notes }) => [libraryHtml(html), notesList(notes)]);
      this.panel.show(...shown, more);
    });
  });
}
