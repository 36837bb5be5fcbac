import type { Conclusion, Explanation, Link } from "../explain/explanation";
import type { PodRecord } from "../explain/model";
import { bestFits, workloadOf } from "../explain/owners";
import { kindAndName } from "../kubernetes/object-name";
import { probeKey } from "../kubernetes/pod";
import { locateInSources } from "../releases/placement";
import type { Release } from "../releases/release";
import type { Releases } from "../releases/releases";
import type { Rendering } from "../releases/rendering";
import { lintDocument } from "../rules/lint";
import { positionsIn } from "../syntax/lines";
import { shifted } from "../syntax/tree";
import { nameOf as baseNameOf } from "../util/paths";
import { type Location, linesOfFields, locationOf } from "../workspace/locations";
import { RenderError } from "../workspace/renderable";
import type { SourceFile } from "../workspace/source-file";
import { type LocatedTarget, targetsOf } from "../workspace/targets";
import type { Workspace } from "../workspace/workspace";

/** A workload that a pod in some cluster output may have been made from. */
export interface Candidate extends LocatedTarget {
  /** All of its file. */
  text: string;
  /** For one that a chart or an overlay renders to. */
  rendering?: Rendering;
  release?: string;
  /** The name that its chart is installed under was taken from the pod's. */
  isNameGuessed?: boolean;
}

/** Each takes a run of helm or kustomize. */
const MOST_RENDERS = 20;
/** A home folder has more files and folders than this, and few repositories of manifests do. */
const MOST_SEARCHED = 20_000;

/** A patch or a chart's values hold only some of the probes, and would stand for a pod that never ran. */
export const candidatesIn = (file: SourceFile): Candidate[] =>
  targetsOf(file)
    .filter(({ workload }) => workload && workload.form !== "patch" && workload.form !== "fragment")
    .map((located) => ({ ...located, text: file.text }));

/** For a folder that nobody has named, and that may hold anything. */
export async function isTooLargeToSearch(workspace: Workspace, folder: string): Promise<boolean> {
  let entries = 0;
  // A walk yields only manifests, so nothing else could stop it among other files.
  const breathe = async (): Promise<void> => {
    if (++entries > MOST_SEARCHED) throw new RangeError("The folder is too large.");
  };
  try {
    for await (const _ of workspace.walk(folder, { breathe }));
  } catch (error) {
    if (entries <= MOST_SEARCHED) throw error;
  }
  return entries > MOST_SEARCHED;
}

/** The workloads that could be those of some pods: as they are written and, with `releases`, as they render. */
export async function candidatesBelow(
  workspace: Workspace,
  releases: Releases | undefined,
  folders: string[],
  pods: PodRecord[],
): Promise<Candidate[]> {
  const written = await findCandidates(workspace, folders, pods);
  return releases && pods.length > 0 ? [...written, ...(await renderCandidates(releases, folders, pods))] : written;
}

/** Reads only those files that mention one of the pods. */
async function findCandidates(workspace: Workspace, folders: string[], pods: PodRecord[]): Promise<Candidate[]> {
  const stems = [...new Set(pods.map((pod) => workloadOf(pod).name.split("-")[0] ?? ""))].filter(Boolean);
  const found = new Map<string, Candidate[]>();
  for (const folder of stems.length > 0 ? folders : []) {
    for await (const { type, path } of workspace.walk(folder)) {
      const text = type === "file" && !found.has(path) ? await workspace.textOf(path) : undefined;
      if (!text?.includes("containers") || !stems.some((stem) => text.includes(stem))) continue;
      const context = await workspace.contextOf(path);
      // Saved cluster output is no manifest.
      if (!context.excluded && !text.includes("containerStatuses"))
        found.set(path, candidatesIn(await workspace.load(text, context)));
    }
  }
  return [...found.values()].flat();
}

/** What the charts and overlays below some folders render to, as far as that could be one of the pods. */
async function renderCandidates(releases: Releases, folders: string[], pods: PodRecord[]): Promise<Candidate[]> {
  const all = (await Promise.all(folders.map((folder) => releases.within(folder)))).flat();
  const names = [...new Set(pods.map((pod) => workloadOf(pod).name))].filter(Boolean);
  const found: Candidate[] = [];
  let renders = 0;
  for (const release of all) {
    try {
      for (const installed of await installationsOf(release, releases, names)) {
        if (renders++ >= MOST_RENDERS) return found;
        const rendering = await releases.render(installed);
        const candidates = candidatesIn(rendering.file).map((each) => ({
          ...each,
          rendering,
          release: release.name,
          isNameGuessed: installed !== release,
        }));
        const isNew = ({ target }: Candidate): boolean =>
          !found.some(
            (other) =>
              other.rendering?.release.root === release.root &&
              other.release === release.name &&
              other.target.id === target.id,
          );
        found.push(...candidates.filter((each) => isNew(each) && pods.some((pod) => bestFits(pod, [each]).length > 0)));
      }
    } catch (error) {
      // Its files are still matched as text, and `lint` says why it does not render.
      if (!(error instanceof RenderError)) throw error;
    }
  }
  return found;
}

/** A chart names its workloads after itself and after the name that it was installed under, which is seldom written down. */
async function installationsOf(release: Release, releases: Releases, names: string[]): Promise<Release[]> {
  if (release.tool === "helm" && !release.installedAs) {
    const chart = baseNameOf(release.root);
    const guesses = names.flatMap((name) => {
      const at = name.indexOf(chart);
      return at < 0 ? [] : at > 1 ? [name.slice(0, at - 1)] : [chart, name];
    });
    return [...new Set(guesses)].map((installedAs) => ({ ...release, installedAs }));
  }
  const words = names.flatMap((name) => name.split("-")).filter((word) => word.length > 2);
  const { layers } = await releases.bundle(release);
  const texts = [release.installedAs ?? "", ...layers.map(({ text }) => text)];
  return texts.some((text) => words.some((word) => text.includes(word))) ? [release] : [];
}

/** `staging/shop.yaml`, or `charts/shop (release prod)`. */
export function nameOfCandidate({ placed, rendering }: Candidate, nameOf: (path: string) => string): string {
  if (!rendering) return nameOf(placed.context.path);
  const { root, tool, name } = rendering.release;
  return tool === "helm" ? `${nameOf(root)} (release ${name})` : nameOf(root);
}

/** An explanation that says where in the manifest, and in the files around it, to look. */
export function withPlaces(
  explanation: Explanation,
  candidate: Candidate,
  nameOf: (path: string) => string,
): Explanation {
  const { rendering, placed } = candidate;
  const positionOf = positionsIn(candidate.text);
  const lineAt = (offset: number): number => positionOf(offset).line;
  const link = (path: string, line: number, text: string): Link => ({ path, source: nameOf(path), line, text });
  const linkTo = ({ file, range }: Location, text: string): Link[] => {
    if (!rendering) return [link(file, lineAt(range.start), text)];
    const { origin, range: written } = locateInSources(rendering, placed, shifted(range, -placed.offset));
    return origin ? [link(origin.layer.file, positionsIn(origin.layer.text)(written.start).line, text)] : [];
  };
  const linksOf = ({ field, probes = [], container }: Conclusion): Link[] => {
    const place = field && locationOf(candidate, field);
    const findings = lintDocument(candidate.placed).filter(
      (finding) =>
        finding.severity !== "hint" &&
        finding.workload === kindAndName(candidate.target.subject) &&
        finding.container === container &&
        probes.some((kind) => finding.field?.startsWith(probeKey(kind))),
    );
    return [
      ...(field && place ? linkTo(place, field.path.join(".")) : []),
      ...findings.flatMap(({ message, rule, related, ...location }) => [
        ...linkTo(location, `${message} [${rule}]`),
        ...(related && related.file !== (rendering && placed.context.path)
          ? [link(related.file, related.start.line, related.object)]
          : []),
      ]),
    ];
  };
  const { manifest, conclusions } = explanation;
  const lines = rendering ? undefined : linesOfFields(candidate, lineAt);
  return {
    ...explanation,
    manifest: manifest && { ...manifest, file: nameOfCandidate(candidate, nameOf), lines },
    conclusions: conclusions.map((conclusion) => ({ ...conclusion, links: linksOf(conclusion) })),
  };
}
