import { regressionsMet } from "../../kubernetes/regressions";
import { storedPod } from "../../kubernetes/stored-pod";
import { hasAction } from "../../simulator/scenario";
import { healthCheckVerdict } from "../machine-health/verdict";
import type { Outcomes, Played } from "../outcomes";
import type { SimulationRequest } from "../target";
import { isOfWorkload } from "../target";
import { formatShare } from "../time-range";
import { blockedVerdicts } from "./blocked";
import {
  failsOnlyIfCertain,
  qualified,
  withUnknownStart,
  withUnknownValues,
  withUnknownWait,
  withUnplayedMesh,
  withUnreachedService,
} from "./certainty";
import { deletionVerdicts } from "./deletion";
import { exitVerdicts } from "./exits";
import { kubeletRestartVerdicts } from "./kubelet-restart";
import { withLikelyFaults } from "./likely-faults";
import type { PlayedWorkload } from "./played-workload";
import { regressionNote } from "./played-workload";
import { readyVerdict } from "./ready";
import { refusalVerdict } from "./refusal";
import { nothingToDrain } from "./rollout/drain";
import { outageVerdict } from "./rollout/outage";
import { rolloutVerdict } from "./rollout/rollout";
import { startVerdicts } from "./start";
import { troubleVerdicts } from "./trouble";
import { unreachedVerdicts } from "./unreached";
import type { Verdict, VerdictId } from "./verdict";
import { gravestFirst, gravityOf, MOST_DETAILS, withAsides } from "./verdict";

/** The verdict on all timings together, for a pod, a rollout, a Job or a health check. */
export function verdictOf(request: SimulationRequest, outcomes: Outcomes): Verdict {
  const verdict = judge(request, outcomes);
  return { ...verdict, details: verdict.details.slice(0, MOST_DETAILS) };
}

function judge(request: SimulationRequest, outcomes: Outcomes): Verdict {
  const refusal = refusalVerdict(request);
  if (refusal) return refusal;
  if (!isOfWorkload(request)) return withUnknownValues(request, healthCheckVerdict(request, outcomes));
  const { subject } = request.target;
  if (hasAction(request.scenario, "drain") && (subject.controller?.kind ?? "Job") === "Job") {
    return nothingToDrain(`the replicas of a ${subject.kind} are not simulated`);
  }
  const played: PlayedWorkload = { ...request, ...outcomes, subject, pod: storedPod(subject.pod, request.version) };
  const failedStarts = startVerdicts(played);
  const causes = failedStarts.length > 0 ? failedStarts : blockedVerdicts(played);
  const controlled = outcomes.typical.trace.events.some(({ type }) => type === "available" || type === "pod-created");
  const verdict = withUnplayedRegressions(played, (controlled ? controllerVerdict : podVerdict)(played, causes));
  const doubts = [
    withUnreachedService,
    withUnknownStart,
    withUnknownWait,
    withUnknownValues,
    withUnplayedMesh,
    withLikelyFaults,
  ];
  return doubts.reduce((soFar, doubt) => doubt(played, soFar), verdict);
}

function controllerVerdict(played: PlayedWorkload, causes: Verdict[]): Verdict {
  const { subject, best, typical, worst, timings } = played;
  if (subject.controller && subject.controller.kind !== "Job" && !hasAction(played.scenario, "roll-out", "drain")) {
    return outageVerdict(played, subject.controller);
  }
  const read = ({ seed, trace }: Played): Verdict => rolloutVerdict({ ...played, seed }, trace);
  // Only a Job has one pod at a time, as that reader expects.
  const restarts = subject.controller?.kind === "Job" ? kubeletRestartVerdicts(played) : [];
  const inPods = [...causes, ...troubleVerdicts(played), ...restarts].map((each) => failsOnlyIfCertain(played, each));
  const usual = read(typical);
  if (typical.bad || !worst.bad || inPods.some(({ status }) => status !== "ok")) {
    const always = usual.status !== "fails" || read(best).status === "fails";
    return explained(always ? failsOnlyIfCertain(played, usual) : { ...usual, status: "risk" }, inPods);
  }
  const unlucky = read(worst);
  const share = timings.filter(({ bad }) => bad).length / timings.length;
  return {
    ...unlucky,
    status: "risk",
    figures: { ...unlucky.figures, share },
    details: [`That happens at ${formatShare(share)} of timings.`, `At the others: ${usual.message}`],
  };
}

/** The gravest finding leads, and the others follow it in a sentence each. */
function podVerdict(played: PlayedWorkload, causes: Verdict[]): Verdict {
  const readers = [deletionVerdicts, kubeletRestartVerdicts, troubleVerdicts, exitVerdicts, unreachedVerdicts];
  // That a container is not ready again is no news beside the reason for it.
  const isExplained = ({ id, status, container }: Verdict): boolean =>
    (id === "crash-recovered" || (id === "trouble-restarted" && status === "unknown")) &&
    causes.some((cause) => cause.container === container);
  const found = gravestFirst([
    ...causes,
    ...readers.flatMap((reader) => reader(played)).filter((each) => !isExplained(each)),
  ]);
  const [lead, ...others] = gravestFirst(found.map((each) => failsOnlyIfCertain(played, each)));
  const ready = failsOnlyIfCertain(played, readyVerdict(played));
  if (!lead) return ready;
  const startsWell = causes.length === 0 && !played.typical.bad && !played.scenario.events?.length;
  const isGraver = gravityOf(ready) > gravityOf(lead) || (ready.remedy && gravityOf(ready) === gravityOf(lead));
  if (startsWell && isGraver && ready.id !== "not-ready") return withAsides(ready, [lead]);
  return withAsides(
    lead,
    [...others, ...(startsWell ? [ready] : [])]
      .filter(({ status }) => status !== "ok" || lead.status === "ok")
      .filter(({ id }) => id !== "ready"),
  );
}

/** The timeline cannot show these, so the verdict must not pass over them. */
function withUnplayedRegressions(played: PlayedWorkload, verdict: Verdict): Verdict {
  const unplayed = regressionsMet(played.version, played.subject.pod).filter(({ regression }) => !regression.simulated);
  const ids = new Set(unplayed.map(({ regression }) => regression.id));
  if (ids.size === 0) return verdict;
  const notes = [...ids].map((id) => `${regressionNote(played, id)} The timeline does not show it.`);
  return {
    ...verdict,
    ...(verdict.status === "ok" && {
      status: "risk",
      message: qualified(verdict, `but a regression in ${played.version.label} can affect this pod`),
    }),
    details: [...notes, ...verdict.details],
  };
}

/** A controller's verdict with what happened inside its pods, whose remedy goes to the root of it. */
function explained(controller: Verdict, inPods: Verdict[]): Verdict {
  const [cause] = gravestFirst(inPods);
  if (!cause) return controller;
  // A rollout that is stuck behind pods that certainly fail is as certain, whatever else was guessed.
  const isDoomed = cause.status === "fails" && STALLED.includes(controller.id);
  const [lead, other] =
    !isDoomed && gravityOf(cause) > gravityOf(controller) ? [cause, controller] : [controller, cause];
  return {
    ...lead,
    status: isDoomed ? "fails" : lead.status,
    details: [other.message, ...lead.details],
    field: cause.field ?? controller.field,
    remedy: cause.remedy ?? controller.remedy,
  };
}

const STALLED: VerdictId[] = ["rollout-stuck", "rollout-deadline-exceeded", "job-failed", "drain-stuck"];
