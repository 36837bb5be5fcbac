import type { Assessment } from "../../analysis/assessment/assessment";
import type { ContainerSpec, HookKind, PodSpec, ProbeKind } from "../../kubernetes/pod";
import { isProbeKill } from "../../simulator/trace";
import type { Citation, ContainerStatus, PodRow, Requests, Sighting, Snapshot, Stamp } from "../model";

/** A pod's evidence put in order: every stamp on one clock, and each container's life cut into runs. */
export interface History {
  /** Empty where the text was cut off above it. */
  name: string;
  namespace?: string;
  containers: ContainerHistory[];
  /** All of the pod's sightings, by time. */
  seen: Sighting[];
  snapshot?: Snapshot;
  rows: PodRow[];
  spec?: PodSpec;
  /** The pod's grace period, where the evidence or the manifest states it. */
  grace?: number;
  /** The latest moment that the evidence is known to reach. */
  now?: Stamp;
  /** Ages could be tied to the timestamps only by a guess. */
  looseAges: boolean;
}

export interface ContainerHistory {
  /** Empty for what the evidence does not pin on one container. */
  name: string;
  /** What a sentence calls it. */
  label: string;
  spec?: ContainerSpec;
  /** Of `spec`, whatever its commands may say. */
  assessment?: Assessment;
  status?: ContainerStatus;
  requests?: Requests;
  /** By its manifest, or else by what was seen of it. */
  hasStartupProbe: boolean;
  seen: Sighting[];
  /** A status shows the last two runs, and events the first and the last: there may be holes. */
  runs: RunEvidence[];
}

export interface RunEvidence {
  index: number;
  id?: string;
  start?: SightingOf<"start">;
  /** It has no time where it is only inferred from merged events. */
  kill?: SightingOf<"kill">;
  exit?: SightingOf<"exit">;
  /** Absent while it runs. */
  ending?: Ending;
  /** Whatever was last seen during this run. */
  seen: Sighting[];
  /** A log covers it without a gap, so that what is not logged did not happen. */
  logged: boolean;
  /** The lines of a status that tell its start and its end. */
  stated?: Citation[];
  /** The grace period of its kill, if anything states it. */
  grace?: number;
  /** Seconds from its start to its kill, at the most. NaN if the evidence does not tell. */
  killedAfter: number;
  /** The same at the least. */
  killedNoSooner: number;
  /** Seconds from its start until it answered, if it was seen to fail first and then to stop failing. */
  upAfter?: number;
  /** A probe killed it without ever having passed. */
  killedStarting?: boolean;
  skippedStartup?: SkippedStartup;
}

/** Liveness failing in a restarted container, and what shows that the startup probe had not let it. */
export interface SkippedStartup {
  failure: Sighting;
  proof: Sighting;
  /** Seconds into the run. */
  after: number;
}

export function newRun(known: Partial<RunEvidence> & { index: number }): RunEvidence {
  return { seen: [], logged: false, killedAfter: Number.NaN, killedNoSooner: 0, ...known };
}

export type Ending = "killed" | "replaced" | "itself" | "oom" | "start-error" | "unknown";

export type SightingOf<Type extends Sighting["type"]> = Sighting & { type: Type };

export function ofType<Type extends Sighting["type"]>(seen: Sighting[], type: Type): SightingOf<Type>[] {
  return seen.filter((each): each is SightingOf<Type> => each.type === type);
}

/** The failures that bear on a run: its own where a log covers it, else all of the container's, which events merge. */
export function failuresFor(
  run: RunEvidence | undefined,
  container: ContainerHistory,
  kind: ProbeKind,
): SightingOf<"probe">[] {
  return failuresOf(run?.logged ? run.seen : container.seen, kind);
}

/** Whether the pod as a whole is being stopped. */
export const stopsPod = ({ type }: Sighting): boolean => type === "deleted" || type === "stopped";

export function failedHooks(seen: Sighting[], kind: HookKind): SightingOf<"hook">[] {
  return ofType(seen, "hook").filter(({ hook, result }) => hook === kind && result === "failure");
}

/** The failures that count towards a threshold: the kubelet discards a probe that it could not run. */
export function failuresOf(seen: Sighting[], ...kinds: ProbeKind[]): SightingOf<"probe">[] {
  return ofType(seen, "probe").filter(
    ({ probe, outcome, errored }) => kinds.includes(probe) && outcome !== "success" && !errored,
  );
}

/** When it was last seen. NaN if nobody knows, so that every comparison fails. */
export const timeOf = (seen: Sighting | undefined): number => seen?.at?.seconds ?? Number.NaN;

export const nowOf = ({ now }: History): number => now?.seconds ?? Number.NaN;

/** When it was first seen, which a merged event without its count does not tell. */
export function firstTimeOf(seen: Sighting | undefined): number {
  return seen?.first?.seconds ?? (seen?.count === 1 ? timeOf(seen) : Number.NaN);
}

/** Two accounts of one moment can differ by this much: a status has whole seconds, and a log waits for a poll. */
export const SAME_MOMENT = 2;

export const slackOf = (seen: Sighting | undefined): number => seen?.at?.slack ?? 0;

export const countOf = (seen: Sighting[]): number => seen.reduce((sum, { count = 1 }) => sum + count, 0);

export const isByProbe = (kill: SightingOf<"kill">): boolean => isProbeKill(kill.reason);

/** What a process that is asked to stop, or made to, usually exits with. */
export const STOP_CODES = new Set([0, 137, 143]);
