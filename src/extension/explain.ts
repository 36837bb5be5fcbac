import * as vscode from "vscode";
import { type Candidate, candidatesBelow, candidatesIn, nameOfCandidate, withPlaces } from "../api/manifests";
import { explain } from "../explain/explain";
import type { Evidence, PodRecord } from "../explain/model";
import { bestFits } from "../explain/owners";
import { podsIn } from "../explain/pods";
import { parseVersion } from "../kubernetes/version";
import { nameOf } from "../util/paths";
import { chooseOutput, readEvidence, releasesFor } from "./cluster-output";
import { type Documents, isSupported } from "./documents";
import type { ExplanationView } from "./explanation-view";
import { isInFileSystem, isSame, openDocumentAt, pathOf, uriOf } from "./files";
import type { Platform } from "./node-platform";
import { isReadOnlyText, type ReadOnlyTexts } from "./read-only-texts";
import { inert } from "./words";

interface Explaining {
  platform: Platform | undefined;
  documents: Documents;
  texts: ReadOnlyTexts;
  view: ExplanationView;
}

type Manifest = Candidate & { uri: vscode.Uri };

/** "Explain cluster output", of a selection, a file or the clipboard. */
export async function explainClusterOutput(
  { platform, documents, texts, view }: Explaining,
  named?: unknown,
): Promise<void> {
  const output = await chooseOutput("Explain cluster output", texts, named);
  let evidence = output && (await readEvidence(platform, output));
  if (!output || !evidence) return;
  const pod = await choosePod(evidence);
  // With many pods to share it, the reader's memory may have been too small for this one's story.
  if (pod !== undefined && evidence.overflowed) evidence = await readEvidence(platform, output, { pod });
  if (pod === undefined || !evidence) return;

  const record = podsIn(evidence, pod)[0]?.record;
  const manifest =
    record && (await chooseManifest(bestFits(record, await manifestsFor({ platform, documents }, record, output.uri))));
  const setting = vscode.workspace.getConfiguration("probelab", output.uri).get("kubernetesVersion", "");
  const version = manifest || evidence.kubeletVersion ? undefined : parseVersion(String(setting));
  const uriAt = (path: string): vscode.Uri => (path === manifest?.placed.context.path ? manifest.uri : uriOf(path));
  // The panel knows a text by its name alone, so no file may go by the evidence's.
  const linkName = (name: string): string => (name === nameOf(output.uri.path) ? `./${name}` : name);
  const observations = explain(evidence, { pod, version, manifestFor: () => manifest }).map((each) =>
    manifest ? withPlaces(each, manifest, (path) => linkName(shortName(uriAt(path)))) : each,
  );
  const links = observations.flatMap(({ conclusions }) => conclusions.flatMap((each) => each.links ?? []));
  const { uri, lines } = output;
  const selection =
    lines && (lines.first === lines.last ? `line ${lines.first}` : `lines ${lines.first}–${lines.last}`);
  const title = `${nameOf(uri.path)}${selection ? `, ${selection}` : ""}`;
  const problems = selection ? [{ message: `Only the selection was read: ${selection} of ${nameOf(uri.path)}.` }] : [];
  await view.show({
    input: { mode: "explain", title, source: uri.toString(), observations, problems },
    manifest: manifest?.rendering ? undefined : manifest?.uri.toString(),
    files: Object.fromEntries(links.flatMap(({ source, path }) => (path ? [[source, uriAt(path).toString()]] : []))),
    // An untitled document's name passes to the next one, so it is no safer to point at than the clipboard.
    copy: isInFileSystem(uri) ? undefined : (openDocumentAt(uri)?.getText() ?? output.text),
  });
}

async function choosePod(evidence: Evidence): Promise<string | undefined> {
  const pods = podsIn(evidence).map(({ name, troubled }) => ({
    name,
    label: inert(name),
    description: troubled ? "shows trouble" : undefined,
  }));
  return (pods.length === 1 ? pods[0] : await vscode.window.showQuickPick(pods, { title: "Which pod?" }))?.name;
}

const shortName = (uri: vscode.Uri): string =>
  vscode.workspace.getWorkspaceFolder(uri) ? vscode.workspace.asRelativePath(uri) : nameOf(uri.path);

/** The workspace's workloads, and those that are open and lie elsewhere or nowhere, as rendered text does. */
async function manifestsFor(
  { platform, documents }: Pick<Explaining, "platform" | "documents">,
  pod: PodRecord,
  evidence: vscode.Uri,
): Promise<Manifest[]> {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => pathOf(uri));
  const { workspace } = documents.service;
  const found = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Looking for the pod's manifest" },
    () => candidatesBelow(workspace, releasesFor(platform, workspace), folders, [pod]),
  );
  const manifests = found.map((each) => ({ ...each, uri: uriOf(each.placed.context.path) }));
  for (const document of vscode.workspace.textDocuments) {
    const { uri } = document;
    const isElsewhere = isSupported(document) && uri.scheme !== "git" && !vscode.workspace.getWorkspaceFolder(uri);
    const source = isElsewhere ? await documents.read(document) : undefined;
    if (source) manifests.push(...candidatesIn(source.file).map((each) => ({ ...each, uri })));
  }
  // Whoever has rendered a release has chosen it.
  const rendered = bestFits(
    pod,
    manifests.filter(({ uri }) => isReadOnlyText(uri)),
  );
  return (rendered.length > 0 ? rendered : manifests).filter(({ uri }) => !isSame(uri, evidence));
}

async function chooseManifest(fits: Manifest[]): Promise<Manifest | undefined> {
  if (fits.length < 2) return fits[0];
  const choices = fits.map((manifest) => ({
    label: inert(
      manifest.rendering ? nameOfCandidate(manifest, (path) => shortName(uriOf(path))) : shortName(manifest.uri),
    ),
    description: inert(manifest.target.id),
    manifest,
  }));
  const options = { title: "Which manifest was this pod made from?", placeHolder: "Press Escape to go on without one" };
  return (await vscode.window.showQuickPick(choices, options))?.manifest;
}
