// A place on the page that runs jobs and shows their progress, results and faults.

import { button, make } from "./dom";
import { Cancelled, Engine } from "./engine";
import type { Fields } from "./fields";
import { Fault } from "./jobs";
import type { Notes, Place, Shown, Words } from "./jobs";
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
  private readonly cancel = button("Cancel", () => this.stop());
  private readonly engine = new Engine(({ found, fraction }) => {
    if (fraction !== undefined) this.bar.value = fraction;
    if (found > 0) this.caption.textContent = `Working: ${(this.found = found).toLocaleString("en-GB")} found so far`;
  });
  private latest?: { isStopped: boolean };
  private found = 0;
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
    const ticket: { isStopped: boolean } = { isStopped: false };
    this.latest = ticket;
    this.working.hidden = false;
    this.surroundings.fields?.blame();
    const failure = await work(this.engine).catch((error: unknown) => {
      if (error instanceof Fault || error instanceof Cancelled) return error;
      throw error;
    });
    if (this.latest !== ticket) return;
    if (ticket.isStopped) this.offerAgain(failure !== undefined, () => this.attempt(work, then));
    else if (failure instanceof Fault) this.showFault(failure);
    this.settle();
    then?.();
  }

  show(...content: (Node | string)[]): void {
    const { fields, actions } = this.surroundings;
    this.body.replaceChildren(...content.filter(Boolean));
    wordSettings(this.body, fields, actions);
  }

  /** Ends any work. What is shown no longer answers the question, so it fades, and its buttons do nothing. */
  outdate(): void {
    this.latest = undefined;
    this.engine.cancel();
    this.found = 0;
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

  private stop(): void {
    if (this.latest) this.latest.isStopped = true;
    this.engine.stop();
  }

  private offerAgain(hasNoResult: boolean, again: () => unknown): void {
    const found = this.found > 0 ? ` ${this.found.toLocaleString("en-GB")} had been found.` : "";
    if (hasNoResult)
      this.show(make("p", { class: "notice" }, `Cancelled before the end, so nothing is settled.${found}`));
    const retry = button("Run it again", again);
    this.body.prepend(make("div", { class: "actions again" }, retry));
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
