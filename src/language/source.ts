import type { TextDocument } from "vscode-languageserver-textdocument";
import type * as lsp from "vscode-languageserver-types";
import type { ProbeKind } from "../kubernetes/pod";
import type { OnRuleError } from "../rules/lint";
import type { TextEdit } from "../syntax/edits";
import type { Position } from "../syntax/lines";
import { positionsIn } from "../syntax/lines";
import type { Range } from "../syntax/tree";
import type { FileContext } from "../workspace/context";
import type { SourceDocument, SourceFile } from "../workspace/source-file";
import type { Workspace } from "../workspace/workspace";
import type { Rendered } from "./releases/live-releases";

/** An open document, as a host keeps it. It changes in place, so use its positions before the next `await`. */
export type Text = Pick<TextDocument, "uri" | "version" | "getText" | "positionAt" | "offsetAt">;

/** One version of a document, read once and handed to each feature. */
export interface Source {
  text: Text;
  file: SourceFile;
  context: FileContext;
  workspace: Workspace;
  /** If it is a part of a chart or an overlay, what that was last rendered to. */
  rendered?: Rendered | undefined;
  uriOf(path: string): string;
  onRuleError: OnRuleError;
}

export interface Focus {
  target: string;
  container?: string;
  probe?: ProbeKind;
}

/** `base` is the offset of the YAML document that the range lies in. */
export function rangeOf({ text }: Source, { start, end }: Range, base = 0): lsp.Range {
  return { start: text.positionAt(base + start), end: text.positionAt(base + end) };
}

export const lspPositionOf = ({ line, column }: Position): lsp.Position => ({ line: line - 1, character: column - 1 });

/** For a file that is not open. */
export function rangeInText(text: string, { start, end }: Range): lsp.Range {
  const positionOf = positionsIn(text);
  return { start: lspPositionOf(positionOf(start)), end: lspPositionOf(positionOf(end)) };
}

export function editsOf(source: Source, edits: TextEdit[], base = 0): lsp.TextEdit[] {
  return edits.map((edit) => ({ range: rangeOf(source, edit, base), newText: edit.text }));
}

/** The YAML document that holds an offset of the file. */
export function placedAt({ documents }: SourceFile, offset: number): SourceDocument | undefined {
  const placed = documents.findLast((each) => each.offset <= offset);
  return placed && offset <= placed.offset + placed.document.text.length ? placed : undefined;
}
