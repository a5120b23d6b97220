// The library's messages name flags. Here each becomes a button that goes to its control, or sets it.

import { button, unfold } from "./dom";
import type { Fields } from "./fields";

/** A flag, and the word after it if that could be its value. */
const FLAG = /--([a-z][a-z-]*)(?: (-?\d+(?:,\d+)*(?:\.\.(?:-?\d+)?)?|\.\.(?:-?\d+)?|[a-z]+(?:-[a-z]+)?))?/g;

/** What to do for flags that have no control, by the flag with its value: `--format csv`. */
export type Actions = Record<string, [label: string, action: () => unknown]>;

export function linkFlags(root: Element, fields: Fields, actions: Actions = {}): void {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) {
    if (walker.currentNode.nodeValue?.includes("--")) texts.push(walker.currentNode as Text);
  }
  for (const text of texts) {
    const pieces: (Node | string)[] = [];
    let done = 0;
    for (const { 0: whole, 1: name = "", 2: word, index } of text.data.matchAll(FLAG)) {
      const action = actions[whole];
      pieces.push(text.data.slice(done, index), ...(action ? [button(...action, "flag")] : link(fields, name, word)));
      done = index + whole.length;
    }
    text.replaceWith(...pieces, text.data.slice(done));
  }
}

function link(fields: Fields, name: string, word: string | undefined): (Node | string)[] {
  const control = fields.control(name);
  const rest = word === undefined ? "" : ` ${word}`;
  if (!control) return [`--${name}${rest}`];

  const label = control.labels?.[0]?.querySelector("span")?.textContent ?? name;
  const choices = control instanceof HTMLSelectElement ? [...control.options].map((option) => option.value) : ["any"];
  const set = (value: string) => () => {
    fields.write([[name, value]]);
    control.focus();
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  if (word !== undefined && (choices.includes(word) || !/^[a-z]/.test(word))) {
    return [button(`${label}: ${word}`, set(word), "flag")];
  }
  const goThere = () => {
    unfold(control);
    control.focus();
  };
  return [button(label, goThere, "flag"), rest];
}
