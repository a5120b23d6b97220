// Throws: a tally of real throws, and what it says about the dice.

import { csvOf, fromFile, fromText } from "../bytes";
import { afterPause, button, byId, make, onClick, onSubmit, part } from "../dom";
import { Fields } from "../fields";
import { download, onFile, print } from "../files";
import { Fault, valueOf } from "../jobs";
import type { Experiment, Question, Row, Settings } from "../jobs";
import { leftOut, linkTo, offerLink, rowsInLink, rowsOfLink } from "../links";
import { countIn } from "../numbers";
import { notesList, Panel, report } from "../panel";
import { onDifferent } from "../same";
import { View } from "../view";
import { isTally, Pad } from "./pad";

const MOST_KEYS = 200;
/** The settings that each question takes. */
const ASKS: Record<string, string[] | undefined> = {
  against: ["against", "combine"],
  rolls: ["from", "dice", "combine"],
  sets: ["dice", "sides", "faces", "combine"],
  range: ["from", "dice", "combine"],
};
const USUAL: Settings = Object.entries({
  question: "against",
  against: "2d6",
  sides: "6",
  faces: "1..6",
  lowest: "2",
  highest: "12",
});

/** It holds only tallies, and never a file or a log, which may have pupils' names in it. */
interface State {
  rows: Row[];
  settings: Settings;
  notice: string;
}

const withSettings = (settings: Settings, others: Settings): Settings => [
  ...settings.filter(([name]) => valueOf(others, name) === undefined),
  ...others,
];

/** A row for several totals, such as `2..4` or `..4`, stands at its first number. */
const placeOf = (total: string) => Number(/-?\d+/.exec(total)?.[0]);
const inOrder = (rows: Row[]) => rows.toSorted((a, b) => placeOf(a[0]) - placeOf(b[0]));
const asCsv = (rows: Row[]) => csvOf(["total", "tally"], rows);

/** The totals from the lowest to the highest, and any others that have a tally. */
function keys({ rows, settings }: State): string[] {
  const [lowest = NaN, highest = NaN] = ["lowest", "highest"].map((name) => Number(valueOf(settings, name)));
  const hasGroups = rows.some(([total]) => total.includes(".."));
  const length = Number.isInteger(lowest) && highest - lowest < MOST_KEYS && !hasGroups ? highest - lowest + 1 : 0;
  const between = Array.from({ length }, (_, step): Row => [String(lowest + step), ""]);
  return [...new Map(inOrder([...between, ...rows.slice(0, MOST_KEYS)])).keys()];
}

export class ThrowsView extends View<State> {
  private readonly fields = new Fields(part("throws-settings"));
  private readonly reading = new Fields(part("log"));
  private readonly log = byId("log-text", HTMLTextAreaElement);
  private readonly pad = new Pad(part("pad"), {
    tallied: (changed, notice, burst) => {
      const rows = [...new Map([...this.state.rows, ...changed])].filter(([, tally]) => tally);
      this.edit({ rows: inOrder(rows), notice }, burst);
    },
    pasted: (text) => this.countText((this.log.value = text)),
  });
  private readonly verdict = new Panel(part("fit"), {
    fields: this.fields,
    locate: ({ source, line }) => (source ? (line ? `Tally of ${this.state.rows[line - 2]?.[0]}` : "") : undefined),
  });
  private readonly counter = new Panel(part("counted"), { fields: new Fields(this.root) });
  private readonly ranger = new Panel(make("div"));
  /** Throws that could not be counted until a question about them is answered. */
  private uncounted?: Question["source"];

  constructor() {
    super("throws", { rows: [], settings: USUAL, notice: "" });
    this.fields.onEdit((settings, name) => {
      this.edit({ settings, notice: "" }, name);
      if (name === "against" || name === "combine") this.fitKeysToDice();
    });
    this.reading.onEdit(() => this.recount());
    onSubmit(byId("log", HTMLFormElement), () => this.countText(this.log.value));
    onFile(byId("log-file", HTMLInputElement), this.root, (file) =>
      this.counter.attempt(async () => this.count({ source: { file: await fromFile(file) }, settings: [] })),
    );
    onClick("clear-tally", () => {
      this.uncounted = undefined;
      this.counter.clear();
      this.go({ rows: [], notice: "" });
    });
    offerLink("throws-link", () => linkTo(this.name, this.toLink()));
  }

  fromLink(link: Settings): State {
    const [table, unknown] = [valueOf(link, "table"), this.fields.others(link).filter(([name]) => name !== "table")];
    const rows = table ? rowsOfLink(table) : [];
    return { rows, settings: withSettings(USUAL, this.fields.own(link)), notice: leftOut(unknown) };
  }

  toLink(): Settings {
    const { rows, settings } = this.state;
    return [...settings, ...(rows.length > 0 ? [["table", rowsInLink(rows)] as Settings[0]] : [])];
  }

  /** Takes the tallies of a file or a table, in place of those so far. */
  count({ source, settings }: Question): void {
    this.uncounted = source;
    this.reading.show(settings);
    this.recount();
  }

  protected draw(): void {
    const { rows, settings, notice } = this.state;
    this.fields.show(settings);
    for (const name of Object.values(ASKS).flatMap((names) => names ?? [])) {
      const label = this.fields.control(name)?.closest("label");
      if (label) label.hidden = !this.asked().includes(name);
    }
    this.pad.show(keys(this.state), rows);
    const throws = rows.reduce((sum, [, tally]) => sum + (Number(tally) || 0), 0);
    const unshown = rows.length > MOST_KEYS ? ` Only the first ${MOST_KEYS} totals have a key.` : "";
    part("throws-count").textContent =
      `${throws.toLocaleString("en-GB")} throw${throws === 1 ? "" : "s"}. ${notice}${unshown}`;
    this.judge([rows, settings]);
  }

  private asked(): string[] {
    return ASKS[valueOf(this.state.settings, "question") ?? ""] ?? [];
  }

  private experiment(source: Question["source"], reading: Settings = []): Experiment {
    const settings = this.state.settings.filter(([name]) => this.asked().includes(name));
    const rules = [...settings, ...reading].filter(([name]) => !["against", "from", "throws"].includes(name));
    const against = this.asked().includes("against") ? (valueOf(settings, "against") ?? "") : undefined;
    const [from, throws] = [valueOf(settings, "from"), countIn(reading, "throws")];
    return { question: { source, settings: rules }, against, from, throws };
  }

  private readonly judge = onDifferent(() => {
    this.verdict.outdate();
    this.judgeSoon();
  });

  private readonly judgeSoon = afterPause(() =>
    this.verdict.attempt(async (engine) => {
      const { rows, settings } = this.state;
      const experiment = this.experiment({ file: fromText("the tally", asCsv(rows)) });
      if (valueOf(settings, "question") === "range") {
        const range = ["lowest", "highest"].map((name) => valueOf(settings, name)).join("..");
        const { from, question } = experiment;
        this.verdict.show(...report(await engine.run("rolls", { range, from, settings: question.settings })));
        return;
      }
      const [total, slip] = rows.find(([, tally]) => !isTally(tally)) ?? [];
      if (slip) throw new Fault(`the tally of ${total} is “${slip}”`, "type one whole number there");
      if (rows.every(([, tally]) => Number(tally) === 0)) {
        this.verdict.show(make("p", { class: "welcome" }, "Throw the dice, and tap each total as it comes up."));
        return;
      }
      const { result, page } = await engine.run("fit", experiment);
      const buttons = [
        button("Print", () => print(page)),
        button("Download the tally", () => download("tally.csv", asCsv(rows))),
      ];
      this.verdict.show(...report(result), make("div", { class: "actions" }, ...buttons));
    }),
  );

  private fitKeysToDice(): void {
    if (!this.asked().includes("against")) return;
    void this.ranger.attempt(async (engine) => {
      const { against = "", question } = this.experiment("clues");
      const table = await engine.run("totals", [against, question.settings]);
      const [lowest, highest] = [String(table[0]?.total), String(table.at(-1)?.total)];
      this.amend({ settings: withSettings(this.state.settings, Object.entries({ lowest, highest })) });
    });
  }

  private countText(text: string): void {
    this.uncounted = { file: fromText("The pasted throws", text) };
    this.recount();
  }

  private recount(): void {
    const source = this.uncounted;
    if (!source) return;
    byId("log-details", HTMLDetailsElement).open = true;
    void this.counter.attempt(async (engine) => {
      const { tallies, result } = await engine.run("fit", this.experiment(source, this.reading.read()));
      this.uncounted = undefined;
      this.log.value = "";
      this.reading.show([]);
      this.counter.show(notesList(result.notes));
      this.go({
        rows: tallies.map(([total, tally]) => [total, String(tally)]),
        notice: `Check the tallies against yours.${this.state.rows.length > 0 ? " Undo brings back the last ones." : ""}`,
      });
    });
  }
}
