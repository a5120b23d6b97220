// Text and files as bytes.

import { Fault } from "./jobs";
import type { NamedBytes, Row } from "./jobs";

/** Well past the library's own limit, which it words itself. This one only spares the tab's memory. */
const MOST_FILE_BYTES = 64 << 20;

export function fromText(name: string, text: string): NamedBytes {
  return { name, bytes: new TextEncoder().encode(text) };
}

/** A line for each row that is not empty. */
export function csvOf(header: Row, rows: Row[]): string {
  const quoted = (cell: string) => (/[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return [header, ...rows.filter((row) => row.some(Boolean))].map((row) => row.map(quoted).join(",")).join("\n");
}

export async function fromFile(file: File): Promise<NamedBytes> {
  try {
    return { name: file.name, bytes: new Uint8Array(await file.slice(0, MOST_FILE_BYTES).arrayBuffer()) };
  } catch {
    throw new Fault("this could not be opened", "choose a file, not a folder", { source: file.name });
  }
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
