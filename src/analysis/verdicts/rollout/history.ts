import type { RolloutSpec } from "../../../kubernetes/controller";
import { type Pace, paceOf } from "../../../simulator/controllers/pace";
import type { SimulationInput } from "../../../simulator/input";
import { eventWith } from "../../../simulator/scenario";
import type { WorkloadSubject } from "../../../simulator/subject";
import { eventsOf, isFinal, type Trace, type TraceEvent } from "../../../simulator/trace";
import { formatSeconds } from "../../../util/duration";

/** How one rollout, drain or outage went: what its verdict is read from. */
export interface RolloutHistory extends SimulationInput<WorkloadSubject> {
  spec: RolloutSpec;
  pace: Pace;
  trace: Trace;
  begins: number;
  replicas: ReplicaHistory[];
}

export interface ReplicaHistory {
  name: string;
  revision: "old" | "new";
  createdAt: number;
  deletedAt?: number;
  /** When it got its final phase or left the API. */
  stoppedAt?: number;
  /** The stretches in which it was ready and not being deleted, so that a Service sent it traffic. */
  inService: Stretch[];
  events: TraceEvent[];
}

export interface Stretch {
  from: number;
  to: number;
}

export function rolloutHistoryOf(
  input: SimulationInput<WorkloadSubject>,
  spec: RolloutSpec,
  trace: Trace,
): RolloutHistory {
  const { scenario, version } = input;
  const begins = eventWith(scenario, "roll-out", "drain", "outage")?.at ?? 0;
  return { ...input, spec, pace: paceOf(spec, scenario, version), trace, begins, replicas: replicasIn(trace) };
}

function replicasIn(trace: Trace): ReplicaHistory[] {
  const replicas = new Map<string | undefined, ReplicaHistory>();
  for (const event of trace.events) {
    const { t, type, pod: name } = event;
    if (type === "pod-created" && name !== undefined) {
      replicas.set(name, { name, revision: event.revision, createdAt: t, inService: [], events: [] });
    }
    const replica = replicas.get(name);
    if (!replica || type === "probe") continue;
    replica.events.push(event);
    const current = replica.inService.at(-1);
    if (type === "pod-deleted") replica.deletedAt = t;
    if (type === "pod-ready" && replica.deletedAt === undefined)
      replica.inService.push({ from: t, to: trace.duration });
    if (current && (type === "pod-unready" || type === "pod-deleted")) current.to = Math.min(current.to, t);
    if (type === "pod-gone" || (type === "phase" && isFinal(event.phase))) replica.stoppedAt ??= t;
  }
  return [...replicas.values()];
}

/** The lowest that a count falls from `begins` on, and for how long in all it stays there. */
export function lowPoint(
  counts: { t: number; count: number }[],
  { begins, trace }: RolloutHistory,
): { count: number; seconds: number } {
  const levels = counts
    .map(({ t, count }, index) => ({ count, seconds: (counts[index + 1]?.t ?? trace.duration) - Math.max(t, begins) }))
    .filter(({ seconds }) => seconds > 0);
  const count = levels.reduce((least, level) => Math.min(least, level.count), counts.at(-1)?.count ?? 0);
  return { count, seconds: levels.reduce((sum, level) => sum + (level.count === count ? level.seconds : 0), 0) };
}

export const leastAvailable = (history: RolloutHistory): { count: number; seconds: number } =>
  lowPoint(eventsOf(history.trace, "available"), history);

/** A clause such as `with at least 2 of 3 available`. */
export function capacity(history: RolloutHistory): string {
  const { count, seconds } = leastAvailable(history);
  const { size } = history.pace;
  if (count === 0) return `with no pod available for ${formatSeconds(seconds)}`;
  if (count >= size) return `with ${size} of ${size} available throughout`;
  return `with at least ${count} of ${size} available`;
}
