// Class: making worksheets, marking the responses, and printing nets.

import { byId, onSubmit, part } from "../dom";
import { Fields } from "../fields";
import type { Question, Settings } from "../jobs";
import { Panel } from "../panel";
import { View } from "../view";
import { Marker } from "./marker";
import { paper, preview } from "./paper";
import { SetMaker } from "./set";
import type { ClassState } from "./state";

const USUAL: Settings = Object.entries({ level: "medium", kind: "find" });

export class ClassView extends View<ClassState> {
  override readonly followsHistory = false;
  /** The only controls that a link may hold: no name is among them, and no seed, from which the answers follow. */
  private readonly linked = new Fields(part("new-puzzles"));
  private readonly marker: Marker;
  private readonly maker: SetMaker;

  constructor(inSolve: () => Question | undefined) {
    super("class", { order: USUAL, names: "", levels: [], marking: [], decided: [] });
    this.marker = new Marker(this, inSolve);
    this.maker = new SetMaker(this, inSolve, (key) => this.marker.offerKey(key));

    const nets = new Panel(part("nets"));
    part("net-dice").addEventListener("input", () => nets.clear());
    onSubmit(byId("nets-order", HTMLFormElement), () =>
      nets.attempt(async (engine) => {
        const page = await engine.run("nets", byId("net-dice", HTMLInputElement).value);
        nets.show(paper("Nets", "nets.html", page), preview("nets", page));
      }),
    );
  }

  fromLink(link: Settings): ClassState {
    return { ...this.state, order: [...this.linked.others(this.state.order), ...this.linked.own(link)] };
  }

  toLink(): Settings {
    return this.linked.own(this.state.order);
  }

  override hasUnsavedWork(): boolean {
    return this.maker.hasUnsavedSet() || this.marker.hasUnsavedVerdicts();
  }

  protected draw(): void {
    this.maker.draw();
    this.marker.draw();
  }
}
