import { secondsToReady } from "../../../simulator/controllers/duration";
import { rolloutField } from "../../../simulator/controllers/pace";
import type { SimulationInput } from "../../../simulator/input";
import { hasAction } from "../../../simulator/scenario";
import type { WorkloadSubject } from "../../../simulator/subject";
import type { Trace } from "../../../simulator/trace";
import { eventsOf } from "../../../simulator/trace";
import { formatSeconds } from "../../../util/duration";
import { counted, sentences } from "../../../util/words";
import { laterDeadline } from "../../remedies";
import { exactly } from "../../time-range";
import { jobVerdict } from "../job";
import { lateRequests } from "../late-requests";
import { gravestFirst, type Verdict, withAsides } from "../verdict";
import { drainVerdict } from "./drain";
import { capacity, leastAvailable, type RolloutHistory, rolloutHistoryOf } from "./history";
import { obstacleOf } from "./obstacle";
import { earlyTraffic, oldPodsNote } from "./traffic";

/** How long a rollout, a drain or a Job takes, what it costs on the way, or what it is stuck behind. */
export function rolloutVerdict(input: SimulationInput<WorkloadSubject>, trace: Trace): Verdict {
  const { controller, kind } = input.subject;
  if (!controller)
    return { id: "rollout-idle", status: "unknown", figures: {}, message: `Nothing rolls out a ${kind}.`, details: [] };
  if (controller.kind === "Job") return jobVerdict(controller, trace);

  const history = rolloutHistoryOf(input, controller, trace);
  const complete = eventsOf(trace, "rollout").find(({ state }) => state === "complete");
  const verdict = hasAction(input.scenario, "roll-out")
    ? (idle(history) ?? (complete ? finished(history, complete.t) : unfinished(history)))
    : drainVerdict(history);
  const [early, dropped] = [earlyTraffic(history), lateRequests(input, trace, "rollout-drops-requests")];
  const [lead = verdict, ...others] = gravestFirst([early, verdict, dropped].filter((each) => each !== undefined));
  return {
    ...lead,
    figures: {
      replicas: history.pace.size,
      leastAvailable: leastAvailable(history).count,
      ...dropped?.figures,
      ...verdict.figures,
    },
    details: sentences(...withAsides(lead, others).details, oldPodsNote(history)),
  };
}

/** A rollout that has nothing to do. */
function idle({ spec, pace }: RolloutHistory): Verdict | undefined {
  const nothing = (why: string, field: Verdict["field"]): Verdict => ({
    id: "rollout-idle",
    status: "unknown",
    figures: {},
    message: `Nothing is replaced: ${why}.`,
    details: [],
    field,
  });
  if (pace.size === 0) return nothing("there are no replicas", { owner: true, path: ["replicas"] });
  if (spec.strategy === "OnDelete") {
    return nothing("with OnDelete, a pod changes only when someone deletes it", rolloutField(spec, "type"));
  }
  if (spec.kind !== "StatefulSet" || (spec.partition ?? 0) < pace.size) return undefined;
  return nothing(`the partition, ${spec.partition}, spares every ordinal`, rolloutField(spec, "partition"));
}

function finished(history: RolloutHistory, at: number): Verdict {
  const { spec, pace, trace, begins } = history;
  const figures = { after: exactly(Math.round(at - begins)) };
  const took = `The rollout completes in ${formatSeconds(Math.round(at - begins))}`;
  const spared =
    spec.kind === "StatefulSet" && spec.partition
      ? `The partition leaves ${counted(spec.partition, "old pod")} in place.`
      : undefined;
  if (eventsOf(trace, "rollout").length > 1) {
    return {
      id: "rollout-deadline-exceeded",
      status: "fails",
      figures,
      message: `${took}, but is reported as failed on the way: ${deadlineOf(history)} passes with no progress.`,
      details: [`The rollout goes on, ${capacity(history)}, but kubectl rollout status ends with an error.`],
      ...aboutDeadline(history),
    };
  }
  const left = lastCount(history);
  const obstacle = left < pace.size ? obstacleOf(history) : undefined;
  if (obstacle) {
    const message = `${took}, but ends with ${left} of ${pace.size} available, because of ${obstacle.text}.`;
    return {
      id: "rollout-complete",
      status: "fails",
      figures,
      message,
      details: ["Nothing rolls back a rollout that has completed."],
      field: obstacle.field,
    };
  }
  return {
    id: "rollout-complete",
    status: leastAvailable(history).count === 0 ? "risk" : "ok",
    figures,
    message: `${took}, ${capacity(history)}.`,
    details: sentences(spared),
    field: rolloutField(spec, spec.strategy === "Recreate" ? "type" : "maxUnavailable"),
  };
}

function unfinished(history: RolloutHistory): Verdict {
  const { spec, pace, trace, begins, replicas } = history;
  const [missed] = eventsOf(trace, "rollout");
  const seconds = Math.round((missed?.t ?? trace.duration) - begins);
  const [after, figures] = [formatSeconds(seconds), missed ? { after: exactly(seconds) } : {}];
  if (missed && spec.kind === "DeploymentConfig") {
    return {
      id: "rollout-deadline-exceeded",
      status: "fails",
      figures,
      message: `The rollout fails after ${after}: ${deadlineOf(history)} passes with no progress, and the old revision comes back.`,
      details: [`All this happens ${capacity(history)}.`],
      ...aboutDeadline(history),
    };
  }

  const made = replicas.filter(({ revision }) => revision === "new").length;
  const state = `It has created ${made > 0 ? counted(made, "new pod") : "no new pod"}, and is left with ${lastCount(history)} of ${pace.size} available.`;
  const deadline =
    missed &&
    `It is reported as failed after ${after}, when ${deadlineOf(history)} has passed with no progress. Nothing rolls it back.`;
  const obstacle = obstacleOf(history);
  if (obstacle) {
    const patient = spec.deadlineSeconds === undefined && `A ${spec.kind} has no deadline, so nothing reports it.`;
    return {
      id: "rollout-stuck",
      status: "fails",
      figures,
      message: `The rollout is stuck behind ${obstacle.text}.`,
      details: sentences(obstacle.note, state, deadline, patient),
      field: obstacle.field,
    };
  }
  return {
    id: missed ? "rollout-deadline-exceeded" : "rollout-unfinished",
    status: missed ? "fails" : "unknown",
    figures,
    message:
      begins > trace.duration
        ? "The timeline ends before the rollout begins."
        : `The rollout is still under way when the timeline ends, ${capacity(history)}.`,
    details: sentences(state, deadline),
    ...(missed && aboutDeadline(history)),
  };
}

const lastCount = ({ trace }: RolloutHistory): number => eventsOf(trace, "available").at(-1)?.count ?? 0;

function deadlineOf({ spec }: RolloutHistory): string {
  return `${rolloutField(spec, "deadline").path.at(-1)} (${formatSeconds(spec.deadlineSeconds ?? 0)})`;
}

function aboutDeadline({ subject, scenario, spec, pace }: RolloutHistory): Pick<Verdict, "field" | "remedy"> {
  const needed = secondsToReady(subject.pod, scenario) + pace.minReadySeconds;
  return { field: rolloutField(spec, "deadline"), remedy: laterDeadline(subject, needed) };
}
