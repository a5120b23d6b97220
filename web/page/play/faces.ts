// The boxes in which a player numbers the faces.

import { make } from "../dom";

const FACE = /^-?\d{1,3}$/;

export class Faces {
  private dice: HTMLInputElement[][] = [];

  constructor(private readonly host: HTMLElement) {
    host.addEventListener("input", () => {
      for (const face of this.dice.flat()) {
        face.setAttribute("aria-invalid", String(face.value !== "" && !FACE.test(face.value.trim())));
      }
    });
  }

  reset(sides: number[]): void {
    const name = (die: number) => `Die ${String.fromCharCode(65 + die)}`;
    this.dice = sides.map((length, die) =>
      Array.from({ length }, (_, face) => this.box(`${name(die)}, face ${face + 1}`)),
    );
    const rows = this.dice.map((faces, die) =>
      make("div", { class: "die" }, make("b", { "aria-hidden": "true" }, name(die)), make("div", {}, ...faces)),
    );
    this.host.replaceChildren(...rows);
  }

  /** The faces so far in the library's notation, or nothing while a die has none. */
  soFar(): string | undefined {
    const dice = this.dice.map((faces) => faces.map((face) => face.value.trim()).filter((face) => FACE.test(face)));
    return dice.every((faces) => faces.length > 0) ? dice.map((faces) => `d{${faces.join(",")}}`).join("+") : undefined;
  }

  firstUnfilled(): HTMLInputElement | undefined {
    return this.dice.flat().find((face) => !FACE.test(face.value.trim()));
  }

  private box(label: string): HTMLInputElement {
    const box = make("input", { "aria-label": label, inputmode: "numeric", maxlength: "3", autocomplete: "off" });
    box.addEventListener("focus", () => box.select());
    box.addEventListener("keydown", (event) => {
      const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, " ": 1, ",": 1 };
      const step = event.key === "Backspace" && box.value === "" ? -1 : steps[event.key];
      if (!step) return;
      event.preventDefault();
      const boxes = this.dice.flat();
      boxes[boxes.indexOf(box) + step]?.focus();
    });
    return box;
  }
}
