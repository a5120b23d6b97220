// Solve: a table and its rules, with results that follow the typing.

import { fromFile, fromText } from "../bytes";
import { afterPause, byId, make, onClick, part } from "../dom";
import { Fields } from "../fields";
import { onFile } from "../files";
import { asRows, Fault, valueOf } from "../jobs";
import type { Form, Question, Row, Search, Settings } from "../jobs";
import { leftOut, linkTo, offerLink } from "../links";
import { countIn } from "../numbers";
import { Panel } from "../panel";
import type { Surroundings } from "../panel";
import { onDifferent } from "../same";
import { NO_HELP, Tutor } from "../tutor";
import type { Lesson } from "../tutor";
import { View } from "../view";
import { Editor } from "./editor";
import { keptRules, ruling } from "./kept";
import type { Ruling } from "./kept";
import { Results } from "./results";
import { BLANK, LINK_NAMES, mayHoldNames, MOST_ROWS, origin, sourceInLink, sourceOfLink } from "./source";
import type { Source } from "./source";

/** The first is the opening example. */
declare const CLASSICS: [Classic, ...Classic[]];

interface Classic extends Form {
  name: string;
  title: string;
  text: string;
}

interface State {
  source: Source;
  settings: Settings;
  ruling: Ruling;
  /** Rules that came with a table, and were never touched, go when it does. */
  areRulesBorrowed: boolean;
  lesson: Lesson;
  classic: string;
  notice: string;
}

const USUAL_SECONDS = 60;
/** What each way to combine the faces makes. */
const RESULT_NAMES: Record<string, string> = { difference: "Diff.", product: "Product", max: "Highest", min: "Lowest" };

const rules = new Fields(part("rules"));
const reading = new Fields(part("reading"));
/** The settings that belong with a table. */
const ofTable = (settings: Settings) => [...rules.own(settings), ...reading.own(settings)];

function stateOf(source: Source, settings: Settings): State {
  const own = ruling(ofTable(settings), source);
  return { source, settings, ruling: own, areRulesBorrowed: true, lesson: NO_HELP, classic: "", notice: "" };
}

function stateOfClassic({ name, rows, text, settings }: Classic, others: Settings): State {
  const source: Source = rows ? { ...BLANK, rows: asRows(rows) } : text ? { ...BLANK, mode: "text", text } : BLANK;
  return { ...stateOf(source, [...settings, ...others]), classic: name };
}

export class SolveView extends View<State> {
  private readonly fields = new Fields(this.root);
  private readonly classics = byId("classics", HTMLSelectElement);
  private readonly loader = new Panel(part("loading"));
  private readonly editor = new Editor({
    edited: (change, burst, notice = "") => this.ask({ source: { ...this.state.source, ...change }, notice }, burst),
    pasted: (text) => void this.load(text),
  });
  private readonly results: Results;
  private readonly tutor: Tutor;

  constructor(testAsThrows: (question: Question) => void) {
    super("solve", stateOfClassic(CLASSICS[0], []));
    const surroundings: Surroundings = {
      fields: this.fields,
      locate: (place) => this.editor.blame(place),
      actions: {
        nearest: ["the nearest table below"],
        solve: ["the search above"],
        fit: ["Test them as real throws", () => this.withQuestion((question) => testAsThrows(this.asRead(question)))],
        "method cases": ["In words", () => this.fields.enter([["style", "plain"]])],
        "style algebra": ["With algebra", () => this.fields.enter([["style"]])],
      },
    };
    this.results = new Results(() => this.search(), this.repair, surroundings);
    const learn = (lesson: Lesson) => this.amend({ lesson });
    this.tutor = new Tutor(part("solve-tutor"), { request: () => this.request(), learn }, surroundings);

    this.fields.onEdit((settings, name) => this.editSettings(settings, name));
    this.classics.append(...CLASSICS.map(({ name, title }) => make("option", { value: name }, title)));
    this.classics.addEventListener("change", () => {
      const classic = CLASSICS.find(({ name }) => name === this.classics.value);
      if (classic) this.go(stateOfClassic(classic, this.lasting()));
    });
    onFile(byId("table-file", HTMLInputElement), this.root, (file) => this.load(file));
    onClick("clear", () => {
      this.go(stateOf(BLANK, this.lasting()));
      this.editor.focus();
    });
    onClick("drop-rules", () => {
      const kept = this.keptRules();
      this.ask({ settings: this.state.settings.filter((setting) => !kept.includes(setting)) });
    });
    onClick("keep-rules", () => this.edit({ ruling: ruling(ofTable(this.state.settings), this.state.source) }));
    offerLink("solve-link", () => {
      const source = sourceInLink(this.state.source);
      return source && linkTo(this.name, [...source, ...this.state.settings]);
    });
  }

  fromLink(link: Settings): State {
    const unknown = this.fields.others(link).filter(([name]) => !LINK_NAMES.includes(name));
    const hasSource = link.some(([name]) => LINK_NAMES.includes(name) || name === "clue");
    const notice = hasSource ? leftOut(unknown) : "This link has rules, but no table.";
    return { ...stateOf(sourceOfLink(link), this.fields.own(link)), notice };
  }

  toLink(): Settings {
    const { source, settings } = this.state;
    return [...(sourceInLink(source) ?? []), ...settings];
  }

  override mayBeStored(): boolean {
    return !mayHoldNames(this.state.source);
  }

  /** Nothing until there is a table or a clue. */
  question(): Question | undefined {
    const { source, settings } = this.state;
    const given = origin(source) ?? (valueOf(settings, "clue") ? "clues" : undefined);
    const options = ofTable(settings).filter(([name]) => name !== "loaded");
    return given && { source: given, settings: options, loaded: this.isOn("loaded") };
  }

  protected draw(): void {
    const { source, settings, lesson, classic, notice } = this.state;
    this.editor.show(source);
    this.fields.show(settings);
    this.classics.value = classic;
    part("solve-notice").textContent = notice;
    part("result-name").textContent = RESULT_NAMES[valueOf(settings, "combine") ?? ""] ?? "Total";
    const sides = this.fields.control("sides")?.labels?.[0]?.firstElementChild;
    if (sides) sides.textContent = valueOf(settings, "draw") ? "Cards in the pack" : "Sides";
    part("answer-heading").textContent = valueOf(settings, "draw") ? "Cards" : "Dice";
    part("style-choice").hidden = this.isOn("loaded");
    const kept = this.keptRules().map((rule) => this.fields.inWords(...rule));
    part("kept").hidden = kept.length === 0;
    part("kept-rules").textContent = kept.join("; ");
    this.answer([this.question(), settings.filter(([name]) => name !== "style")]);
    this.tutor.show(lesson);
  }

  private readonly answer = onDifferent(() => {
    this.loader.clear();
    this.results.outdate();
    this.answerSoon();
  });

  private readonly answerSoon = afterPause(() => {
    this.editor.blame();
    if (!this.question()) this.results.showWelcome();
    else if (this.isOn("hide")) this.results.showHidden();
    else this.results.showAnswer();
  });

  private isOn(name: string): boolean {
    return valueOf(this.state.settings, name) === "yes";
  }

  private withQuestion<Result>(use: (question: Question) => Result): Result {
    const question = this.question();
    if (!question) throw new Fault("there is no table", "enter one first");
    return use(question);
  }

  /** The question without its rules. */
  private asRead(question: Question): Question {
    return { source: question.source, settings: reading.own(question.settings) };
  }

  private search(): Search {
    const { settings } = this.state;
    const [seconds = USUAL_SECONDS, limit] = [countIn(settings, "timeout"), countIn(settings, "limit")];
    return this.withQuestion((question) => ({
      question,
      seconds,
      limit,
      all: this.isOn("all"),
      count: this.isOn("count"),
    }));
  }

  private request() {
    const { question, seconds } = this.search();
    return { question, seconds, plain: valueOf(this.state.settings, "style") === "plain" };
  }

  private keptRules(): Settings {
    return keptRules(this.state.ruling, ofTable(this.state.settings), this.state.source);
  }

  /** The settings that are about neither the table nor its rules. */
  private lasting(): Settings {
    return reading.others(rules.others(this.state.settings));
  }

  /** Changes the question, to which any help so far no longer applies. */
  private ask(change: Partial<State>, burst?: string): void {
    this.edit({ lesson: NO_HELP, classic: "", notice: "", ...change }, burst);
  }

  private editSettings(settings: Settings, name: string): void {
    const { source, classic, lesson } = this.state;
    if (!rules.control(name) && !reading.control(name)) {
      this.ask({ settings, classic, lesson: name === "hide" ? lesson : NO_HELP }, name);
      return;
    }
    // Rules that are known to be left over stay so, until they are kept or dropped.
    const own = this.keptRules().length > 0 ? this.state.ruling : ruling(ofTable(settings), source);
    this.ask({ settings, ruling: own, areRulesBorrowed: this.state.areRulesBorrowed && !rules.control(name) }, name);
  }

  private readonly repair = (rows: Row[]): void => {
    const settings = reading.others(this.state.settings);
    const source: Source = { ...this.state.source, mode: "table", rows };
    const missing = reading.own(this.state.settings).filter(([name]) => name === "missing");
    const notice = "The table has been repaired. Undo brings yours back.";
    this.go({ ...stateOf(source, [...settings, ...missing]), areRulesBorrowed: this.state.areRulesBorrowed, notice });
  };

  /** Takes a new table. Plain counts go into the cells; the rest stays as it came, to be read again under other rules. */
  private load(input: string | File): Promise<void> {
    return this.loader.attempt(async (engine) => {
      const file = typeof input === "string" ? fromText("", input) : await fromFile(input);
      const form = await engine.run("form", { source: { file }, settings: [] }).catch(leaveFaultToSolver);
      const rows = form?.notes.length === 0 && form.rows && form.rows.length <= MOST_ROWS ? form.rows : undefined;
      const asItCame = typeof input === "string" ? { text: input } : { file };
      const source: Source = rows ? { ...BLANK, rows: asRows(rows) } : { ...BLANK, mode: "text", ...asItCame };
      // Rule lines move to the controls only with the table, or they would stand in two places.
      const state = stateOf(source, [...(rows ? (form?.settings ?? []) : []), ...this.lasting()]);
      const kept = this.state.areRulesBorrowed || form?.settings.length ? [] : rules.own(this.state.settings);
      const earlier = { ruling: this.state.ruling, areRulesBorrowed: false, settings: [...kept, ...state.settings] };
      this.loader.show();
      this.go(kept.length > 0 ? { ...state, ...earlier } : state);
    });
  }
}

/** Solving meets the same fault, with the rules to hand, and points at its place. */
function leaveFaultToSolver(error: unknown): undefined {
  if (!(error instanceof Fault)) throw error;
}
