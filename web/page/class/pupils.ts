// The names of a class, typed or from a file, and a level for each.

import { fromFile, fromText } from "../bytes";
import { afterPause, byId, make, onClick, part, showText } from "../dom";
import type { Fields } from "../fields";
import { onFile } from "../files";
import { valuesOf } from "../jobs";
import type { List, Pupil } from "../jobs";
import { Panel } from "../panel";
import { onDifferent } from "../same";
import type { Desk } from "./state";

const LEVELS = { "": "As ticked", easy: "Easy", medium: "Medium", hard: "Hard" };

export class Pupils {
  private readonly names = byId("names", HTMLTextAreaElement);
  private readonly panel: Panel;

  constructor(
    private readonly desk: Desk,
    fields: Fields,
  ) {
    this.panel = new Panel(part("pupils"), { fields });
    this.names.addEventListener("input", () => desk.edit({ names: this.names.value }, "names"));
    onFile(byId("names-file", HTMLInputElement), part("set-order"), (file) =>
      this.panel.attempt(async () => desk.edit({ list: await fromFile(file), levels: [] })),
    );
    onClick("close-list", () => desk.edit({ list: undefined, levels: [] }));
  }

  /** Nothing if there are no names. */
  list(): List | undefined {
    const { names, list, levels, order } = this.desk.state;
    const file = list ?? (names.trim() ? fromText("The names", names) : undefined);
    return file && { file, levels, nameColumns: valuesOf(order, "name-column") };
  }

  draw(): void {
    const { names, list } = this.desk.state;
    showText(this.names, names);
    part("names-box").hidden = Boolean(list);
    part("open-list").hidden = !list;
    part("list-name").textContent = list?.name ?? "";
    this.read(this.list());
  }

  private readonly read = onDifferent(() => this.readSoon());

  private readonly readSoon = afterPause(() =>
    this.panel.attempt(async (engine) => {
      const list = this.list();
      if (!list) {
        this.panel.show();
        return;
      }
      const pupils = await engine.run("pupils", list);
      const shown = part("pupils").querySelector("details");
      const summary = make(
        "summary",
        {},
        `${pupils.length} name${pupils.length === 1 ? "" : "s"}: check them, or give each a level`,
      );
      const details = make("details", {}, summary, make("div", { class: "pupils" }, ...pupils.map(this.row)));
      details.open = shown?.open ?? false;
      this.panel.show(details);
    }),
  );

  private readonly row = ({ name, level }: Pupil, place: number): HTMLElement => {
    const options = Object.entries(LEVELS).map(([value, text]) => make("option", { value }, text));
    const select = make("select", { id: `pupil-${place}` }, ...options);
    select.value = level;
    select.addEventListener("change", () => {
      const others = this.desk.state.levels.filter((chosen) => chosen[0] !== name);
      this.desk.edit({ levels: [...others, [name, select.value]] });
    });
    return make("label", {}, make("span", {}, name), select);
  };
}
