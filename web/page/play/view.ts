// Play: a new puzzle, faces to fill in, and a verdict.

import { csvOf, fromText } from "../bytes";
import { button, byId, make, onClick, onSubmit, part, showText } from "../dom";
import { Fields } from "../fields";
import { asRows, Fault } from "../jobs";
import type { Board, Question, Request, Row, Settings, Table } from "../jobs";
import { leftOut, linkTo, offerLink, rowsInLink, rowsOfLink } from "../links";
import { freshSeed } from "../numbers";
import { libraryHtml, Panel } from "../panel";
import { isSame, onDifferent } from "../same";
import { NO_HELP, Tutor } from "../tutor";
import type { Lesson } from "../tutor";
import { View } from "../view";
import { chart } from "./chart";
import { CHOICE_NAMES, choicesOf, feasible, levelsFor, order, POSSIBLE_OR_NOT, whyUnknown } from "./choices";
import type { Choices } from "./choices";
import { diceOf, Faces, isFace } from "./faces";

declare const RULE_LABELS: Record<string, string>;

const MOST_FACES = 120;
const SEED_ALONE =
  "This link has a seed and no table, so this is today’s puzzle for that seed. It may differ from the sender’s.";

interface State {
  choices: Choices;
  rules: Settings;
  /** There are none until the puzzle has been dealt. */
  rows: Row[] | undefined;
  faces: string[];
  /** The sets of dice that have been put by, where every set is asked for. */
  found: string[];
  /** For a misprint: the total that the player suspects, and its true ways. */
  correction: Row;
  /** The parts of the answer that has a verdict. */
  checked: string[] | undefined;
  lesson: Lesson;
  notice: string;
}

function undealt(choices: Choices, notice = ""): State {
  const attempt = { faces: [], found: [], correction: ["", ""] as Row, checked: undefined, lesson: NO_HELP };
  return { choices, rules: [], rows: undefined, notice, ...attempt };
}

function question(rows: Row[], settings: Settings): Question {
  return { source: { file: fromText("this puzzle", csvOf(["total", "ways"], rows)) }, settings };
}

export class PlayView extends View<State> {
  private readonly form = byId("play-order", HTMLFormElement);
  private readonly fields = new Fields(this.form);
  private readonly faces = new Faces(part("faces"), (faces, burst) => this.edit({ faces, checked: undefined }, burst));
  private readonly cells = [byId("wrong-total", HTMLInputElement), byId("true-ways", HTMLInputElement)] as const;
  private readonly setter = new Panel(part("question"), { fields: this.fields });
  private readonly tally = new Panel(part("tally"));
  private readonly verdict = new Panel(part("verdict"));
  private readonly tutor = new Tutor(part("play-tutor"), {
    request: (help) => this.request(help),
    learn: (lesson) => this.amend({ lesson }),
  });
  /** What the library made of the puzzle in the state. */
  private board?: Board;

  constructor() {
    super("play", undealt(choicesOf([])));
    onSubmit(this.form, () => this.choose());
    this.form.addEventListener("change", () => this.choose());
    onClick("new-puzzle", () => this.deal({ ...choicesOf(this.fields.read()), seed: freshSeed() }));
    for (const cell of this.cells) {
      const read = (): Row => [this.cells[0].value.trim(), this.cells[1].value.trim()];
      cell.addEventListener("input", () => this.edit({ correction: read(), checked: undefined }, cell.id));
    }
    onSubmit(byId("attempt", HTMLFormElement), () => this.check());
    onClick("no-such-dice", () => this.amend({ checked: ["impossible"] }));
    onClick("put-by", () => {
      if (!this.isUnfilled()) this.edit({ found: this.sets(), faces: [], checked: undefined });
      this.faces.focusUnfilled();
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.refresh())).observe(part("tally"));
    offerLink("play-link", () => linkTo(this.name, this.toLink()));
  }

  fromLink(link: Settings): State {
    const has = (name: string) => link.some((setting) => setting[0] === name && setting[1]);
    const isRule = ([name]: Settings[0]) => Object.hasOwn(RULE_LABELS, name);
    const unknown = leftOut(link.filter((it) => !isRule(it) && ![...CHOICE_NAMES, "table"].includes(it[0])));
    const [table, rules] = [link.find(([name]) => name === "table")?.[1], link.filter(isRule)];
    if (table) {
      const choices = choicesOf([["kind", POSSIBLE_OR_NOT], ...link]);
      return {
        ...undealt({ ...choices, seed: has("seed") ? choices.seed : "" }, unknown),
        rules,
        rows: rowsOfLink(table),
      };
    }
    const { choices, notice } = feasible(choicesOf(link));
    const isNamed = link.some(([name, value]) => name === "kind" && /^impossible$/i.test(value));
    const hidden = isNamed
      ? "The kind in the link would give the answer away, so this puzzle may be possible or not."
      : "";
    const notices = [notice, hidden, has("seed") && !whyUnknown(choices) ? SEED_ALONE : "", unknown];
    return {
      ...undealt(choices, notices.filter(Boolean).join(" ")),
      rules: rules.filter(([name]) => name !== "sides"),
    };
  }

  /** The puzzle, and nothing of the attempt. */
  toLink(): Settings {
    const { choices, rules, rows } = this.state;
    const chosen = Object.entries({ ...choices }).filter(([name, value]) => value && !(rows && name === "sides"));
    return [...chosen, ...rules, ...(rows ? [["table", rowsInLink(rows)] as Settings[0]] : [])];
  }

  protected draw(): void {
    const { choices, rules, rows, faces, found, correction, checked, lesson, notice } = this.state;
    this.showChoices(choices);
    part("play-notice").textContent = notice;
    this.setPuzzle({ choices, rules, rows });
    const board = this.board;
    part("board").hidden = !board;
    if (!board) return;
    this.faces.show(board, faces);
    this.cells.forEach(
      (cell, side) => cell.value.trim() === correction[side] || showText(cell, correction[side] ?? ""),
    );
    part("correction").hidden = board.ask !== "repair";
    part("no-such-dice").hidden = board.ask !== "one";
    part("put-by").hidden = board.ask !== "all";
    this.showFound(found);
    const dice = diceOf(faces, board.sides ?? []).map((die) => die.filter(isFace));
    this.count([this.corrected(board.table), dice, rules, part("tally").clientWidth]);
    this.judge(checked && { question: question(rows ?? [], rules), parts: checked });
    this.tutor.show(lesson);
  }

  private readonly showChoices = onDifferent((choices: Choices) => {
    this.fields.show(Object.entries({ ...choices }));
    for (const option of this.form.querySelectorAll<HTMLOptionElement>("[name=level] option")) {
      option.disabled = !levelsFor(choices).includes(option.value);
    }
  });

  private readonly setPuzzle = onDifferent(({ choices, rules, rows }: Pick<State, "choices" | "rules" | "rows">) => {
    this.board = undefined;
    this.setter.outdate();
    void this.setter.attempt(async (engine) => {
      if (!rows) {
        const unknown = whyUnknown(choices);
        if (unknown) throw new Fault(unknown, "choose one from the list above");
        const made = await engine.run("puzzle", order(choices, rules));
        this.amend({ rules: made.settings, rows: asRows(made.rows) });
        return;
      }
      const board = await engine.run("board", question(rows, rules));
      if (!board.sides || board.sides.reduce((a, b) => a + b) > MOST_FACES) {
        const reason = `Play needs dice whose sides are fixed, with up to ${MOST_FACES} faces in all`;
        throw new Fault(reason, "use the Solve view for this puzzle, or press New puzzle");
      }
      this.setter.show(libraryHtml(board.html));
      this.board = board;
      this.refresh();
    });
  });

  private readonly showFound = onDifferent((found: string[]) => {
    const item = (set: string) => {
      const remove = button("Remove", () => this.edit({ found: found.filter((it) => it !== set), checked: undefined }));
      return make("li", { class: "file-row" }, make("b", {}, set), remove);
    };
    part("found").replaceChildren(...found.map(item));
  });

  private readonly count = onDifferent(([target, dice, rules, width]: [Table, string[][], Settings, number]) =>
    this.tally.attempt(async (engine) => {
      const notation = dice.map((faces) => `d{${faces.join(",")}}`).join("+");
      const made = dice.every((faces) => faces.length > 0) ? await engine.run("totals", [notation, rules]) : [];
      this.tally.show(...chart(target, made, width));
    }),
  );

  private readonly judge = onDifferent((answer: { question: Question; parts: string[] } | undefined) => {
    this.verdict.clear();
    if (!answer) return;
    void this.verdict.attempt(async (engine) => {
      const { html, ending } = await engine.run("check", answer);
      this.verdict.show(make("div", { class: ending === "done" ? "verdict correct" : "verdict" }, libraryHtml(html)));
    });
  });

  private choose(): void {
    const choices = choicesOf(this.fields.read());
    if (!isSame(choices, this.state.choices)) this.deal(choices);
  }

  private deal(wanted: Choices): void {
    const { choices, notice } = feasible(wanted);
    this.go(undealt(choices, notice));
  }

  /** The total and the ways of the correction, once both are whole numbers. */
  private correction(): Table[0] | undefined {
    const [total, ways] = this.state.correction;
    return isFace(total) && /^\d{1,6}$/.test(ways) ? { total: Number(total), ways: Number(ways) } : undefined;
  }

  private corrected(table: Table): Table {
    const cell = this.correction();
    return cell
      ? [...table.filter(({ total }) => total !== cell.total), cell].sort((a, b) => a.total - b.total)
      : table;
  }

  /** The faces so far, with a question mark for each that is missing. */
  private typed(): string {
    const dice = diceOf(this.state.faces, this.board?.sides ?? []);
    return dice.map((faces) => faces.map((face) => (isFace(face) ? face : "?")).join(",")).join(" + ");
  }

  private sets(): string[] {
    return [...new Set([...this.state.found, this.typed()])].filter((set) => !set.includes("?"));
  }

  private isUnfilled(): boolean {
    const isUnfilled = this.faces.focusUnfilled();
    if (isUnfilled) this.verdict.show(make("p", { class: "notice" }, "Put a whole number on every face first."));
    return isUnfilled;
  }

  private check(): void {
    const isAllPutBy = this.state.found.length > 0 && !this.state.faces.some(Boolean);
    if (!isAllPutBy && this.isUnfilled()) return;
    const cell = this.correction();
    if (!cell && this.state.correction.some(Boolean)) {
      this.verdict.show(make("p", { class: "notice" }, "Put a whole number in both boxes of the correction."));
      return;
    }
    this.amend({ checked: [...(cell ? [`total ${cell.total} should be ${cell.ways}`] : []), ...this.sets()] });
  }

  /** Hints start from the player's own faces and, for a misprint, from their corrected table. */
  private request(help: "hints" | "solution"): Request {
    const { rows = [], rules, faces } = this.state;
    const request = { question: question(rows, rules), seconds: 0, plain: true };
    if (help === "solution") return request;
    const table = this.corrected(this.board?.table ?? []).map(({ total, ways }): Row => [String(total), String(ways)]);
    const asked = this.correction()
      ? question(
          table,
          rules.filter(([name]) => name !== "ask"),
        )
      : request.question;
    return { ...request, question: asked, attempt: faces.some(isFace) ? this.typed() : undefined };
  }
}
