// The library marks each option and command that it names. Here each gets the page's own words, or a button.

import { button, unfold } from "./dom";
import type { Fields } from "./fields";

/** The label of each rule, by its name. */
declare const RULE_LABELS: Record<string, string>;

/** For a command, or an option that has no control: words for it, and what they do if they are a button. */
export type Actions = Record<string, [label: string, action?: () => unknown]>;

const ELSEWHERE: Actions = {
  solve: ["the Solve view"],
  fit: ["the Throws view"],
  nearest: ["the nearest table in the Solve view"],
  generate: ["“Make the set”"],
  "so-far": ["your attempt"],
};

/** The size of a pack has a flag of its own, but the same control as the sides. */
const optionOf = (mark: HTMLElement) => (mark.dataset.option === "cards" ? "sides" : (mark.dataset.option ?? ""));

const isSet = (mark: Node | null): mark is HTMLElement =>
  mark instanceof HTMLElement && mark.dataset.advice === "set" && mark.dataset.value !== undefined;

export function wordSettings(root: Element, fields?: Fields, own: Actions = {}): void {
  const actions = { ...ELSEWHERE, ...own };
  const shown = ([label, action]: Actions[string]) => (action ? button(label, action, "setting") : label);
  for (const mark of root.querySelectorAll<HTMLElement>("[data-command]")) {
    const [name = "", setting] = [mark.dataset.command, mark.querySelector("[data-option]")];
    unquoted(mark).replaceWith(shown(actions[name] ?? [name]), ...(isSet(setting) ? [", with ", setting] : []));
  }
  for (let mark; (mark = root.querySelector<HTMLElement>("[data-option]"));) {
    const [option, { value }] = [optionOf(mark), mark.dataset];
    const action = actions[`${option} ${value}`] ?? actions[option];
    const name = RULE_LABELS[option] ?? option.replaceAll("-", " ");
    const words = fields?.inWords(option, value) ?? (value && value !== "yes" ? `${name}: ${value}` : name);
    const isButton = fields?.control(option) && mark.dataset.advice !== "mention";
    const worded = action ? shown(action) : fields && isButton ? control(mark, words, fields) : `“${words}”`;
    unquoted(mark).replaceWith(worded);
  }
}

/** The mark, with the element that sets it as something to type, if it has one to itself. */
function unquoted(mark: HTMLElement): HTMLElement {
  const parent = mark.parentElement;
  return parent?.localName === "code" && parent.childNodes.length === 1 ? parent : mark;
}

/** A button that follows the advice. Where the value is the user's to choose, it only leads to the control. */
function control(mark: HTMLElement, words: string, fields: Fields): HTMLElement {
  const option = optionOf(mark);
  if (mark.dataset.advice === "leave-out") return button(words, () => fields.enter([[option]]), "setting");
  if (!isSet(mark)) {
    const target = fields.control(option);
    const goThere = () => {
      if (target) unfold(target);
      target?.focus();
    };
    return button(words, goThere, "pointer");
  }
  // Options with only a space between them are one piece of advice.
  const settings: [string, string?][] = [[option, mark.dataset.value]];
  for (let gap = mark.nextSibling; gap?.textContent === " " && isSet(gap.nextSibling); gap = mark.nextSibling) {
    settings.push([optionOf(gap.nextSibling), gap.nextSibling.dataset.value]);
    gap.nextSibling.remove();
    gap.remove();
  }
  const label = settings.map((setting) => fields.inWords(...setting)).join(" and ");
  return button(label, () => fields.enter(settings), "setting");
}
