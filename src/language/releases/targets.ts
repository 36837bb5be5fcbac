import type * as lsp from "vscode-languageserver-types";
import type { FieldRef } from "../../kubernetes/field-ref";
import { locate } from "../../manifest/locate";
import { isProbe } from "../../manifest/model";
import { textIn } from "../../releases/layer";
import { locateInSources } from "../../releases/placement";
import type { Rendering } from "../../releases/rendering";
import { targetsShapedBy } from "../../releases/targets";
import { checkedTargetsOf } from "../../rules/known-faults";
import { contains } from "../../syntax/tree";
import { getOrCompute } from "../../util/cache";
import type { LocatedTarget } from "../../workspace/targets";
import type { Focus, Source } from "../source";
import { rangeInText } from "../source";
import type { Rendered } from "./live-releases";
import { anchoredChecksIn, rangeNow } from "./rendered";

/** A target as one release renders it. */
export interface RenderedTarget extends LocatedTarget {
  rendering: Rendering;
  /** The id that it has in the rendered text. `target.id` ends in the release's name. */
  workloadId: string;
}

export const targetsOfRelease = (rendering: Rendering): RenderedTarget[] =>
  checkedTargetsOf(rendering.file).map((located) => ({
    ...located,
    target: { ...located.target, id: `${located.target.id} (${rendering.release.name})` },
    rendering,
    workloadId: located.target.id,
  }));

const cache = new WeakMap<Rendered, RenderedTarget[]>();

/** What a file has a say in, in each of its releases. */
export function renderedTargetsIn(source: Source): RenderedTarget[] {
  const { rendered, context } = source;
  if (!rendered) return [];
  return getOrCompute(cache, rendered, () => {
    const renderings = rendered.reports.flatMap(({ rendering }) => rendering ?? []);
    const anchored = new Set(anchoredChecksIn(source).map(({ placed }) => placed));
    return renderings.flatMap((rendering) => {
      const { release, bundle } = rendering;
      const all = targetsOfRelease(rendering);
      const shaped = new Set(targetsShapedBy(rendering, all, context.path));
      const own = all.filter((each) => shaped.has(each) || anchored.has(each.placed));
      // Values, or a kustomization, bear on the whole release even if they set no probe.
      const isOfWhole =
        release.mainFile === context.path ||
        bundle.layers.some((layer) => layer.file === context.path && /default|override/.test(layer.role));
      return own.length > 0 || !isOfWhole ? own : all;
    });
  });
}

/** The first release's probe that a position stands for; elsewhere in a base or a template, its only workload. */
export function renderedFocusAt(source: Source, position: lsp.Position): Focus | undefined {
  const offset = source.text.offsetAt(position);
  const found = anchoredChecksIn(source).find(({ anchor }) => contains(rangeNow(source, anchor.range), offset));
  const { target } = renderedTargetsIn(source).find(({ workload }) => workload === found?.assessed.workload) ?? {};
  if (!found || !target) return undefined;
  const { assessed, check } = found;
  return {
    target: target.id,
    container: assessed.container.name,
    probe: isProbe(check) ? check.kind : undefined,
  };
}

/** Where a field is set, in whichever file. */
export function sourceOfField(
  { uriOf }: Source,
  { rendering, placed, workload }: RenderedTarget,
  field: FieldRef,
): lsp.Location | undefined {
  if (!workload) return undefined;
  const { file, range } = locateInSources(rendering, placed, locate(workload, field));
  return { uri: uriOf(file), range: rangeInText(textIn(rendering.bundle, file), range) };
}

/** The probe of the text itself that stands for one of a rendered container's, to state its start-up time on. */
export function writtenPlaceOf(
  source: Source,
  { workload }: RenderedTarget,
  container: string | undefined,
): lsp.Position | undefined {
  const found = anchoredChecksIn(source).find(
    ({ assessed }) => assessed.workload === workload && assessed.container.name === container,
  );
  return found && source.text.positionAt(rangeNow(source, found.anchor.range).start);
}
