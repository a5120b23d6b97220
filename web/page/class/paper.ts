// A file that the library wrote, with buttons to print and save it.

import { button, make } from "../dom";
import { download, print } from "../files";

export function paper(title: string, file: string, text: string, onSaved?: () => void): HTMLElement {
  const named = (verb: string, action: () => void) => {
    const element = button(verb, action);
    element.setAttribute("aria-label", `${verb} the ${title.toLowerCase()}`);
    return element;
  };
  const printer = file.endsWith(".html") ? named("Print", () => print(text)) : "";
  const saver = named("Download", () => {
    download(file, text);
    onSaved?.();
  });
  return make("div", { class: "paper file-row" }, make("b", {}, title), printer, saver);
}

export function preview(title: string, page: string): HTMLElement {
  return make("iframe", { class: "preview", title: `Preview of the ${title}`, sandbox: "", srcdoc: page });
}
