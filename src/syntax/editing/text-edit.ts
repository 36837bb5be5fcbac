import type { ParsedDocument } from "../document";
import { lineBreakOf } from "../lines";
import { overlap, type Range, shifted } from "../tree";
import type { Intent } from "./intent";
import type { Look } from "./print";

export interface TextEdit extends Range {
  text: string;
  /** What it does to the data, with the edits that share these. `readBack` holds the result against them. */
  intents?: Intent[];
}

/** Undefined where the change cannot be made without harm, as across a template action. */
export type Edits = TextEdit[] | undefined;

/** Edits at one offset are applied in the order given. None may overlap another. */
export function applyEdits(text: string, edits: TextEdit[]): string {
  // Edits are made for a document, which has line feeds where its file has lone carriage returns.
  const hasOnlyReturns = !text.includes("\n") && text.includes("\r");
  let result = "";
  let copied = 0;
  for (const edit of inOrder(edits)) {
    result += text.slice(copied, edit.start) + (hasOnlyReturns ? edit.text.replaceAll("\n", "\r") : edit.text);
    copied = edit.end;
  }
  return result + text.slice(copied);
}

export const shiftedEdits = (edits: TextEdit[], by: number): TextEdit[] => edits.map((edit) => shifted(edit, by));

export const inOrder = (edits: TextEdit[]): TextEdit[] => edits.toSorted((a, b) => a.start - b.start || a.end - b.end);

/** The edits, as meaning this and nothing else. With no intent, they must leave the data as it is. */
export const meaning = (edits: Edits, ...intents: Intent[]): Edits => edits?.map((edit) => ({ ...edit, intents }));

export const insert = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text });

/** Adds whole lines, each with its line break, below the last. */
export const atEndOf = (text: string, lines: string): TextEdit =>
  insert(text.length, /[^\r\n]$/.test(text) ? lineBreakOf(text) + lines : lines);

export const remove = (start: number, end: number): TextEdit => ({ start, end, text: "" });

/** All of the parts, or nothing. */
export function together(...parts: Edits[]): Edits {
  const possible = parts.filter((part) => part !== undefined);
  return possible.length === parts.length ? possible.flat() : undefined;
}

/** The edits, unless one of them would touch a template action. */
export function clearOfActions({ actions }: ParsedDocument, edits: Edits): Edits {
  return edits?.some((edit) => actions.some((action) => overlap(action, edit))) ? undefined : edits;
}

/** A line that opens a mapping, and how much further the next is indented. */
const FIRST_STEP = /^([ \t]*)[^\s#-].*[:{]\r?\n\1(?<step>[ \t]+)[^\s#-]/m;

export function lookOf({ text, syntax }: ParsedDocument): Look {
  const step = FIRST_STEP.exec(text.slice(0, 5000))?.groups?.step ?? "  ";
  return { json: syntax === "json", lineBreak: lineBreakOf(text), step };
}
