import { isFinal } from "../simulator/trace";
import { getOrCompute } from "../util/cache";
import { UNNAMED_CONTAINER } from "./formats/described-manifest";
import { historyOf } from "./history/history";
import type { ContainerHistory, History } from "./history/types";
import { manifestOf } from "./manifest";
import type { Evidence, PodRecord } from "./model";
import { workloadOf } from "./owners";
import { isGated, type StartEvidence, slowestOf, slowestStartOf } from "./start-times";

/** A cluster's pods cost little each, as they come without a log. */
export const MOST_PODS_TO_LEARN_FROM = 20_000;
/** A start that took this many times as long as any other, and this many seconds more, is not taken on trust. */
const OUTLIER = { factor: 3, seconds: 60 };

/** The slowest start of one container among the pods of one workload. */
export interface WorkloadStart extends StartEvidence {
  /** `Kind/name`. */
  workload: string;
  namespace?: string;
  container: string;
  image?: string;
  /** One of its pods, to find its manifest by. */
  pod: PodRecord;
  pods: number;
  /** Those of its pods that show a bound. */
  timed: number;
  /** Why the first of the others shows none. */
  gap?: Gap;
}

export type Gap = "no-probe" | "ended" | "not-ready" | "waited" | "ready-again" | "no-times";

type Row = Omit<WorkloadStart, "pods" | "timed"> & { starts: StartEvidence[] };

export function learn({ pods, logEnds }: Evidence): WorkloadStart[] {
  const rows = new Map<string, Row>();
  for (const record of pods.filter(({ name }) => name)) {
    const { kind, name } = workloadOf(record);
    const [workload, { namespace }] = [`${kind}/${name}`, record];
    const manifest = manifestOf(record, undefined);
    const history = historyOf(record, manifest, logEnds);
    for (const container of history.containers.filter(serves)) {
      const image = manifest?.ran?.containers.find((each) => each.name === container.name)?.image;
      const key = `${namespace ?? ""} ${workload} ${container.name}`;
      const row = getOrCompute(rows, key, () => ({
        workload,
        namespace,
        container: container.name,
        image,
        pod: record,
        starts: [],
      }));
      const start = slowestStartOf(container, history);
      row.starts.push(start);
      if (!isTimed(start)) row.gap ??= gapOf(container, history);
    }
  }
  return [...rows]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, { starts, ...row }]) => ({
      ...row,
      pods: starts.length,
      timed: starts.filter(isTimed).length,
      ...slowestOf(withoutOutlier(starts)),
    }));
}

const serves = ({ name, spec, status }: ContainerHistory): boolean =>
  name !== "" && name !== UNNAMED_CONTAINER && !(spec ? spec.role === "init" : status?.init);

const isTimed = ({ atLeast, atMost }: StartEvidence): boolean => atLeast !== undefined || atMost !== undefined;

function gapOf(container: ContainerHistory, { snapshot, containers }: History): Gap {
  if (container.spec && !isGated(container)) return "no-probe";
  if (isFinal(snapshot?.phase?.value)) return "ended";
  if (snapshot?.ready?.value === false) return "not-ready";
  if (!snapshot?.readyChanged) return "no-times";
  return containers.filter(serves).length > 1 ? "waited" : "ready-again";
}

/** One pod that turned ready far later than all its replicas may have been ready before. Its upper bound holds either way. */
function withoutOutlier(starts: StartEvidence[]): StartEvidence[] {
  const [slowest, next] = starts.filter(({ atMost }) => atMost).sort((a, b) => (b.atMost ?? 0) - (a.atMost ?? 0));
  const isOutlier =
    slowest?.mayBeRecovery && (slowest.atLeast ?? 0) > OUTLIER.factor * (next?.atMost ?? Number.NaN) + OUTLIER.seconds;
  return isOutlier ? starts.map((start) => (start === slowest ? { atMost: start.atMost } : start)) : starts;
}
