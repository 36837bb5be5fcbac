import type * as lsp from "vscode-languageserver-types";
import type { StartBounds } from "../analysis/start-time";
import type { FieldRef } from "../kubernetes/field-ref";
import { TIMING_FIELDS } from "../kubernetes/pod";
import { isHealthCheck } from "../manifest/kinds";
import { containersIn, type Probe, probesOf } from "../manifest/model";
import { checkedTargetsOf } from "../rules/known-faults";
import { contains, get, spanOf } from "../syntax/tree";
import { getOrCompute } from "../util/cache";
import { locationOf } from "../workspace/locations";
import { startsInEdits } from "../workspace/settings/directive-edits";
import type { LocatedTarget } from "../workspace/targets";
import { type RenderedTarget, renderedFocusAt, renderedTargetsIn } from "./releases/targets";
import { editsOf, type Focus, placedAt, rangeOf, type Source } from "./source";

const cache = new WeakMap<Source, LocatedTarget[]>();

/** All that can be simulated in a document. */
export function targetsIn(source: Source): LocatedTarget[] {
  return getOrCompute(cache, source, () => checkedTargetsOf(source.file));
}

/** What the timeline plays: the workloads as they are rendered, or else as they are written. */
export function shownTargetsIn(source: Source): (LocatedTarget | RenderedTarget)[] {
  const rendered = renderedTargetsIn(source);
  return rendered.length > 0 ? rendered : targetsIn(source);
}

/** Which of those a position lies in. */
export const shownFocusAt = (source: Source, position: lsp.Position): Focus | undefined =>
  (renderedTargetsIn(source).length > 0 ? renderedFocusAt : focusAt)(source, position);

/** Cheap enough for every keystroke. A document that does not parse counts, since it may be a workload being typed. */
export function hasTargets(source: Source): boolean {
  return (
    renderedTargetsIn(source).length > 0 ||
    source.file.documents.some(
      ({ document: { workloads, objects, syntaxErrors } }) =>
        workloads.length > 0 || syntaxErrors.length > 0 || objects.some(isHealthCheck),
    )
  );
}

/** The name of the container that has the key of a probe, or one of its timing fields, at a position. */
export function tunableAt(source: Source, position: lsp.Position): string | undefined {
  const inFile = source.text.offsetAt(position);
  const placed = placedAt(source.file, inFile);
  if (!placed) return undefined;
  const offset = inFile - placed.offset;
  const isTuned = (probe: Probe): boolean =>
    [probe.entry, ...TIMING_FIELDS.map((field) => probe[field].entry)].some(
      (entry) => entry && contains(entry === probe.entry ? entry.keyRange : spanOf(entry), offset),
    );
  const containers = containersIn(placed.document);
  const written = containers.find((container) => container.role !== "init" && probesOf(container).some(isTuned));
  // Values do not say which container they are for.
  return written && (renderedFocusAt(source, position)?.container ?? written.name);
}

/** The target, container and probe that a position lies in. */
export function focusAt(source: Source, position: lsp.Position): Focus | undefined {
  const inFile = source.text.offsetAt(position);
  const candidates = targetsIn(source).flatMap(({ target, placed, workload, range }) => {
    const offset = inFile - placed.offset;
    const holds = ({ entry }: Probe): boolean => contains(spanOf(entry), offset);
    const container = workload?.containers.find(
      (each) => contains(each.node.range, offset) || probesOf(each).some(holds),
    );
    if (!container && !contains(range, inFile)) return [];
    const probe = container && probesOf(container).find(holds);
    return [
      { focus: { target: target.id, container: container?.name, probe: probe?.kind }, width: range.end - range.start },
    ];
  });
  // In chart values one mapping of probes may hold another, or several sets of them.
  candidates.sort((a, b) => Number(!a.focus.probe) - Number(!b.focus.probe) || a.width - b.width);
  return candidates[0]?.focus;
}

/** Where a field's key is written, or else that of its nearest written parent. */
export function rangeOfField(source: Source, located: LocatedTarget, field: FieldRef): lsp.Range | undefined {
  const location = locationOf(located, field);
  return location && rangeOf(source, location.range);
}

/** Without a container, the time that a health check's machines need to join. */
export function editsToStateStart(
  source: Source,
  { workload, object, placed }: LocatedTarget,
  container: string | undefined,
  start: StartBounds,
): lsp.TextEdit[] | undefined {
  const target = workload ? workload.containers.find(({ name }) => name === container) : get(object?.node, "kind");
  const edits = target && startsInEdits(placed.document, target, start);
  return edits && editsOf(source, edits, placed.offset);
}
