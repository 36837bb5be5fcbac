import { parseVersion } from "../kubernetes/version";
import type { Container, Manifest, PlacedDocument, Workload } from "../manifest/model";
import { readManifest } from "../manifest/read";
import { toPlain } from "../syntax/plain";
import type { Range } from "../syntax/tree";
import { groupBy } from "../util/groups";
import type { FileContext } from "../workspace/context";
import { type Render, unlessItFails } from "../workspace/renderable";
import type { SourceFile } from "../workspace/source-file";
import type { Workspace } from "../workspace/workspace";
import { inheritedStatements, statedVersionIn } from "./inherited";
import type { Bundle } from "./layer";
import type { Marks, ValueMark } from "./markers";
import { isInTopic, isTopicKey, lastKeyOf, lineMarkersIn, markedTexts, marksFor, valueMarkersIn } from "./markers";
import type { Tracer } from "./origin";
import { type Release, renderedPathOf } from "./release";
import { MarkTracer } from "./tracer";
import type { Step, Trail } from "./trail";
import { endOf, leavesOf, stepsOf, textOfNode, trailAround } from "./trail";

/** What a release renders to, with the way back to its sources. */
export interface Rendering {
  release: Release;
  bundle: Bundle;
  file: SourceFile;
  tracer: Tracer;
  /** The marked values, by whether they reached the output. */
  landed: ValueMark[];
  lost: ValueMark[];
  /** By file, the stretches of templates that reached the output. */
  printed: Map<string, Range[]>;
  /** Whether changing these values leaves every pod as it is. It takes a render. */
  haveNoEffect(marks: ValueMark[]): Promise<boolean>;
}

const TRACED_KEY = /^(?:command|args|ports|replicas|strategy|updateStrategy|\w+Seconds)$/;

/** The values in a document's pods that rules and tuning care about. */
export function tracedLeavesOf({ document }: PlacedDocument): Trail[] {
  if (document.workloads.length === 0) return [];
  return [...leavesOf(document.roots[0])].filter(
    (trail) =>
      !trail.some(({ step }) => step === "metadata") &&
      trail.some(({ step }) => isTopicKey(step) || TRACED_KEY.test(String(step))),
  );
}

export interface RenderedContainer {
  placed: PlacedDocument;
  workload: Workload;
  container: Container;
  /** From the top of its document. */
  steps: Step[];
}

export const containersOf = ({ file }: Rendering): RenderedContainer[] =>
  file.documents.flatMap((placed) =>
    placed.document.workloads.flatMap((workload) =>
      workload.containers.flatMap((container) => {
        const trail = trailAround(placed.document.roots[0], container.node.range);
        const depth = trail.findIndex(({ node }) => node === container.node) + 1;
        return depth > 0 ? { placed, workload, container, steps: stepsOf(trail.slice(0, depth)) } : [];
      }),
    ),
  );

/** Renders a release, and again with marks. It throws a `RenderError`. */
export async function renderBundle(workspace: Workspace, bundle: Bundle, render: Render): Promise<Rendering> {
  const { release } = bundle;
  const place = await workspace.contextOf(renderedPathOf(release));
  const { overrides, config, defaults } = place;
  const stated = statedVersionIn(bundle);
  const version = parseVersion(overrides.version ?? stated ?? config.kubernetes ?? defaults.version ?? "");
  const kubeVersion = version && `1.${version.minor}.${version.patch}`;
  const renderWith = (marks: Marks): Promise<string> => render({ ...bundle.jobWith(markedTexts(marks)), kubeVersion });

  const output = await renderWith({ values: [], lines: [] });
  const manifest = readManifest(output);
  const { marks, marked, tracer } = await trace(bundle, manifest, renderWith);
  const [values, lines] = [new Set(valueMarkersIn(marked)), new Set(lineMarkersIn(marked))];
  const printed = groupBy(
    marks.lines.filter(({ marker }) => lines.has(marker)),
    ({ layer }) => layer.file,
  );
  const context: FileContext = {
    ...place,
    form: undefined,
    isStandalone: true,
    inherited: inheritedStatements(bundle, manifest, tracer, tracedLeavesOf),
  };
  return {
    release,
    bundle,
    tracer,
    file: await workspace.link(manifest, context),
    landed: marks.values.filter(({ marker }) => values.has(marker)),
    lost: marks.values.filter(({ marker }) => !values.has(marker)),
    printed: new Map([...printed].map(([file, all]) => [file, all.map(({ range }) => range)])),
    async haveNoEffect(some) {
      const changed = await unlessItFails(renderWith({ values: some, lines: [] }));
      return changed !== undefined && podsIn(readManifest(changed)) === podsIn(manifest);
    },
  };
}

const podsIn = ({ documents }: Manifest): string =>
  JSON.stringify(documents.flatMap(({ document }) => document.workloads.map(({ node }) => toPlain(node))));

interface Trace {
  marks: Marks;
  marked: string;
  tracer: MarkTracer;
}

/** A mark may break a chart or flip one of its branches. Then fewer are tried, until every field stays where it was. */
async function trace(
  bundle: Bundle,
  manifest: Manifest,
  renderWith: (marks: Marks) => Promise<string>,
): Promise<Trace> {
  const leaves = manifest.documents.flatMap((placed) => tracedLeavesOf(placed).map((trail) => ({ placed, trail })));
  const all = marksFor(bundle, new Set(leaves.flatMap(({ trail }) => textOfNode(endOf(trail).node) ?? [])));
  const traceOf = (marks: Marks, marked: string): Trace => ({
    marks,
    marked,
    tracer: new MarkTracer(bundle, manifest.text, marks, marked),
  });
  let best = { ...traceOf({ values: [], lines: [] }, manifest.text), kept: 0 };
  const hasPods = manifest.documents.some(({ document }) => document.workloads.length > 0);
  for (const marks of hasPods ? attemptsWith(all) : []) {
    const marked = await unlessItFails(renderWith(marks));
    if (marked === undefined) continue;
    const tried = traceOf(marks, marked);
    const probed = leaves.filter(({ trail }) => isInTopic(trail));
    const kept = probed.filter(({ placed, trail }) => tried.tracer.keeps(placed, stepsOf(trail))).length;
    if (kept === probed.length) return tried;
    if (kept > best.kept) best = { ...tried, kept };
  }
  return best;
}

function attemptsWith({ values, lines }: Marks): Marks[] {
  const own = values.filter(({ trail }) => isInTopic(trail));
  const isNumber = ({ node }: ValueMark): boolean => typeof node.value === "number";
  const uncompared = own.filter((mark) => isNumber(mark) || /^(?:path|command)$/.test(lastKeyOf(stepsOf(mark.trail))));
  const attempts = [
    ...[values, [...new Set([...uncompared, ...values.filter(isNumber)])], own, own.filter(isNumber)].map((some) => ({
      values: some,
      lines,
    })),
    { values, lines: [] },
    { values: own.filter(isNumber), lines: [] },
    { values: [], lines },
  ];
  const distinct = new Map(attempts.map((each) => [`${each.values.length} ${each.lines.length}`, each]));
  distinct.delete("0 0");
  return [...distinct.values()];
}
