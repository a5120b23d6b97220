// Small helpers for elements. Strings always become text, never markup.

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

export function onClick(id: string, action: () => unknown): void {
  part(id).addEventListener("click", action);
}

export function onSubmit(form: HTMLFormElement, action: () => unknown): void {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Opens any folded section that hides a control. */
export function unfold(control: Element): void {
  control.closest("details")?.setAttribute("open", "");
}
