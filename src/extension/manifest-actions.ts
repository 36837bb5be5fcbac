import * as vscode from "vscode";
import type * as lsp from "vscode-languageserver-types";
import { formatStart } from "../analysis/start-time";
import { applicationOf } from "../language/apply";
import { renderedTargetsIn, sourceOfField, writtenPlaceOf } from "../language/releases/targets";
import { editsToStateStart, focusAt, rangeOfField, targetsIn } from "../language/targets";
import type { FromTimeline, SourceLine } from "../timeline/protocol";
import { nameOf } from "../util/paths";
import type { LocatedTarget } from "../workspace/targets";
import { positionAt, toRange, toWorkspaceEdit } from "./convert";
import type { Documents } from "./documents";
import { isReadOnly } from "./files";
import { reveal } from "./show-text";
import { done, type Outcome, refused } from "./timeline-panel";

// What the timeline asks to be done in the text.

type Message<Type> = Extract<FromTimeline, { type: Type }>;

const GONE = "The file no longer has this workload, or does not parse.";
const CHANGED = "The text changed meanwhile, so nothing was written. Check the picture and apply again.";

export async function revealField(
  documents: Documents,
  uri: vscode.Uri,
  { target, field }: Message<"reveal-field">,
): Promise<Outcome> {
  const source = await documents.read(await vscode.workspace.openTextDocument(uri));
  if (!source) return refused(GONE);
  const rendered = withId(renderedTargetsIn(source), target);
  const place = rendered && sourceOfField(source, rendered, field);
  if (place) return reveal(vscode.Uri.parse(place.uri), toRange(place.range).start);
  const found = withId(targetsIn(source), target);
  const range = found && rangeOfField(source, found, field);
  return range ? reveal(uri, toRange(range).start) : refused(GONE);
}

export async function revealPlace(uri: vscode.Uri, place: SourceLine): Promise<Outcome> {
  return reveal(uri, positionAt(place));
}

/** `expected` is the text that the changes were worked out from. */
export async function applyChanges(
  documents: Documents,
  uri: vscode.Uri,
  message: Message<"apply">,
  expected: string | undefined,
): Promise<Outcome> {
  const document = await vscode.workspace.openTextDocument(uri);
  const read = await documents.read(document);
  const source = read?.rendered?.isPartial ? await documents.readRendered(document) : read;
  const application = source && source.file.text === expected ? await applicationOf(source, message) : undefined;
  if (!application || document.getText() !== expected) return refused(CHANGED);
  if ("conflict" in application) return refused(`Nothing was written. ${application.conflict}`);
  const { edit, notes } = application;
  const names = Object.keys(edit.changes ?? {}).map((each) => nameOf(vscode.Uri.parse(each).path));
  return write(edit, [`Applied to ${names.join(" and ")}.`, ...notes, "One undo takes it back."].join(" "));
}

export async function stateStart(
  documents: Documents,
  uri: vscode.Uri,
  { target, container, ...start }: Message<"write-starts-in">,
): Promise<Outcome> {
  const source = await documents.read(await vscode.workspace.openTextDocument(uri));
  if (!source) return refused(GONE);
  const rendered = withId(renderedTargetsIn(source), target);
  const place = rendered && writtenPlaceOf(source, rendered, container);
  const written = (place && focusAt(source, place)) ?? { target, container };
  const found = withId(targetsIn(source), written.target);
  const edits = found && editsToStateStart(source, found, written.container, start);
  if (!edits)
    return refused(found || rendered ? "A start-up time cannot be written here. State it in .probelab.yaml." : GONE);
  return write(
    { changes: { [uri.toString()]: edits } },
    `Stated a start of ${formatStart(start)} in ${nameOf(uri.path)}.`,
  );
}

const withId = <Located extends LocatedTarget>(all: Located[], id: string): Located | undefined =>
  all.find(({ target }) => target.id === id);

/** The editor itself refuses an edit that a keystroke has overtaken on its way there. */
async function write(edit: lsp.WorkspaceEdit, message: string): Promise<Outcome> {
  const [[address = "", edits = []] = []] = Object.entries(edit.changes ?? {});
  const uri = vscode.Uri.parse(address);
  if (isReadOnly(uri))
    return refused(`${nameOf(uri.path)} is read-only. Make the change in the files that it comes from.`);
  if (!(await vscode.workspace.applyEdit(toWorkspaceEdit(edit)))) return refused(CHANGED);
  // An undo in the timeline would not reach the text.
  await reveal(uri, edits.map(({ range }) => toRange(range).start).sort((a, b) => a.compareTo(b))[0]);
  return done(message);
}
