import type { FieldRef } from "../../kubernetes/field-ref";
import type { Remedy } from "../remedies";
import type { TimeRange } from "../time-range";

/**
 * From the best to the worst. `ok` rests on no guess; `unknown` depends on what nobody has stated; `risk` goes wrong at
 * some timings, if a guess is right or when trouble comes; with `fails`, ordinary life goes wrong at every timing.
 */
const STATUSES = ["ok", "unknown", "risk", "fails"] as const;
export type Status = (typeof STATUSES)[number];

/** What a scenario comes to, over the timings that were played. Programs read `id`, `status` and `figures`; people read the rest. */
export interface Verdict {
  id: VerdictId;
  status: Status;
  /** The container that it is about, unless that is the pod or its controller as a whole. */
  container?: string;
  figures: Figures;
  /** The headline: one sentence, which names `container` and gives the figure that matters most. */
  message: string;
  /** Short facts, the most important first. `verdictOf` returns at most `MOST_DETAILS`. */
  details: string[];
  /** The field that decides it. */
  field?: FieldRef;
  remedy?: Remedy;
}

export const MOST_DETAILS = 3;

/** These are printed as JSON, so they stay as they are. docs/verdicts.md explains each. */
export const VERDICT_IDS = [
  "ready",
  "start-unknown",
  "ready-late",
  "ready-too-soon",
  "ready-after-deadline",
  "not-ready",
  "start-killed",
  "start-sometimes-killed",
  "start-likely-killed",
  "restart-killed",
  "probe-never-passes",
  "probe-likely-fails",
  "hook-likely-fails",
  "likely-unreachable",
  "init-stuck",
  "poststart-fails",
  "poststart-stuck",
  "gate-closed",
  "trouble-tolerated",
  "restarted-needlessly",
  "trouble-restarted",
  "trouble-recurs",
  "trouble-unnoticed",
  "crash-recovered",
  "crash-loop",
  "not-restarted",
  "pod-succeeded",
  "pod-failed",
  "pod-deadline-exceeded",
  "stops-cleanly",
  "stop-forced",
  "stop-stuck",
  "stop-drops-requests",
  "kubelet-restart-harmless",
  "kubelet-restart-disturbs",
  "kubelet-restart-kills",
  "rollout-complete",
  "rollout-drops-requests",
  "rollout-idle",
  "rollout-deadline-exceeded",
  "rollout-stuck",
  "rollout-unfinished",
  "outage-survived",
  "outage-restarts-replicas",
  "drain-complete",
  "drain-blocked",
  "drain-stuck",
  "drain-unfinished",
  "job-complete",
  "job-failed",
  "job-unfinished",
  "machine-remediated",
  "machines-left-alone",
  "healthy-machine-remediated",
  "remediation-blocked",
  "dead-node-ignored",
  "refused",
  "not-reached",
] as const;
export type VerdictId = (typeof VERDICT_IDS)[number];

/** Times are seconds. */
export interface Figures {
  /** How long the program takes to start, or to stop. */
  needs?: number;
  /** How long it is given for that. */
  limit?: TimeRange;
  spare?: number;
  /** From the start, the trouble, the deletion or the rollout's beginning until what the id names. */
  after?: TimeRange;
  /** From the trouble until it is ready again. */
  readyAgainAfter?: TimeRange;
  /** How long the trouble lasts. */
  lasts?: number;
  /** The share of timings, from 0 to 1, that go wrong. */
  share?: number;
  exitCode?: number;
  retries?: number;
  replicas?: number;
  leastAvailable?: number;
  /** The replicas that an outage restarts, at the worst timing. */
  restarted?: number;
  /** For how long requests still come after a pod has left its Service. */
  lag?: TimeRange;
  /** For how long of that a deleted pod cannot serve them. */
  lostFor?: TimeRange;
}

export const gravityOf = ({ status }: Pick<Verdict, "status">): number => STATUSES.indexOf(status);

export const gravestFirst = (verdicts: Verdict[]): Verdict[] =>
  verdicts.toSorted((a, b) => gravityOf(b) - gravityOf(a));

/** The lead's first facts explain it. What else goes wrong comes before the rest of them. */
export function withAsides(lead: Verdict, asides: Verdict[]): Verdict {
  return { ...lead, details: lead.details.toSpliced(MOST_DETAILS - 1, 0, ...asides.map(({ message }) => message)) };
}
