import type { Hook, Probe } from "../../manifest/model";
import { probesAndHooksOf } from "../../manifest/model";
import { anchorsOf } from "../../releases/anchors";
import type { Origin } from "../../releases/origin";
import type { Rendering } from "../../releases/rendering";
import type { Step } from "../../releases/trail";
import { stepsOf, trailAround } from "../../releases/trail";
import type { Deployment } from "../../rules/releases/release-checks";
import { contains, type Range } from "../../syntax/tree";
import { getOrCompute } from "../../util/cache";
import { sharedEnds } from "../../util/shared-ends";
import type { SourceDocument } from "../../workspace/source-file";
import type { AssessedContainer } from "../assessed";
import { assessedIn } from "../assessed";
import type { Source } from "../source";
import type { Rendered } from "./live-releases";

// A file's last rendering, as it bears on the text that has been typed since.

export const isCurrent = ({ rendered, file }: Source): boolean => rendered?.text === file.text;

const movers = new WeakMap<Source, (offset: number) => number>();

/** Where a range of the text that was rendered lies now. One that holds the edit grows or shrinks with it. */
export function rangeNow(source: Source, { start, end }: Range): Range {
  const move = getOrCompute(movers, source, () => {
    const [old, now] = [source.rendered?.text ?? "", source.file.text];
    const { head, tail } = sharedEnds(old, now);
    return (offset) => (offset >= old.length - tail ? offset + now.length - old.length : Math.min(offset, head));
  });
  return { start: move(start), end: move(end) };
}

/** Until the next rendering, findings move with their text and have no fixes. One whose text was edited is gone. */
export function deploymentNow(source: Source): Deployment | undefined {
  const { rendered, file } = source;
  if (!rendered || isCurrent(source)) return rendered?.deployment;
  const { deployment, text } = rendered;
  const findings = deployment.findings.flatMap((finding) => {
    const range = rangeNow(source, finding.range);
    const isIntact = file.text.slice(range.start, range.end) === text.slice(finding.range.start, finding.range.end);
    return isIntact ? { ...finding, range, fixes: [], rendered: undefined } : [];
  });
  return { ...deployment, findings, covered: deployment.covered.map((range) => rangeNow(source, range)) };
}

/** Whether a release speaks for the text at an offset, so that what the text alone suggests does not count. */
export const isCovered = (source: Source, offset: number): boolean =>
  source.rendered?.deployment.covered.some((range) => contains(rangeNow(source, range), offset)) ?? false;

const LONGEST_FAILURE = 200;

/** Why a release that the file is a part of could not be rendered, on one line. Given names, only those count. */
export function renderFailureOf(source: Source, names?: (string | undefined)[]): string | undefined {
  const line = renderFailuresOf(source, names)[0]?.replace(/\s+/g, " ");
  if (line === undefined || line.length <= LONGEST_FAILURE) return line;
  // Helm begins with the template and ends with the cause. Between them stands the chain of includes.
  const [head, tail] = [line.slice(0, LONGEST_FAILURE * 0.4), line.slice(-LONGEST_FAILURE * 0.6)];
  return `${head.replace(/ \S*$/, "")} … ${tail.replace(/^\S* /, "")}`;
}

/** All of those, in the tool's own words. */
export const renderFailuresOf = ({ rendered }: Source, names?: (string | undefined)[]): string[] =>
  (rendered?.reports ?? []).flatMap(({ release: { name }, failure }) =>
    failure && (names?.includes(name) ?? true) ? `Cannot render ${name}: ${failure.message}` : [],
  );

/** A rendered probe or hook, and an entry of the open file that stands for it. */
export interface AnchoredCheck {
  rendering: Rendering;
  placed: SourceDocument;
  assessed: AssessedContainer;
  check: Probe | Hook;
  steps: Step[];
  anchor: Origin;
}

const anchored = new WeakMap<Rendered, AnchoredCheck[]>();

export function anchoredChecksIn({ rendered, context }: Source): AnchoredCheck[] {
  if (!rendered) return [];
  const inDocument = (rendering: Rendering, placed: SourceDocument): AnchoredCheck[] =>
    assessedIn(placed).flatMap((assessed) =>
      probesAndHooksOf(assessed.container).flatMap((check) => {
        const steps = stepsOf(trailAround(placed.document.roots[0], check.entry.keyRange));
        const anchors = anchorsOf(rendering, placed, steps, context.path);
        return anchors.map((anchor) => ({ rendering, placed, assessed, check, steps, anchor }));
      }),
    );
  return getOrCompute(anchored, rendered, () =>
    rendered.reports.flatMap(
      ({ rendering }) => rendering?.file.documents.flatMap((placed) => inDocument(rendering, placed)) ?? [],
    ),
  );
}
