import { type ContainerSpec, SIGKILL_EXIT_CODE } from "../../../kubernetes/pod";
import { storedPod } from "../../../kubernetes/stored-pod";
import { lagOf } from "../../../simulator/endpoints";
import { isUpIn } from "../../../simulator/scenario";
import { formatSeconds, formatSecondsRange } from "../../../util/duration";
import { probeField } from "../../changes";
import { type PlayedRun, playedRunsOf } from "../../played-run";
import type { Verdict } from "../verdict";
import { lowPoint, type ReplicaHistory, type RolloutHistory, type Stretch } from "./history";

/** Less than this is lost in the time that an endpoint needs to appear. */
const NOTICEABLE_SECONDS = 1;

interface Premature extends Stretch {
  container: ContainerSpec;
}

/** Whether new pods are sent traffic before their programs can serve it, and what that leaves. */
export function earlyTraffic(history: RolloutHistory): Verdict | undefined {
  const runs = playedRunsOf(storedPod(history.subject.pod, history.version), history.scenario, history.trace);
  const stretches = history.replicas.flatMap((pod) => prematureStretch(pod, runs) ?? []);
  const [first] = stretches;
  if (!first) return undefined;

  const { container } = first;
  const seconds = stretches.map(({ from, to }) => Math.round(to - from));
  const never = stretches.some(({ to }) => to === history.trace.duration);
  const when = never
    ? "although they cannot serve"
    : `${formatSecondsRange(Math.min(...seconds), Math.max(...seconds))} before they can serve`;
  const why = container.probes.readiness
    ? `the readiness probe of ${container.name} passes too soon`
    : `${container.name} has no readiness probe`;
  const least = lowPoint(servingCounts(history, stretches), history);
  const left = least.count === 0 ? "no pod" : `only ${least.count} of ${history.pace.size}`;
  const isShort = least.count < history.pace.size - history.pace.unavailable;
  return {
    id: "ready-too-soon",
    status: "risk",
    container: container.name,
    figures: {},
    message: `New pods take traffic ${when}: ${why}.`,
    details: isShort ? [`For ${formatSeconds(least.seconds)}, ${left} can serve.`] : [],
    field: probeField(container, "readiness"),
  };
}

/** From the pod's first being ready until the last of its programs is up. */
function prematureStretch({ name, inService: [served] }: ReplicaHistory, runs: PlayedRun[]): Premature | undefined {
  if (!served) return undefined;
  const [latest] = runs
    .filter(({ pod, start, end }) => pod === name && start <= served.from && served.from < end)
    .map(({ spec: container, start, program: { phases } }) => {
      const up = phases?.length ? phases.find(isUpIn)?.from : 0;
      return { container, from: served.from, to: Math.min(start + (up ?? Number.POSITIVE_INFINITY), served.to) };
    })
    .sort((a, b) => b.to - a.to);
  return latest && latest.to - latest.from >= NOTICEABLE_SECONDS ? latest : undefined;
}

/** At each change, the pods that get traffic and can serve it. */
function servingCounts({ replicas }: RolloutHistory, premature: Stretch[]): { t: number; count: number }[] {
  const steps = (stretches: Stretch[], sign: number): { t: number; step: number }[] =>
    stretches.flatMap(({ from, to }) => [
      { t: from, step: sign },
      { t: to, step: -sign },
    ]);
  let count = 0;
  const counts = new Map<number, number>();
  for (const { t, step } of [
    ...steps(
      replicas.flatMap((pod) => pod.inService),
      1,
    ),
    ...steps(premature, -1),
  ].sort((a, b) => a.t - b.t)) {
    count += step;
    counts.set(t, count);
  }
  // The last change is only the end of the trace.
  return [...counts].slice(0, -1).map(([t, serving]) => ({ t, count: serving }));
}

/** One sentence on old pods that stop by force, or in good time. */
export function oldPodsNote(history: RolloutHistory): string | undefined {
  const exits = oldExitsOf(history);
  const forced = exits.find(({ code }) => code === SIGKILL_EXIT_CODE);
  if (forced)
    return `In old pods ${forced.container} ends in SIGKILL, ${formatSeconds(Math.round(forced.after))} after their deletion.`;
  const [soonest] = exits;
  if (!soonest || soonest.after < lagOf(history)[1]) return undefined;
  return `Old pods keep running for ${formatSeconds(Math.round(soonest.after))} after their deletion, while their endpoints are withdrawn.`;
}

/** The exits in the old pods that were serving, the soonest after its pod's deletion first. */
function oldExitsOf({ replicas, subject }: RolloutHistory): { container: string; code: number; after: number }[] {
  const regular = subject.pod.containers.filter(({ role }) => role === "regular").map(({ name }) => name);
  const exits = replicas.flatMap(({ revision, deletedAt, inService, events }) => {
    if (revision === "new" || deletedAt === undefined || inService.at(-1)?.to !== deletedAt) return [];
    return events.flatMap((event) =>
      event.type === "exit" && event.t >= deletedAt && regular.includes(event.container)
        ? { ...event, after: event.t - deletedAt }
        : [],
    );
  });
  return exits.sort((a, b) => a.after - b.after);
}
