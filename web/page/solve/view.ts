// Solve: a table and its rules, with results that follow the typing.

import { fromFile, fromText } from "../bytes";
import { byId, make, onClick, part } from "../dom";
import { Fields } from "../fields";
import { onFile } from "../files";
import { Fault } from "../jobs";
import type { Question, Search, Settings } from "../jobs";
import { offerLink, updateLink } from "../links";
import type { View } from "../links";
import { Panel } from "../panel";
import { Editor } from "./editor";
import { MOST_ROWS } from "./grid";
import { Results } from "./results";

declare const CLASSICS: { name: string; title: string; text: string }[];

const FIRST_CLASSIC = "sicherman";
const TYPING_PAUSE_MS = 250;
const USUAL_SECONDS = 60;

export class SolveView implements View {
  private readonly fields = new Fields(part("settings"));
  private readonly rules = new Fields(part("rules"));
  private readonly reading = new Fields(part("reading"));
  private readonly limits = new Fields(part("limits"));
  private readonly classics = byId("classics", HTMLSelectElement);
  private readonly editor = new Editor((text) => void this.load(text));
  private readonly loader = new Panel(part("loaded"));
  private readonly results = new Results(
    () => this.search(),
    this.fields,
    (place) => this.editor.blame(place),
  );
  private pause?: number;
  private hasOpened = false;
  private rulesCameWithTable = false;

  constructor() {
    this.classics.append(...CLASSICS.map(({ name, title }) => make("option", { value: name }, title)));
    this.classics.addEventListener("change", () => this.loadClassic(this.classics.value));
    part("settings").addEventListener("input", () => (this.rulesCameWithTable = false));
    for (const id of ["pasted", "like"]) part(id).addEventListener("input", () => this.dropBorrowedRules());
    for (const id of ["source", "settings"]) part(id).addEventListener("input", () => this.edited());
    part("pasted").addEventListener("paste", (event) => this.pasted(event));
    onFile(byId("table-file", HTMLInputElement), part("solve-view"), (file) => this.load(file));
    onClick("clear", () => {
      this.editor.clear();
      this.fields.clear();
      this.editor.focus();
      this.edited();
    });
    offerLink("solve-link", () => (this.editor.save() ? undefined : "This table is too long for a link."));
  }

  open(settings: Settings): void {
    if (settings.length > 0) {
      this.editor.restore(settings);
      this.fields.clear();
      this.fields.write(settings);
      this.rulesCameWithTable = true;
      this.edited(0);
    } else if (this.hasOpened) this.updateLink();
    else this.loadClassic(FIRST_CLASSIC);
    this.hasOpened = true;
  }

  question(): Question {
    const source = this.editor.source();
    if (!source) throw new Fault("there is no table in Solve", "enter one there first");
    return { source, settings: [...this.rules.read(), ...this.reading.read()] };
  }

  private search(): Search {
    return {
      question: this.question(),
      seconds: this.limits.count("timeout") ?? USUAL_SECONDS,
      limit: this.limits.count("limit"),
      all: this.limits.values("all").length > 0,
      count: this.limits.values("count").length > 0,
    };
  }

  private edited(pause = TYPING_PAUSE_MS): void {
    this.classics.value = "";
    this.loader.clear();
    this.results.outdate();
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.refresh(), pause);
  }

  private refresh(): void {
    this.updateLink();
    this.editor.blame();
    if (this.editor.source()) void this.results.refresh();
    else this.results.showWelcome();
  }

  /** Rules that the user never set must not pass from one table to the next. */
  private dropBorrowedRules(): void {
    if (this.rulesCameWithTable) this.fields.clear();
    this.rulesCameWithTable = false;
  }

  private updateLink(): void {
    updateLink("solve", [...(this.editor.save() ?? []), ...this.fields.read()]);
  }

  private loadClassic(name: string): void {
    const classic = CLASSICS.find((classic) => classic.name === name);
    if (!classic) return;
    this.fields.clear();
    void this.load(classic.text);
    this.classics.value = name;
  }

  /** A paste over the whole text is a new table; any other is an edit. */
  private pasted(event: ClipboardEvent): void {
    const { value, selectionStart, selectionEnd } = byId("pasted", HTMLTextAreaElement);
    if ((value.slice(0, selectionStart) + value.slice(selectionEnd)).trim()) return;
    event.preventDefault();
    void this.load(event.clipboardData?.getData("text/plain") ?? "");
  }

  /** Takes a new table. Plain counts go into the cells; the rest stays as it came, to be read again under other rules. */
  private load(input: string | File): Promise<unknown> {
    this.dropBorrowedRules();
    this.classics.value = "";
    this.reading.clear();
    clearTimeout(this.pause);
    this.results.outdate();
    this.loader.clear();
    return this.loader.attempt(async (engine) => {
      const file = typeof input === "string" ? fromText("", input) : await fromFile(input);
      const form = await engine.run("form", { source: { file }, settings: [] }).catch(leaveFaultToSolver);
      this.rulesCameWithTable = this.fields.read().length === 0;
      this.fields.write(form?.settings ?? []);
      const hadFocus = part("pasted") === document.activeElement || part("grid").contains(document.activeElement);
      if (form?.rows && form.rows.length <= MOST_ROWS && form.notes.length === 0) {
        this.editor.setRows(form.rows.map(([total, ways]) => [String(total), ways]));
      } else if (typeof input === "string") this.editor.setText(input);
      else this.editor.setFile(file);
      if (hadFocus) this.editor.focus();
      this.refresh();
    });
  }
}

/** Solving meets the same fault, with the rules to hand, and points at its place. */
function leaveFaultToSolver(error: unknown): undefined {
  if (!(error instanceof Fault)) throw error;
}
