import type * as lsp from "vscode-languageserver-types";
import type { FileEdits } from "../../releases/plan";
import type { ReleaseFinding } from "../../rules/releases/lint-release";
import type { SourceFix } from "../../rules/releases/source-fixes";
import { sourceFixesOf } from "../../rules/releases/source-fixes";
import { getOrCompute } from "../../util/cache";
import { visible } from "../../util/escape";
import { nameOf } from "../../util/paths";
import { diagnosticFrom } from "../diagnostics";
import type { Source } from "../source";
import { rangeInText } from "../source";
import { isCurrent } from "./rendered";

/** An editor asks again at each move of the cursor, and each proof takes several renders. */
const proven = new WeakMap<ReleaseFinding, Promise<SourceFix[]>>();

/** The fixes for the releases' findings that touch a range, written to their sources and proven by rendering. */
export async function renderedFixesAt(source: Source, range: lsp.Range): Promise<lsp.CodeAction[]> {
  const { rendered, text, context } = source;
  if (!rendered || !isCurrent(source)) return [];
  const [start, end] = [text.offsetAt(range.start), text.offsetAt(range.end)];
  const actions: lsp.CodeAction[] = [];
  for (const finding of rendered.deployment.findings.filter(
    (each) => each.range.start <= end && start <= each.range.end,
  )) {
    const diagnostics = [diagnosticFrom(source, finding)];
    for (const { title, files } of await getOrCompute(proven, finding, () =>
      sourceFixesOf(rendered.releases, finding),
    )) {
      const others = files.filter(({ file }) => file !== context.path).map(({ file }) => nameOf(file));
      const edit = await workspaceEditOf(source, files);
      const where = others.length > 0 ? ` (in ${others.join(" and ")})` : "";
      if (edit) actions.push({ title: visible(title + where), kind: "quickfix", diagnostics, edit });
    }
  }
  return actions;
}

/** Nothing if one of the files has changed since the edits were worked out. */
export async function workspaceEditOf(
  { workspace, uriOf }: Source,
  files: FileEdits[],
): Promise<lsp.WorkspaceEdit | undefined> {
  const changes: Record<string, lsp.TextEdit[]> = {};
  for (const { file, text, edits } of files) {
    if ((await workspace.textOf(file)) !== text) return undefined;
    changes[uriOf(file)] = edits.map((edit) => ({ range: rangeInText(text, edit), newText: edit.text }));
  }
  return { changes };
}
