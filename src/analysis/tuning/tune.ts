import { type FieldChange, mergeChanges } from "../../kubernetes/field-ref";
import { probeKey } from "../../kubernetes/pod";
import type { KubernetesVersion } from "../../kubernetes/version";
import { ENDLESS_HOOK_SECONDS, programOf } from "../../simulator/scenario";
import type { WorkloadSubject } from "../../simulator/subject";
import { formatSeconds } from "../../util/duration";
import { sentences } from "../../util/words";
import { assess } from "../assessment/assess";
import type { Assessment } from "../assessment/assessment";
import { whyFaulty } from "../assessment/wording";
import { describeLag } from "../assumptions";
import { siblingOf } from "../changes";
import { assessChanges, laterDeadline, readyBy, startupProbeFor, withHeadroom } from "../remedies";
import { acceptsFor, shutdownPlan } from "../shutdown-plan";
import { statedStart } from "../start-time";
import { type ProgramFacts, type SimulationTarget, versionOf } from "../target";
import { formatBudget } from "../time-range";
import type { Conflict, Goals, Tuning } from "./goals";
import { tuneLiveness } from "./liveness";
import { prove } from "./proof";

/** The fewest changes with which a container's probes meet the goals at every timing, or why none can. */
export function tune(
  subject: WorkloadSubject,
  containerName: string,
  goals: Goals,
  version: KubernetesVersion,
  facts: ProgramFacts = {},
): Tuning | Conflict {
  const original = subject.pod.containers.find(({ name }) => name === containerName);
  if (!original) return { conflict: `There is no container "${containerName}".` };
  let assessment = assess(original, subject.pod, version, { ...facts, start: statedStart(goals.startsIn) });
  const obstacle = obstacleTo(assessment, goals) ?? hopelessCheck(assessment);
  if (obstacle) return { conflict: obstacle };
  const liveness = tuneLiveness(assessment, goals);
  if ("conflict" in liveness) return liveness;
  const changes: FieldChange[] = [];
  const make = (made: FieldChange[] = []): void => {
    changes.push(...made);
    assessment = assessChanges(assessment, made);
  };
  make(liveness.changes);
  if (assessment.startOutcome?.share) {
    const fault = assessment.probes.startup?.fault;
    if (fault) {
      return {
        conflict: `The startup probe of ${containerName} does not hold liveness back, because ${whyFaulty(fault)}. No timing mends that.`,
      };
    }
    make(startupProbeFor(assessment.container, withHeadroom(goals.startsIn))?.changes);
  }
  const stretched = changes.some(({ path }) => path[0] === probeKey("startup"));
  const allowed = stretched ? (assessment.startLimit?.round.latest ?? 0) : 0;
  make(laterDeadline(subject, Math.max(allowed, readyBy(assessment, goals.startsIn)))?.changes);
  const proof = prove(subject, assessment, goals);
  if ("conflict" in proof) return proof;
  const shutdown = tuneShutdown(subject, assessment);
  make(shutdown?.changes);
  const summary = [...summarise(assessment, goals), ...sentences(shutdown?.summary)];
  return { changes: mergeChanges(changes), summary, timings: proof.timings };
}

/** The same on a target's own version, with what is known of its program. */
export function tuneTarget(target: SimulationTarget, name: string, goals: Goals): Tuning | Conflict {
  const { subject, programs } = target;
  if (subject.type !== "workload") return { conflict: `${target.id} has no probes to tune.` };
  return tune(subject, name, goals, versionOf(target), programOf(programs, name));
}

/** The preStop sleep and grace period that lose no request, where more than kube-proxy is known to lag. */
function tuneShutdown(
  subject: WorkloadSubject,
  assessment: Assessment,
): { changes: FieldChange[]; summary: string } | undefined {
  const { routing } = subject;
  const { name, role } = assessment.container;
  if (!routing || routing.publishesNotReady || (routing.router === "kube-proxy" && !routing.isStated)) return undefined;
  if (role !== "regular" || !routing.servers.some(({ container }) => container === name)) return undefined;
  const lag = describeLag({ subject, scenario: {} });
  const summary = `After a deletion, ${name} serves for longer than requests reach it. ${lag}`;
  if ((acceptsFor(assessment) ?? 0) >= routing.lag[1]) return { changes: [], summary };
  const plan = shutdownPlan(assessment, routing);
  return "obstacle" in plan
    ? { changes: [], summary: `A deletion can lose requests. ${lag} ${plan.obstacle}` }
    : { changes: plan.changes, summary };
}

function obstacleTo({ pod, container }: Assessment, goals: Goals): string | undefined {
  const { name, role, probes } = container;
  if (role === "init") return `${name} is an init container, which cannot have probes.`;
  if (goals.restartWithin !== undefined && !siblingOf(container) && !container.disabledProbes?.liveness) {
    return `${name} has no probe whose check liveness could use. Write a livenessProbe with a handler, then tune it.`;
  }
  const broken = Object.entries(probes).find(([, probe]) => probe.unresolvedPort);
  if (broken) return `The ${broken[0]} probe of ${name} names a port that it does not declare. No timing mends that.`;
  const deadline = pod.activeDeadlineSeconds;
  if (deadline !== undefined && deadline <= goals.startsIn) {
    return `A start of ${formatSeconds(goals.startsIn)} conflicts with activeDeadlineSeconds, which ends the pod after ${formatSeconds(deadline)}.`;
  }
  return undefined;
}

function hopelessCheck({ container: { name }, facts: { cannotPass = {}, hooks } }: Assessment): string | undefined {
  const hook = hooks?.postStart;
  if (hook?.code || hook?.takes === ENDLESS_HOOK_SECONDS)
    return `The postStart hook of ${name} ${hook.code ? "cannot succeed" : "never ends"}, so no probe is ever sent. No timing mends that.`;
  const [hopeless] = Object.entries(cannotPass);
  return hopeless && `The ${hopeless[0]} probe of ${name} cannot pass, because ${hopeless[1]}. No timing mends that.`;
}

function summarise({ startLimit: start, probes, facts }: Assessment, goals: Goals): string[] {
  const { stall, onHang: hang } = probes.liveness ?? {};
  const summary = [
    `A start of ${formatSeconds(goals.startsIn)} survives: ${start ? `${start.probe} allows ${formatBudget(start)}` : "no probe kills a slow start"}.`,
  ];
  if (goals.stallsFor !== undefined) {
    const limit = stall
      ? `a kill takes one of ${formatSeconds(stall.round.earliest)} or more`
      : "no probe kills for one";
    summary.push(`A stall of ${formatSeconds(goals.stallsFor)} is sat out: ${limit}.`);
  }
  if (goals.restartWithin !== undefined && hang) {
    summary.push(`A hang is killed within ${formatSeconds(goals.restartWithin)}: after ${formatBudget(hang)}.`);
  }
  const reach = probes.liveness && facts.reach?.liveness;
  if (reach?.type === "dependencies") summary.push(`An outage elsewhere can still fail liveness: ${reach.because}.`);
  return summary;
}
