import { behavioursOf } from "../../kubernetes/behaviours";
import type { KillingProbe } from "../../kubernetes/pod";
import { type ContainerSpec, LEAST_GRACE_SECONDS, type PodSpec } from "../../kubernetes/pod";
import type { KubernetesVersion } from "../../kubernetes/version";

export type StopReason = "delete" | KillingProbe;

/** Seconds from the kubelet's decision to stop a container. */
export interface Shutdown {
  grace: number;
  /** When the preStop hook has ended or been given up on. */
  sigterm: number;
  sigkill: number;
}

/** How a container is stopped, for a deletion or a failed probe. Its preStop hook takes its `sleepSeconds`. */
export function shutdown(
  pod: PodSpec,
  container: ContainerSpec,
  reason: StopReason,
  version: KubernetesVersion,
): Shutdown {
  const behaviours = behavioursOf(version);
  const hook = container.hooks.preStop?.sleepSeconds ?? 0;
  const podGrace = pod.terminationGracePeriodSeconds;
  if (reason !== "delete") {
    const own = container.probes[reason]?.terminationGracePeriodSeconds;
    return sharingGrace(own ?? podGrace, container.hooks.preStop?.probeKillSeconds ?? hook);
  }
  const grace = behaviours.podWorkerTerminates ? Math.max(podGrace, 1) : podGrace;
  if (!behaviours["prestop-extends-grace"]) return sharingGrace(grace, hook);
  const sigterm = Math.min(hook, podGrace);
  return { grace, sigterm, sigkill: sigterm + grace };
}

function sharingGrace(grace: number, hook: number): Shutdown {
  const sigterm = Math.min(hook, grace);
  return { grace, sigterm, sigkill: sigterm + Math.max(grace - Math.floor(sigterm), LEAST_GRACE_SECONDS) };
}
