// Marking a file of responses, against a key or against one puzzle.

import { fromFile } from "../bytes";
import { afterPause, button, byId, make, onSubmit, part } from "../dom";
import { Fields } from "../fields";
import { forSpreadsheet, onFile } from "../files";
import { valueOf, valuesOf } from "../jobs";
import type { Doubt, Marking, NamedBytes, Question } from "../jobs";
import { Panel, report } from "../panel";
import { isSame, onDifferent } from "../same";
import { paper } from "./paper";
import { Picker } from "./picker";
import type { ClassState, Desk } from "./state";

const PROMPTS = { responses: "Drop the file, or choose it", key: "Drop key.csv, or choose it" };

export class Marker {
  private readonly fields = new Fields(part("mark-order"));
  private readonly panel = new Panel(part("marks"), {
    fields: this.fields,
    actions: {
      table: ["One puzzle for all", () => this.fields.enter([["against", "table"]])],
      key: ["a key under “Mark against”", () => this.fields.enter([["against", "key"]])],
    },
  });
  private readonly picker: Picker;
  private offered?: NamedBytes;
  private savedVerdicts: ClassState["decided"] = [];

  constructor(
    private readonly desk: Desk,
    inSolve: () => Question | undefined,
  ) {
    this.picker = new Picker(part("one-puzzle"), inSolve, (puzzle) => desk.edit({ puzzle, decided: [] }));
    for (const slot of ["responses", "key"] as const) {
      onFile(byId(`${slot}-file`, HTMLInputElement), part(`${slot}-zone`), (file) =>
        this.panel.attempt(async () => desk.edit({ [slot]: await fromFile(file) })),
      );
    }
    this.fields.onEdit((marking, name) => desk.edit({ marking }, name));
    onSubmit(byId("mark-order", HTMLFormElement), () => undefined);
  }

  hasUnsavedVerdicts(): boolean {
    return this.desk.state.decided.length > 0 && !isSame(this.desk.state.decided, this.savedVerdicts);
  }

  /** Takes the key of a set that was just made, unless another was chosen or is in use. */
  offerKey(key: NamedBytes): void {
    const { key: held, responses } = this.desk.state;
    if (!held || (held === this.offered && !responses)) this.desk.edit({ key: (this.offered = key) });
  }

  draw(): void {
    const state = this.desk.state;
    this.fields.show(state.marking);
    for (const slot of ["responses", "key"] as const) {
      part(`${slot}-name`).textContent = state[slot]?.name ?? PROMPTS[slot];
      part(`${slot}-zone`).classList.toggle("filled", Boolean(state[slot]));
    }
    for (const only of part("mark-order").querySelectorAll<HTMLElement>("[data-with-key]"))
      only.hidden = !this.usesKey();
    part("one-puzzle").hidden = this.usesKey();
    this.picker.show(state.puzzle);
    this.mark(this.marking());
  }

  private usesKey(): boolean {
    return valueOf(this.desk.state.marking, "against") !== "table";
  }

  /** The job, or else what is still to be chosen. */
  private marking(): Marking | string {
    const { marking, responses, key, puzzle, decided } = this.desk.state;
    const against = this.usesKey() ? key && { key } : puzzle && { question: puzzle };
    if (!responses) return "";
    if (!against) return this.usesKey() ? "Now choose the key." : "Now choose the puzzle to mark.";
    const withKey = this.usesKey() ? marking : [];
    return {
      responses,
      against,
      nameColumns: valuesOf(marking, "name-column"),
      answerColumns: valuesOf(marking, "answer-column"),
      sheetColumn: valueOf(withKey, "sheet-column"),
      overrideColumn: valueOf(marking, "override-column"),
      resubmissions: valueOf(marking, "resubmissions") ?? "last",
      absent: valueOf(withKey, "absent") !== undefined,
      decided,
    };
  }

  private readonly mark = onDifferent(() => {
    this.panel.outdate();
    this.markSoon();
  });

  private readonly markSoon = afterPause(() =>
    this.panel.attempt(async (engine) => {
      const marking = this.marking();
      if (typeof marking === "string") {
        this.panel.show(marking && make("p", { class: "notice" }, marking));
        return;
      }
      const { summary, doubts, csv, slips } = await engine.run("mark", marking);
      const list = make("ul", { class: "doubts" }, ...doubts.map(this.doubt));
      this.panel.show(
        paper("Marks", "marks.csv", forSpreadsheet(csv), () => (this.savedVerdicts = marking.decided)),
        paper("Feedback slips", "slips.html", slips),
        doubts.length > 0 ? make("section", {}, make("h3", {}, "For you to decide"), list) : "",
        ...report(summary),
      );
    }),
  );

  /** Pressing a verdict again takes it back. */
  private readonly doubt = ({ id, text, isCorrect }: Doubt, place: number): HTMLElement => {
    const choice = (label: string, verdict: boolean) => {
      const element = button(label, () => {
        const others = this.desk.state.decided.filter((decided) => decided[0] !== id);
        this.desk.edit({ decided: verdict === isCorrect ? others : [...others, [id, verdict]] });
      });
      element.id = `doubt-${place}-${label}`;
      element.setAttribute("aria-pressed", String(verdict === isCorrect));
      element.setAttribute("aria-describedby", `doubt-${place}`);
      return element;
    };
    return make(
      "li",
      {},
      make("span", { id: `doubt-${place}` }, text),
      choice("Correct", true),
      choice("Wrong", false),
    );
  };
}
