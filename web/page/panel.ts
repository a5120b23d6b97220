// A place on the page that runs jobs and shows their progress, results and faults.

import { button, make } from "./dom";
import { Cancelled, Engine } from "./engine";
import type { Fields } from "./fields";
import { Fault } from "./jobs";
import type { Notes, Place, Progress, Shown, Words } from "./jobs";
import { wordSettings } from "./settings";
import type { Actions } from "./settings";

/** Markup that the library wrote, in which users' text is already escaped. Nothing else becomes markup. */
export function libraryHtml(html: string): DocumentFragment {
  const template = make("template");
  template.innerHTML = html;
  return template.content;
}

const shown = (words: Words) => (typeof words === "string" ? words : libraryHtml(words.html));

export function notesList(notes: Notes): Node | string {
  const items = notes.map(({ label, html }) => make("li", {}, label, libraryHtml(html)));
  return items.length > 0 ? make("ul", { class: "notes" }, ...items) : "";
}

export const report = ({ html, notes }: Shown) => [libraryHtml(html), notesList(notes)];

function placeInWords({ source, option, line, column }: Place, fields?: Fields): string {
  return [source, option && fields?.label(option), line && `line ${line}`, column && `column ${column}`]
    .filter(Boolean)
    .join(", ");
}

export interface Surroundings {
  /** The controls that messages may name. */
  fields?: Fields;
  actions?: Actions;
  /** Points at the place of a fault, and may give a better name for it. */
  locate?: (place: Place) => string | undefined;
}

export class Panel {
  private readonly bar = make("progress", { "aria-label": "Progress" });
  private readonly caption = make("span");
  private readonly working = make("div", { class: "working", hidden: "" }, this.bar, this.caption);
  private readonly body = make("div", { class: "body" });
  private readonly cancel = button("Cancel", () => this.engine.cancel());
  private readonly engine = new Engine((progress) => this.take(progress));
  private latest?: object;
  private found = 0;
  private readonly dice = new Set<string>();
  /** The control to give the focus back to, once it has been drawn again. */
  private focused = "";

  constructor(
    host: HTMLElement,
    private readonly surroundings: Surroundings = {},
  ) {
    this.working.append(this.cancel);
    // A chart that changes with every key would drown a screen reader.
    if (!("quiet" in host.dataset)) this.body.setAttribute("aria-live", "polite");
    host.append(this.working, this.body);
  }

  /** Does some work in place of any before it, and shows any fault. `then` follows, unless other work took over. */
  async attempt(work: (engine: Engine) => Promise<void>, then?: () => void): Promise<void> {
    this.outdate();
    const ticket = (this.latest = {});
    this.working.hidden = false;
    this.surroundings.fields?.blame();
    const failure = await work(this.engine).catch((error: unknown) => {
      if (error instanceof Fault || error instanceof Cancelled) return error;
      throw error;
    });
    if (this.latest !== ticket) return;
    if (failure instanceof Cancelled) this.showCancelled(() => this.attempt(work, then));
    else if (failure instanceof Fault) this.showFault(failure);
    this.settle();
    then?.();
  }

  show(...content: (Node | string)[]): void {
    const { fields, actions } = this.surroundings;
    this.body.replaceChildren(...content.filter(Boolean));
    wordSettings(this.body, fields, actions);
    // Not every browser lets a keyboard reach a wide table in order to scroll it.
    for (const box of this.body.querySelectorAll<HTMLElement>(".scroll")) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    }
  }

  /** Ends any work. What is shown no longer answers the question, so it fades, and its buttons do nothing. */
  outdate(): void {
    this.latest = undefined;
    this.engine.cancel();
    this.found = 0;
    this.dice.clear();
    this.bar.removeAttribute("value");
    this.caption.textContent = "Working…";
    this.working.hidden = this.body.inert = true;
    if (this.body.contains(document.activeElement)) this.focused = document.activeElement?.id ?? "";
    this.body.setAttribute("aria-busy", "true");
  }

  clear(): void {
    this.outdate();
    this.show();
    this.settle();
  }

  private settle(): void {
    this.working.hidden = true;
    this.body.inert = false;
    this.body.setAttribute("aria-busy", "false");
    if (this.focused && document.activeElement === document.body)
      document.getElementById(this.focused)?.focus({ preventScroll: true });
    this.focused = "";
  }

  private take(progress: Progress): void {
    if ("dice" in progress) {
      this.dice.add(progress.dice);
      return;
    }
    if (progress.fraction !== undefined) this.bar.value = progress.fraction;
    this.found = Math.max(progress.found, this.dice.size);
    if (this.found > 0) this.caption.textContent = `Working: ${this.found.toLocaleString("en-GB")} found so far`;
  }

  private showCancelled(again: () => unknown): void {
    const count = `${this.found.toLocaleString("en-GB")} had been found${this.dice.size > 0 ? ", including:" : "."}`;
    const words = make(
      "p",
      {},
      make("strong", {}, "Cancelled before the end, so nothing is settled."),
      this.found > 0 ? ` ${count}` : "",
    );
    const list = make("ol", { class: "so-far" }, ...[...this.dice].map((dice) => make("li", {}, dice)));
    const retry = button("Run it again", again);
    this.show(make("div", { class: "actions again" }, retry), make("div", { class: "undice" }, words, list));
    this.body.inert = false;
    retry.focus();
  }

  private showFault({ reason, fix, place }: Fault): void {
    const { fields, locate } = this.surroundings;
    fields?.blame(place.option);
    const where = locate?.(place) ?? placeInWords(place, fields);
    const cause = where
      ? make("p", {}, make("strong", {}, where, ": "), shown(reason), ".")
      : make("p", { class: "sentence" }, shown(reason), ".");
    const advice = make("p", { class: "sentence" }, shown(fix), ".");
    this.show(make("div", { class: "fault", role: "alert" }, cause, advice));
  }
}
