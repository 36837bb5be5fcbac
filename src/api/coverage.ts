import { PROBE_KINDS, probeKey, TIMING_FIELDS } from "../kubernetes/pod";
import { builtInPodSpec } from "../manifest/kinds";
import {
  type Container,
  containersIn,
  type Document,
  type Hook,
  isKnown,
  type PlacedDocument,
  type Probe,
  probesAndHooksOf,
} from "../manifest/model";
import { whyNotRead } from "../programs/invocation";
import type { Skipped } from "../syntax/document";
import { entriesOf, entryOf, overlap, type Range, shifted, walk } from "../syntax/tree";
import { getOrCompute } from "../util/cache";

/** How much of a text could be checked, so that silence is not mistaken for health. */
export interface Coverage {
  probes: number;
  /** Of `probes`, those with a value or a handler that cannot be seen. */
  probesInPart: number;
  unparsedDocuments: number;
  /** What was not checked and has no finding to say so. The ranges count from the start of the file. */
  skipped: Skipped[];
}

export const noCoverage = (): Coverage => ({ probes: 0, probesInPart: 0, unparsedDocuments: 0, skipped: [] });

/** What lies in the `rendered` stretches of the file is checked, and counted, as it renders. */
export function addCoverage({ document, offset }: PlacedDocument, coverage: Coverage, rendered: Range[] = []): void {
  const isRendered = (range: Range): boolean => rendered.some((each) => overlap(each, shifted(range, offset)));
  const { hasUnparsedParts, syntaxErrors } = document;
  if ((hasUnparsedParts && !isRendered({ start: 0, end: document.text.length })) || syntaxErrors.length > 0)
    coverage.unparsedDocuments++;
  if (syntaxErrors.length > 0) return;
  const containers = containersIn(document);
  // A template's branches give one probe several forms.
  const [all, inPart] = [new Set<string>(), new Set<string>()];
  for (const container of containers) {
    for (const kind of PROBE_KINDS) {
      const probe = container.probes[kind];
      if (!probe && entryOf(container.node, probeKey(kind))?.value.kind !== "unknown") continue;
      if (isRendered((probe?.entry ?? entryOf(container.node, probeKey(kind)))?.keyRange ?? container.range)) continue;
      const place = `${container.range.start} ${kind}`;
      all.add(place);
      if (!probe || !isInSight(probe)) inPart.add(place);
    }
  }
  coverage.probes += all.size;
  coverage.probesInPart += inPart.size;
  for (const part of skippedIn({ document, offset }, rendered)) coverage.skipped.push(part);
}

const skippedParts = new WeakMap<Document, Skipped[]>();

/** What no rule saw and no syntax error accounts for. The ranges count from the start of the file. */
export function skippedIn({ document, offset }: PlacedDocument, rendered: Range[] = []): Skipped[] {
  const parts = getOrCompute(skippedParts, document, () => {
    if (document.syntaxErrors.length > 0) return [];
    const containers = containersIn(document);
    const all = [...document.skipped, ...containers.flatMap(unreadCommandsOf), ...strayProbesIn(document, containers)];
    return [...new Map(all.map((part) => [part.range.start, part])).values()];
  });
  return parts
    .map(({ range, reason }) => ({ range: shifted(range, offset), reason }))
    .filter(({ range }) => !rendered.some((each) => overlap(each, range)));
}

const isInSight = (probe: Probe): boolean =>
  !probe.node.open && isKnown(...TIMING_FIELDS.map((field) => probe[field])) && !whyHandlerNotRead(probe);

const whyHandlerNotRead = ({ handler }: Probe | Hook): string | undefined =>
  handler?.type === "exec" && handler.command ? whyNotRead(handler.command) : undefined;

function unreadCommandsOf(container: Container): Skipped[] {
  const { command, args } = container;
  const owners = probesAndHooksOf(container);
  return [
    ...owners.map((owner) => ({ range: owner.node.range, reason: whyHandlerNotRead(owner) })),
    { range: container.range, reason: whyNotRead(...[command, args].filter((each) => each !== undefined)) },
  ].flatMap(({ range, reason }) => (reason ? [{ range, reason }] : []));
}

const PROBE_KEYS = new Set<string>(PROBE_KINDS.map(probeKey));

/** A slip of indentation above a container takes it, and its probes, out of the pod spec. */
function strayProbesIn({ objects }: Document, containers: Container[]): Skipped[] {
  const stray: Skipped[] = [];
  const read = new Set(containers.flatMap(({ node }) => node.entries.map(({ value }) => value)));
  for (const object of objects) {
    const path = builtInPodSpec(object);
    if (!path) continue;
    const reason = `This probe is in no container of the ${object.kind}'s ${path.join(".")}.`;
    walk(object.node, (node) => {
      for (const { key, keyRange, value } of entriesOf(node))
        if (PROBE_KEYS.has(key) && !read.has(value)) stray.push({ range: keyRange, reason });
    });
  }
  return stray;
}
