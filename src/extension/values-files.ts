import * as vscode from "vscode";
import { renderedTargetsIn } from "../language/releases/targets";
import { editsToDeclare } from "../language/releases/values-files";
import { rangeInText } from "../language/source";
import { chartRelease, type Release, valuesOrderOf } from "../releases/release";
import { CONFIG_NAME } from "../workspace/settings/config";
import { toWorkspaceEdit } from "./convert";
import type { Documents } from "./documents";
import { pathOf, readText, uriOf, writeText } from "./files";
import { reveal } from "./show-text";
import { done, type Outcome, refused } from "./timeline-panel";
import { inert } from "./words";

/** Asks for a chart's values files one at a time, since their order counts. Nothing if the user cancels. */
export async function pickValues(root: string, name: string, known: Release[]): Promise<Release | undefined> {
  const candidates = new Set(known.flatMap(({ values }) => values.flatMap(({ path, inline }) => (inline ? [] : path))));
  const chosen: string[] = [];
  for (;;) {
    const release = chartRelease(root, name, chosen);
    const files = [...candidates]
      .filter((path) => !chosen.includes(path))
      .map((path) => ({ label: inert(vscode.workspace.asRelativePath(uriOf(path))), path }));
    const browse = { label: "Another file…", path: undefined };
    const finish = { label: "Done", description: inert(valuesOrderOf(release)), path: undefined };
    const title = chosen.length === 0 ? "The first values file. Later ones win" : "The next values file, which wins";
    const placeHolder = inert(`So far: ${valuesOrderOf(release)}`);
    const picked = await vscode.window.showQuickPick([...files, browse, finish], { title, placeHolder });
    if (!picked || picked === finish) return picked && release;
    const browsed = picked.path ? [] : await vscode.window.showOpenDialog({ title, defaultUri: uriOf(root) });
    chosen.push(...(picked.path ? [picked.path] : (browsed ?? []).map(pathOf)));
  }
}

/** Writes a release's values files to the configuration, so that the checks and the command line use them too. */
export async function changeValuesFiles(documents: Documents, uri: vscode.Uri, id: string): Promise<Outcome> {
  const source = await documents.read(await vscode.workspace.openTextDocument(uri));
  const { release } = (source && renderedTargetsIn(source).find(({ target }) => target.id === id)?.rendering) ?? {};
  if (!source?.rendered || !release) return refused("This release cannot be rendered now. Mend that first.");
  const { root, name, mainFile, installedAs } = release;
  if (installedAs !== undefined)
    return refused(`The Argo CD Application or Flux HelmRelease ${name} lists these files. Change their order there.`);
  const chosen = await pickValues(root, name, [release, ...(await source.rendered.releases.of(root))]);
  if (!chosen) return undefined;

  const { workspace } = source;
  const path =
    (await workspace.contextOf(mainFile)).configPath ??
    `${(await workspace.projectOf(mainFile)) ?? root}/${CONFIG_NAME}`;
  const config = uriOf(path);
  if ((await readText(config)) === undefined) await writeText(config, "");
  const text = (await vscode.workspace.openTextDocument(config)).getText();
  const edits = editsToDeclare({ path, text }, chosen)?.map((edit) => ({
    range: rangeInText(text, edit),
    newText: edit.text,
  }));
  const shown = vscode.workspace.asRelativePath(config);
  if (!edits || !(await vscode.workspace.applyEdit(toWorkspaceEdit({ changes: { [config.toString()]: edits } }))))
    return refused(`${shown} cannot be edited as it stands. List the files under "releases" there.`);
  const line = edits[0]?.range.start.line ?? 0;
  await reveal(config, new vscode.Position(line, 0));
  return done(`${shown} now installs ${name} with ${valuesOrderOf(chosen)}.`);
}
