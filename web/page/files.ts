// Files in and out: choosing, dropping, saving and printing.

import { make } from "./dom";

/** Takes a file that is chosen with the input, or dropped on the zone. */
export function onFile(input: HTMLInputElement, zone: HTMLElement, take: (file: File) => unknown): void {
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) take(file);
    // The same file may be chosen again once it has been corrected.
    input.value = "";
  });
  zone.addEventListener("dragover", (event) => zone.classList.toggle("dropping", hasFiles(event)));
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    // A zone inside this one may have taken it.
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    take(file);
  });
}

/** A browser would otherwise open a dropped file in place of the page. */
export function keepDroppedFiles(): void {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (hasFiles(event)) event.preventDefault();
    });
  }
}

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

/** CSV with a byte order mark, without which Excel garbles accents. Files that undice reads again have none. */
export function forSpreadsheet(csv: string): string {
  return `\uFEFF${csv}`;
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Prints a whole HTML page that the library wrote. */
export function print(page: string): void {
  document.getElementById("printer")?.remove();
  const frame = make("iframe", { id: "printer", title: "Pages to print", tabindex: "-1", "aria-hidden": "true" });
  frame.setAttribute("sandbox", "allow-same-origin allow-modals");
  frame.srcdoc = page;
  frame.addEventListener("load", () => frame.contentWindow?.print());
  document.body.append(frame);
}
