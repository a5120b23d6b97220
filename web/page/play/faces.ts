// The boxes in which a player numbers the faces.

import { make, showText } from "../dom";
import type { Board } from "../jobs";
import { onDifferent } from "../same";
import { readTyped } from "./typing";
import type { Bounds } from "./typing";

export const isFace = (text: string) => /^-?\d{1,9}$/.test(text);

const dieName = (die: number) => `Die ${String.fromCharCode(65 + die)}`;

/** The faces of all the dice in one list, parted into dice. */
export function diceOf(faces: string[], sides: number[]): string[][] {
  let start = 0;
  return sides.map((length) => Array.from({ length }, () => faces[start++] ?? ""));
}

export class Faces {
  private readonly complaint = make("p", { class: "aside complaint", role: "status" });
  private dice: HTMLInputElement[][] = [];
  private bounds: Bounds = { min: null, max: null };
  private faces: string[] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly onEdit: (faces: string[], burst: string) => void,
  ) {
    host.after(this.complaint);
  }

  show({ sides, faces: bounds }: Board, faces: string[]): void {
    const { min, max } = (this.bounds = bounds);
    this.build([sides ?? [], (min ?? -1) < 0]);
    this.faces = this.dice.flat().map((_, place) => faces[place] ?? "");
    const isAllowed = (face: string) =>
      isFace(face) && Number(face) >= (min ?? -Infinity) && Number(face) <= (max ?? Infinity);
    const isWrong = (face: string) => face !== "" && face !== "-" && !isAllowed(face);
    this.dice.flat().forEach((box, place) => {
      showText(box, this.faces[place] ?? "");
      box.setAttribute("aria-invalid", String(isWrong(box.value)));
    });
    const wrong = this.faces.find(isWrong);
    const range = min === null ? `up to ${max}` : max === null ? `from ${min} up` : `from ${min} to ${max}`;
    this.complaint.textContent = wrong === undefined ? "" : `No face can be ${wrong}: the numbers go ${range}.`;
  }

  /** Goes to the first box with no number, and says whether there is one. */
  focusUnfilled(): boolean {
    const box = this.dice.flat().find((box) => !isFace(box.value));
    box?.focus();
    return Boolean(box);
  }

  private readonly build = onDifferent(([sides, hasNegatives]: [number[], boolean]) => {
    // A phone's pad of digits has no minus sign.
    const keys = { class: "cell", inputmode: hasNegatives ? "text" : "numeric", autocomplete: "off" };
    const box = (die: number, face: number) =>
      make("input", { ...keys, "aria-label": `${dieName(die)}, face ${face + 1}` });
    this.dice = sides.map((length, die) => Array.from({ length }, (_, face) => box(die, face)));
    this.dice.flat().forEach((box, place) => this.listen(box, place));
    const row = (boxes: HTMLElement[], die: number) =>
      make("div", { class: "die" }, make("b", { "aria-hidden": "true" }, dieName(die)), make("div", {}, ...boxes));
    this.host.replaceChildren(...this.dice.map(row));
  });

  private listen(box: HTMLInputElement, place: number): void {
    box.addEventListener("focus", () => box.select());
    // A phone's keyboard does not say which key was pressed, so only the text can be trusted.
    box.addEventListener("input", () => this.take(box.value, place));
    box.addEventListener("paste", (event) => {
      event.preventDefault();
      this.take(`${event.clipboardData?.getData("text/plain") ?? ""} `, place);
    });
    box.addEventListener("keydown", ({ key }) => {
      const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" || (key === "Backspace" && box.value === "") ? -1 : 0;
      if (step) this.goTo(place + step);
    });
    box.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.preventDefault());
  }

  private take(text: string, place: number): void {
    const { faces: typed, isClosed } = readTyped(text, this.bounds);
    const [boxes, faces] = [this.dice.flat(), [...this.faces]];
    const die = this.dice.find((die) => die.some((box) => box === boxes[place])) ?? [];
    // A whole die, or all the dice, start at their first box wherever they were put.
    const start =
      typed.length === boxes.length
        ? 0
        : typed.length === die.length
          ? boxes.findIndex((box) => box === die[0])
          : place;
    const fitted = typed.slice(0, boxes.length - start);
    // A comma or a space after a face that has moved on already changes nothing.
    faces.splice(start, text === "" ? 1 : fitted.length, ...(text === "" ? [""] : fitted));
    boxes.forEach((box, at) => showText(box, faces[at] ?? ""));
    this.onEdit(faces, `face ${place}`);
    if (typed.length > fitted.length)
      this.complaint.textContent = `There was no room for ${typed.slice(fitted.length).join(", ")}.`;
    if (isClosed || (typed.length === 0 && text !== "")) this.goTo(start + fitted.length);
    else if (fitted.length > 1) this.goTo(start + fitted.length - 1, "end");
  }

  private goTo(place: number, caret?: "end"): void {
    const boxes = this.dice.flat();
    const box = boxes[Math.max(0, Math.min(place, boxes.length - 1))];
    box?.focus();
    box?.setSelectionRange(caret ? box.value.length : 0, box.value.length);
  }
}
