import { readDocument } from "../../manifest/document";
import type { PlacedDocument } from "../../manifest/model";
import { overrides, textIn } from "../../releases/layer";
import { isTopicKey } from "../../releases/markers";
import { causeOf, headOf, locateInSources, originsBelow } from "../../releases/placement";
import type { Rendering } from "../../releases/rendering";
import { stepsOf, trailAround } from "../../releases/trail";
import { shiftedEdits } from "../../syntax/edits";
import { offsetsIn, positionsIn } from "../../syntax/lines";
import { splitDocuments } from "../../syntax/parse/split";
import { overlap, shifted } from "../../syntax/tree";
import { getOrCompute } from "../../util/cache";
import type { Location } from "../../workspace/locations";
import { settingsOf } from "../../workspace/settings/settings";
import type { SourceDocument, SourceFile } from "../../workspace/source-file";
import { RULES } from "../all";
import type { Finding, RelatedLocation } from "../finding";
import type { OnRuleError } from "../lint";
import { lintDocument } from "../lint";
import type { SourceProblem } from "../merging/merge-rule";
import { isMergeRule } from "../merging/merge-rule";
import type { Fix } from "../rule";
import { ADVISERS } from "./merge-advice";

/** A finding of one release, at its source. */
export interface ReleaseFinding extends Finding, Pick<SourceProblem, "unlessRead"> {
  /** Fixes that have yet to be proven. Their edits are offsets in the rendered document, or without one in the file. */
  rendered?: { rendering: Rendering; placed?: SourceDocument; fixes: Fix[] } | undefined;
}

/** What checking a release needs besides its rendering. */
export interface Surroundings {
  /** One of its sources, read and checked as text. */
  asText(file: string, text: string): Promise<{ source: SourceFile; findings: Finding[] }>;
  /** The findings of the chart with its defaults alone. */
  ofDefaults(): Promise<Finding[]>;
  onRuleError: OnRuleError;
}

/** The rules that are about a text itself, whatever it renders to. */
export const isAboutText = (id: string): boolean =>
  id === "duplicate-key" || RULES.some((rule) => rule.id === id && rule.checkDocument);

export async function lintRelease(rendering: Rendering, around: Surroundings): Promise<ReleaseFinding[]> {
  const found: ReleaseFinding[] = [];
  for (const placed of rendering.file.documents) {
    for (const finding of lintDocument(placed, around.onRuleError))
      found.push(await atSource(rendering, placed, finding, around));
  }
  const severities = rendering.file.context.config.rules ?? {};
  for (const rule of RULES.filter(isMergeRule)) {
    const configured = severities[rule.id];
    if (configured === "off") continue;
    for await (const { severity = rule.severity, fixes = [], ...problem } of rule.checkRelease(rendering)) {
      const isTold = ({ rule: id, workload, container }: Finding): boolean =>
        rule.yieldsTo?.includes(id) === true && workload === problem.workload && container === problem.container;
      if (found.some(isTold)) continue;
      found.push({
        ...problem,
        rule: rule.id,
        severity: configured ?? severity,
        fixes: [],
        rendered: { rendering, fixes: fixes.filter((fix) => fix !== undefined) },
      });
    }
  }
  const kept: ReleaseFinding[] = [];
  for (const finding of found) {
    const { source } = await around.asText(finding.file, textIn(rendering.bundle, finding.file));
    if (!isIgnoredIn(source, finding)) kept.push(finding);
  }
  return kept;
}

const isSameFault = (a: Finding, b: Finding): boolean =>
  a.rule === b.rule && a.container === b.container && a.field === b.field && a.message === b.message;

async function atSource(
  rendering: Rendering,
  placed: SourceDocument,
  finding: Finding,
  around: Surroundings,
): Promise<ReleaseFinding> {
  const { bundle, release } = rendering;
  const range = shifted(finding.range, -placed.offset);
  const trail = trailAround(placed.document.roots[0], range);
  const { origin, ...own } = locateInSources(rendering, placed, range);

  // What the sources show of the same fault when each is read alone.
  const topic = stepsOf(trail).slice(0, trail.findIndex(({ step }) => isTopicKey(step)) + 1 || trail.length);
  const sites = [
    ...originsBelow(rendering, placed, topic).map((each) => each.origin),
    rendering.tracer.writingOf(placed, topic),
  ];
  const bases = bundle.layers.filter(
    ({ role }) => role === "base" && sites.some((site) => site?.layer.role === "patch"),
  );
  const inText: Finding[] = [];
  for (const file of new Set([
    own.file,
    ...[...sites.map((site) => site?.layer), ...bases].flatMap((layer) => layer?.file ?? []),
  ]))
    inText.push(
      ...(await around.asText(file, textIn(rendering.bundle, file))).findings.filter(
        ({ rule }) => rule === finding.rule,
      ),
    );

  // A fault that is there without the overrides is not theirs, unless they set the very value.
  const isLeaf = trail.at(-1)?.node.kind === "scalar";
  const withoutOverrides =
    release.tool === "kustomize" ? inText : release.values.length > 0 ? await around.ofDefaults() : undefined;
  const earlier = withoutOverrides?.find(
    (other) =>
      isSameFault(other, finding) &&
      (release.tool === "helm" || finding.workload?.includes(other.workload?.split("/")[1] ?? "")),
  );
  const isOverriddenHere = origin !== undefined && overrides(origin.layer);
  const cause = withoutOverrides && !earlier && !isOverriddenHere ? causeOf(rendering, placed, range) : undefined;
  const place: Location =
    earlier && !(isLeaf && isOverriddenHere) ? earlier : cause ? { file: cause.layer.file, range: headOf(cause) } : own;

  const inDocument = finding.fixes.map((fix) => ({
    ...fix,
    edits: shiftedEdits(fix.edits, -placed.offset),
  }));
  const advice = ADVISERS[finding.rule]?.(rendering, placed, trail, {
    fact: finding.message,
    ...finding,
    fixes: inDocument,
  });
  const {
    file,
    range: at,
    message,
    fixes,
  } = { ...finding, file: place.file, range: place.range, fixes: inDocument, ...advice };
  const near = inText.filter((other) => other.file === file);
  const twin = near.find((other) => other.message === message && (isAboutText(other.rule) || overlap(other.range, at)));
  const [probe] = finding.field?.split(".") ?? [];
  const superseded = inText.filter(
    (other) => (other.file === file && overlap(other.range, at)) || isSameProbe(other.field, probe),
  );
  return {
    ...finding,
    file,
    range: twin?.range ?? at,
    message,
    // Only what the text alone shows to be safe is applied without a second rendering.
    fixes: twin?.fixes.filter(({ safe }) => safe) ?? [],
    rendered: { rendering, placed, fixes: twin?.fixes.some(({ safe }) => safe) ? [] : fixes },
    related: finding.related && relatedAtSource(rendering, finding.related),
    formerly: [
      finding,
      ...superseded.toSorted((a, b) => Number(overlap(b.range, at)) - Number(overlap(a.range, at))),
    ].map(({ file: path, workload, container, field }) => ({ file: path, workload, container, field })),
  };
}

/** `customLivenessProbe.periodSeconds` is a field of `livenessProbe`. */
const isSameProbe = (field = "", probe = ""): boolean =>
  probe !== "" && field.toLowerCase().includes(probe.replace(/Probe$/, "").toLowerCase());

function relatedAtSource(rendering: Rendering, related: RelatedLocation): RelatedLocation | undefined {
  const { text, documents, context } = rendering.file;
  if (related.file !== context.path) return related;
  const offsetOf = offsetsIn(text);
  const range = { start: offsetOf(related.start), end: offsetOf(related.end) };
  const placed = documents.findLast(({ offset }) => offset <= range.start);
  const source = placed && locateInSources(rendering, placed, shifted(range, -placed.offset));
  if (!source) return undefined;
  const positionOf = positionsIn(textIn(rendering.bundle, source.file));
  return { ...related, file: source.file, start: positionOf(source.range.start), end: positionOf(source.range.end) };
}

const wholeDocuments = new WeakMap<SourceFile, PlacedDocument[]>();

/** By the configuration, or by a directive in the file that it has landed in. */
function isIgnoredIn(source: SourceFile, { rule, range, workload, container }: Finding): boolean {
  const { text, context } = source;
  if (context.excluded) return true;
  // A document that holds no probe of its own is not otherwise read.
  const all = getOrCompute(wholeDocuments, source, () =>
    (text.includes("probelab") ? splitDocuments(text) : [{ offset: 0, text: "" }]).map((piece) => ({
      offset: piece.offset,
      document: readDocument(piece.text, context.form),
    })),
  );
  const placed = all.findLast(({ offset }) => offset <= range.start);
  const [kind, name] = workload?.split("/") ?? [];
  const settings = placed && settingsOf({ ...placed, context, related: new Map(), allRelated: [] });
  return settings?.ignores(rule, shifted(range, -(placed?.offset ?? 0)), { kind, name, container }) ?? false;
}
