import type { ContainerSpec, KillingProbe, PodSpec, ProbeKind, ProbeSpec } from "../../kubernetes/pod";
import type { KubernetesVersion } from "../../kubernetes/version";
import type { StartTime } from "../start-time";
import type { ProgramFacts, Reach } from "../target";
import type { Budget } from "../time-range";
import type { Shutdown, StopReason } from "./shutdown";

/** What the kubelet allows one container on one version, and why. Everything that a user reads only formats this. */
export interface Assessment {
  /** As the version stores it. A hook whose length is known counts as a sleep of that length. */
  container: ContainerSpec;
  pod: PodSpec;
  version: KubernetesVersion;
  facts: ProgramFacts;
  /** For each probe that the version runs. */
  probes: Partial<Record<ProbeKind, ProbeLimits>>;
  /** How long a start may take. Absent if no probe kills a slow one. */
  startLimit?: StartLimit;
  /** How long it takes, if anything says so. */
  start?: StartTime;
  /** What becomes of that start. Absent without a start or a limit, and where the probe cannot pass at all. */
  startOutcome?: StartOutcome;
  /** From the moment that the program is up until the container is ready. Absent if it never can be. */
  ready?: Budget;
  /** Whether it is started again after a probe has killed it. */
  restarts: boolean;
  stop: Record<StopReason, Shutdown>;
  /** What the configuration requires of it. */
  policy?: Policy;
}

/** The probes that a container must have, and the goals of `tune` that they must meet. */
export interface Policy {
  probes: ProbeKind[];
  startsIn?: number;
  stallsFor?: number;
  restartWithin?: number;
}

/** When one probe's failure threshold is met. A budget is absent where that trouble never meets it. */
export interface ProbeLimits {
  spec: ProbeSpec;
  fault?: ProbeFault;
  /** Why it never fails for a hung program, though it works otherwise. */
  blindSpot?: BlindSpot;
  /** From the first failing reply, given at once. */
  onErrors?: Budget;
  /** From the beginning of a hang. */
  onHang?: Budget;
  /** A stall of up to `earliest` is always sat out, and one beyond `latest` never. */
  stall?: Budget;
  /** From the container's start, for a program that has never answered, if no other probe holds this one back. */
  fromStart?: Budget;
}

/** Why a probe's result does not depend on the program. `because` is a clause. */
export type ProbeFault = { type: "unresolved-port" } | { type: "cannot-pass" | "cannot-fail"; because: string };

export type BlindSpot = "tcp-still-connects" | "exec-timeout-ignored" | Reach;

/** Up to `earliest` a start always survives, and beyond `latest` it never does. */
export interface StartLimit extends Budget {
  /** The probe that runs out of patience. */
  probe: KillingProbe;
}

export interface StartOutcome {
  /** `unknown` where the time is a guess, or a bound on the wrong side. */
  fate: "survives" | "sometimes-killed" | "killed" | "unknown";
  /** The share of timings, from 0 to 1, in which a start of just that length is killed. */
  share: number;
  /** The seconds by which it could be slower and still survive at every timing. */
  spare: number;
}
