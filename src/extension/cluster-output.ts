import * as vscode from "vscode";
import type { Evidence } from "../explain/model";
import { NOT_EVIDENCE, podsIn } from "../explain/pods";
import { EvidenceReader, type ReadOptions } from "../explain/reader";
import { Releases } from "../releases/releases";
import { nameOf } from "../util/paths";
import type { Workspace } from "../workspace/workspace";
import { isSame, openDocumentAt } from "./files";
import { whyNotRendered } from "./may-render";
import type { Platform } from "./node-platform";
import type { ReadOnlyTexts } from "./read-only-texts";
import { inert, warn } from "./words";

/** Cluster output, and where its lines can be shown. */
export interface Output {
  uri: vscode.Uri;
  /** Only for a selection. */
  lines?: { first: number; last: number };
  /** Absent for a file, which is streamed. */
  text?: string;
}

/** The selection, the named file, or what the user picks. `title` is the command's. */
export async function chooseOutput(title: string, texts: ReadOnlyTexts, given: unknown): Promise<Output | undefined> {
  const named = given instanceof vscode.Uri ? given : undefined;
  const editor = vscode.window.activeTextEditor;
  if (editor && !editor.selection.isEmpty && (!named || isSame(named, editor.document.uri))) {
    const { document, selection } = editor;
    const { start, end } = selection;
    const lines = { first: start.line + 1, last: end.character === 0 ? end.line : end.line + 1 };
    return { uri: document.uri, text: document.getText(selection), lines };
  }
  const fileAt = (uri: vscode.Uri | undefined): Output | undefined =>
    uri && { uri, text: openDocumentAt(uri)?.getText() };
  if (named) return fileAt(named);

  // The editor keeps a very large file from extensions, but its tab still names it.
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const active = tab instanceof vscode.TabInputText ? tab.uri : undefined;
  const fromClipboard = async (): Promise<Output> => {
    const text = await vscode.env.clipboard.readText();
    return { uri: texts.keep("Clipboard", text), text };
  };
  const choices = [
    ...(active
      ? [{ label: "This file", description: inert(nameOf(active.path)), get: async () => fileAt(active) }]
      : []),
    { label: "The clipboard", get: fromClipboard },
    { label: "Another file…", get: async () => fileAt((await vscode.window.showOpenDialog())?.[0]) },
  ];
  const placeHolder = "The output of kubectl describe, get or events, or a kubelet log";
  return (await vscode.window.showQuickPick(choices, { title, placeHolder }))?.get();
}

/** Small enough that other extensions do not notice the time that each takes. */
const SLICE_LENGTH = 256 * 1024;

/** Nothing if the user cancels, or has been told that the text shows no pod. */
export async function readEvidence(
  platform: Platform | undefined,
  { uri, text, lines }: Output,
  options?: ReadOptions,
): Promise<Evidence | undefined> {
  const name = nameOf(uri.path);
  const progress = {
    location: vscode.ProgressLocation.Notification,
    title: inert(`Reading ${name}`),
    cancellable: true,
  };
  const evidence = await vscode.window.withProgress(progress, async (_progress, token) => {
    const reader = new EvidenceReader(options);
    for await (const chunk of text === undefined ? await chunksOf(platform, uri) : [text]) {
      for (let start = 0; start < chunk.length; start += SLICE_LENGTH) {
        if (start > 0) await new Promise((resolve) => setTimeout(resolve));
        if (token.isCancellationRequested) return undefined;
        reader.add(name, chunk.slice(start, start + SLICE_LENGTH), lines?.first);
      }
    }
    return reader.finish();
  });
  if (!evidence || podsIn(evidence).length > 0) return evidence;
  const advice = NOT_EVIDENCE.replace("\n  ", " ").replaceAll("\n  ", "; ");
  warn(lines ? `Only the selection was read. ${advice}` : advice);
  return undefined;
}

/** The editor's own file systems cannot stream. */
async function chunksOf(
  platform: Platform | undefined,
  uri: vscode.Uri,
): Promise<AsyncIterable<Uint8Array> | Uint8Array[]> {
  return platform && uri.scheme === "file" ? platform.stream(uri.fsPath) : [await vscode.workspace.fs.readFile(uri)];
}

/** For matching pods with what charts and overlays render to. Nothing where they may not, or cannot, be rendered. */
export function releasesFor(platform: Platform | undefined, workspace: Workspace): Releases | undefined {
  const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri) ?? [undefined];
  const mayRender = !folders.some(whyNotRendered);
  return platform && mayRender ? new Releases(workspace, { render: platform.render }) : undefined;
}
