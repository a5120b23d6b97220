// What was typed or pasted into the box of one face, as the faces that it means.

export interface Bounds {
  min: number | null;
  max: number | null;
}

export interface Typed {
  faces: string[];
  /** Whether the last face is finished, so that what comes next belongs in the next box. */
  isClosed: boolean;
}

const mayGrow = (face: string, { min, max }: Bounds) =>
  face === "-" ||
  (Number(face) !== 0 &&
    (face.startsWith("-") ? 10 * Number(face) >= (min ?? -999) : 10 * Number(face) <= (max ?? 999)));

/** Digits with nothing between them are as many faces as it takes to keep each within bounds. */
function parted(digits: string, bounds: Bounds): string[] {
  const faces: string[] = [];
  for (const digit of digits) {
    const last = faces.at(-1);
    const isWithin = (face: string) => Number(face) <= (bounds.max ?? 999) || face.startsWith("-");
    if (last !== undefined && mayGrow(last, bounds) && isWithin(last + digit)) faces.splice(-1, 1, last + digit);
    else faces.push(digit);
  }
  return faces;
}

export function readTyped(text: string, bounds: Bounds): Typed {
  const bare = text.replace(/\b(?:die|dice)\s*\d\s*[:=]/gi, " ").replace(/[−–]/g, "-");
  // Where no face is negative, a dash between two numbers only parts them.
  const words = bare.match((bounds.min ?? -1) < 0 ? /-?\d+|-$|\?/g : /(?:(?<!\d)-)?\d+|^-$|\?/g) ?? [];
  // Among numbers that are set apart, 12 is a mistake to be shown, and not two faces.
  const faces = words.flatMap((word) =>
    word === "?" ? "" : words.length > 1 && word.length < 3 ? word : parted(word, bounds),
  );
  const last = faces.at(-1);
  return { faces, isClosed: last !== undefined && (last === "" || !/[\d-]$/.test(bare) || !mayGrow(last, bounds)) };
}
