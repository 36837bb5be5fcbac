import type { KillingProbe } from "../../kubernetes/pod";
import { restartPolicyOf } from "../../kubernetes/pod";
import type { Kubelet } from "./kubelet";
import { matchingRule, restartsAfter } from "./restart-policy";
import type { RuntimeContainer, Sighting } from "./runtime";

export interface PodActions {
  /** Stop everything, as nothing will run again. */
  killPod: boolean;
  kill: Map<RuntimeContainer, KillingProbe>;
  /** In the pod's order. */
  start: Sighting[];
}

/** The container whose exit matches a RestartAllContainers rule, if there is one. */
export function restartAllTrigger(sightings: Sighting[]): Sighting | undefined {
  return sightings.find(
    ({ container, running, lastExit }) =>
      !running && lastExit && matchingRule(container, lastExit.code)?.action === "RestartAllContainers",
  );
}

/** computePodActions in kuberuntime/kuberuntime_manager.go. */
export function computeActions(kubelet: Kubelet, sightings: Sighting[]): PodActions {
  const { pod } = kubelet.world;
  const actions: PodActions = { killPod: false, kill: new Map(), start: [] };
  const regular = sightings.filter(({ container }) => container.role === "regular");
  const initialising = sightings.filter(({ container }) => container.role !== "regular");
  if (
    !computeInitActions(
      kubelet,
      initialising,
      regular.some(({ running }) => running),
      actions,
    )
  )
    return actions;

  const initStarts = actions.start.length;
  let kept = 0;
  for (const sighting of regular) {
    const { container, running, lastExit } = sighting;
    if (!running) {
      if (!lastExit || restartsAfter(pod, container, lastExit.code)) actions.start.push(sighting);
    } else if (!killIfFailed(kubelet, sighting, actions)) kept++;
    else if (restartPolicyOf(pod, container) !== "Never") actions.start.push(sighting);
  }
  if (regular.length > 0 && kept === 0 && actions.start.length === initStarts)
    return { ...actions, killPod: true, start: [] };
  return actions;
}

/**
 * computeInitContainerActions in kuberuntime/kuberuntime_container.go. Returns whether regular containers may start.
 * The last init container that has run shows how far the pod has come; before it, only sidecars need looking after.
 */
function computeInitActions(
  kubelet: Kubelet,
  sightings: Sighting[],
  regularRuns: boolean,
  actions: PodActions,
): boolean {
  const reached = sightings.findLastIndex(({ instance }) => instance);
  for (const sighting of sightings.slice(0, reached + 1)) {
    if (sighting.container.role !== "sidecar") continue;
    if (!sighting.running || killIfFailed(kubelet, sighting, actions)) actions.start.push(sighting);
  }
  if (regularRuns) return true;
  const current = sightings[reached];
  if (current && !unblocksNext(kubelet, current)) {
    if (current.container.role === "init" && !current.running) actions.start.push(current);
    return false;
  }
  const next = sightings[reached + 1];
  if (next) actions.start.push(next);
  return !next;
}

function unblocksNext({ probes, world }: Kubelet, sighting: Sighting): boolean {
  const { container, running, lastExit } = sighting;
  if (container.role === "init") return !running && !restartsAfter(world.pod, container, lastExit?.code ?? 0);
  return running && (!container.probes.startup || probes.result(sighting, "startup") === "success");
}

function killIfFailed({ probes }: Kubelet, sighting: Sighting, actions: PodActions): boolean {
  const failed = (["liveness", "startup"] as const).find((kind) => probes.result(sighting, kind) === "failure");
  if (failed && sighting.instance) actions.kill.set(sighting.instance, failed);
  return failed !== undefined;
}
