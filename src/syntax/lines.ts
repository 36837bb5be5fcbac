import { countWhile } from "../util/sorted";

/** A lone carriage return ends a line too. This makes a line feed of it, so that nothing else here need know. */
export const withLineFeeds = (text: string): string => (text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text);

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** Where the line's own text ends, before any `\r\n`. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf("\n", offset);
  if (feed < 0) return text.length;
  return feed > offset && text[feed - 1] === "\r" ? feed - 1 : feed;
}

export const columnOf = (text: string, offset: number): number => offset - lineStart(text, offset);

/** What stands on the line before an offset. */
export const textBefore = (text: string, offset: number): string => text.slice(lineStart(text, offset), offset);

export const textAfter = (text: string, offset: number): string => text.slice(offset, lineEnd(text, offset));

export const startsLine = (text: string, offset: number): boolean => textBefore(text, offset).trim() === "";

export const indentAt = (text: string, offset: number): string => /^[ \t]*/.exec(textBefore(text, offset))?.[0] ?? "";

export const lineBreakOf = (text: string): string => (text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n");

export interface Position {
  line: number;
  column: number;
}

function lineStartsIn(text: string): number[] {
  const starts = [0];
  for (const { 0: lineBreak, index } of text.matchAll(/\r\n?|\n/g)) starts.push(index + lineBreak.length);
  return starts;
}

/** The reverse of `positionsIn`. */
export function offsetsIn(text: string): (position: Position) => number {
  const starts = lineStartsIn(text);
  return ({ line, column }) => (starts[line - 1] ?? 0) + column - 1;
}

/** Turns offsets into 1-based lines and UTF-16 columns. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = lineStartsIn(text);
  return (offset) => {
    const line = countWhile(starts, (start) => start <= offset);
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  };
}
