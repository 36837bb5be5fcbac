import type { HookKind, ProbeKind } from "../kubernetes/pod";
import { PROBE_KINDS } from "../kubernetes/pod";

/**
 * How the programs behave and what is done to them; never what the kubelet does.
 * It has the shape of a scenario file, with every time in seconds.
 */
export interface Scenario {
  duration?: number;
  /** From the probe workers' first tick to the first container's start: a time, or a range to draw from. */
  setup?: number | [number, number];
  containers?: Programs;
  /** In a rollout, how the old pods behave. */
  previous?: Programs;
  /** A DaemonSet's nodes, or the machines that a health check selects. */
  nodes?: number;
  /** For how long requests still reach a pod that has left its Service: a time, or a range to draw from. */
  lag?: number | [number, number];
  events?: ScenarioEvent[];
}

/** By container name. Look one up with `programOf`: a container may be called `constructor`. */
export type Programs = Record<string, Program>;

export interface Program {
  /** One entry for each start; the last repeats. */
  runs: RunScript[];
  /** In a scenario file, the start-up time that the runs were written for. */
  startsIn?: number;
}

export interface RunScript extends Partial<Record<HookKind, HookBehaviour>> {
  phases?: Phase[];
  exit?: { after: number; code: number };
  onSigterm?: "ignore" | { exitAfter: number; code: number };
}

export const ANSWERS = ["ok", "fail", "refuse", "hang"] as const;
export type Answer = (typeof ANSWERS)[number];

/** From `from` seconds after the start until the next phase. An answer for one probe overrides `probes`. */
export interface Phase extends Partial<Record<ProbeKind, Answer>> {
  from: number;
  probes?: Answer;
  latency?: number;
}

export interface HookBehaviour {
  takes: number;
  code: number;
}

export type ScenarioEvent = { at: number } & (
  | { action: "delete-pod" | "hang-runtime" | "roll-out" | "drain" | "create-check" }
  /** By the clock, in every replica and every run. */
  | { action: "outage"; lasts?: number; fails?: ProbeKind[]; container?: string }
  | { action: "restart-kubelet"; downFor?: number }
  | { action: "stop-kubelet" | "start-kubelet"; machine?: number }
  /** A readiness gate's condition turns true or false. Until one is set it counts as false. */
  | { action: "open-gate" | "close-gate"; gate?: string }
  /** A new machine that needs `joinsIn` seconds to become a node. */
  | { action: "add-machine"; joinsIn?: number }
);

export const eventWith = ({ events }: Scenario, ...actions: ScenarioEvent["action"][]): ScenarioEvent | undefined =>
  events?.find(({ action }) => actions.includes(action));

export const hasAction = (scenario: Scenario, ...actions: ScenarioEvent["action"][]): boolean =>
  eventWith(scenario, ...actions) !== undefined;

export function programOf<Value>(byContainer: Record<string, Value> | undefined, name: string): Value | undefined {
  return byContainer && Object.hasOwn(byContainer, name) ? byContainer[name] : undefined;
}

/** A run's phases, of which the first also covers any time before its `from`. */
export function phasesOf({ phases = [] }: RunScript): Phase[] {
  const [first = { probes: "ok" as const }, ...rest] = phases;
  return [{ ...first, from: 0 }, ...rest];
}

export const answerIn = (phase: Phase, kind: ProbeKind): Answer => phase[kind] ?? phase.probes ?? "ok";

/** The program itself answers, whatever a faulty probe makes of it. */
export const isUpIn = ({ probes = "ok" }: Phase): boolean => probes === "ok";

export const passesProbes = (phase: Phase): boolean => PROBE_KINDS.every((kind) => answerIn(phase, kind) === "ok");

export const passesAll = (phase: Phase): boolean => isUpIn(phase) && passesProbes(phase);

/** When a run first passes all of its probes. */
export const firstAnswer = ({ phases }: RunScript): number | undefined => (phases ? phases.find(passesAll)?.from : 0);

/** Whether that is when a run first answers, be it with a failure of one probe that cannot pass. */
export const turnsUpAt = (run: RunScript, seconds: number): boolean => phasesOf(run).find(isUpIn)?.from === seconds;

/** A run that is up at `to` instead of `from`. All that comes after its start moves with it. */
export function withStartMoved(run: RunScript, from: number, to: number): RunScript {
  const all = phasesOf(run);
  const starting = from === 0 ? [{ from: 0, probes: "refuse" as const }] : all.filter((phase) => phase.from < from);
  const later = all.filter((phase) => phase.from >= from).map((phase) => ({ ...phase, from: phase.from - from + to }));
  const moved = { ...run, phases: [...starting.filter((phase) => phase.from < to), ...later] };
  if (run.exit && run.exit.after >= from) moved.exit = { ...run.exit, after: run.exit.after - from + to };
  return moved;
}

/** Stands for a hook that never ends, since a scenario's times are finite. */
export const ENDLESS_HOOK_SECONDS = 86_400;
