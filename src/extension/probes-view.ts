import * as vscode from "vscode";
import type { Status } from "../analysis/verdicts/verdict";
import { LiveReport, type ReportState } from "../language/report/live-report";
import { targetIdIn } from "../language/report/row-target";
import { noticeOf, type ReportNode, treeOf } from "../language/report/tree";
import { STATUS_STYLES } from "../timeline/chart/status";
import type { Render } from "../workspace/renderable";
import { positionAt } from "./convert";
import { type Documents, isSupported } from "./documents";
import { pathOf, uriOf } from "./files";
import type { Log } from "./log";
import { CANNOT_RENDER, whyNotRendered } from "./may-render";
import { reveal } from "./show-text";
import type { SimulationView } from "./simulation-view";
import { inert, tell } from "./words";

const VIEW = "probelab.probes";

const ICONS: Record<Status, [icon: string, colour: string]> = {
  fails: ["error", "problemsErrorIcon.foreground"],
  risk: ["warning", "problemsWarningIcon.foreground"],
  unknown: ["question", "problemsInfoIcon.foreground"],
  ok: ["pass", "testing.iconPassed"],
};

/** The workspace's report as a tree. */
export class ProbesView implements vscode.TreeDataProvider<ReportNode>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this, showCollapseAll: true });
  private readonly report: LiveReport;
  private readonly subscriptions: vscode.Disposable;
  private state?: ReportState;
  private roots: ReportNode[] = [];
  /** The last reason for which something was not rendered. */
  private unrendered?: string;
  private endProgress?: () => void;

  constructor(
    private readonly documents: Documents,
    private readonly simulation: SimulationView,
    private readonly render: Render | undefined,
    log: Log,
  ) {
    const nameOf = (path: string): string => vscode.workspace.asRelativePath(uriOf(path));
    this.report = new LiveReport(documents.service.workspace, {
      folders: () =>
        (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => ({ path: pathOf(uri), isFolder: true, nameOf })),
      rendererAt: (path) => this.rendererAt(uriOf(path)),
      readUnsaved: () =>
        Promise.all(
          vscode.workspace.textDocuments
            .filter((document) => document.isDirty && isSupported(document))
            .map((document) => documents.read(document)),
        ),
      onChange: (state) => this.show(state),
      log: (doing, error) => log.error(doing, error),
    });
    const commands: Record<string, (node: ReportNode) => Promise<void>> = {
      refresh: async () => this.report.refresh(),
      stop: async () => this.report.stop(),
      openLine: (node) => this.openLine(node),
      openTimeline: (node) => this.openTimeline(node),
    };
    this.subscriptions = vscode.Disposable.from(
      ...[this.changed, this.view, this.report],
      this.view.onDidChangeVisibility(({ visible }) => this.report.setShown(visible)),
      documents.onDidChangeFile(({ path, how }) => this.report.changed(path, how)),
      ...Object.entries(commands).map(([name, run]) =>
        vscode.commands.registerCommand(`${VIEW}.${name}`, log.reporting("using the Probes view", run)),
      ),
    );
    this.report.setShown(this.view.visible);
  }

  getChildren(node?: ReportNode): ReportNode[] {
    return node ? (node.children?.() ?? []) : this.roots;
  }

  getTreeItem(node: ReportNode): vscode.TreeItem {
    const { id, type, label, description, status, isLesser, children, isOpen, place, timeline } = node;
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const command = place ? "openLine" : timeline && "openTimeline";
    const [icon, colour] = status ? ICONS[status] : [id === "omitted" && "eye-closed"];
    const spoken = [label, type === "what-if" && status && STATUS_STYLES[status].name, description];
    return {
      id,
      label: inert(label),
      description: description && inert(description),
      collapsibleState: children ? (isOpen ? Expanded : Collapsed) : None,
      iconPath: icon
        ? new vscode.ThemeIcon(icon, colour && !isLesser ? new vscode.ThemeColor(colour) : undefined)
        : undefined,
      contextValue: type,
      accessibilityInformation: { label: inert(spoken.filter(Boolean).join(", ")) },
      command: command && { command: `${VIEW}.${command}`, title: "Open", arguments: [node] },
    };
  }

  resolveTreeItem(item: vscode.TreeItem, { tooltip }: ReportNode): vscode.TreeItem {
    return { ...item, tooltip: tooltip && new vscode.MarkdownString(tooltip()) };
  }

  dispose(): void {
    this.endProgress?.();
    this.subscriptions.dispose();
  }

  private rendererAt(uri: vscode.Uri): Render | { unrendered: string } {
    const why = whyNotRendered(uri);
    if (this.render && !why) return this.render;
    this.unrendered = (this.render && why) ?? CANNOT_RENDER;
    return { unrendered: this.unrendered };
  }

  private show(state: ReportState): void {
    const { view } = this;
    const { report, phase } = state;
    if (report !== this.state?.report) {
      this.roots = treeOf(report);
      this.changed.fire();
    }
    if (phase !== this.state?.phase) this.showProgress(phase === "working");
    this.state = state;
    view.message = vscode.workspace.workspaceFolders?.length
      ? noticeOf(state, this.unrendered)
      : "Open a folder to list its workloads.";
  }

  private showProgress(isWorking: boolean): void {
    void vscode.commands.executeCommand("setContext", `${VIEW}.isWorking`, isWorking);
    this.endProgress?.();
    if (!isWorking) return;
    const ended = new Promise<void>((end) => {
      this.endProgress = end;
    });
    void vscode.window.withProgress({ location: { viewId: VIEW } }, () => ended);
  }

  private async openLine({ place }: ReportNode): Promise<void> {
    if (place) await reveal(uriOf(place.path), positionAt(place));
  }

  /** The file that decides a row may have no say in the timeline of its release. The release's main file always has. */
  private async openTimeline({ timeline }: ReportNode): Promise<void> {
    if (!timeline) return;
    const { row, scenario: preset } = timeline;
    for (const place of [row, ...(row.release ? [{ path: row.release.mainFile, line: 1, column: 1 }] : [])]) {
      const document = await vscode.workspace.openTextDocument(uriOf(place.path));
      const source = await (row.release ? this.documents.readRendered(document) : this.documents.read(document));
      const target = source && targetIdIn(source, row);
      if (target === undefined) continue;
      await reveal(document.uri, positionAt(place));
      return this.simulation.show(document, positionAt(place), undefined, { target, preset });
    }
    tell(`${row.workload} is no longer in ${row.file}.`);
  }
}
