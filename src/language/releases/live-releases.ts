import { mayBeDeployed } from "../../releases/discovery";
import { MAY_NAME_CHART } from "../../releases/gitops";
import type { Release } from "../../releases/release";
import { Releases } from "../../releases/releases";
import type { Deployment, ReleaseReport } from "../../rules/releases/release-checks";
import { deploymentOf, ReleaseChecks } from "../../rules/releases/release-checks";
import { addIfNew } from "../../util/groups";
import { parentOf, pathBelow } from "../../util/paths";
import { isContextFile } from "../../workspace/contexts";
import type { Render } from "../../workspace/renderable";
import { MissingToolError } from "../../workspace/renderable";
import { isCandidate } from "../../workspace/walk";
import type { DiskChange, Workspace } from "../../workspace/workspace";
import { Reruns } from "../reruns";

/** What the releases that an open file is a part of were last rendered to. It is never changed. */
export interface Rendered {
  releases: Releases;
  reports: ReleaseReport[];
  deployment: Deployment;
  /** The file as it was rendered, which the ranges count in. */
  text: string;
  /** More of its releases are still being rendered. */
  isPartial: boolean;
  /** The other releases of the same chart or base, which the file is no part of. */
  neighbours: Release[];
  /** The one of those that is being compared with. */
  compared?: ReleaseReport | undefined;
}

interface OpenFile {
  path: string;
  isKnown?: true;
  rendered?: Rendered | undefined;
  /** The name of a neighbour to render too. */
  compared?: string | undefined;
  onRendered?(): void;
}

/** What an editor that can run helm and kustomize supplies. */
export interface RenderHost {
  render: Render;
  /** Whether the workspace is trusted, the file is on a disk and the user has left rendering on. */
  mayRender(path: string): boolean;
  /** Shows a message that concerns no one file. */
  tell(message: string): void;
}

interface Listener {
  onChange(keys: string[]): void;
  log(doing: string, error: unknown): void;
}

const TYPING_PAUSE_MS = 300;
/** With more releases than this, the first is shown before the others are rendered. */
const FEW_RELEASES = 4;

/** Renders the releases of the open files after each pause in the typing. */
export class LiveReleases {
  /** By the editor's key. */
  private readonly open = new Map<string, OpenFile>();
  private readonly edited = new Set<string>();
  private readonly told = new Set<string>();
  /** Kept for its search, until a file comes or goes or a declaration changes. */
  private earlier: Releases | undefined;
  private readonly reruns = new Reruns(
    (signal) => this.refresh(signal),
    (error) => this.listener.log("rendering", error),
  );

  constructor(
    private readonly workspace: Workspace,
    private readonly host: RenderHost,
    private readonly listener: Listener,
  ) {}

  follow(key: string, path: string): void {
    this.open.set(key, { path });
    this.reruns.startIn(0);
  }

  renderedOf(key: string): Rendered | undefined {
    return this.open.get(key)?.rendered;
  }

  /** From now on, renders this neighbour with the file's own releases. */
  compareWith(key: string, name: string | undefined): void {
    const file = this.open.get(key);
    if (!file || file.compared === name) return;
    file.compared = name;
    if (name === undefined) return;
    delete file.isKnown;
    this.reruns.startIn(0);
  }

  /** Without a path, anything may have changed. */
  changed(path?: string, how?: DiskChange): void {
    if (path === undefined || (how === "created-or-deleted" && isCandidate(path))) this.searchAgain();
    else this.edited.add(path);
    this.reruns.startIn(TYPING_PAUSE_MS);
  }

  /** Skips the pause, and settles when every open file is up to date. */
  settled(): Promise<void> {
    return this.reruns.settled();
  }

  /** Settles as soon as a file has a rendering, which may be of its first release alone, or is known to have none. */
  async begun(key: string): Promise<void> {
    const file = this.open.get(key);
    if (file && !file.rendered)
      await Promise.race([this.settled(), new Promise<void>((done) => (file.onRendered = done))]);
  }

  dispose(): void {
    this.reruns.halt();
  }

  private searchAgain(): void {
    this.earlier = undefined;
    for (const file of this.open.values()) delete file.isKnown;
  }

  private async refresh(signal: AbortSignal): Promise<void> {
    const { workspace, host, listener } = this;
    for (const key of this.open.keys()) if (!workspace.isOpen(key)) this.open.delete(key);
    const isOn = [...this.open.values()].some(({ path }) => host.mayRender(path));
    for (const path of [...this.edited]) {
      if (isOn) await this.forgetWhatRestsOn(path);
      signal.throwIfAborted();
      this.edited.delete(path);
    }
    const releases = new Releases(workspace, { render: host.render, signal }, this.earlier);
    this.earlier = releases;
    const onRuleError = (rule: string, error: unknown): void => listener.log(`checking ${rule} in a release`, error);
    const checks = new ReleaseChecks(releases, { onRuleError, keeps: true });
    for (const [key, file] of [...this.open].filter(([, { isKnown }]) => !isKnown)) {
      const { path } = file;
      const context = host.mayRender(path) ? await workspace.contextOf(path) : undefined;
      const text = (context && (await workspace.textOf(path))) ?? "";
      const all = context && !context.excluded && mayBeDeployed(context, text) ? await releases.around(context) : [];
      for (const some of all.length > FEW_RELEASES ? [all.slice(0, 1), all] : [all]) {
        const reports = await checks.reportsOn(some);
        const neighbours = some === all ? await neighboursOf(releases, reports) : [];
        const [compared] = await checks.reportsOn(neighbours.filter(({ name }) => name === file.compared));
        signal.throwIfAborted();
        const before = file.rendered;
        // Fixes are proven long after this run, which the next edit stops.
        const lasting = new Releases(workspace, { render: host.render }, releases);
        const rendered = { releases: lasting, reports, text, isPartial: some !== all, neighbours, compared };
        file.rendered = reports.length > 0 ? { ...rendered, deployment: deploymentOf(path, reports) } : undefined;
        if (file.rendered !== before) listener.onChange([key]);
        file.onRendered?.();
        for (const { failure } of reports) {
          if (failure instanceof MissingToolError && addIfNew(this.told, failure.message)) host.tell(failure.message);
        }
      }
      file.isKnown = true;
    }
  }

  private async forgetWhatRestsOn(path: string): Promise<void> {
    const text = isCandidate(path) || path.endsWith(".tpl") ? await this.workspace.textOf(path) : undefined;
    if (isContextFile(path) || MAY_NAME_CHART.test(text ?? "")) this.searchAgain();
    const restsOnIt = ({ release, texts, failure }: ReleaseReport): boolean =>
      texts.has(path) ? texts.get(path) !== text : failure !== undefined || pathBelow(release.root, path) !== undefined;
    for (const file of this.open.values()) {
      const { reports = [], compared } = file.rendered ?? {};
      if (reports.some(restsOnIt) || (compared && restsOnIt(compared))) delete file.isKnown;
    }
  }
}

async function neighboursOf(releases: Releases, reports: ReleaseReport[]): Promise<Release[]> {
  const shared = reports.flatMap(({ release, rendering }) => [
    release.mainFile,
    ...(rendering?.bundle.layers ?? []).flatMap(({ role, file }) => (role === "base" ? file : [])),
  ]);
  const byName = new Map<string, Release>();
  // The files of one folder have the same releases.
  for (const path of new Map(shared.map((file) => [parentOf(file), file])).values())
    for (const release of await releases.around(await releases.workspace.contextOf(path)))
      byName.set(release.name, release);
  for (const { release } of reports) byName.delete(release.name);
  return [...byName.values()];
}
