import { explain } from "../explain/explain";
import type { Explanation } from "../explain/explanation";
import type { Evidence, PodRecord } from "../explain/model";
import { bestFits, isInOtherNamespace, isNamedAfter, onlyLikeness, workloadOf } from "../explain/owners";
import { NOT_EVIDENCE, podsIn } from "../explain/pods";
import { EvidenceReader, type ReadOptions } from "../explain/reader";
import type { KubernetesVersion } from "../kubernetes/version";
import type { Releases } from "../releases/releases";
import { onlyOf } from "../util/groups";
import { didYouMean } from "../util/spelling";
import type { Workspace } from "../workspace/workspace";
import { InputError, inputOf, isFolder, type Operand } from "./input";
import { type Candidate, candidatesBelow, isTooLargeToSearch, nameOfCandidate, withPlaces } from "./manifests";
import { loadTargets } from "./targets";

/** A text of cluster output, by the name that citations give it. */
export interface EvidenceSource {
  name: string;
  chunks: AsyncIterable<string | Uint8Array>;
}

export interface ExplainRequest {
  sources: EvidenceSource[];
  /** Left out, every pod is explained. */
  pod?: string | undefined;
  /** The pods' manifest, or a folder to look for it in. */
  manifest?: Operand | undefined;
  /** Nobody named that folder, so it may hold anything, and need not hold the manifest. */
  isGuess?: boolean;
  /** Given, the charts and overlays in that folder are matched as they render. */
  releases?: Releases | undefined;
  version?: KubernetesVersion | undefined;
}

const MOST_LISTED = 20;
const NOT_SEARCHED =
  "This folder is too large to search for the pod's manifest unasked. Name a file or a folder with --manifest.";

/** Refuses text that shows no pod, or not the one that is wanted. */
export async function readEvidence(sources: EvidenceSource[], options: ReadOptions): Promise<Evidence> {
  const { pod } = options;
  const reader = new EvidenceReader(options);
  for (const { name, chunks } of sources) for await (const chunk of chunks) reader.add(name, chunk);
  const evidence = reader.finish();
  if (podsIn(evidence, pod).length === 0) throw new InputError(whyNothing(evidence, pod));
  return evidence;
}

/** What happened to each pod in some cluster output, and what follows from it. The troubled pods come first. */
export async function explainOutput(
  workspace: Workspace,
  { sources, pod, manifest, isGuess, releases, version }: ExplainRequest,
): Promise<Explanation[]> {
  const named = manifest && !isFolder(manifest) ? await workloadsIn(workspace, manifest) : undefined;
  const evidence = await readEvidence(sources, { pod });
  if (!manifest) return explain(evidence, { pod, version });

  const pods = podsIn(evidence, pod);
  const records = pods.map(({ record }) => record);
  if (isGuess && records.every(({ name }) => !name)) return explain(evidence, { pod, version });
  if (isGuess && (await isTooLargeToSearch(workspace, manifest.path)))
    return explain(evidence, { pod, version }).map((each) => ({ ...each, caveats: [...each.caveats, NOT_SEARCHED] }));
  const candidates = named ?? (await candidatesBelow(workspace, releases, [manifest.path], records));
  const fitsOf = (record: PodRecord): Candidate[] => {
    const fits = bestFits(record, candidates);
    return fits.length === 0 && named && pods.length === 1 ? onlyLikeness(record, named) : fits;
  };
  const manifestFor = ({ record }: { record: PodRecord }): Candidate | undefined => onlyOf(fitsOf(record));
  return explain(evidence, { pod, version, manifestFor }).map((explanation, index) => {
    const { record } = pods[index] as (typeof pods)[number];
    const candidate = manifestFor({ record });
    const fits = fitsOf(record);
    const caveats = [
      ...explanation.caveats,
      ...(isGuess && fits.length === 0 ? [] : doubtsOn(record, fits, manifest.nameOf)),
    ];
    return { ...(candidate ? withPlaces(explanation, candidate, manifest.nameOf) : explanation), caveats };
  });
}

function doubtsOn(record: PodRecord, fits: Candidate[], nameOf: (path: string) => string): string[] {
  const [only, another] = fits;
  if (!only?.workload) return ["No workload in the manifest fits this pod."];
  if (another) {
    const files = fits.slice(0, MOST_LISTED).map((each) => nameOfCandidate(each, nameOf));
    return [
      `Several workloads fit this pod, so none is used. Choose one with --manifest: ${[...new Set(files)].join(", ")}.`,
    ];
  }
  if (!record.name || (isNamedAfter(record, only.workload) && !isInOtherNamespace(record, only))) return [];
  const within = (namespace: string | undefined): string => (namespace ? ` in ${namespace}` : "");
  const { kind, name } = workloadOf(record);
  return [
    `The pod is of ${kind}/${name}${within(record.namespace)}, and the manifest is of ${only.target.id}${within(only.object?.namespace)}.`,
  ];
}

async function workloadsIn(workspace: Workspace, operand: Operand): Promise<Candidate[]> {
  const input = await inputOf(workspace, operand);
  const workloads = (await loadTargets(workspace, input)).filter(({ workload }) => workload);
  if (workloads.length === 0) throw new InputError(`${input.name} has no pod.`);
  return workloads.map((located) => ({ ...located, text: input.text }));
}

function whyNothing({ passedOver }: Evidence, pod: string | undefined): string {
  if (pod === undefined || passedOver.length === 0) return NOT_EVIDENCE;
  const list = passedOver.slice(0, MOST_LISTED).map((name) => `\n  ${name}`);
  const more = passedOver.length > MOST_LISTED ? "\n  and more" : "";
  return `The evidence shows no pod "${pod}".${didYouMean(pod, passedOver)} It has:${list.join("")}${more}`;
}
