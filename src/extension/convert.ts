import * as vscode from "vscode";
import type * as lsp from "vscode-languageserver-types";

// From the language service's plain values to the editor's classes. The protocol's enumerations count from 1.

export const toPosition = ({ line, character }: lsp.Position): vscode.Position => new vscode.Position(line, character);

export const toRange = ({ start, end }: lsp.Range): vscode.Range =>
  new vscode.Range(toPosition(start), toPosition(end));

export function toDiagnostic({
  range,
  message,
  severity = 1,
  source,
  code,
  relatedInformation,
}: lsp.Diagnostic): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(
    toRange(range),
    typeof message === "string" ? message : message.value,
    severity - 1,
  );
  const target = vscode.Uri.from({ scheme: "command", path: "probelab.explainRule", query: JSON.stringify([code]) });
  const related = relatedInformation?.map(
    ({ location, message }) =>
      new vscode.DiagnosticRelatedInformation(
        new vscode.Location(vscode.Uri.parse(location.uri), toRange(location.range)),
        message,
      ),
  );
  return Object.assign(diagnostic, {
    source,
    relatedInformation: related,
    code: code === undefined ? undefined : { value: String(code), target },
  });
}

/** Of a 1-based line and column. */
export const positionAt = ({ line, column = 1 }: { line: number; column?: number }): vscode.Position =>
  new vscode.Position(line - 1, column - 1);

export function toWorkspaceEdit({ changes = {} }: lsp.WorkspaceEdit): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const [uri, edits] of Object.entries(changes))
    for (const { range, newText } of edits) edit.replace(vscode.Uri.parse(uri), toRange(range), newText);
  return edit;
}

export function toCodeAction({ title, kind = "", edit, diagnostics, isPreferred }: lsp.CodeAction): vscode.CodeAction {
  return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.Empty.append(kind)), {
    edit: toWorkspaceEdit(edit ?? {}),
    diagnostics: diagnostics?.map(toDiagnostic),
    isPreferred,
  });
}

/** The Markdown is not trusted, so it can run no command and hold no HTML. */
export function toHover({ contents, range }: lsp.Hover): vscode.Hover {
  return new vscode.Hover(new vscode.MarkdownString((contents as lsp.MarkupContent).value), range && toRange(range));
}

export function toInlayHint({ position, label, paddingLeft }: lsp.InlayHint): vscode.InlayHint {
  return Object.assign(new vscode.InlayHint(toPosition(position), String(label)), { paddingLeft });
}

const SNIPPET_FORMAT = 2;

export function toCompletionItem(item: lsp.CompletionItem): vscode.CompletionItem {
  const { label, kind = 1, detail, documentation, sortText, insertTextFormat } = item;
  const { range, newText } = item.textEdit as lsp.TextEdit;
  return Object.assign(new vscode.CompletionItem({ label, description: detail }, kind - 1), {
    documentation,
    sortText,
    range: toRange(range),
    insertText: insertTextFormat === SNIPPET_FORMAT ? new vscode.SnippetString(newText) : newText,
  });
}
