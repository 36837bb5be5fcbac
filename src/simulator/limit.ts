import type { PodSpec, ProbeSpec } from "../kubernetes/pod";
import type { TraceEvent } from "./trace";

export const EVENT_LIMIT = 1_000_000;

export class SimulationLimitError extends Error {
  override name = "SimulationLimitError";

  constructor(advice = "Shorten its duration.") {
    super(`This scenario would pass the limit of ${EVENT_LIMIT.toLocaleString("en")} events. ${advice}`);
  }
}

/** Refuses, before any work is done, a duration in which a pod could pass the limit. */
export function refuseOverLimit(pod: PodSpec, durationSeconds: number): void {
  const longest = longestDuration(pod);
  if (durationSeconds > longest) throw new SimulationLimitError(`Shorten its duration to ${longest} s or less.`);
}

/** The whole seconds for which these pods can be simulated. */
export function longestDuration(pod: PodSpec, pods = 1): number {
  const rate = (probe: ProbeSpec | undefined): number => (probe ? 1 / Math.max(1, probe.periodSeconds) : 0);
  // A startup probe and the other two take turns. Restarts and periodic syncs add a little.
  const perSecond = pod.containers.reduce(
    (sum, { probes }) => sum + Math.max(rate(probes.startup), rate(probes.liveness) + rate(probes.readiness)),
    Math.max(1, pod.containers.length) / 30,
  );
  return Math.floor(EVENT_LIMIT / (perSecond * Math.max(1, pods)));
}

/** Collects a trace's events, and stops a simulation that passes the limit although its estimate did not. */
export class EventLog {
  readonly events: TraceEvent[] = [];

  add(event: TraceEvent): void {
    if (this.events.push(event) > EVENT_LIMIT) throw new SimulationLimitError();
  }
}
