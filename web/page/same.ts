// Comparing states, which are plain data and the bytes of files.

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isComposite(a) || !isComposite(b)) return false;
  if (a instanceof Uint8Array) return a.length === b.length && a.every((byte, place) => byte === b[place]);
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].every((key) => isSame(a[key], b[key]));
}

/** About how many bytes it would take to store. */
export function sizeOf(value: unknown): number {
  if (typeof value === "string" || value instanceof Uint8Array) return value.length;
  return isComposite(value) ? Object.values(value).reduce<number>((sum, part) => sum + sizeOf(part), 8) : 8;
}

/** A function that acts on its value only when that differs from the last one. */
export function onDifferent<Value>(act: (value: Value) => unknown): (value: Value) => void {
  let last: [Value] | undefined;
  return (value) => {
    if (last && isSame(last[0], value)) return;
    last = [value];
    act(value);
  };
}

function isComposite(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
