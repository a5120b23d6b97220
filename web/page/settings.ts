// The library marks each option and command that it names. Here each gets the page's own words, or a button.

import { button, make, unfold } from "./dom";
import type { Fields } from "./fields";

/** The label of each rule, by its name. */
declare const RULE_LABELS: Record<string, string>;

/** What to do for an option that has no control, by its name, or by its name and value: `format csv`. */
export type Actions = Record<string, [label: string, action: () => unknown]>;

const COMMANDS: Record<string, string> = {
  nearest: "the nearest table below",
  solve: "Solve",
  generate: "“Make the set”",
};

export function wordSettings(root: Element, fields?: Fields, actions: Actions = {}): void {
  for (const mark of root.querySelectorAll<HTMLElement>("[data-command]")) {
    const setting = mark.querySelector('[data-advice="set"]');
    const words = COMMANDS[mark.dataset.command ?? ""];
    if (words) unquoted(mark).replaceWith(words, ...(setting ? [", with ", setting] : []));
  }
  for (const mark of root.querySelectorAll<HTMLElement>("[data-option]")) {
    unquoted(mark).replaceWith(...worded(mark, fields, actions));
  }
}

/** The mark, with the element that sets it as something to type, if it has one to itself. */
function unquoted(mark: HTMLElement): HTMLElement {
  const parent = mark.parentElement;
  return parent?.localName === "code" && parent.childNodes.length === 1 ? parent : mark;
}

function worded(mark: HTMLElement, fields: Fields | undefined, actions: Actions): (Node | string)[] {
  const { option = "", value, advice } = mark.dataset;
  const action = actions[`${option} ${value}`] ?? actions[option];
  if (action) return [button(...action, "setting")];

  const control = fields?.control(option);
  const label = fields?.label(option) ?? RULE_LABELS[option];
  if (!label) return ["the command’s ", make("code", {}, mark.textContent)];
  const words = value === undefined || value === "yes" ? label : `${label}: ${value}`;
  if (!control) return [`“${words}”`];

  const follow = () => {
    unfold(control);
    control.focus();
    if (advice !== "set" || value === undefined) return;
    fields?.write([[option, value]]);
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return [button(words, follow, "setting")];
}
