import { kindAndName } from "../kubernetes/object-name";
import { PROBE_DEFAULTS, TIMING_FIELDS } from "../kubernetes/pod";
import { readDocument } from "../manifest/document";
import type { PlacedDocument } from "../manifest/model";
import { applyEdits, type TextEdit } from "../syntax/edits";
import { type Plain, toPlain } from "../syntax/plain";
import type { Node } from "../syntax/tree";
import { isNull } from "../syntax/tree";
import { addIfNew } from "../util/groups";
import { unlessItFails } from "../workspace/renderable";
import { chartPlans } from "./chart-plans";
import { isTopicKey } from "./markers";
import { overlayPlans } from "./overlay-plans";
import type { Change, FileEdits, WriteOptions } from "./plan";
import type { Releases } from "./releases";
import type { Rendering } from "./rendering";
import { tracedLeavesOf } from "./rendering";
import type { Step } from "./trail";
import { endOf, linksBelow, nodeAt, startsWith, stepsOf } from "./trail";

export interface WriteBack {
  files: FileEdits[];
  /** What the release renders to with them. */
  rendering: Rendering;
  /** Other containers that take the same values, as `Kind/name`. */
  alsoChanged: string[];
}

/**
 * Turns edits of a rendered document into edits of its sources. Each way to write them is rendered, and the first that
 * gives just these changes is taken. Nothing if none does.
 */
export async function writeBack(
  releases: Releases,
  rendering: Rendering,
  placed: PlacedDocument,
  edits: TextEdit[],
  options: WriteOptions,
): Promise<WriteBack | undefined> {
  const edited = readDocument(applyEdits(placed.document.text, edits));
  const changes = changesBetween(placed.document.roots[0], edited.roots[0], []);
  const plansFor = rendering.release.tool === "helm" ? chartPlans : overlayPlans;
  const index = rendering.file.documents.findIndex(({ document }) => document === placed.document);
  const tried = new Set<string>();
  for (const files of changes.length > 0 ? plansFor(rendering, placed, changes, options) : []) {
    const texts = new Map(files.map(({ file, text, edits: own }) => [file, applyEdits(text, own)]));
    if (!addIfNew(tried, JSON.stringify([...texts]))) continue;
    const after = await unlessItFails(releases.render(rendering.release, texts));
    const twin = after?.file.documents[index];
    if (!after || !twin || !changes.every((change) => holds(change, twin.document.roots[0]))) continue;
    const alsoChanged = sideEffects(rendering, after, index, changes);
    if (alsoChanged) return { files, rendering: after, alsoChanged };
  }
  return undefined;
}

function changesBetween(before: Node | undefined, after: Node | undefined, steps: Step[]): Change[] {
  const [old, now] = [before, after].map((node) => node && JSON.stringify(toPlain(node)));
  if (old === now) return [];
  const [mine, theirs] = [linksBelow(before), linksBelow(after)];
  const isAlike =
    before?.kind === after?.kind &&
    (after?.kind === "mapping" ||
      (after?.kind === "sequence" && mine.length === theirs.length && steps.at(-1) !== "command"));
  if (!isAlike) return [{ steps, value: after && toPlain(after), isNew: before === undefined }];
  return [...new Set([...mine, ...theirs].map(({ step }) => step))].flatMap((step) =>
    changesBetween(nodeAt(before, [step]), nodeAt(after, [step]), [...steps, step]),
  );
}

/** A new probe may get the chart's own check in place of the one that was proposed. */
function holds({ steps, value, isNew }: Change, root: Node | undefined): boolean {
  const node = nodeAt(root, steps);
  if (value === undefined) return node === undefined || isNull(node);
  if (!node) return false;
  const actual = toPlain(node);
  if (!(isNew && /Probe$/.test(String(steps.at(-1))))) return sorted(actual) === sorted(value);
  const timingOf = (probe: Plain): string =>
    TIMING_FIELDS.map((field) => (probe as Record<string, Plain> | null)?.[field] || PROBE_DEFAULTS[field]).join();
  const handlers = linksBelow(node).filter((link) => link.node.kind === "mapping");
  return timingOf(actual) === timingOf(value) && handlers.length === 1 && !("enabled" in (actual as object));
}

const sorted = (value: Plain): string =>
  JSON.stringify(value, (_, part) =>
    part && typeof part === "object" && !Array.isArray(part) ? Object.fromEntries(Object.entries(part).sort()) : part,
  );

/** The other workloads in which the same fields changed. Nothing if anything else did. */
function sideEffects(before: Rendering, after: Rendering, index: number, changes: Change[]): string[] | undefined {
  if (before.file.documents.length !== after.file.documents.length) return undefined;
  const fieldsOf = (placed: PlacedDocument | undefined): Map<string, string> =>
    new Map(
      (placed ? tracedLeavesOf(placed) : []).map((trail) => [
        JSON.stringify(stepsOf(trail)),
        JSON.stringify(toPlain(endOf(trail).node)),
      ]),
    );
  const tailOf = (steps: Step[]): Step[] => steps.slice(Math.max(0, steps.findIndex(isTopicKey)));
  const others = new Set<string>();
  for (const [at, placed] of before.file.documents.entries()) {
    const [old, now] = [fieldsOf(placed), fieldsOf(after.file.documents[at])];
    for (const key of new Set([...old.keys(), ...now.keys()])) {
      const steps: Step[] = JSON.parse(key);
      if (old.get(key) === now.get(key) || (at === index && changes.some((each) => startsWith(steps, each.steps))))
        continue;
      if (!changes.some((each) => startsWith(tailOf(steps), tailOf(each.steps)))) return undefined;
      for (const workload of placed.document.workloads) others.add(kindAndName(workload));
    }
  }
  return [...others];
}

/** From one release's own values, a change to a template would reach all the others unasked. */
export const mayEditTemplatesFrom = ({ bundle }: Rendering, file: string): boolean =>
  !bundle.layers.some((layer) => layer.role === "override" && layer.file === file);
