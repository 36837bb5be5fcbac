import { killerName } from "../../analysis/assessment/wording";
import { roomToStart } from "../../analysis/remedies";
import { formatStart } from "../../analysis/start-time";
import { formatBudget, formatShare } from "../../analysis/time-range";
import type { KillingProbe } from "../../kubernetes/pod";
import { subjectOf } from "../../manifest/spec";
import type { ContainerContext, Problem } from "../rule";
import { fixFor, hasKnownBudget, rangeOf } from "./probes";

/** A start of known length that this probe kills at some timing. */
export function killedStart(context: ContainerContext, kind: KillingProbe, advice: string): Problem | undefined {
  const { container, workload, assessment } = context;
  const { start, startLimit: limit, startOutcome: outcome, facts, restarts } = assessment;
  const probe = container.probes[kind];
  if (!probe || !hasKnownBudget(probe) || !start || limit?.probe !== kind) return undefined;
  if (outcome?.fate !== "killed" && outcome?.fate !== "sometimes-killed") return undefined;
  const killer = killerName(kind);
  const [name, time] = [`"${container.name}"`, formatStart(start)];
  const fact =
    outcome.fate === "killed"
      ? `${killer} kills ${name} ${formatBudget(limit)} after ${restarts ? "each start" : "it starts"}, but it needs ${time}.`
      : `${killer} gives ${name} ${formatBudget(limit)} to start and it needs ${time}, so ${formatShare(outcome.share)} of its starts are killed.`;
  // No probe runs during a postStart hook, which may well wait for the program.
  const { postStart } = assessment.container.hooks;
  const mayWait = postStart !== undefined && postStart.handler !== "sleep" && !facts.hooks?.postStart;
  return {
    range: rangeOf(probe),
    message: `${fact} ${mayWait ? "Only its postStart hook could hold the probe off. " : ""}${advice}`,
    severity: mayWait ? "info" : undefined,
    fixes: [fixFor(context, roomToStart(subjectOf(workload), assessment, start.seconds))],
  };
}
