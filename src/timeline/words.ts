import { UNKNOWN_EXIT_CODE } from "../explain/explanation";
import { type FieldRef, fieldKey } from "../kubernetes/field-ref";
import type { ScenarioEvent } from "../simulator/scenario";
import type { Cause, ContainerEvent, KillReason, ProbeResult } from "../simulator/trace";
import { formatSeconds } from "../util/duration";
import { counted } from "../util/words";
import { clock } from "./chart/window";
import type { Happening } from "./lanes/lane";
import { machineName } from "./lanes/machines";
import type { ShownTarget } from "./protocol";

const KILL_REASONS: Record<KillReason, string> = {
  startup: "killed by its startup probe",
  liveness: "killed by its liveness probe",
  delete: "told to stop",
  "post-start": "killed for its postStart hook",
  "pod-ended": "told to stop",
  "restart-all": "killed as all containers restart",
};
const PROBE_RESULTS: Record<ProbeResult, string> = {
  success: "passes",
  failure: "fails",
  timeout: "times out",
  error: "cannot be run",
};
const HOOK_RESULTS = { success: "runs", failure: "runs and fails", "cut-off": "runs and is cut off" };
const ENDINGS = {
  complete: "is complete",
  "deadline-exceeded": "exceeds its deadline",
  "backoff-limit-exceeded": "exceeds its backoffLimit",
};

/** What happened, in a few words. `causeOf` says why. */
export function describe(happening: Happening): string {
  if (happening.type === "action") return describeAction(happening.action);
  const pod = happening.pod ?? "The pod";
  if ("container" in happening) {
    return describeContainer(
      happening,
      happening.pod ? `${happening.pod}/${happening.container}` : happening.container,
    );
  }
  switch (happening.type) {
    case "pod-ready":
      return `${pod} becomes Ready`;
    case "pod-unready":
      return `${pod} is no longer Ready`;
    case "pod-gone":
      return `${pod} is gone`;
    case "pod-created":
      return `${pod} is created`;
    case "pod-deleted":
      return `${pod} is deleted`;
    case "endpoint":
      return `${pod} ${happening.ready ? "enters" : "leaves"} its Service`;
    case "routing":
      return `${pod} ${happening.routed ? "gets requests" : "gets no more requests"}`;
    case "eviction-refused":
      return `${pod} may not be evicted yet`;
    case "drain":
      return happening.state === "complete" ? "Drain is complete" : "Drain fails";
    case "phase":
      return `${pod} enters phase ${happening.phase}${happening.reason ? ` (${happening.reason})` : ""}`;
    case "available":
      return `${counted(happening.count, "replica")} available`;
    case "rollout":
      return `Rollout ${ENDINGS[happening.state]}`;
    case "job":
      return `Job ${ENDINGS[happening.state]}`;
    case "node-unhealthy":
      return `${machineName(happening.machine)} turns unhealthy`;
    case "node-healthy":
      return `${machineName(happening.machine)} is healthy`;
    case "remediate":
      return `${machineName(happening.machine)} is remediated`;
    case "remediation-blocked":
      return `Remediation of ${machineName(happening.machine)} is blocked`;
  }
}

/** Why it happened, as whole sentences. */
export function causeOf(happening: Happening): Cause | undefined {
  const cause = happening.type === "action" ? undefined : happening.cause;
  return cause && { ...cause, text: /[.!?]$/.test(cause.text) ? cause.text : `${cause.text}.` };
}

/** `livenessProbe.periodSeconds` */
export const fieldName = ({ container, path }: FieldRef): string => path.join(".") || (container ?? "spec");

/** The line of the field, or where it is left to its default, of its nearest written parent. */
export function lineOf(manifest: ShownTarget | undefined, field: FieldRef): number | undefined {
  for (let length = field.path.length; length >= 0; length--) {
    const line = manifest?.lines?.[fieldKey({ ...field, path: field.path.slice(0, length) })];
    if (line !== undefined) return line;
  }
  return undefined;
}

function describeContainer(event: ContainerEvent, name: string): string {
  switch (event.type) {
    case "start":
      return event.run === 0 ? `${name} starts` : `${name} starts again (restart ${event.run})`;
    case "started":
      return `${name} counts as started`;
    case "ready":
      return `${name} becomes ready`;
    case "unready":
      return `${name} is no longer ready`;
    case "probe": {
      const inARow = event.result !== "success" && (event.streak ?? 0) > 1 ? ` (${event.streak} in a row)` : "";
      return `${name}: ${event.probe} probe ${PROBE_RESULTS[event.result]}${inARow}`;
    }
    case "kill":
      return `${name} is ${KILL_REASONS[event.reason]}`;
    case "hook":
      return `${name}: ${event.hook} hook ${HOOK_RESULTS[event.result]}`;
    case "sigterm":
      return `${name} gets SIGTERM`;
    case "exit":
      return `${name} exits${event.code === UNKNOWN_EXIT_CODE ? "" : ` with code ${event.code}`}`;
    case "backoff":
      return `${name} is in CrashLoopBackOff${event.seconds > 0 ? ` for ${formatSeconds(event.seconds)}` : ""}`;
  }
}

function describeAction(event: ScenarioEvent): string {
  switch (event.action) {
    case "delete-pod":
      return "Pod deleted";
    case "hang-runtime":
      return "Runtime hangs";
    case "roll-out":
      return "Rollout begins";
    case "outage":
      return "Outage begins";
    case "drain":
      return "Drain begins";
    case "create-check":
      return "Check created";
    case "restart-kubelet":
      return "Kubelet restarts";
    case "stop-kubelet":
      return `Kubelet stops on ${machineName(event.machine ?? 0)}`;
    case "start-kubelet":
      return `Kubelet starts on ${machineName(event.machine ?? 0)}`;
    case "open-gate":
      return `Readiness gate ${event.gate ? `${event.gate} ` : ""}opens`;
    case "close-gate":
      return `Readiness gate ${event.gate ? `${event.gate} ` : ""}closes`;
    case "add-machine":
      return "Machine added";
  }
}

export const divergesAt = (t: number): string =>
  `At ${clock(Math.round(t))} the cluster did something that the simulation did not.`;
