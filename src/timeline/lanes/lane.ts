import type { ProbeKind } from "../../kubernetes/pod";
import type { ScenarioEvent } from "../../simulator/scenario";
import type { TraceEvent } from "../../simulator/trace";

/** One row of the timeline, in seconds. The panel, the exports and the terminal all draw from these. */
export interface Lane {
  kind: LaneKind;
  label: string;
  container?: string;
  /** Sorted, and never overlapping. */
  spans: Bar[];
  /** Sorted by time. */
  marks: Mark[];
  streaks?: Streak[];
  /** Where other timings put a kill. */
  bands?: Band[];
  /** A count over time, such as the available replicas. */
  steps?: Step[];
}

export type LaneKind = ProbeKind | "process" | "traffic" | "phase" | "replica" | "available" | "machine" | "action";

export interface Interval {
  from: number;
  to: number;
}

export interface Bar extends Interval {
  kind: BarKind;
  /** Written on the span where there is room; of several, the first that fits. */
  labels: string[];
  /** What began it. */
  mark?: Mark;
}

export type BarKind =
  | "starting"
  | "up"
  | "running"
  | "stalled"
  | "hook"
  | "stopping"
  | "backoff"
  | "ready"
  | "unready"
  | "traffic"
  | "lost"
  | "phase"
  | "healthy"
  | "down"
  | "unhealthy"
  | "gone"
  | "dense";

/** Something to select. A mark without a glyph is drawn by the span that it begins. */
export interface Mark {
  t: number;
  glyph?: Glyph;
  happening: Happening;
}

/** In rising weight: where marks crowd, the weightiest stands for them all. */
export const GLYPHS = [
  "pass",
  "error",
  "timeout",
  "fail",
  "sigterm",
  "exit",
  "action",
  "stop",
  "done",
  "blocked",
  "gave-up",
  "crash",
  "sigkill",
  "kill",
  "remediate",
] as const;
export type Glyph = (typeof GLYPHS)[number];

/** What the cluster did, or what the scenario did to it. */
export type Happening = TraceEvent | { type: "action"; t: number; action: ScenarioEvent };

/** Failures in a row, up to the threshold that they are held against. */
export interface Streak extends Interval {
  count: number;
  threshold: number;
}

export interface Band extends Interval {
  run: number;
}

export interface Step {
  t: number;
  count: number;
}

export const markOf = (happening: Happening, glyph?: Glyph): Mark => ({ t: happening.t, glyph, happening });

export const happeningOf = (action: ScenarioEvent): Happening => ({ type: "action", t: action.at, action });
