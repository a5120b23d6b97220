// A file that the library wrote, with buttons to print and save it.

import { button, make } from "../dom";
import { download, print } from "../files";

export function paper(title: string, file: string, text: string, preview?: "preview"): HTMLElement {
  const named = (verb: string, action: () => void) => {
    const element = button(verb, action);
    element.setAttribute("aria-label", `${verb} the ${title.toLowerCase()}`);
    return element;
  };
  const printer = file.endsWith(".html") ? named("Print", () => print(text)) : "";
  const saver = named("Download", () => download(file, text));
  const row = make("div", { class: "file-row" }, make("b", {}, title), printer, saver);
  const frame = preview
    ? make("iframe", { title: `Preview of the ${title.toLowerCase()}`, sandbox: "", srcdoc: text })
    : "";
  return make("div", { class: "paper" }, row, frame);
}
