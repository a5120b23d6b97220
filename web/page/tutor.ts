// Hints, each in three depths, and the whole worked solution.

import { button, make } from "./dom";
import { print } from "./files";
import type { Hint, Request } from "./jobs";
import { libraryHtml, Panel } from "./panel";
import type { Surroundings } from "./panel";
import { isSame, onDifferent } from "./same";

/** How far a pupil has been helped. */
export interface Lesson {
  hinted?: Request;
  /** How many parts of each hint are showing. */
  depths: number[];
  revealed?: Request;
}

export const NO_HELP: Lesson = { depths: [] };

const PART_NAMES = ["", "How: ", "Answer: "];

interface Pupil {
  /** What help would be about, as things stand. */
  request(help: "hints" | "solution"): Request;
  learn(lesson: Lesson): void;
}

function drawn(hint: Hint, depth: number): HTMLElement {
  const part = (html: string, place: number) =>
    make("p", {}, make("b", {}, PART_NAMES[place] ?? ""), libraryHtml(html));
  const dice = depth >= hint.parts.length ? libraryHtml(hint.dice ?? "") : "";
  return make("li", {}, ...hint.parts.slice(0, depth).map(part), dice);
}

export class Tutor {
  private readonly hintPanel: Panel;
  private readonly solution: Panel;
  private readonly next = button("", () => this.giveHint());
  private readonly deeper = button("", () => this.deepen());
  private readonly actions = make("div", { class: "actions" }, this.deeper, this.next);
  private readonly whole = make("details", { class: "whole-solution" }, make("summary", {}, "The whole solution"));
  private readonly reveal = button("Show the worked solution", () =>
    this.pupil.learn({ ...this.lesson, revealed: this.pupil.request("solution") }),
  );
  private lesson = NO_HELP;
  private hints?: Hint[];
  private isAwaited = false;

  constructor(
    host: HTMLElement,
    private readonly pupil: Pupil,
    surroundings?: Surroundings,
  ) {
    this.hintPanel = new Panel(host, surroundings);
    host.append(this.actions, this.whole);
    this.whole.append(make("div", { class: "actions" }, this.reveal));
    this.solution = new Panel(this.whole, surroundings);
  }

  show(lesson: Lesson): void {
    this.lesson = lesson;
    this.fetchHints(lesson.hinted);
    this.fetchSolution(lesson.revealed);
    this.drawHints();
  }

  private readonly fetchHints = onDifferent((request: Request | undefined) => {
    this.hints = undefined;
    this.hintPanel.clear();
    if (!request) return;
    void this.hintPanel.attempt(async (engine) => {
      this.hints = await engine.run("hints", request);
      this.drawHints();
    });
  });

  private readonly fetchSolution = onDifferent((request: Request | undefined) => {
    this.whole.open = this.reveal.hidden = Boolean(request);
    this.solution.clear();
    if (!request) return;
    void this.solution.attempt(async (engine) => {
      const { result, page } = await engine.run("worked", request);
      const printer = button("Print the worked solution", () => print(page));
      this.solution.show(libraryHtml(result.html), make("div", { class: "actions" }, printer));
    });
  });

  /** Whether the hints that are showing still start from where the pupil is. */
  private goesOn(): boolean {
    return this.lesson.hinted !== undefined && isSame(this.lesson.hinted, this.pupil.request("hints"));
  }

  private giveHint(): void {
    const depths = this.goesOn() ? this.lesson.depths : [];
    this.isAwaited = true;
    this.pupil.learn({ ...this.lesson, hinted: this.pupil.request("hints"), depths: [...depths, 1] });
  }

  private deepen(): void {
    const { depths } = this.lesson;
    this.isAwaited = true;
    this.pupil.learn({ ...this.lesson, depths: depths.with(-1, (depths.at(-1) ?? 0) + 1) });
  }

  private drawHints(): void {
    const { hints, lesson } = this;
    const [depth = 0, last] = [lesson.depths.at(-1), hints?.[lesson.depths.length - 1]];
    const hadFocus = this.deeper === document.activeElement;
    this.deeper.hidden = !last || depth >= last.parts.length;
    this.deeper.textContent = depth < 2 ? "How do I work that out?" : "Answer this hint";
    if (hadFocus && this.deeper.hidden) this.next.focus();
    const fromAttempt = lesson.hinted && !this.goesOn() ? "A hint from where I am now" : "Give a hint";
    this.next.textContent = this.goesOn() ? "Next hint" : fromAttempt;
    this.drawList([hints, lesson.depths]);
  }

  private readonly drawList = onDifferent(([hints, depths]: [Hint[] | undefined, number[]]) => {
    if (!hints) return;
    const items = hints.slice(0, depths.length).map((hint, place) => drawn(hint, depths[place] ?? 1));
    const end = hints.length > 0 ? "There are no more hints." : "There are no hints: no argument is short enough.";
    const notice = depths.length > hints.length ? make("p", { class: "notice" }, end) : "";
    this.hintPanel.show(make("div", { class: "undice" }, make("ol", { class: "hints" }, ...items)), notice);
    if (!this.isAwaited) return;
    this.isAwaited = false;
    for (const fresh of [this.actions, items.at(-1)]) fresh?.scrollIntoView({ block: "nearest" });
  });
}
