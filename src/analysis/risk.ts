import type { ProbeKind } from "../kubernetes/pod";
import { answerIn, programOf } from "../simulator/scenario";
import { assess, assessStart } from "./assessment/assess";
import type { Assessment, StartLimit, StartOutcome } from "./assessment/assessment";
import { type Degradation, type PlayedRun, passes, upAt } from "./played-run";
import type { WorkloadRequest } from "./target";
import type { Budget } from "./time-range";

// What the assessment says of one run, over all timings and not only those that were played.

/** The run's container, with its program as the scenario has it rather than as the manifest suggests. */
export function assessRun({ target, version }: WorkloadRequest, run: PlayedRun): Assessment {
  const startup =
    upAt(run, "startup") === 0 ? programOf(target.programs, run.container)?.cannotFail?.startup : undefined;
  return assess(run.spec, target.subject.pod, version, { hooks: run.program, cannotFail: { startup } });
}

export interface StartRisk extends StartOutcome {
  limit: StartLimit;
  /** When the program first passes the probe behind the limit; nothing if it never does. */
  needs: number | undefined;
}

export function startRisk(request: WorkloadRequest, run: PlayedRun): StartRisk | undefined {
  const assessment = assessRun(request, run);
  const limit = assessment.startLimit;
  if (!limit) return undefined;
  const needs = upAt(run, limit.probe);
  const exposed = Math.min(needs ?? Number.POSITIVE_INFINITY, run.program.exit?.after ?? Number.POSITIVE_INFINITY);
  const outcome = assessStart(assessment, exposed).startOutcome;
  return outcome && { ...outcome, limit, needs };
}

/** The share of timings in which liveness kills the container for this degradation, once liveness is watching. */
export function degradationRisk(request: WorkloadRequest, run: PlayedRun, degradation: Degradation): number {
  const probe = assessRun(request, run).probes.liveness;
  if (!probe || !reaction(request, run, degradation, "liveness")) return 0;
  const limit = timesOut(degradation, "liveness") ? probe.stall : probe.onErrors;
  const lasts = degradation.to - Math.max(degradation.from, probe.spec.initialDelaySeconds);
  return limit ? Math.min(Math.max((lasts - limit.round.earliest) / probe.spec.periodSeconds, 0), 1) : 0;
}

/** From the beginning of a degradation until this probe's threshold is met. Nothing if the probe cannot tell. */
export function reaction(
  request: WorkloadRequest,
  run: PlayedRun,
  degradation: Degradation,
  kind: "liveness" | "readiness",
): Budget | undefined {
  const probe = assessRun(request, run).probes[kind];
  if (!probe || passes(run.spec, kind, degradation.phase)) return undefined;
  const refusesGrpc = probe.spec.handler === "grpc" && answerIn(degradation.phase, kind) === "refuse";
  return timesOut(degradation, kind) || refusesGrpc ? probe.onHang : probe.onErrors;
}

const timesOut = ({ phase }: Degradation, kind: ProbeKind): boolean => ["hang", "ok"].includes(answerIn(phase, kind));
