import { PROBE_DEFAULTS } from "../../kubernetes/pod";
import type { KillReason } from "../../simulator/trace";
import type { Sighting } from "../model";
import {
  type ContainerHistory,
  failuresOf,
  firstTimeOf,
  isByProbe,
  ofType,
  SAME_MOMENT,
  slackOf,
  timeOf,
} from "./types";

/**
 * Why a container was stopped, where the kubelet does not say: it words a probe's kill of a sidecar,
 * or of a pod that may not restart, like any other stop.
 */
export function reasonForKill(kill: Sighting, seen: Sighting[], podSeen: Sighting[], delay = 0): KillReason {
  const [time, window] = [timeOf(kill), SAME_MOMENT + slackOf(kill)];
  const precedes = (other: Sighting): boolean => !(timeOf(other) > time + window + slackOf(other));
  const isNear = (other: Sighting, before: number): boolean =>
    precedes(other) && time - timeOf(other) <= before + window + slackOf(other);

  if (ofType(podSeen, "stopped").some(precedes)) return "pod-ended";
  if (ofType(podSeen, "deleted").some(precedes)) return "delete";
  if (ofType(seen, "hook").some((hook) => hook.hook === "postStart" && isNear(hook, 0))) return "post-start";
  const failure = failuresOf(seen, "liveness", "startup").findLast((each) => isNear(each, delay));
  if (failure) return failure.probe === "startup" ? "startup" : "liveness";
  return kill.origin === "log" ? "pod-ended" : "delete";
}

/** Probes also fail because their container is stopping, and an event's time is too coarse to tell which came first. */
export function reasonForEvent(
  kill: Sighting,
  { seen, spec, status }: ContainerHistory,
  podSeen: Sighting[],
): KillReason {
  // A kubelet that words this container's kills as a probe's would have done so again.
  const isAnnounced = ofType(seen, "kill").some(isByProbe);
  // A sidecar's kill is never announced, nor that of a container which stays stopped in a pod that stays.
  const isNeverAnnounced = spec?.role === "sidecar" || status?.state?.kind === "terminated";
  const couldKill = (failure: Sighting): boolean => {
    if (failure.type !== "probe") return true;
    const { failureThreshold } = spec?.probes[failure.probe] ?? PROBE_DEFAULTS;
    const alike = failuresOf(seen, failure.probe);
    const beganBefore = alike.some(
      (each) => firstTimeOf(each) + (each.first?.slack ?? slackOf(each)) < timeOf(kill) - slackOf(kill),
    );
    const isEnough = alike.reduce((sum, { count = failureThreshold }) => sum + count, 0) >= failureThreshold;
    const mayHaveBegun = isNeverAnnounced && alike.some(({ count }) => count === undefined);
    return !isAnnounced && isEnough && (failureThreshold === 1 || beganBefore || mayHaveBegun);
  };
  return reasonForKill(kill, seen.filter(couldKill), podSeen);
}
