import type { Input } from "../../api/input";
import type { LintResult } from "../../api/lint";
import { WHY_SKIPPED } from "../../api/lint-texts";
import type { Skipped } from "../../syntax/document";
import { positionsIn } from "../../syntax/lines";
import { showHoles } from "../../syntax/tree";
import type { Severity } from "../../workspace/settings/severity";

/** What a run has covered, so that silence is not mistaken for health. */
export interface Tally {
  files: number;
  /** Releases of charts and overlays. */
  rendered: number;
  probes: number;
  /** Of `probes`, those with a value or a handler that cannot be seen. */
  probesInPart: number;
  findings: Record<Severity, number>;
  fixedFiles: number;
  baselined: number;
  skipped: { excluded: number; ignored: number; unreadable: number; unrendered: number; unparsedDocuments: number };
  /** The parts of files that were not checked, and have no finding to say so. */
  notChecked: { file: string; line: number; column: number; reason: string }[];
  /** The files, folders and releases that `skipped` counts as excluded, ignored or unrendered. */
  skippedPaths: { file: string; reason: string }[];
}

export const emptyTally = (): Tally => ({
  files: 0,
  rendered: 0,
  probes: 0,
  probesInPart: 0,
  findings: { error: 0, warning: 0, info: 0, hint: 0 },
  fixedFiles: 0,
  baselined: 0,
  skipped: { excluded: 0, ignored: 0, unreadable: 0, unrendered: 0, unparsedDocuments: 0 },
  notChecked: [],
  skippedPaths: [],
});

export function addToTally(result: LintResult, tally: Tally): void {
  if (result.type === "skipped") {
    tally.skipped[result.why]++;
    tally.skippedPaths.push({ file: result.name, reason: WHY_SKIPPED[result.why] });
  }
  if (result.type === "failed" && result.doing !== "writing") tally.skipped.unreadable++;
  if (result.type === "foreign") addSkipped(result.input, result.skipped, tally);
  if (result.type === "rendered") tally.rendered++;
  if (result.type !== "checked" || result.isGoverningConfig || result.isUnasked) return;
  const { probes, probesInPart, unparsedDocuments, skipped } = result.coverage;
  tally.files++;
  tally.fixedFiles += Number(result.isFixed ?? false);
  tally.probes += probes;
  tally.probesInPart += probesInPart;
  tally.skipped.unparsedDocuments += unparsedDocuments;
  if (skipped.length > 0) addSkipped(result.input, skipped, tally);
}

function addSkipped({ name, text }: Input, skipped: Skipped[], tally: Tally): void {
  const positionOf = positionsIn(text);
  for (const { range, reason } of skipped)
    tally.notChecked.push({ file: name, ...positionOf(range.start), reason: showHoles(reason) });
}
