import type { StartBounds } from "../analysis/start-time";
import type { SimulationTarget } from "../analysis/target";
import type { Goals } from "../analysis/tuning/goals";
import type { Explanation } from "../explain/explanation";
import type { FieldChange, FieldRef } from "../kubernetes/field-ref";
import type { ProbeKind } from "../kubernetes/pod";
import type { Scenario } from "../simulator/scenario";
import type { Choices, Shelf } from "./choices";

/** The timeline's one contract with a host. Every message is plain JSON. */
export type ToTimeline =
  /** In reply to `ready`, and after each edit. */
  | { type: "show"; input: TimelineInput }
  /** Turn to a target: a lens was clicked, or the cursor moved into another workload. */
  | { type: "follow"; target: string; open?: "tune"; container?: string; preset?: Choices["preset"] }
  /** Where the cursor is, so that its lane lights up. Without a container, nothing is lit. */
  | { type: "cursor"; target?: string; container?: string; probe?: ProbeKind }
  /** The text does not parse, or is gone. The last picture stays, under this message, until the next `show`. */
  | { type: "stale"; problem: InputProblem }
  /** How an `apply`, `save-scenario`, `write-starts-in` or `export` ended, in a sentence for the user. */
  | { type: "outcome"; ok: boolean; message: string };

export type FromTimeline =
  /** Sent whenever the page loads, so also after a reload. */
  | { type: "ready" }
  | { type: "reveal-field"; target: string; field: FieldRef }
  /** A line of evidence, or the place of a problem. */
  | { type: "reveal-line"; place: SourceLine }
  /** One undoable edit. It is refused if the text is no longer at `revision`, or would miss the goals it was tuned for. */
  | {
      type: "apply";
      target: string;
      revision: number;
      changes: FieldChange[];
      tuned?: { container: string; goals: Goals };
    }
  /** Asks for one of the input's `neighbours` as `compared`, or for none. */
  | { type: "compare-release"; release: string | undefined }
  /** Lets the user choose the values files of a target's release. */
  | { type: "change-values"; target: string }
  | { type: "save-scenario"; target: string; scenario: Scenario }
  /** Without a container, the time that a health check's machines need to join. */
  | ({ type: "write-starts-in"; target: string; container?: string } & StartBounds)
  /** Times a container's start, or reads it from cluster output. */
  | { type: "find-start"; how: "measure" | "learn"; target: string; container: string }
  /** The page draws the `svg`, so a host needs no drawing code. For HTML, hand it and `choices` to `exportHtml`. */
  | { type: "export"; format: "svg" | "html"; svg: string; choices: Choices };

export type TimelineInput = ManifestInput | EvidenceInput;

export interface ManifestInput {
  mode: "simulate";
  /** The file's name, for titles. */
  title: string;
  /** What identifies the file to the host, such as its URI. Choices are kept for as long as it stays the same. */
  source: string;
  /** The version of the text that the targets were read from. */
  revision: number;
  targets: ShownTarget[];
  /** The names of the other releases of the same chart or base, which the file is no part of. */
  neighbours?: string[];
  /** The one of those that was asked for, or why it cannot be rendered. */
  compared?: { release: string; targets: ShownTarget[]; failure?: string };
  /** The id of the target to turn to. Left out, the timeline stays with its own, or takes the first. */
  follow?: string;
  /** A faulty scenario, an unknown version: shown above the picture. */
  problems?: InputProblem[];
  /** The text cannot be edited, so nothing offers to. */
  readOnly?: boolean;
}

export interface ShownTarget {
  target: SimulationTarget;
  /** For a chart or an overlay, the release that renders it. A workload has one target for each. */
  release?: string;
  /** That release's values files, as `values.yaml → prod.yaml`. */
  valuesOrder?: string;
  /** Where no time is stated, what programs of a container's kind are reported to need. `why` is a clause. */
  likelyStarts?: { container: string; seconds: number; why: string }[];
  /** The 1-based line of each written field and of each of its parents, by `fieldKey`. */
  lines?: Record<string, number>;
  /** Its scenario from the file beside the manifest, or from the command line. */
  saved?: Scenario;
}

export interface EvidenceInput {
  mode: "explain";
  title: string;
  source: string;
  /** One for each pod. */
  observations: Explanation[];
  problems?: InputProblem[];
}

/** A 1-based position in a file that the host knows by the name `source`. */
export interface SourceLine {
  source: string;
  line: number;
  column?: number;
}

export interface InputProblem {
  /** What is wrong and what to do. */
  message: string;
  /** A tool's own words, where they are too many to stand above the picture. */
  detail?: string;
  place?: SourceLine;
}

/** What the page keeps with `setState`. A host that restores the panel finds its file in `source`. */
export interface SavedState {
  mode: TimelineInput["mode"];
  source: string;
  choices: Choices;
  shelves?: Shelf[];
}
