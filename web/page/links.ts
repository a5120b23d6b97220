// The address after `#` holds the view and its puzzle. A browser sends that part to no server.

import { make, onClick, part } from "./dom";
import type { Settings } from "./jobs";

export interface View {
  /** Shows what a link holds, or with no settings what the view had before. */
  open(settings: Settings): void;
}

export function currentLink(): { view: string; settings: Settings } {
  const [, view = "", query] = /^#?([^?]*)\??(.*)/s.exec(location.hash) ?? [];
  return { view, settings: [...new URLSearchParams(query)] };
}

export function updateLink(view: string, settings: Settings): void {
  if (part(`${view}-view`).hidden) return;
  const query = new URLSearchParams(settings).toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
  history.replaceState(null, "", `#${view}?${query}`);
}

/** Makes a button copy the address, or show it where the browser forbids that. */
export function offerLink(id: string, obstacle: () => string | undefined = () => undefined): void {
  const outcome = make("span", { role: "status", class: "aside" });
  part(id).after(outcome);
  part(id).addEventListener("blur", () => outcome.replaceChildren());
  onClick(id, async () => {
    try {
      const reason = obstacle();
      if (!reason) await navigator.clipboard.writeText(location.href);
      outcome.textContent = reason ?? "Copied.";
    } catch {
      outcome.textContent = "Copy it from the address bar.";
    }
  });
}
