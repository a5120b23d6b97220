// The worked solution of a puzzle, whole or one hint at a time.

import { button, make } from "./dom";
import type { Fields } from "./fields";
import { print } from "./files";
import type { Question } from "./jobs";
import { libraryHtml, Panel } from "./panel";

export class Tutor {
  private readonly panel: Panel;
  private readonly hintButton = button("Give a hint", () => this.hint());
  private given = 0;

  constructor(
    host: HTMLElement,
    private readonly asked: () => { question: Question; seconds: number },
    fields?: Fields,
  ) {
    const whole = button("Show the worked solution", () => this.reveal());
    host.append(make("div", { class: "actions" }, this.hintButton, whole));
    this.panel = new Panel(host, { fields });
  }

  reset(): void {
    this.panel.clear();
    this.setGiven(0);
  }

  private setGiven(given: number): void {
    this.given = given;
    this.hintButton.textContent = given === 0 ? "Give a hint" : "Next hint";
  }

  private hint(): Promise<unknown> {
    return this.panel.attempt(async (engine) => {
      const { html, hints = 0 } = await engine.run("explain", { ...this.asked(), hints: this.given + 1 });
      const end = hints > this.given ? "" : make("p", { class: "notice" }, "There are no more hints.");
      this.panel.show(make("div", { class: "hints" }, libraryHtml(html)), end);
      this.setGiven(hints);
    });
  }

  private reveal(): Promise<unknown> {
    return this.panel.attempt(async (engine) => {
      const { html, page = "" } = await engine.run("explain", this.asked());
      const printer = button("Print the worked solution", () => print(page));
      this.panel.show(libraryHtml(html), make("div", { class: "actions" }, printer));
      this.setGiven(0);
    });
  }
}
