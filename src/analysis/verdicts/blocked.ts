import type { ContainerSpec } from "../../kubernetes/pod";
import { eventWith } from "../../simulator/scenario";
import { eventsOf } from "../../simulator/trace";
import { formatSeconds } from "../../util/duration";
import { sentences } from "../../util/words";
import { whyFaulty } from "../assessment/wording";
import { probeField } from "../changes";
import { type PlayedRun, upAt } from "../played-run";
import type { PlayedWorkload } from "./played-workload";
import {
  assessWritten,
  backOffNote,
  becomesReady,
  everReady,
  finalPhase,
  regressionNote,
  rolloutNote,
  runsIn,
} from "./played-workload";
import type { Verdict } from "./verdict";

/** What a pod that never becomes ready is waiting for. */
export function blockedVerdicts(played: PlayedWorkload): Verdict[] {
  // A kubelet that restarts in the middle of a kill forgets it. Such luck must not hide what holds the pod back.
  const luck =
    everReady(played) &&
    !becomesReady(played.typical) &&
    eventWith(played.scenario, "restart-kubelet") !== undefined &&
    "Only at some timings does the kubelet's restart let it through.";
  if (everReady(played) && !luck) return [];
  for (const container of played.pod.containers) {
    const runs = runsIn(played.typical, container);
    const cause = unfinishedInit(played, runs) ?? blockingHook(played, runs) ?? failingProbe(played, runs);
    if (cause) return [{ ...cause, details: sentences(luck, ...cause.details, rolloutNote(played)) }];
  }
  const [gate] = played.pod.readinessGates;
  if (gate === undefined || eventWith(played.scenario, "open-gate")) return [];
  return [
    {
      id: "gate-closed",
      status: "unknown",
      figures: {},
      message: `The pod is not ready until its readiness gate, ${gate}, opens.`,
      details: ["Another controller must set that condition, and in this scenario nothing does."],
      field: { path: ["readinessGates"] },
    },
  ];
}

function unfinishedInit(played: PlayedWorkload, runs: PlayedRun[]): Verdict | undefined {
  const last = runs.at(-1);
  if (last?.spec.role !== "init" || last.exit?.code === 0 || last.kill || finalPhase(played)) return undefined;
  const { name } = last.spec;
  const failure = runs.findLast(({ exit }) => exit)?.exit;
  const demoted = played.subject.pod.containers.some((c) => c.name === name && c.role === "sidecar");
  const ends = last.program.exit;
  const still = ends ? `needs ${formatSeconds(ends.after)}, longer than is shown` : "never exits";
  const problem = failure ? `${runs.length > 1 ? "keeps exiting" : "exits"} with ${failure.code}` : still;
  return {
    id: "init-stuck",
    status: failure || !ends ? "fails" : "unknown",
    container: name,
    figures: { exitCode: failure?.code, needs: failure ? undefined : ends?.after },
    message: `The pod is stuck initialising: the init container ${name} ${problem}${waiting(played, last.spec)}.`,
    details: sentences(
      demoted &&
        `It is written as a sidecar, but ${played.version.label} drops its restartPolicy: sidecars work from 1.29.`,
      backOffNote(runs),
    ),
    field: { container: name, path: demoted ? ["restartPolicy"] : [] },
  };
}

function blockingHook(played: PlayedWorkload, runs: PlayedRun[]): Verdict | undefined {
  const last = runs.at(-1);
  if (!last?.spec.hooks.postStart) return undefined;
  const { name, hooks } = last.spec;
  const field = { container: name, path: ["lifecycle", "postStart"] };
  if (runs.some(({ kill }) => kill?.reason === "post-start")) {
    const message = `${name} never becomes ready: its postStart hook fails, and the kubelet kills the container for it.`;
    return {
      id: "poststart-fails",
      status: "fails",
      container: name,
      figures: {},
      message,
      details: sentences(backOffNote(runs)),
      field,
    };
  }
  const takes = hooks.postStart?.sleepSeconds ?? last.program.postStart?.takes ?? 0;
  if (last.start + takes < last.end || last.exit) return undefined;
  return {
    id: "poststart-stuck",
    status: "fails",
    container: name,
    figures: { lasts: Math.round(last.end - last.start) },
    message: `The pod is stuck creating: the postStart hook of ${name} has not returned after ${formatSeconds(last.end - last.start)}${waiting(played, last.spec)}.`,
    details: ["A hook has no timeout. While it runs the pod is Pending, with no probes and no logs."],
    field,
  };
}

function failingProbe(played: PlayedWorkload, runs: PlayedRun[]): Verdict | undefined {
  const last = runs.at(-1);
  if (!last || runs.some((run) => eventsOf(run, "ready").length > 0 || (run.exit && !run.kill))) return undefined;
  const { spec: container } = last;
  const started = runs.some((run) => eventsOf(run, "started").length > 0);
  const kind = container.probes.startup && !started ? "startup" : "readiness";
  const probe = assessWritten(played, container).probes[kind];
  if (!probe) return undefined;
  const reason = probe.fault && probe.fault.type !== "cannot-fail" ? whyFaulty(probe.fault) : undefined;
  const regression = kind === "startup" && runs.length > 1 ? regressionNote(played, "sidecar-probes-end") : undefined;
  if (!reason && !regression && upAt(last, kind) !== undefined) return undefined;
  const problem = reason ? `cannot pass (${reason})` : "never passes";
  return {
    id: "probe-never-passes",
    status: "fails",
    container: container.name,
    figures: {},
    message: `${container.name} never becomes ready: its ${kind} probe ${problem}${waiting(played, container)}.`,
    details: sentences(
      regression,
      runs.length === 1 && !last.kill && "Nothing restarts it: it keeps running, and gets no traffic.",
    ),
    field: probeField(container, kind),
  };
}

/** `, and api waits for it`, if a later container has yet to start. */
function waiting({ pod, typical }: PlayedWorkload, blocker: ContainerSpec): string {
  const later = pod.containers.slice(pod.containers.findIndex(({ name }) => name === blocker.name) + 1);
  const next = later.find((container) => runsIn(typical, container).length === 0);
  return next ? `, and ${next.name} waits for it` : "";
}
