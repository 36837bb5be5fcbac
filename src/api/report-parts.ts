import type { Overview } from "../analysis/overview";
import { showsProbe } from "../manifest/model";
import { mayHoldConsumer } from "../manifest/relevance";
import { mayBeDeployed } from "../releases/discovery";
import { holdsValues, textIn } from "../releases/layer";
import { type Release, renderedPathOf } from "../releases/release";
import type { Releases } from "../releases/releases";
import { addIfNew } from "../util/groups";
import { MissingToolError, RenderError } from "../workspace/renderable";
import { mistakesInConfig } from "../workspace/settings/config";
import type { SourceDocument } from "../workspace/source-file";
import { type LocatedTarget, targetsOf } from "../workspace/targets";
import type { Workspace } from "../workspace/workspace";
import type { Operand } from "./input";
import { type TextToCheck, textsOf } from "./lint-texts";
import { type Ingredients, ingredientsOf, type ReportMemory } from "./report-memory";
import { type Omission, omissionsAt, omissionsOf, unreadPartsOf } from "./report-omissions";
import { nameOfTarget, type Origin, type ReportRow, rowMaker } from "./report-rows";

export interface ReportRequest {
  operands: Operand[];
  /** A chart or an overlay has rows for each of its releases. Where they are not rendered, this gives the reason. */
  releasesAt(path: string): Releases | { unrendered: string };
  /** A release that cannot be rendered is a failure. Otherwise its files are read as text. */
  mustRender?: boolean | undefined;
  /** Given, only what has changed since the last report is read, rendered and played. */
  memory?: ReportMemory;
  signal?: AbortSignal;
  /** Told of a workload whose simulation threw. It is named among the omissions, and the others still count. */
  onError(where: string, error: unknown): void;
}

export type Part = ReportRow | Omission;

/** The templates that gave a release a workload, by helm's names for them. Nothing if it cannot be rendered. */
type Printed = Set<string | undefined> | undefined;

/** Each workload once for each release that deploys it, and as it is written if none does. */
export const partsOfReport = (workspace: Workspace, request: ReportRequest): AsyncGenerator<Part> =>
  new ReportRun(workspace, request).parts();

class ReportRun {
  private readonly overviews: Map<string, Overview>;
  /** By release. The first has nothing for one whose files cannot be gathered. */
  private readonly ingredients = new Map<string, Ingredients | undefined>();
  private readonly printed = new Map<string, Printed>();

  constructor(
    private readonly workspace: Workspace,
    private readonly request: ReportRequest,
  ) {
    this.overviews = request.memory?.overviews ?? new Map();
  }

  async *parts(): AsyncGenerator<Part> {
    const { operands, memory } = this.request;
    const configs = new Set<string>();
    const walk = textsOf(this.workspace, operands);
    for await (const found of memory?.texts(walk) ?? walk) {
      await this.pause();
      if (found.type !== "text") {
        yield* omissionsOf(found, operands[0]?.nameOf ?? String);
        continue;
      }
      const { input, context, nameOf } = found;
      for (const config of context.configFiles.filter(({ path }) => addIfNew(configs, path)))
        yield* omissionsAt({ ...config, name: nameOf(config.path) }, mistakesInConfig(config));
      const standing = yield* this.releasesHolding(found);
      if (standing === "rendered") continue;
      const read = (): AsyncGenerator<Part> => this.asWritten(found, standing === "values");
      yield* memory?.ofFile(input, context, standing, read) ?? read();
    }
  }

  private readonly pause = async (): Promise<void> => {
    await this.workspace.breathe();
    this.request.signal?.throwIfAborted();
  };

  /** Renders each release when the first file that it reads is met. Gives what is left of the file to read as text. */
  private async *releasesHolding(found: TextToCheck): AsyncGenerator<Part, "rendered" | "values" | "alone"> {
    const { input, context, nameOf, isGiven } = found;
    const { path } = context;
    if (isGiven || !mayBeDeployed(context, input.text)) return "alone";
    const releases = this.request.releasesAt(path);
    if ("unrendered" in releases) {
      const root = context.chartRoot ?? context.kustomizationRoot;
      const message = `${nameOf(root ?? path)}: Its releases are not rendered, since ${releases.unrendered}.`;
      if (root !== undefined) yield { message, isUnrendered: true };
      return "alone";
    }
    const layers: (Ingredients["layers"][number] & { isPrinted: boolean })[] = [];
    for (const release of await releases.around(context)) {
      const key = JSON.stringify(release);
      if (!this.ingredients.has(key)) this.ingredients.set(key, yield* this.gathered(releases, release, nameOf));
      const ingredients = this.ingredients.get(key);
      const own = ingredients?.layers.filter(({ file }) => file === path) ?? [];
      if (!ingredients || (own.length === 0 && release.mainFile !== path)) continue;
      if (!this.printed.has(key)) {
        const render = (): AsyncGenerator<Part, Printed> => this.rendered(releases, release, nameOf);
        const place = await this.workspace.contextOf(renderedPathOf(release));
        this.printed.set(
          key,
          yield* this.request.memory?.ofRelease(ingredients, place, nameOf(release.root), render) ?? render(),
        );
      }
      const printed = this.printed.get(key);
      if (printed) layers.push(...own.map((layer) => ({ ...layer, isPrinted: printed.has(layer.source) })));
    }
    if (layers.length === 0)
      return releases.isNarrowed && (await releases.unnarrowed().around(context)).length > 0 ? "rendered" : "alone";
    if (layers.every(({ role, isPrinted }) => role === "template" && !isPrinted) && mayHoldConsumer(input.text))
      yield { message: `${input.name}: No release renders a workload from it.`, place: { path, line: 1, column: 1 } };
    return layers.every(holdsValues) ? "values" : "rendered";
  }

  private async *gathered(
    releases: Releases,
    release: Release,
    nameOf: Origin["nameOf"],
  ): AsyncGenerator<Omission, Ingredients | undefined> {
    const gather = async (): Promise<Ingredients> => ingredientsOf(await releases.bundle(release));
    try {
      await this.pause();
      return await (this.request.memory?.ingredientsOf(release, gather) ?? gather());
    } catch (error) {
      return yield* this.failed(release, nameOf, error);
    }
  }

  private async *rendered(
    releases: Releases,
    release: Release,
    nameOf: Origin["nameOf"],
  ): AsyncGenerator<Part, Printed> {
    try {
      const rendering = await releases.render(release);
      const { bundle, file } = rendering;
      const name = nameOf(release.root);
      for (const note of bundle.notes) yield { message: `${name}: ${note}` };
      if (file.documents.some(({ document }) => document.syntaxErrors.length > 0))
        yield { message: `${name} (${release.name}): Some of what it renders to does not parse.` };
      await this.pause();
      const targets = targetsOf(file);
      yield* this.played(targets, { rendering, nameOf, textOf: (path) => textIn(bundle, path) });
      return new Set(targets.map(({ placed }) => placed.source));
    } catch (error) {
      return yield* this.failed(release, nameOf, error);
    }
  }

  private *failed(release: Release, nameOf: Origin["nameOf"], error: unknown): Generator<Omission, undefined> {
    if (!(error instanceof RenderError)) throw error;
    const { mustRender = false } = this.request;
    const isOfTool = error instanceof MissingToolError;
    const what = isOfTool ? "" : ` ${nameOf(release.root)} (${release.name})`;
    const fallback = mustRender ? "" : "\nWhat no other release renders is read as text.";
    const place = isOfTool ? undefined : { path: release.mainFile, line: 1, column: 1 };
    yield { message: `Cannot render${what}: ${error.message}${fallback}`, isFailure: mustRender, place };
  }

  private async *asWritten({ input, context, nameOf }: TextToCheck, isValues: boolean): AsyncGenerator<Part> {
    const documents: SourceDocument[] = [];
    for await (const document of this.workspace.loadInTurn(input.text, context)) {
      documents.push(document);
      await this.pause();
    }
    const standing: LocatedTarget[] = [];
    const unread = unreadPartsOf(documents);
    for (const located of targetsOf({ text: input.text, context, documents })) {
      const { workload, target, range } = located;

      if (!workload || workload.form === "complete" || (showsProbe(workload) && !isValues)) standing.push(located);
      else if (!isValues && workload.form !== "fragment")
        unread.push({
          range,
          message: `This ${workload.form} shows no probe of ${nameOfTarget(target)}, which may get some elsewhere.`,
        });
    }
    yield* omissionsAt(input, unread);
    yield* this.played(standing, { nameOf, textOf: () => input.text });
  }

  private async *played(targets: LocatedTarget[], origin: Origin): AsyncGenerator<Part> {
    const rowOf = rowMaker(origin, this.overviews, this.pause);
    for (const located of targets) {
      await this.pause();
      yield await rowOf(located).catch((error: unknown) => {
        this.request.signal?.throwIfAborted();
        const name = nameOfTarget(located.target);
        this.request.onError(name, error);
        return { message: `${name}: Probe Lab failed to play it.`, isFailure: true };
      });
    }
  }
}
