import type { StartTime } from "../analysis/start-time";
import type { SimulationTarget } from "../analysis/target";
import type { FieldRef } from "../kubernetes/field-ref";
import type { ProbeKind } from "../kubernetes/pod";
import type { Scenario } from "../simulator/scenario";
import type { Trace } from "../simulator/trace";
import type { Fault } from "./faults";
import type { Citation } from "./model";

/** What the evidence shows of one pod, as plain values. The timeline draws it as it is. */
export interface Explanation {
  pod: string;
  trace: Trace;
  /** The gravest first. */
  conclusions: Conclusion[];
  /** Where nothing is concluded, what the evidence does show. */
  summary?: Summary;
  /** What this evidence cannot show. */
  caveats: string[];
  /** The wall-clock time of the trace's zero. */
  origin?: string;
  /** With the probes that ran. Where the user has its manifest, `file` names that and `lines` has its fields. */
  manifest?: { target: SimulationTarget; file?: string; lines?: Record<string, number> };
  comparison?: Comparison;
  prediction?: Prediction;
  startsIn: LearnedStart[];
}

/** Where the manifest's probes differ from those that ran, and how they would have fared. */
export interface Comparison {
  changes: { field: FieldRef; text: string }[];
  outlooks: Outlook[];
}

export interface Outlook {
  container: string;
  fate: "survives" | "fails" | "unknown";
  text: string;
}

/** A line of one of the user's files that bears on a conclusion, and why. */
export interface Link {
  /** The workspace's name for the file. It is left out of what is printed. */
  path?: string;
  source: string;
  line: number;
  text: string;
}

export interface Summary {
  /** A status shows that the pod is ready or has completed. */
  isHealthy: boolean;
  text: string;
}

export interface Conclusion {
  id: ConclusionId;
  container?: string;
  message: string;
  advice: string;
  /** Left out, it is `fails`. A `risk` has passed or has done no harm yet; `unknown` is trouble without a cause. */
  status?: "risk" | "unknown";
  /** The probes that it is about, what their failure messages say, and the field that most likely has to change. */
  probes?: ProbeKind[];
  fault?: Fault;
  field?: FieldRef;
  /** Where that field is written, then what the linter finds in the same probe and the settings that it cites. */
  links?: Link[];
  /** The lines that prove it come first. */
  citations: Citation[];
}

export type ConclusionId =
  | "illegal-phase-transition"
  | "evicted"
  | "pod-stopped"
  | "never-ran"
  | "oom-killed"
  | "startup-probe-skipped"
  | "killed-while-starting"
  | "probe-timed-out"
  | "probe-errored"
  | "liveness-kill"
  | "crash-loop"
  | "exited"
  | "killed-from-outside"
  | "restarted-by-kubelet"
  | "restarts-unexplained"
  | "failed-poststart"
  | "stuck-terminating"
  | "failed-prestop"
  | "prestop-cut-off"
  | "sigterm-ignored"
  | "not-ready"
  | "probe-failed"
  | "probe-redirected"
  | "cause-not-shown";

/** What the simulator makes of the manifest, on the observed trace's clock. */
export interface Prediction {
  trace: Trace;
  scenario: Scenario;
  divergence?: Divergence;
}

/** The first place where what happened and what was predicted differ. */
export interface Divergence {
  t: number;
  text: string;
}

/** A program that was never seen to answer has only a lower bound, and one that was, an upper one. */
export interface LearnedStart extends StartTime {
  container: string;
}

/** The `code` of an `exit` event where the evidence gives none. */
export const UNKNOWN_EXIT_CODE = -1;
