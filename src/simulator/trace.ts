import type { FieldRef } from "../kubernetes/field-ref";
import type { HookKind, KillingProbe, ProbeKind } from "../kubernetes/pod";

/** What happened, whether predicted, recorded or read from cluster output. Times are seconds, to the millisecond. */
export interface Trace {
  /** The version that was played, such as `1.34.3`. */
  kubelet: string;
  duration: number;
  /** Sorted by time. */
  events: TraceEvent[];
}

export type TraceEvent = (ContainerEvent | PodEvent | ControllerEvent) & {
  t: number;
  /** Which replica, in a rollout or a Job. */
  pod?: string;
  cause?: Cause;
};

export type EventOf<Type extends TraceEvent["type"]> = TraceEvent & { type: Type };

/** Why an event happened, and the field that decided it. */
export interface Cause {
  text: string;
  field?: FieldRef;
}

export type ContainerEvent = { container: string; run: number } & (
  | { type: "start" | "started" | "ready" | "unready" | "sigterm" }
  /** `streak` counts the equal results in a row, this one included: what the thresholds are held against. */
  | { type: "probe"; probe: ProbeKind; result: ProbeResult; took?: number; streak?: number }
  | { type: "kill"; reason: KillReason }
  | { type: "hook"; hook: HookKind; result: "success" | "failure" | "cut-off"; took?: number }
  | { type: "exit"; code: number }
  | { type: "backoff"; seconds: number }
);

export type ProbeResult = "success" | "failure" | "timeout" | "error";
export type KillReason = KillingProbe | "delete" | "post-start" | "pod-ended" | "restart-all";
export const isProbeKill = (reason: KillReason | undefined): reason is KillingProbe =>
  reason === "startup" || reason === "liveness";

export type PodPhase = "Pending" | "Running" | "Succeeded" | "Failed";
export const isFinal = (phase: string | undefined): boolean => phase === "Succeeded" || phase === "Failed";

export type PodEvent =
  /** Whether its Service's EndpointSlice has it as ready, and whether requests are sent to it. */
  | { type: "endpoint"; ready: boolean }
  | { type: "routing"; routed: boolean }
  | { type: "pod-ready" | "pod-unready" | "pod-gone" }
  | { type: "phase"; phase: PodPhase; reason?: string };

export type ControllerEvent =
  | { type: "available"; count: number }
  | { type: "rollout"; state: "complete" | "deadline-exceeded" }
  | { type: "job"; state: "complete" | "backoff-limit-exceeded" | "deadline-exceeded" }
  /** What a controller did to a replica. */
  | { type: "pod-created"; revision: "old" | "new" }
  | { type: "pod-deleted" }
  /** Only the first refusal of each pod's eviction. */
  | { type: "eviction-refused" }
  | { type: "drain"; state: "complete" | "failed" }
  | { type: "node-unhealthy" | "node-healthy" | "remediate" | "remediation-blocked"; machine: number };

export function eventsOf<Type extends TraceEvent["type"]>(
  { events }: Pick<Trace, "events">,
  type: Type,
): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

export const containerOf = (event: TraceEvent): string | undefined =>
  "container" in event ? event.container : undefined;
