// Making a class set: worksheets, answers, solutions and the key.

import { zipSync } from "fflate";
import { fromText } from "../bytes";
import { button, byId, make, onSubmit, part } from "../dom";
import type { Engine } from "../engine";
import { Fields } from "../fields";
import { download } from "../files";
import { Fault, valueOf, valuesOf } from "../jobs";
import type { NamedBytes, Order, Output, Question } from "../jobs";
import { asSeed, countIn, freshSeed } from "../numbers";
import { Panel, report } from "../panel";
import { isSame } from "../same";
import { paper, preview } from "./paper";
import { Picker } from "./picker";
import { Pupils } from "./pupils";
import type { Desk } from "./state";

interface Made extends Output<"classSet"> {
  order: Order;
  isSaved: boolean;
}

const nameOf = ({ title, seed }: Order) => `${title ? `“${title}”` : "the set"} with seed ${seed}`;

export class SetMaker {
  private readonly fields = new Fields(part("set-order"));
  private readonly rules = new Fields(part("set-rules"));
  private readonly panel = new Panel(part("set"), { fields: this.fields });
  private readonly pupils: Pupils;
  private readonly picker: Picker;
  /** They are no part of the state, since nothing may undo a set that has been handed out. */
  private readonly made: Made[] = [];

  constructor(
    private readonly desk: Desk,
    inSolve: () => Question | undefined,
    private readonly onKey: (key: NamedBytes) => void,
  ) {
    this.pupils = new Pupils(desk, this.fields);
    this.picker = new Picker(part("own-table"), inSolve, (own) => desk.edit({ own }));
    this.fields.onEdit((order, name) => desk.edit({ order }, name));
    onSubmit(byId("set-order", HTMLFormElement), () => this.generate());
  }

  hasUnsavedSet(): boolean {
    return this.made.some((set) => !set.isSaved);
  }

  draw(): void {
    this.fields.show(this.desk.state.order);
    part("new-puzzles").hidden = this.isOwn();
    part("own-table").hidden = !this.isOwn();
    this.pupils.draw();
    this.picker.show(this.desk.state.own);
  }

  private isOwn(): boolean {
    return valueOf(this.desk.state.order, "puzzles") === "own";
  }

  private order(): Order {
    const { order, own } = this.desk.state;
    if (this.isOwn() && !own) throw new Fault("there is no table to set", "take the puzzle in Solve, or open a file");
    const wishes = this.isOwn() ? [] : order;
    return {
      settings: this.rules.own(wishes),
      seed: asSeed(valueOf(order, "seed") ?? freshSeed()),
      count: countIn(order, "count"),
      levels: valuesOf(wishes, "level"),
      kinds: valuesOf(wishes, "kind"),
      title: valueOf(order, "title"),
      list: this.pupils.list(),
      own: this.isOwn() ? own : undefined,
    };
  }

  private generate(): Promise<void> {
    let set: Made | undefined;
    const work = async (engine: Engine) => {
      const order = this.order();
      set = { ...(await engine.run("classSet", order)), order, isSaved: false };
      const twin = this.made.find((other) => other.order.seed === order.seed && !isSame(other.order.list, order.list));
      const warning =
        "Another class has had this seed, and so may have the same puzzles. Empty the Seed box for new ones.";
      this.made.push(set);
      this.panel.show(twin && !order.own ? make("p", { class: "warning" }, warning) : "", ...this.shown(set));
      this.onKey(fromText(`The key of ${nameOf(order)}`, textOf(set, "key.csv")));
    };
    return this.panel.attempt(work, () => this.listOthers(set));
  }

  private shown(set: Made): (Node | string)[] {
    const reminder = make(
      "p",
      { class: "warning" },
      "Download the set now. Marking needs its key, and this page stores nothing.",
    );
    const saved = () => (reminder.hidden = set.isSaved = true);
    const whole = button("Download the whole set", () => save(set, saved), "primary");
    return [
      ...report(set.summary),
      reminder,
      make("div", { class: "actions" }, whole),
      paper("Worksheets", "worksheets.html", textOf(set, "worksheets.html")),
      paper("Answers", "answers.html", textOf(set, "answers.html")),
      paper("Solutions", "solutions.html", textOf(set, "solutions.html")),
      paper("Key", "key.csv", textOf(set, "key.csv"), saved),
      preview("worksheets", textOf(set, "worksheets.html")),
    ];
  }

  /** A set that has given way to another, or to an error, can still be saved. */
  private listOthers(shown: Made | undefined): void {
    const row = (set: Made) => {
      const label = make("b", {}, `Earlier: ${nameOf(set.order)}`);
      const state = make("span", { class: "aside" }, set.isSaved ? "" : "not saved");
      const saved = () => (state.hidden = set.isSaved = true);
      return make(
        "div",
        { class: "paper file-row" },
        label,
        state,
        button("Download", () => save(set, saved)),
      );
    };
    part("earlier-sets").replaceChildren(...this.made.filter((set) => set !== shown).map(row));
  }
}

function textOf({ files }: Made, file: string): string {
  return files.find(([path]) => path === file)?.[1] ?? "";
}

function save({ files, order }: Made, onSaved: () => void): void {
  const packed = zipSync(Object.fromEntries(files.map(([path, text]) => [path, new TextEncoder().encode(text)])));
  download(`undice-set-${order.seed}.zip`, packed.slice());
  onSaved();
}
