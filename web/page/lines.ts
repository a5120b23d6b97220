// One row or column of figures, as it is pasted into the cells.

const FIGURE = /^(?:[-−–]?[\d.,/]+\s?%?|[\d?]*\.\.[\d?]*|[-−–—?\p{L}]|)$/u;
/** Words, with any note in brackets. A letter alone may be an unknown. */
const HEADING = /^(?:\p{L}(?=[\p{L}(:=])|No\.)(?:\([^)]*\)|[\p{L} \u00a0.'’#%])*[:=,;|]?[ \u00a0]*\t?/u;

/** Takes what is pasted into a cell, if that is more than one figure. */
export function onSeveral(cell: HTMLElement, take: (text: string) => void): void {
  const offer = (event: Event, text: string | null | undefined) => {
    if (!text || !/\S\s+\S|,.*,|[;|]/s.test(text)) return;
    event.preventDefault();
    take(text);
  };
  cell.addEventListener("paste", (event) => offer(event, event.clipboardData?.getData("text/plain")));
  // A phone's keyboard pastes without saying so, as does a drag.
  cell.addEventListener("beforeinput", (event) => offer(event, event.data));
}

/** A comma parts figures unless they have another separator, when it may be a decimal mark. */
function split(line: string): string[] {
  const separator = [/\t/, /;/, /\|/, /,?\s+(?!%)/].find((mark) => mark.test(line));
  if (separator) return line.split(separator);
  return line.split(",").length > 2 ? line.split(",") : [line];
}

/** Lines such as `2,1` and `3,2` are totals with their ways, and not decimals, if their first numbers keep rising. */
function arePairs(lines: string[]): boolean {
  const firsts = lines.map((line) => Number(/^(-?\d+),/.exec(line)?.[1]));
  return firsts.every((first, place) => !Number.isNaN(first) && (place === 0 || first > (firsts[place - 1] ?? 0)));
}

/** The figures, without any heading. There are none if it is more than one line of them, or has other words. */
export function lineOfFigures(text: string): string[] | undefined {
  const lines = text.trim().split(/\r\n?|\n/);
  const body = lines
    .slice(lines.length > 1 && !/[\d?]/.test(lines[0]?.replace(HEADING, "") ?? "") ? 1 : 0)
    .map((line) => line.trim());
  const bare = (line = "") =>
    line
      .replace(/^\|\s*/, "")
      .replace(HEADING, "")
      .replace(/^[[({\s]+|[\])}\s,;|.]+$/g, "");
  const figures = body.length > 1 ? body.map((line) => line.replace(/[,;]$/, "")) : split(bare(body[0]));
  const cells = figures.map((figure) => figure.trim());
  const isLine =
    cells.every((cell) => FIGURE.test(cell) && !/,.*,/.test(cell)) && !(body.length > 1 && arePairs(cells));
  return isLine && cells.some(Boolean) ? cells : undefined;
}
