import { type JobSpec, type RolloutSpec, retryLimitOf } from "../../kubernetes/controller";
import { desiredHealthy, EVICTION_RETRY_SECONDS } from "../../kubernetes/disruption";
import type { ContainerSpec, PodSpec } from "../../kubernetes/pod";
import { DEFAULT_VERSION } from "../../kubernetes/version";
import { nthRun, scriptsOf } from "../kubelet/program";
import { longestDuration } from "../limit";
import { eventWith, hasAction, passesProbes, type RunScript, type Scenario } from "../scenario";
import type { WorkloadSubject } from "../subject";
import { controllerInPlay } from "./in-play";
import { retryDelay } from "./job";
import { paceOf } from "./pace";

/** For the kubelet's and the controller's own work on one pod. */
const SLACK_SECONDS = 5;
/** A later deadline, or a higher limit, is a way of saying "never". */
const LATEST_DEADLINE_SECONDS = 3600;
const MOST_ATTEMPTS = 11;

/** How long the controller needs to be watched. `podSeconds` is how long one pod does. */
export function controllerSeconds(subject: WorkloadSubject, scenario: Scenario, podSeconds: number): number {
  const controller = controllerInPlay(subject, scenario);
  if (!controller) return 0;
  if (controller.kind === "Job") return jobSeconds(subject.pod, controller, scenario, podSeconds);
  // Old and new pods together must stay well within the limit of events.
  const affordable = longestDuration(subject.pod, 4 * paceOf(controller, scenario, DEFAULT_VERSION).size);
  const rollout = hasAction(scenario, "roll-out") ? rolloutSeconds(subject.pod, controller, scenario) : 0;
  return Math.min(Math.max(rollout, drainSeconds(subject, controller, scenario)), affordable);
}

/** The seconds by which a drain has evicted every pod, unless its budget blocks it. */
function drainSeconds({ pod, budgets: [budget] = [] }: WorkloadSubject, spec: RolloutSpec, scenario: Scenario): number {
  const begins = eventWith(scenario, "drain")?.at;
  if (begins === undefined) return 0;
  const atOnce = spec.replicas - (budget ? desiredHealthy(budget, spec.replicas) : 0);
  const isOrdered = spec.kind === "StatefulSet";
  const waves = atOnce > 0 ? Math.ceil(spec.replicas / (isOrdered ? 1 : atOnce)) : 0;
  const stop = isOrdered ? pod.terminationGracePeriodSeconds + spec.minReadySeconds : 0;
  return begins + waves * (secondsToReady(pod, scenario) + EVICTION_RETRY_SECONDS + stop);
}

/** The seconds by which a rollout has finished, or has missed its deadline. */
function rolloutSeconds(pod: PodSpec, spec: RolloutSpec, scenario: Scenario): number {
  const { size, surge, unavailable, minReadySeconds } = paceOf(spec, scenario, DEFAULT_VERSION);
  const isOrdered = spec.kind === "StatefulSet";
  const waitsForStops = isOrdered || spec.kind === "DaemonSet" || spec.strategy === "Recreate";
  const wave =
    secondsToReady(pod, scenario) +
    minReadySeconds * (isOrdered ? 2 : 1) +
    (waitsForStops ? pod.terminationGracePeriodSeconds : 0);
  const waves = isOrdered ? size : Math.ceil(size / Math.max(surge + unavailable, 1));
  const { deadlineSeconds = 0 } = spec;
  const begins = eventWith(scenario, "roll-out")?.at ?? 0;
  return begins + Math.max(waves * wave, deadlineSeconds > LATEST_DEADLINE_SECONDS ? 0 : deadlineSeconds);
}

/** The most that a new pod needs to become ready, unless something kills it or it never does. */
export function secondsToReady(pod: PodSpec, scenario: Scenario): number {
  let [inTurn, slowest] = [Math.max(...[scenario.setup ?? 0].flat()), 0];
  for (const container of pod.containers) {
    const { startup, readiness } = container.probes;
    const run = runAt(scenario, container, 0);
    const up = run.phases?.find(passesProbes)?.from ?? 0;
    const started = startup ? Math.max(up, startup.initialDelaySeconds) + startup.periodSeconds : 0;
    const passes = readiness ? Math.max(started, up, readiness.initialDelaySeconds) : started;
    const hook = container.hooks.postStart?.sleepSeconds ?? run.postStart?.takes ?? 0;
    inTurn += hook + (container.role === "init" ? (run.exit?.after ?? 0) + SLACK_SECONDS : 0);
    slowest = Math.max(
      slowest,
      inTurn + passes + (readiness ? readiness.periodSeconds * readiness.successThreshold : 0),
    );
    if (container.role === "sidecar") inTurn += started;
  }
  return slowest + SLACK_SECONDS;
}

/** The seconds by which a Job has succeeded or given up. `longestAttempt` stands in for one that does not end itself. */
function jobSeconds(pod: PodSpec, spec: JobSpec, scenario: Scenario, longestAttempt: number): number {
  const working = pod.containers.filter(({ role }) => role !== "sidecar");
  let seconds = 0;
  for (let attempt = 0; attempt < Math.min(retryLimitOf(spec).retries + 1, MOST_ATTEMPTS); attempt++) {
    const runs = working.map((container) => ({ container, run: runAt(scenario, container, attempt) }));
    const lengths = runs.map(({ run }) => run.exit?.after ?? longestAttempt);
    const length = lengths.reduce((sum, each) => sum + each + SLACK_SECONDS, 0);
    const deadline = pod.activeDeadlineSeconds ?? length;
    seconds += attempt > 0 ? retryDelay(attempt, DEFAULT_VERSION) : 0;
    seconds += Math.min(length, deadline + pod.terminationGracePeriodSeconds);
    if (length <= deadline && !runs.some(({ container, run }) => mayFail(container, run))) break;
  }
  return Math.min(seconds, spec.activeDeadlineSeconds ?? seconds);
}

function mayFail({ probes }: ContainerSpec, { exit, postStart, phases = [] }: RunScript): boolean {
  const mayBeKilled =
    Boolean(probes.startup ?? probes.liveness) && phases.some((phase) => !passesProbes(phase) || phase.latency);
  return mayBeKilled || Boolean(exit?.code) || Boolean(postStart?.code);
}

function runAt({ containers }: Scenario, container: ContainerSpec, index: number): RunScript {
  return nthRun(scriptsOf(containers, container), index);
}
