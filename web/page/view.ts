// A view has one state. Its controls and results are drawn from that, and the address, Back and undo follow it.

import { part } from "./dom";
import type { Settings } from "./jobs";
import { isSame } from "./same";

const MOST_UNDONE = 500;

export abstract class View<State extends object> {
  /** Told of each change, and whether Back should return to the state before it. */
  onChange?: (isNewPlace: boolean) => void;
  /** Whether Back and a reload should bring back its states. */
  readonly followsHistory: boolean = true;
  readonly root: HTMLElement;
  private past: State[] = [];
  private future: State[] = [];
  private burst?: string;

  constructor(
    readonly name: string,
    private current: State,
  ) {
    this.root = part(`${name}-view`);
    for (const undo of this.buttons("undo")) undo.addEventListener("click", () => this.undo());
    for (const redo of this.buttons("redo")) redo.addEventListener("click", () => this.redo());
  }

  abstract fromLink(settings: Settings): State;

  abstract toLink(): Settings;

  /** Brings the controls and the results into line with the state. It is called often, and only while in view. */
  protected abstract draw(): void;

  get state(): State {
    return this.current;
  }

  /** Whether the state may be put in the tab's history, which a browser can keep on disk. */
  mayBeStored(): boolean {
    return this.followsHistory;
  }

  /** Whether it holds work that only a download would keep. */
  hasUnsavedWork(): boolean {
    return false;
  }

  /** A new table or puzzle, from which Back returns. */
  go(change: Partial<State>): void {
    this.step(change, undefined, true);
  }

  /** A change to undo. Those that follow each other with one `burst`, such as the keys typed in a field, are one. */
  edit(change: Partial<State>, burst?: string): void {
    this.step(change, burst, false);
  }

  /** A change that is no step of its own. */
  amend(change: Partial<State>): void {
    this.current = { ...this.current, ...change };
    this.changed(false);
  }

  /** Takes the state of a link or of a place in the history, without drawing it. */
  follow(state: State, canUndo: boolean): void {
    if (canUndo && !isSame(state, this.current)) this.remember(undefined);
    this.current = state;
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  refresh(): void {
    if (this.root.hidden) return;
    for (const undo of this.buttons("undo")) undo.setAttribute("aria-disabled", String(this.past.length === 0));
    for (const redo of this.buttons("redo")) redo.hidden = this.future.length === 0;
    this.draw();
  }

  private buttons(action: string): NodeListOf<HTMLElement> {
    return this.root.querySelectorAll<HTMLElement>(`[data-${action}]`);
  }

  private step(change: Partial<State>, burst: string | undefined, isNewPlace: boolean): void {
    const next = { ...this.current, ...change };
    if (isSame(next, this.current)) return;
    if (burst === undefined || burst !== this.burst) this.remember(burst);
    this.current = next;
    this.changed(isNewPlace);
  }

  private remember(burst: string | undefined): void {
    this.past = [...this.past.slice(1 - MOST_UNDONE), this.current];
    this.future = [];
    this.burst = burst;
  }

  private travel(from: State[], to: State[]): void {
    const state = from.pop();
    if (!state) return;
    to.push(this.current);
    this.current = state;
    this.burst = undefined;
    this.changed(false);
  }

  private changed(isNewPlace: boolean): void {
    this.onChange?.(isNewPlace);
    this.refresh();
  }
}
