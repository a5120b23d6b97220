// Class: making worksheets, marking the responses, and printing nets.

import { byId, onSubmit, part } from "../dom";
import type { Question } from "../jobs";
import type { View } from "../links";
import { Panel } from "../panel";
import { Marker } from "./marker";
import { paper } from "./paper";
import { SetMaker } from "./set";

export class ClassView implements View {
  private readonly maker: SetMaker;

  constructor(questionInSolve: () => Question) {
    const marker = new Marker(questionInSolve);
    this.maker = new SetMaker((key) => marker.offerKey(key));

    const nets = new Panel(part("nets"));
    onSubmit(byId("nets-order", HTMLFormElement), () =>
      nets.attempt(async (engine) => {
        const page = await engine.run("nets", byId("net-dice", HTMLInputElement).value);
        nets.show(paper("Nets", "nets.html", page, "preview"));
      }),
    );
  }

  /** Links hold nothing of a class, since pupils' names do not belong in an address. */
  open(): void {
    this.maker.suggestSeed();
  }
}
