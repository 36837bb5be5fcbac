export const FONT_SIZE = 11;

/** For exports, which have no editor's font to follow. */
export const FONTS = "-apple-system, 'Segoe UI', Helvetica, Arial, sans-serif";

/** A generous guess at a text's width in a sans-serif face: an export has no browser to ask. */
export function widthOf(text: string, fontSize = FONT_SIZE): number {
  let ems = 0;
  for (const character of text) ems += emsOf(character);
  return ems * fontSize;
}

/** Cut in the middle, since generated names differ at their ends. */
export function shorten(text: string, width: number, measure: (text: string) => number = widthOf): string {
  if (measure(text) <= width) return text;
  const characters = [...text];
  for (let kept = Math.min(characters.length - 1, 80); kept > 1; kept--) {
    const tail = Math.floor(kept / 2);
    const short = `${characters.slice(0, kept - tail).join("")}…${characters.slice(-tail).join("")}`;
    if (measure(short) <= width) return short;
  }
  return "…";
}

/** Breaks at spaces. `measure` is in the unit of `width`: pixels, or a terminal's columns. */
export function wrap(text: string, width: number, measure: (text: string) => number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && measure(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function emsOf(character: string): number {
  if (" .,:;!|'ijlI".includes(character)) return 0.31;
  if ("ftr-/()".includes(character)) return 0.4;
  if ("mwMW…".includes(character) || character > "\u2e7f") return 1;
  return character >= "A" && character <= "Z" ? 0.7 : 0.62;
}
