import { answerIn, isUpIn } from "../../simulator/scenario";
import { eventsOf } from "../../simulator/trace";
import { type Degradation, fatalDegradation, type PlayedRun, passes } from "../played-run";
import { reaction } from "../risk";
import type { WorkloadRequest } from "../target";
import type { TimeRange } from "../time-range";
import { LONG_WAIT, serves } from "./harm";
import { budgetOrMeasured, formatTimes, since } from "./times";

/** One degradation of one run, and that run at every timing. */
export interface Episode {
  run: PlayedRun;
  degradation: Degradation;
  timings: PlayedRun[];
}

/** Whether, and when, readiness takes the container out of service. */
export function trafficNote(request: WorkloadRequest, { run, degradation, timings }: Episode): string | undefined {
  const { spec: container } = run;
  const fatal = timings.some(fatalDegradation);
  const times = timings.map((timing) => unreadyAfter(timing, degradation));
  const after = formatTimes(budgetOrMeasured(reaction(request, run, degradation, "readiness"), times));
  if (times.every((time) => time !== undefined)) return `Traffic to ${container.name} stops after ${after}.`;
  if (times.some((time) => time !== undefined)) {
    return fatal
      ? "Readiness is no quicker than liveness, so traffic may reach it right up to the kill."
      : `At some timings, traffic to ${container.name} stops after ${after}.`;
  }
  const stillAnswers = passes(container, "readiness", degradation.phase);
  if (!fatal && stillAnswers && degradation.phase.latency) return undefined;
  if (timings.every((timing) => eventsOf(timing, "ready").length === 0)) return undefined;
  const why = stillAnswers ? "its readiness probe still passes" : "readiness does not fail in time";
  return `Traffic keeps flowing to ${container.name} all the while: ${container.probes.readiness ? why : "it has no readiness probe"}.`;
}

/** Whether requests go to a program that cannot serve them with nothing to stop that, or for long. */
export function losesTraffic({ run, degradation, timings }: Episode): boolean {
  const { phase, from, to } = degradation;
  if (!serves(run.spec) || run.program.exit?.code === 0) return false;
  const served = timings.filter((timing) => eventsOf(timing, "ready").length > 0);
  if (served.length === 0 || stillServes(degradation)) return false;
  if (passes(run.spec, "readiness", phase) || !run.spec.probes.readiness) return true;
  const exposed = (timing: PlayedRun): number =>
    unreadyAfter(timing, degradation) ?? Math.min(to, (timing.kill?.t ?? timing.end) - timing.start) - from;
  // The kubelet's own delays can add a few seconds to a round minute.
  return served.some((timing) => exposed(timing) > LONG_WAIT + 3);
}

/** From the beginning of the degradation until readiness withdrew traffic, if it did so before any kill. */
export function unreadyAfter(run: PlayedRun, degradation: Degradation): number | undefined {
  const limit = run.kill?.t ?? run.end;
  const unready = eventsOf(run, "unready").filter(({ t }) => t < limit);
  const before = run.events.findLast(
    ({ type, t }) => (type === "ready" || type === "unready") && t < run.start + degradation.from,
  );
  return before?.type === "unready" ? 0 : since(run, degradation.from, unready);
}

export function killedAfter(request: WorkloadRequest, { run, degradation, timings }: Episode): TimeRange | undefined {
  const times = timings
    .filter(fatalDegradation)
    .map((timing) => since(timing, degradation.from, eventsOf(timing, "kill")));
  const budget = reaction(request, run, degradation, "liveness");
  // Where the trouble can end first, only the timings in which it does not are kills.
  const lasts = degradation.to - degradation.from;
  const cut = budget && times.every((time = 0) => time <= lasts + 1) && lasts < budget.round.latest;
  return budgetOrMeasured(cut ? { ...budget, round: { ...budget.round, latest: lasts } } : budget, times);
}

export const hangs = ({ phase }: Degradation): boolean =>
  phase.probes === "hang" || answerIn(phase, "liveness") === "hang";

export const stillServes = ({ phase }: Degradation): boolean => isUpIn(phase) && answerIn(phase, "readiness") === "ok";
