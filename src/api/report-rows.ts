import { type Overview, overviewKeyOf, overviewOf } from "../analysis/overview";
import type { SimulationTarget } from "../analysis/target";
import type { Verdict } from "../analysis/verdicts/verdict";
import { kindAndName } from "../kubernetes/object-name";
import { locateInSources } from "../releases/placement";
import type { Release } from "../releases/release";
import type { Rendering } from "../releases/rendering";
import { withKnownFaults } from "../rules/known-faults";
import { positionsIn } from "../syntax/lines";
import { shifted, showHoles } from "../syntax/tree";
import { getOrCompute } from "../util/cache";
import { type Location, locationOf } from "../workspace/locations";
import type { LocatedTarget } from "../workspace/targets";

/** One workload of one release. */
export interface ReportRow extends Overview {
  /** `Deployment/shop`. */
  workload: string;
  namespace?: string | undefined;
  release?: Release | undefined;
  /** The source of the field that decides its status, or else of the workload. `file` is the user's name for `path`. */
  path: string;
  file: string;
  line: number;
  column: number;
  target: SimulationTarget;
}

/** The file or the release that some targets come from. */
export interface Origin {
  rendering?: Rendering;
  nameOf(path: string): string;
  textOf(path: string): string;
}

/** Gives the row of each target of one origin. `overviews` saves playing the same pod twice. */
export function rowMaker(
  origin: Origin,
  overviews: Map<string, Overview>,
  pause: () => Promise<void>,
): (located: LocatedTarget) => Promise<ReportRow> {
  const { rendering, nameOf, textOf } = origin;
  const lines = new Map<string, ReturnType<typeof positionsIn>>();
  return async (located) => {
    const { target, object, workload } = withKnownFaults(located);
    const key = overviewKeyOf(target);
    const overview = overviews.get(key) ?? (await overviewOf(target, pause));
    overviews.set(key, overview);
    const { file: path, range } = sourceOf(origin, located, overview.verdict);
    const namespace = object?.namespace ?? workload?.object?.namespace ?? rendering?.release.namespace;
    return {
      workload: nameOfTarget(target),
      namespace: namespace && showHoles(namespace),
      release: rendering?.release,
      path,
      file: nameOf(path),
      ...getOrCompute(lines, path, () => positionsIn(textOf(path)))(range.start),
      ...overview,
      target,
    };
  };
}

export const nameOfTarget = ({ subject }: SimulationTarget): string => showHoles(kindAndName(subject));

function sourceOf({ rendering }: Origin, located: LocatedTarget, { field }: Verdict): Location {
  const { placed, workload, range } = located;
  const whole = { file: placed.context.path, range: workload ? shifted(workload.range, placed.offset) : range };
  const own = (field && locationOf(located, field)) ?? whole;
  return rendering ? locateInSources(rendering, placed, shifted(own.range, -placed.offset)) : own;
}
