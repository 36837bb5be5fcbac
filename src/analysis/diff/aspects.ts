import { retryLimitOf } from "../../kubernetes/controller";
import type { HealthCheckSpec } from "../../kubernetes/machine-health";
import type { KillingProbe } from "../../kubernetes/pod";
import { HOOK_KINDS, type HookKind, type PodSpec, PROBE_KINDS, type ProbeKind } from "../../kubernetes/pod";
import type { KubernetesVersion } from "../../kubernetes/version";
import { programOf } from "../../simulator/scenario";
import type { WorkloadSubject } from "../../simulator/subject";
import { formatSeconds } from "../../util/duration";
import { assess, assessStart } from "../assessment/assess";
import type { Assessment, ProbeFault } from "../assessment/assessment";
import type { ProgramFacts, SimulationTarget } from "../target";
import { type Budget, formatBudget, formatShare } from "../time-range";

/** One way in which a subject behaves, in words that read on from `aspect`. */
export interface Trait {
  value: string;
  /** The same more exactly, for when two values read alike. */
  exactly?: string;
  /** It rests on a stand-in for something that the text leaves open. */
  assumed?: boolean;
}

/** By aspect, such as `start-up budget`. An aspect that is absent does not apply, or cannot be told. */
export type Traits = Record<string, Trait | undefined>;

/** How a subject behaves as a whole, and how each of its containers does. */
export function behaviourOf(
  target: SimulationTarget,
  version: KubernetesVersion,
): { own: Traits; containers: Map<string, Traits> } {
  const { subject } = target;
  if (subject.type !== "workload") return { own: healthCheckTraits(subject.check), containers: new Map() };
  const { pod } = subject;
  const containers = pod.containers.map((written): [string, Traits] => {
    const assessment = assess(written, pod, version, programOf(target.programs, written.name));
    const { name, role } = assessment.container;
    const runsAs = { "runs as": is({ init: "an init container", sidecar: "a sidecar", regular: "a container" }[role]) };
    const parts = role === "init" ? [] : [startTraits, troubleTraits, checkTraits, stopTraits];
    return [name, Object.assign(runsAs, ...parts.map((traitsOf) => traitsOf(assessment)))];
  });
  return { own: { ...podTraits(pod), ...controllerTraits(subject) }, containers: new Map(containers) };
}

function startTraits(assessment: Assessment): Traits {
  const { facts, probes, startLimit, start, startOutcome } = assessment;
  const { share = 0, fate = "survives" } = startOutcome ?? {};
  const fates = {
    survives: "survives",
    "sometimes-killed": `is killed in ${formatShare(share)} of cases`,
    killed: "is killed",
    unknown: "unknown",
  };
  const killers: ProbeKind[] = probes.startup ? ["startup"] : ["liveness", "startup"];
  const isHopeless = startLimit && probes[startLimit.probe]?.fault;
  return {
    ...restingOn(facts, killers, {
      "start-up budget": upTo(startLimit, "unlimited"),
      "a start of the stated length": start && is(fates[isHopeless ? "killed" : fate]),
    }),
    ...restingOn(facts, ["readiness"], {
      "a quick start is ready within": upTo(assessStart(assessment, 0).ready, "never"),
    }),
  };
}

/** What liveness or readiness makes of a program in trouble. */
function troubleTraits({ facts, probes: { startup, liveness, readiness } }: Assessment): Traits {
  return {
    ...restingOn(facts, ["liveness"], {
      "a hang is restarted after": upTo(liveness?.onHang, "never"),
      "a failing check restarts it after": liveness?.blindSpot && upTo(liveness.onErrors, "never"),
      // With no startup probe, the start-up budget already shows it.
      "liveness begins after": startup && liveness?.onErrors && seconds(liveness.spec.initialDelaySeconds, "0 s"),
    }),
    ...restingOn(facts, ["readiness"], {
      "traffic stops after": upTo(readiness?.onHang ?? readiness?.onErrors, "never"),
    }),
  };
}

const FAULTS: Record<ProbeFault["type"], string> = {
  "unresolved-port": "cannot pass",
  "cannot-pass": "cannot pass",
  "cannot-fail": "cannot fail",
};

function checkTraits({ container, facts, probes }: Assessment): Traits {
  const check = (kind: ProbeKind | HookKind, handler: unknown): Trait | undefined => {
    const text = handler ? facts.checks?.[kind] : "none";
    return text === undefined ? undefined : is(text);
  };
  const ofProbes = PROBE_KINDS.map((kind): Traits => {
    const probe = probes[kind];
    return {
      [`${kind} probe`]: facts.open?.[kind] === "unseen" ? undefined : check(kind, probe),
      [`${kind} check`]: probe && is(probe.fault ? FAULTS[probe.fault.type] : "works"),
      ...(probe && restingOn(facts, [kind], { [`${kind} timeout`]: seconds(probe.spec.timeoutSeconds, "none") })),
    };
  });
  const ofHooks = HOOK_KINDS.map((kind): Traits => ({ [`${kind} hook`]: check(kind, container.hooks[kind]) }));
  return Object.assign({}, ...ofProbes, ...ofHooks);
}

/** Marks what rests on a probe that the text leaves open. The first kind decides; the others only qualify. */
function restingOn({ open }: ProgramFacts, [main, ...others]: ProbeKind[], traits: Traits): Traits {
  const assumed = [main, ...others].some((kind) => kind && open?.[kind]);
  if (!assumed) return traits;
  const mark = (trait: Trait): Trait => (main && open?.[main] === "unseen" ? is("unknown") : { ...trait, assumed });
  return Object.fromEntries(Object.entries(traits).map(([aspect, trait]) => [aspect, trait && mark(trait)]));
}

function stopTraits({ pod, container, facts, stop }: Assessment): Traits {
  const { sigterm, sigkill } = stop.delete;
  const probeGrace = (kind: KillingProbe): Trait | undefined => {
    const own = container.probes[kind]?.terminationGracePeriodSeconds;
    return container.probes[kind] && is(own === undefined ? "the pod's" : formatSeconds(own));
  };
  const rules = container.restartPolicyRules?.map(
    (rule) => `${rule.action} ${rule.operator} ${rule.exitCodes.join(",")}`,
  );
  return {
    "time from SIGTERM to SIGKILL": is(formatSeconds(sigkill - sigterm)),
    "grace after a failed startup probe": probeGrace("startup"),
    "grace after a failed liveness probe": probeGrace("liveness"),
    SIGTERM: is(facts.ignoresSigterm ? "is ignored" : "is heard"),
    "restart policy": is([container.restartPolicy ?? pod.restartPolicy, ...(rules ?? [])].join(", ")),
  };
}

function podTraits({ activeDeadlineSeconds, readinessGates }: PodSpec): Traits {
  return {
    "the pod is ended after": seconds(activeDeadlineSeconds, "never"),
    "readiness gates": is(readinessGates.toSorted().join(", ") || "none"),
  };
}

function controllerTraits({ controller, progressDeadlineSeconds }: WorkloadSubject): Traits {
  if (!controller) return { "a rollout fails after": seconds(progressDeadlineSeconds, "never") };
  if (controller.kind === "Job") {
    return {
      retries: is(String(retryLimitOf(controller).retries)),
      "the Job is ended after": seconds(controller.activeDeadlineSeconds, "never"),
    };
  }
  const { strategy, maxSurge, maxUnavailable } = controller;
  const pace = strategy === "RollingUpdate" ? `${maxSurge} extra and ${maxUnavailable} unavailable` : strategy;
  return {
    "rolls out with": is(pace),
    "a ready pod is available after": seconds(controller.minReadySeconds, "0 s"),
    "a rollout fails after": seconds(controller.deadlineSeconds, "never"),
  };
}

function healthCheckTraits(check: HealthCheckSpec): Traits {
  const conditions = check.conditions.map(
    ({ type, status, timeoutSeconds }) => `${type}=${status} for ${formatSeconds(timeoutSeconds)}`,
  );
  return {
    "a machine is replaced on": is(conditions.toSorted().join(", ") || "no condition"),
    "a new machine must join within": seconds(check.nodeStartupTimeoutSeconds || undefined, "any time"),
    "acts while the unhealthy number": is(check.unhealthyRange?.join(" to ") ?? `at most ${check.maxUnhealthy}`),
  };
}

const is = (value: string): Trait => ({ value });

const seconds = (time: number | undefined, otherwise: string): Trait =>
  is(time === undefined ? otherwise : formatSeconds(time));

function upTo(budget: Budget | undefined, otherwise: string): Trait {
  return budget ? { value: formatSeconds(budget.round.latest), exactly: formatBudget(budget) } : is(otherwise);
}
