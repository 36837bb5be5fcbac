import type { ContainerSpec, PodSpec } from "../../kubernetes/pod";
import { type RegressionId, regressionsPossible } from "../../kubernetes/regressions";
import { programOf } from "../../simulator/scenario";
import type { WorkloadSubject } from "../../simulator/subject";
import { type EventOf, eventsOf, isFinal } from "../../simulator/trace";
import { formatSeconds } from "../../util/duration";
import { counted } from "../../util/words";
import { assess } from "../assessment/assess";
import type { Assessment } from "../assessment/assessment";
import type { Outcomes, Played } from "../outcomes";
import type { PlayedRun } from "../played-run";
import type { WorkloadRequest } from "../target";

/** All that a verdict on a pod is read from. */
export type PlayedWorkload = WorkloadRequest &
  Outcomes & {
    subject: WorkloadSubject;
    /** As this version stores it. */
    pod: PodSpec;
  };

/** A container as its manifest has it, for a remedy to start from. */
export function assessWritten({ target, subject, version }: PlayedWorkload, stored: ContainerSpec): Assessment {
  const written = subject.pod.containers.find(({ name }) => name === stored.name) ?? stored;
  return assess(written, subject.pod, version, programOf(target.programs, stored.name));
}

export const runsIn = ({ runs }: Played, { name }: ContainerSpec): PlayedRun[] =>
  runs.filter(({ spec: container }) => container.name === name);

/** The same run at every timing in which it took place. */
export function counterparts({ timings }: PlayedWorkload, { spec: container, turn }: PlayedRun): PlayedRun[] {
  return timings.flatMap((timing) => runsIn(timing, container).filter((run) => run.turn === turn));
}

export const finalPhase = ({ typical }: PlayedWorkload): EventOf<"phase"> | undefined =>
  eventsOf(typical.trace, "phase").find(({ phase, pod }) => !pod && isFinal(phase));

export const becomesReady = ({ trace, runs }: Played): boolean =>
  eventsOf(trace, "pod-ready").some(({ pod }) => pod === undefined || runs.some((run) => run.pod === pod));

export const everReady = ({ timings }: PlayedWorkload): boolean => timings.some(becomesReady);

/** Names a regression, if this version has it and the pod is exposed to it. */
export function regressionNote({ version, subject }: PlayedWorkload, id: RegressionId): string | undefined {
  const regression = regressionsPossible(version, subject.pod).find((met) => met.regression.id === id)?.regression;
  if (!regression) return undefined;
  return `Regression ${regression.source} in ${version.label}: ${regression.summary} Fixed in ${regression.fixedIn}.`;
}

/** What becomes of a rollout whose new pods are never ready. */
export function rolloutNote({ subject: { controller } }: PlayedWorkload): string | undefined {
  if (!controller || controller.kind === "Job" || controller.strategy === "OnDelete") return undefined;
  if (controller.deadlineSeconds === undefined) return "A rollout would stall at its first pod, with no deadline.";
  return `A rollout would fail at its deadline, after ${formatSeconds(controller.deadlineSeconds)}.`;
}

/** When a loop of restarts first meets back-off, and how long the waits get. */
export function backOffNote(runs: PlayedRun[]): string | undefined {
  const waits = runs.flatMap((run) => eventsOf(run, "backoff"));
  const [first] = waits;
  if (!first) return undefined;
  const longest = Math.max(...waits.map(({ seconds }) => seconds));
  const growth = longest > first.seconds ? `, growing to ${formatSeconds(longest)}` : "";
  return `After ${counted(first.run, "restart")} it is in CrashLoopBackOff, and waits ${formatSeconds(first.seconds)}${growth}.`;
}
