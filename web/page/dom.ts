// Small helpers for elements. Strings always become text, never markup.

const PAUSE_MS = 200;

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} called ${id}.`);
  return element;
}

export const part = (id: string) => byId(id, HTMLElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(label: string, action: () => unknown, className = ""): HTMLButtonElement {
  const element = make("button", { type: "button", class: className }, label);
  element.addEventListener("click", action);
  return element;
}

export function onClick(id: string, action: (event: MouseEvent) => unknown): void {
  part(id).addEventListener("click", action);
}

export function onSubmit(form: HTMLFormElement, action: () => unknown): void {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Opens any folded sections that hide a control. */
export function unfold(control: Element): void {
  const section = control.parentElement?.closest("details");
  section?.setAttribute("open", "");
  if (section) unfold(section);
}

/** A field that holds the text already is left alone, with its caret. */
export function showText(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  if (field.value !== text) field.value = text;
}

/** A function that acts once its calls have paused, as typing does between words. */
export function afterPause(act: () => unknown): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, PAUSE_MS);
  };
}
