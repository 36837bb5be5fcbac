import { type ContainerSpec, type PodSpec, PROBE_KINDS, runningIn } from "../../kubernetes/pod";
import { hasAction, type Programs, passesProbes, type RunScript, type Scenario } from "../scenario";

/** The longest that a kubelet leaves a pod without a sync, and a little more. */
const SYNC_SECONDS = 100;
const LONGEST_WARM_UP_SECONDS = 3600;

/** The previous revision, which is known to work: the same pod, less whatever delays or prevents its being ready. */
export function oldSpecOf(pod: PodSpec, scenario: Scenario): PodSpec {
  // An outage restarts these pods, and then their delays count.
  const keepsDelays = hasAction(scenario, "outage");
  const containers = runningIn(pod).map((each) => withoutObstacles(each, keepsDelays));
  return { ...pod, containers, readinessGates: [], activeDeadlineSeconds: undefined };
}

function withoutObstacles(container: ContainerSpec, keepsDelays: boolean): ContainerSpec {
  const probes: ContainerSpec["probes"] = {};
  for (const kind of PROBE_KINDS) {
    const probe = container.probes[kind];
    if (probe)
      probes[kind] = {
        ...probe,
        initialDelaySeconds: keepsDelays ? probe.initialDelaySeconds : 0,
        unresolvedPort: false,
      };
  }
  const { preStop } = container.hooks;
  return { ...container, probes, hooks: preStop ? { preStop } : {} };
}

/** How long before zero the old pods must start, to be ready by then at every timing. */
export function warmUpSeconds({ containers }: PodSpec): number {
  const waits = containers.map(
    ({ probes: { startup, readiness, liveness } }) =>
      SYNC_SECONDS +
      Math.max(
        startup?.initialDelaySeconds ?? 0,
        readiness?.initialDelaySeconds ?? 0,
        liveness?.initialDelaySeconds ?? 0,
      ) +
      (startup?.periodSeconds ?? 0) +
      (readiness ? readiness.periodSeconds * readiness.successThreshold : 0),
  );
  return Math.min(
    waits.reduce((sum, wait) => sum + wait, 0),
    LONGEST_WARM_UP_SECONDS,
  );
}

/** How the pods that are there at zero behave. Without a rollout they run the same programs as any later pod. */
export const previousOf = (scenario: Scenario): Programs =>
  scenario.previous ?? (hasAction(scenario, "roll-out") ? {} : afterWarmUp(scenario.containers, 0));

/** Programs that are healthy while they warm up, and whose times count from zero. */
export function afterWarmUp(programs: Programs | undefined, seconds: number): Programs {
  const shifted = Object.entries(programs ?? {}).map(([name, { runs }]) => [
    name,
    { runs: [alreadyUp(runs[0] ?? {}, seconds), ...(runs.length > 1 ? runs.slice(1) : runs)] },
  ]);
  return Object.fromEntries(shifted);
}

function alreadyUp({ phases = [], exit, ...rest }: RunScript, seconds: number): RunScript {
  // Its start-up lies in the past.
  const sinceUp = phases[0]?.from === 0 ? phases.slice(Math.max(phases.findIndex(passesProbes), 0)) : phases;
  return {
    ...rest,
    phases: [{ from: 0 }, ...sinceUp.map((phase) => ({ ...phase, from: phase.from + seconds }))],
    exit: exit && { ...exit, after: exit.after + seconds },
  };
}
