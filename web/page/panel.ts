// A place on the page that runs jobs and shows their progress, results and faults.

import { button, make } from "./dom";
import { Cancelled, Engine } from "./engine";
import type { Fields } from "./fields";

import { Fault } from "./jobs";
import type { Place, Shown, Words } from "./jobs";
import { wordSettings } from "./settings";
import type { Actions } from "./settings";

/** Markup that the library wrote, in which users' text is already escaped. Nothing else becomes markup. */
export function libraryHtml(html: string): DocumentFragment {
  const template = make("template");
  template.innerHTML = html;
  return template.content;
}

const shown = (words: Words) => (typeof words === "string" ? words : libraryHtml(words.html));

function notesList(notes: Shown["notes"]): Node | string {
  const items = notes.map(({ label, html }) => make("li", {}, label, libraryHtml(html)));
  return items.length > 0 ? make("ul", { class: "notes" }, ...items) : "";
}

export const report = ({ html, notes }: Shown) => [libraryHtml(html), notesList(notes)];

function placeInWords({ source, option, line, column }: Place, fields?: Fields): string {
  return [source, option && fields?.label(option), line && `line ${line}`, column && `column ${column}`]
    .filter(Boolean)
    .join(", ");
}

interface Surroundings {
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
  private readonly engine = new Engine(({ found, fraction }) => {
    if (fraction !== undefined) this.bar.value = fraction;
    if (found > 0) this.caption.textContent = `Working: ${found.toLocaleString("en-GB")} found so far`;
  });
  private latest?: object;

  constructor(
    host: HTMLElement,
    private readonly surroundings: Surroundings = {},
  ) {
    this.working.append(button("Cancel", () => this.stop()));
    // A chart that changes with every key would drown a screen reader.
    if (!("quiet" in host.dataset)) this.body.setAttribute("aria-live", "polite");
    host.append(this.working, this.body);
  }

  /** Does some work in place of any before it. A fault is shown here. Gives false if other work took over. */
  async attempt(work: (engine: Engine) => Promise<void>): Promise<boolean> {
    const ticket = (this.latest = { work });
    this.setBusy(true);
    this.surroundings.fields?.blame();
    try {
      await work(this.engine);
    } catch (error) {
      if (error instanceof Fault) this.showFault(error);
      else if (!(error instanceof Cancelled)) throw error;
    } finally {
      if (this.latest === ticket) this.setBusy(false);
    }
    return this.latest === ticket;
  }

  show(...content: (Node | string)[]): void {
    const { fields, actions } = this.surroundings;
    this.body.replaceChildren(...content);
    wordSettings(this.body, fields, actions);
  }

  /** Ends any work, since what is shown no longer answers the question. */
  outdate(): void {
    this.latest = undefined;
    this.engine.cancel();
    this.setBusy(false);
    this.body.setAttribute("aria-busy", "true");
  }

  clear(): void {
    this.outdate();
    this.setBusy(false);
    this.show();
  }

  private stop(): void {
    this.engine.cancel();
    const notice = make("p", { class: "notice", tabindex: "-1" }, "Cancelled before the end, so nothing is settled.");
    this.show(notice);
    notice.focus();
  }

  private setBusy(isBusy: boolean): void {
    this.bar.removeAttribute("value");
    this.caption.textContent = "Working…";
    this.working.hidden = !isBusy;
    this.body.setAttribute("aria-busy", String(isBusy));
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
