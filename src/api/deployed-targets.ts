import { showsProbe } from "../manifest/model";
import { mayBeDeployed } from "../releases/discovery";
import type { Release } from "../releases/release";
import { DEFAULT_RELEASE } from "../releases/release";
import type { Releases } from "../releases/releases";
import type { Rendering } from "../releases/rendering";
import { targetsShapedBy } from "../releases/targets";
import { checkedTargetsOf } from "../rules/known-faults";
import { nameOf, parentOf } from "../util/paths";
import { KUSTOMIZATION_NAMES } from "../workspace/kustomization";
import { RenderError } from "../workspace/renderable";
import type { LocatedTarget } from "../workspace/targets";
import type { Workspace } from "../workspace/workspace";
import type { Input } from "./input";
import { ChoiceError, InputError } from "./input";
import { loadTarget, loadTargets, pickTarget } from "./targets";

/** A chart or an overlay is given by this file. */
const isMainFile = (path: string): boolean => ["Chart.yaml", ...KUSTOMIZATION_NAMES].includes(nameOf(path));

/** What an input is rendered to, if anything, and what the user should know of that. */
export interface Deployed {
  rendering?: Rendering;
  /** It is a part of a release that could not be rendered. */
  hasFailed?: boolean;
  notes: string[];
}

/**
 * Renders the release that a chart, an overlay, a values file, a template or a patch stands for. A whole manifest stands
 * for itself unless a release is named. So does any text whose release cannot be rendered.
 */
export async function renderInput(releases: Releases | undefined, input: Input): Promise<Deployed> {
  const isMain = isMainFile(input.path);
  if (!releases || input.isAnonymous) return { notes: [] };
  const context = await releases.workspace.contextOf(input.path);
  const isWhole = !isMain && context.form === undefined && context.listedIn !== undefined;
  if (!releases.isNarrowed && (isWhole || !mayBeDeployed(context, input.text))) return { notes: [] };
  const all = isMain ? await releases.of(parentOf(input.path)) : await releases.holding(context);
  const release = all.find(({ name }) => name === DEFAULT_RELEASE) ?? all[0];
  if (!release) {
    if (!releases.isNarrowed) return { notes: [] };
    const known = await releases.unnarrowed().around(context);
    if (known.length === 0) throw new InputError(`${input.name} is no part of a chart or an overlay.`);
    throw new ChoiceError(`${input.name} has no such release.`, "release", namesOf(known));
  }
  const others = namesOf(all.filter((each) => each !== release));
  if (others.length > 0 && release.name !== DEFAULT_RELEASE && (isMain || releases.isNarrowed))
    throw new ChoiceError(`${input.name} has several releases.`, "release", namesOf(all));
  try {
    const rendering = await releases.render(release, new Map([[input.path, input.text]]));
    const choice = `This is the release ${release.name}. With --release, choose among: ${others.join(", ")}.`;
    return { rendering, notes: [...(others.length > 0 ? [choice] : []), ...rendering.bundle.notes] };
  } catch (error) {
    if (!(error instanceof RenderError)) throw error;
    const message = `Cannot render ${input.name}: ${error.message}`;
    if (isMain || releases.isNarrowed) throw new InputError(message);
    return { hasFailed: true, notes: [`${message}\nIt is read as text, in which what it inherits is unknown.`] };
  }
}

const namesOf = (releases: Release[]): string[] => releases.map(({ name }) => name);

/** The wanted workload as it is deployed, or else as it is written. */
export async function loadDeployedTarget(
  workspace: Workspace,
  releases: Releases | undefined,
  input: Input,
  wanted: string | undefined,
): Promise<Deployed & { located: LocatedTarget }> {
  const written = releases ? await loadTargets(workspace, input) : [];
  const deployed = await renderInput(releases, input);
  const { rendering } = deployed;
  if (!rendering) return { ...deployed, located: await loadTarget(workspace, input, wanted) };
  const all = checkedTargetsOf(rendering.file);
  const isWanted = ({ target }: LocatedTarget): boolean =>
    target.id.toLowerCase() === wanted?.toLowerCase() || target.subject.name === wanted;
  // Probes in a values file also go by the keys that they stand under.
  const part = all.some(isWanted) ? undefined : written.find(isWanted);
  const shaped = targetsShapedBy(rendering, all, input.path, part?.range);
  if (wanted !== undefined && !(part && shaped.length > 0))
    return { ...deployed, located: pickTarget(input, all, wanted) };
  const likely = shaped.length > 0 ? shaped : all;
  const probed = likely.filter(({ workload }) => workload && showsProbe(workload));
  return { ...deployed, located: pickTarget(input, probed.length > 0 ? probed : likely, undefined) };
}
