// The answer to the question in the Solve view, and what can be done with it.

import { button, make, part } from "../dom";
import type { Engine } from "../engine";
import { download, forSpreadsheet, print } from "../files";
import { asRows } from "../jobs";
import type { Repair, Row, Search } from "../jobs";
import { libraryHtml, notesList, Panel, report } from "../panel";
import type { Surroundings } from "../panel";

const MOST_NAMED_CHANGES = 2;

function repairInWords({ changes, dice }: Repair): string {
  if (changes.length > MOST_NAMED_CHANGES) return `Use the table of ${dice.slice(0, 80)}`;
  return `Change ${changes.map(([total, ways]) => `total ${total} to ${ways} way${ways === "1" ? "" : "s"}`).join(", and ")}`;
}

export class Results {
  private readonly answer: Panel;
  private readonly repair: Panel;
  private readonly exports: Panel;
  private ties = "";

  /** `search` throws a fault if a field is wrong. */
  constructor(
    private readonly search: () => Search,
    private readonly onRepair: (rows: Row[]) => void,
    surroundings: Surroundings,
  ) {
    const actions: Surroundings["actions"] = {
      ...surroundings.actions,
      "format csv": ["Download as CSV", () => this.save()],
      "format json": ["Download as CSV", () => download("nearest.csv", forSpreadsheet(this.ties))],
    };
    this.answer = new Panel(part("answer"), { ...surroundings, actions });
    this.repair = new Panel(part("repair"), { ...surroundings, actions });
    this.exports = new Panel(part("exports"), surroundings);
  }

  /** The question is changing, so nothing that answered the old one may look current, or act. */
  outdate(): void {
    this.answer.outdate();
    this.repair.clear();
    this.exports.clear();
    part("glance").textContent = "";
    part("repair-card").hidden = part("why-card").inert = true;
  }

  showWelcome(): void {
    this.answer.clear();
    this.answer.show(make("p", { class: "welcome" }, "Give the ways of each total, and the dice will appear here."));
    this.showExtras(undefined);
  }

  /** Only reads the question, so that hints can be had with nothing given away. */
  showHidden(): void {
    this.showExtras(undefined);
    this.answer.clear();
    this.run(async (engine) => {
      const notes = await engine.run("rulesOf", this.search().question);
      const welcome = make("p", { class: "welcome" }, "The answer is hidden. Ask for a hint below.");
      this.answer.show(welcome, notesList(notes));
      return "";
    });
  }

  showAnswer(): void {
    this.run(async (engine) => {
      this.exports.clear();
      part("why-card").inert = true;
      const search = this.search();
      const { result, pictures } = await engine.run("solve", search);
      const isListed = result.ending === "done" && !search.count;
      this.answer.show(...report(result), isListed ? this.exportButtons(search) : "");
      if (result.ending === "negative" && !search.question.loaded) this.findRepair();
      return pictures;
    });
  }

  /** The work gives the pictures of its result. */
  private run(work: (engine: Engine) => Promise<string>): void {
    let pictures: string | undefined;
    const attempt = async (engine: Engine) => void (pictures = await work(engine));
    void this.answer.attempt(attempt, () => this.showExtras(pictures));
  }

  private showExtras(pictures: string | undefined): void {
    // On a phone the answer is a screen away from the table, so its first words are repeated there.
    part("glance").textContent =
      part("answer").querySelector<HTMLElement>(".fault p, .undice > p > strong:first-child")?.innerText ?? "";
    part("pictures").replaceChildren(libraryHtml(pictures ?? ""));
    part("pictures").hidden = !part("pictures").textContent.trim();
    part("why-card").hidden = part("why-card").inert = pictures === undefined;
  }

  private exportButtons({ question }: Search): Node {
    const areDice = !question.loaded && !question.settings.some(([name]) => name === "draw");
    const nets = areDice ? button("Print nets", () => this.printNets()) : "";
    return make(
      "div",
      { class: "actions" },
      nets,
      button("Download as CSV", () => this.save()),
    );
  }

  private findRepair(): void {
    part("repair-card").hidden = false;
    void this.repair.attempt(async (engine) => {
      const { result, repairs, csv } = await engine.run("nearest", this.search());
      const offer = (repair: Repair) => button(repairInWords(repair), () => this.onRepair(asRows(repair.rows)));
      this.ties = csv;
      this.repair.show(make("div", { class: "actions repairs" }, ...repairs.map(offer)), ...report(result));
    });
  }

  private save(): Promise<void> {
    this.exports.clear();
    return this.exports.attempt(async (engine) =>
      download("solutions.csv", forSpreadsheet(await engine.run("solutions", this.search()))),
    );
  }

  private printNets(): Promise<void> {
    this.exports.clear();
    return this.exports.attempt(async (engine) => print(await engine.run("solutionNets", this.search())));
  }
}
