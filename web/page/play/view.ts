// Play: a new puzzle, faces to fill in, and a verdict.

import { fromText } from "../bytes";
import { byId, make, onClick, onSubmit, part } from "../dom";
import { Fields } from "../fields";
import type { Question, Settings, Table } from "../jobs";
import { offerLink, updateLink } from "../links";
import type { View } from "../links";
import { libraryHtml, Panel } from "../panel";
import { freshSeed, readSeed } from "../seed";
import { Tutor } from "../tutor";
import { chart } from "./chart";
import { Faces } from "./faces";

export class PlayView implements View {
  private readonly form = byId("play-order", HTMLFormElement);
  private readonly fields = new Fields(this.form);
  private readonly faces = new Faces(part("faces"));
  private readonly setter = new Panel(part("question"), { fields: this.fields });
  private readonly tally = new Panel(part("tally"));
  private readonly verdict = new Panel(part("verdict"));
  private readonly tutor = new Tutor(part("play-tutor"), () => ({ question: this.question(), seconds: 0 }));
  private puzzle?: { csv: string; table: Table };

  constructor() {
    onSubmit(this.form, () => this.deal());
    this.form.addEventListener("change", () => void this.deal());
    onClick("new-puzzle", () => this.dealAfresh());
    part("faces").addEventListener("input", () => void this.count());
    onSubmit(byId("attempt", HTMLFormElement), () => this.checkFaces());
    onClick("no-such-dice", () => this.check("impossible"));
    offerLink("play-link");
  }

  open(settings: Settings): void {
    if (settings.length > 0) {
      this.form.reset();
      this.fields.write([["seed", freshSeed()]]);
      this.fields.write(settings);
      void this.deal();
    } else if (this.puzzle) updateLink("play", this.fields.read());
    else void this.dealAfresh();
  }

  private question(): Question {
    return { source: { file: fromText("this puzzle", this.puzzle?.csv ?? "") }, settings: [] };
  }

  private dealAfresh(): Promise<unknown> {
    this.fields.write([["seed", freshSeed()]]);
    return this.deal();
  }

  private deal(): Promise<unknown> {
    this.puzzle = undefined;
    this.tutor.reset();
    this.verdict.clear();
    part("board").hidden = true;
    updateLink("play", this.fields.read());
    return this.setter.attempt(async (engine) => {
      const puzzle = await engine.run("puzzle", {
        settings: this.fields.read().filter(([name]) => name === "sides"),
        seed: readSeed(this.fields),
        levels: this.fields.values("level"),
        kinds: this.fields.values("kind").flatMap((kinds) => kinds.split(",")),
        names: [],
      });
      this.puzzle = puzzle;
      this.setter.show(libraryHtml(puzzle.html));
      this.faces.reset(puzzle.sides);
      part("no-such-dice").hidden = !this.fields.values("kind")[0]?.startsWith("find");
      part("board").hidden = false;
      await this.count();
    });
  }

  private count(): Promise<unknown> {
    this.verdict.clear();
    return this.tally.attempt(async (engine) => {
      const dice = this.faces.soFar();
      if (!dice) engine.cancel();
      const made = dice ? (await engine.run("totals", dice)).table : [];
      this.tally.show(chart(this.puzzle?.table ?? [], made));
    });
  }

  private checkFaces(): void {
    const [unfilled, dice] = [this.faces.firstUnfilled(), this.faces.soFar()];
    if (dice && !unfilled) void this.check(dice);
    else this.verdict.show(make("p", { class: "notice" }, "Put a whole number on every face first."));
    unfilled?.focus();
  }

  private check(answer: string): Promise<unknown> {
    return this.verdict.attempt(async (engine) => {
      const { result, correct } = await engine.run("check", { question: this.question(), answer });
      this.verdict.show(make("div", { class: correct ? "verdict correct" : "verdict" }, libraryHtml(result.html)));
    });
  }
}
