import type { Operand } from "../../api/input";
import { type Report, reportOf, rowsOf } from "../../api/report";
import { ReportMemory } from "../../api/report-memory";
import { type Part, partsOfReport } from "../../api/report-parts";
import { Releases } from "../../releases/releases";
import type { Render } from "../../workspace/renderable";
import type { DiskChange, Workspace } from "../../workspace/workspace";
import { Reruns } from "../reruns";

/** What an editor supplies. */
export interface ReportHost {
  folders(): Operand[];
  /** How a file's chart or overlay is rendered, or a clause on why it is not. */
  rendererAt(path: string): Render | { unrendered: string };
  /** Settles when the workspace has read the unsaved texts, and so knows what they hold for other files. */
  readUnsaved(): Promise<unknown>;
  onChange(state: ReportState): void;
  log(doing: string, error: unknown): void;
}

export interface ReportState {
  report: Report;
  /** `working` is told only of the first run, and of a later one that takes a while. */
  phase: "working" | "done" | "stopped" | "failed";
  /** How many workloads the present run has been through. */
  played: number;
}

const TYPING_PAUSE_MS = 400;
const PROGRESS_EVERY_MS = 500;

/** A report that follows edits. It works only while it is shown. */
export class LiveReport {
  private memory = new ReportMemory();
  private state: ReportState | undefined;
  private isShown = false;
  private isOutdated = true;
  private earlier: Releases | undefined;
  /** What the present run has found so far. */
  private parts: Part[] = [];
  private readonly reruns = new Reruns(
    (signal) => this.play(signal),
    (error) => {
      this.host.log("listing the workspace's probes", error);
      this.tell(this.progress("failed"));
    },
  );

  constructor(
    private readonly workspace: Workspace,
    private readonly host: ReportHost,
  ) {}

  setShown(isShown: boolean): void {
    this.isShown = isShown;
    this.soon(0);
  }

  /** Without a path, anything may have changed. */
  changed(path?: string, how?: DiskChange): void {
    if (!this.state) return;
    this.memory.changed(path, how);
    this.isOutdated = true;
    this.soon(TYPING_PAUSE_MS);
  }

  /** Keeps what has been played, and does no more until `refresh`. */
  stop(): void {
    if (this.state?.phase !== "working") return;
    this.reruns.halt();
    this.tell(this.progress("stopped"));
  }

  /** Goes on after a stop, and otherwise starts afresh. */
  refresh(): void {
    if (this.state?.phase !== "stopped") this.memory = new ReportMemory();
    this.isOutdated = true;
    this.tell({ report: this.state?.report ?? reportOf([]), phase: "working", played: 0 });
    this.soon(0);
  }

  /** Skips the pause, and settles when there is nothing left to do. */
  settled(): Promise<void> {
    return this.reruns.settled();
  }

  dispose(): void {
    this.reruns.halt();
  }

  private soon(milliseconds: number): void {
    this.reruns.halt();
    if (this.isShown && this.isOutdated && this.state?.phase !== "stopped") this.reruns.startIn(milliseconds);
  }

  private async play(signal: AbortSignal): Promise<void> {
    if (!this.state) this.tell({ report: reportOf([]), phase: "working", played: 0 });
    this.parts = [];
    const { workspace, host, memory, parts } = this;
    const ticker = setInterval(() => signal.aborted || this.tell(this.progress("working")), PROGRESS_EVERY_MS);
    try {
      await host.readUnsaved();
      if (!(await memory.catchUp(workspace))) this.earlier = undefined;
      let releases: Releases | undefined;
      const releasesAt = (path: string): Releases | { unrendered: string } => {
        const render = host.rendererAt(path);
        if ("unrendered" in render) return render;
        releases ??= new Releases(workspace, { render, signal }, this.earlier);
        this.earlier = releases;
        return releases;
      };
      const onError = (where: string, error: unknown): void => host.log(`playing ${where}`, error);
      const request = { operands: host.folders(), releasesAt, memory, signal, onError };
      for await (const part of partsOfReport(workspace, request)) parts.push(part);
      signal.throwIfAborted();
    } finally {
      clearInterval(ticker);
    }
    const report = reportOf(parts);
    memory.sweep(rowsOf(report));
    this.parts = [];
    this.isOutdated = false;
    this.tell({ report, phase: "done", played: rowsOf(report).length });
  }

  /** The rows on show stay until the present run has more, so that the list does not empty at each edit. */
  private progress(phase: ReportState["phase"]): ReportState {
    const soFar = reportOf(this.parts);
    const [played, shown = soFar] = [rowsOf(soFar).length, this.state?.report];
    return { report: played > rowsOf(shown).length ? soFar : shown, phase, played };
  }

  private tell(state: ReportState): void {
    this.state = state;
    this.host.onChange(state);
  }
}
