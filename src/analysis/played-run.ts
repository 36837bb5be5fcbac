import type { KillingProbe } from "../kubernetes/pod";
import { type ContainerSpec, type PodSpec, PROBE_KINDS, type ProbeKind } from "../kubernetes/pod";
import { playsReplicas } from "../simulator/controllers/in-play";
import { nthRun } from "../simulator/kubelet/program";
import { outagesOf, underOutages } from "../simulator/outages";
import type { ContainerRun } from "../simulator/runs";
import { runsOf } from "../simulator/runs";
import {
  answerIn,
  isUpIn,
  type Phase,
  phasesOf,
  programOf,
  type RunScript,
  type Scenario,
} from "../simulator/scenario";
import { type EventOf, eventsOf, isProbeKill, type Trace } from "../simulator/trace";

/** A simulated run, with what its program was told to do. */
export interface PlayedRun extends ContainerRun {
  spec: ContainerSpec;
  /** Its place in the scenario's runs: `index`, save that a Job's pods go through them together. */
  turn: number;
  program: RunScript;
}

/** A stretch of a run, in seconds from its start, in which its program would fail one of its probes. */
export interface Degradation {
  from: number;
  /** Infinity if it never recovers. */
  to: number;
  phase: Phase;
}

/** The runs in a trace, in the order in which they started. In a rollout, those of the new pods. */
export function playedRunsOf(pod: PodSpec, scenario: Scenario, trace: Trace): PlayedRun[] {
  const rollsOut = playsReplicas(scenario) && eventsOf(trace, "available").length > 0;
  const outages = outagesOf(scenario);
  const created = eventsOf(trace, "pod-created");
  const newPods = new Set(created.filter(({ revision }) => revision === "new").map((event) => event.pod));
  const starts = new Map<ContainerSpec, number>();
  return runsOf(trace).flatMap((run) => {
    const spec = pod.containers.find(({ name }) => name === run.container);
    if (!spec || (rollsOut && run.pod !== undefined && !newPods.has(run.pod))) return [];
    const turn = rollsOut ? run.index : (starts.get(spec) ?? 0);
    starts.set(spec, turn + 1);
    const script = nthRun(programOf(scenario.containers, spec.name)?.runs ?? [], turn);
    return [{ ...run, spec, turn, program: underOutages(script, run, outages) }];
  });
}

/** The probe that killed it, if one did. */
export function killerOf({ kill }: PlayedRun): KillingProbe | undefined {
  return kill && isProbeKill(kill.reason) ? kill.reason : undefined;
}

/** When, after its start, the program first passes this probe. Nothing if it never does. */
export function upAt(run: PlayedRun, kind: ProbeKind): number | undefined {
  return phasesOf(run.program).find((phase) => passes(run.spec, kind, phase))?.from;
}

/** Whether a probe killed it before its program had come up. */
export function killedWhileStarting(run: PlayedRun): boolean {
  const killer = killerOf(run);
  if (!killer) return false;
  const up = upAt(run, killer) ?? Number.POSITIVE_INFINITY;
  return (lastAttempt(run)?.t ?? run.start) - run.start < up + 0.001;
}

/** The failed probe that decided its kill. */
export function lastAttempt(run: PlayedRun): EventOf<"probe"> | undefined {
  const { kill } = run;
  return kill && eventsOf(run, "probe").findLast(({ probe, t }) => probe === kill.reason && t <= kill.t);
}

/** The stretches after it has come up in which the program is in trouble, whether or not any probe can tell. */
export function degradationsOf(run: PlayedRun): Degradation[] {
  const phases = phasesOf(run.program);
  // A probe that never passes is a fault of its own, and says nothing of the program.
  const telling = PROBE_KINDS.filter((kind) => phases.some((phase) => answerIn(phase, kind) === "ok"));
  const kinds = telling.filter((kind) => kind !== "startup");
  const answers = (phase: Phase): boolean => kinds.every((kind) => answerIn(phase, kind) === "ok");
  const healthy = (phase: Phase): boolean => answers(phase) && isUpIn(phase) && !phase.latency;
  const up = phases.findIndex((phase) => answers(phase) && isUpIn(phase));
  const alive = (phase: Phase): boolean => passes(run.spec, "liveness", phase);
  const degradations: Degradation[] = [];
  for (const [index, phase] of phases.entries()) {
    if (up < 0 || index <= up || healthy(phase)) continue;
    const to = phases[index + 1]?.from ?? Number.POSITIVE_INFINITY;
    const previous = degradations.at(-1);
    if (previous?.to !== phase.from) degradations.push({ from: phase.from, to, phase });
    // Trouble that worsens counts from when liveness can tell.
    else if (alive(previous.phase) && !alive(phase)) Object.assign(previous, { from: phase.from, to, phase });
    else previous.to = to;
  }
  return degradations.filter(({ from }) => run.start + from < (run.kill?.t ?? run.end));
}

/** The trouble that a probe killed it for. */
export function fatalDegradation(run: PlayedRun): Degradation | undefined {
  return killerOf(run) && !killedWhileStarting(run) ? degradationsOf(run).at(-1) : undefined;
}

export function passes(container: ContainerSpec, kind: ProbeKind, phase: Phase): boolean {
  const probe = container.probes[kind];
  const answer = answerIn(phase, kind);
  if (probe?.handler === "tcpSocket") return answer !== "refuse";
  return answer === "ok" && (phase.latency ?? 0) < (probe?.timeoutSeconds ?? Number.POSITIVE_INFINITY);
}
