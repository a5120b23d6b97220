// The address after `#` holds the view and its puzzle. A browser sends that part to no server.

import { byId, make, onClick, part } from "./dom";
import type { Row, Settings } from "./jobs";

/** A link, wherever the sender's copy of the page was. A message may have put a full stop or a bracket after it. */
const LINK = /#(?:solve|play|throws)\?\S*[^\s,)>"']/;

/** A copied link starts with its own length, since a message may cut it short. */
const LENGTH = "n";

export function parseLink(hash: string): { view: string; settings: Settings; isCut: boolean } {
  const [, view = "", query] = /^#?([^?]*)\??(.*)/s.exec(hash) ?? [];
  const settings: Settings = [...new URLSearchParams(query)].map(([name, value]) => [name.toLowerCase(), value]);
  const length = settings[0]?.[0] === LENGTH ? Number(settings.shift()?.[1]) : 0;
  return { view: view.toLowerCase(), settings, isCut: linkTo(view, settings).length < length };
}

export function linkTo(view: string, settings: Settings): string {
  const query = new URLSearchParams(settings).toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
  return query ? `#${view}?${query}` : `#${view}`;
}

const escaped = (cell: string) => cell.replace(/[%:,]/g, encodeURIComponent);
const unescaped = (cell = "") => cell.replace(/%(25|3A|2C)/g, decodeURIComponent);

export const rowsInLink = (rows: Row[]) => rows.map((row) => row.map(escaped).join(":")).join(",");

export function rowsOfLink(value: string): Row[] {
  const pairs = value.split(",").map((row) => row.split(":"));
  return pairs.map(([total, ways]) => [unescaped(total), unescaped(ways)]);
}

/** What to say of the parts of a link that mean nothing here. */
export function leftOut(settings: Settings): string {
  const names = [...new Set(settings.map(([name]) => `“${name.slice(0, 30)}”`))];
  return names.length > 0 ? `The link also had ${names.slice(0, 5).join(" and ")}, which this page does not know.` : "";
}

/** Makes a button copy the link to what is in view. There is none if it is too long, or private. */
export function offerLink(id: string, link: () => string | undefined): void {
  const outcome = make("p", { role: "status", class: "aside copied" });
  part(id).parentElement?.after(outcome);
  for (const type of ["input", "popstate"]) addEventListener(type, () => outcome.replaceChildren());
  onClick(id, async () => {
    const hash = link();
    if (!hash) {
      outcome.replaceChildren(
        "This table is too long for a link, or has words that may be names. Send its file instead.",
      );
      return;
    }
    // The address of a file would mean nothing on another computer, and would show whose folders these are.
    const isOnTheWeb = /^https?:$/.test(location.protocol);
    const text =
      (isOnTheWeb ? location.href.replace(/#.*/s, "") : "undice.html") +
      hash.replace("?", `?${LENGTH}=${hash.length}&`);
    const advice = isOnTheWeb
      ? ""
      : " This page is a file, so a friend must paste that into their own copy: see “Open a link” at its foot.";
    try {
      await navigator.clipboard.writeText(text);
      outcome.replaceChildren(`Copied.${advice}`);
    } catch {
      const box = make("input", { readonly: "", value: text, "aria-label": "The link" });
      outcome.replaceChildren(`Copy it from this box.${advice}`, box);
      box.select();
    }
  });
}

/** Opens a link that is pasted anywhere on the page, or typed in the box for it. */
export function takeLinks(): void {
  const box = byId("link", HTMLInputElement);
  const open = (text: string) => {
    const hash = LINK.exec(text)?.[0];
    if (hash) {
      box.value = "";
      location.hash = hash;
      scrollTo(0, 0);
    }
    return Boolean(hash);
  };
  const onPaste = (event: ClipboardEvent) => {
    if (!open(event.clipboardData?.getData("text/plain") ?? "")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("paste", onPaste, { capture: true });
  box.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    part("link-fault").textContent = open(box.value) ? "" : "That is not a link from this page’s Copy link button.";
  });
}
