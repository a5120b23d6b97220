// Shows the view that the address names, and keeps the address and the tab's history in step with the views.

import { onClick, part } from "./dom";
import { linkTo, parseLink } from "./links";
import { sizeOf } from "./same";
import type { View } from "./view";

/** Well under what browsers allow for one place in the history. */
const MOST_STORED_BYTES = 2_000_000;
const RETRY_MS = 1000;
/** Tells this page's states from those of another version, which may have had the same address. */
const BUILD = document.currentScript?.textContent.length;

/** A place in the history. It has the state of every view, so that reloading loses none. */
interface Place {
  build: number | undefined;
  id: number;
  link: string;
  states: Record<string, object | undefined>;
}

const isStored = (view: View<object>) => sizeOf(view.state) <= MOST_STORED_BYTES && view.mayBeStored();

export class Router {
  private shown: View<object>;
  private id = 0;
  /** The state at each place since the page was loaded, however large. */
  private readonly visited = new Map<number, object>();
  private retry?: number;

  constructor(private readonly views: [View<object>, ...View<object>[]]) {
    this.shown = views[0];
    for (const view of views) {
      view.onChange = (isNewPlace) => this.record(isNewPlace && view === this.shown);
      onClick(`${view.name}-tab`, (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        this.turnTo(view);
      });
    }
    addEventListener("popstate", () => this.arrive(false));
    addEventListener("keydown", (event) => this.undoByKey(event));
    addEventListener("beforeunload", (event) => {
      if (views.some((view) => view.hasUnsavedWork() || (view.followsHistory && !isStored(view))))
        event.preventDefault();
    });
    this.arrive(true);
  }

  turnTo(view: View<object>): void {
    if (view === this.shown) return;
    this.shown = view;
    this.record(true);
    this.show();
  }

  private arrive(isFirst: boolean): void {
    const stored = history.state as Place | null;
    const place = stored && stored.build === BUILD && stored.link === location.hash ? stored : undefined;
    const { view: name, settings, isCut } = parseLink(location.hash);
    part("cut-link").hidden = !isCut;
    this.shown = this.views.find((view) => view.name === name) ?? this.views[0];
    this.id = place?.id ?? Math.random();
    for (const view of isFirst ? this.views : [this.shown]) {
      const state = this.visited.get(this.id) ?? place?.states[view.name];
      if (state) view.follow(state, !isFirst);
      else if (view === this.shown && settings.length > 0) view.follow(view.fromLink(settings), !isFirst);
    }
    this.record(false);
    this.show();
  }

  private show(): void {
    for (const view of this.views) {
      view.root.hidden = view !== this.shown;
      part(`${view.name}-tab`).setAttribute("aria-current", view === this.shown ? "page" : "false");
    }
    document.title = `undice: ${part(`${this.shown.name}-tab`).textContent}`;
    this.shown.refresh();
  }

  private record(isNewPlace: boolean): void {
    if (isNewPlace) [this.id, part("cut-link").hidden] = [Math.random(), true];
    if (this.shown.followsHistory) this.visited.set(this.id, this.shown.state);
    const stored = this.views.filter(isStored);
    const states = Object.fromEntries(stored.map((view) => [view.name, view.state]));
    const place: Place = { build: BUILD, id: this.id, link: linkTo(this.shown.name, this.shown.toLink()), states };
    const before: unknown = history.state;
    clearTimeout(this.retry);
    try {
      history[isNewPlace ? "pushState" : "replaceState"](place, "", place.link);
    } catch {
      // Browsers refuse or ignore changes that come very fast, as taps can.
    }
    if (history.state === before) this.retry = setTimeout(() => this.record(isNewPlace), RETRY_MS);
  }

  /** A field of text keeps its own undo, unless it is one cell among many. */
  private undoByKey(event: KeyboardEvent): void {
    const isInText = event.target instanceof Element && event.target.matches("textarea, input:not([type], .cell)");
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isInText) return;
    event.preventDefault();
    if (event.shiftKey) this.shown.redo();
    else this.shown.undo();
  }
}
