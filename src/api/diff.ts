import type { Difference } from "../analysis/diff/differences";
import { differences } from "../analysis/diff/differences";
import type { SimulationTarget } from "../analysis/target";
import { versionOf } from "../analysis/target";
import { kindAndName } from "../kubernetes/object-name";
import type { Releases } from "../releases/releases";
import type { Rendering } from "../releases/rendering";
import { groupBy } from "../util/groups";
import { isAtOrBelow, pathBelow } from "../util/paths";
import { RenderError } from "../workspace/renderable";
import { type LocatedTarget, targetsOf } from "../workspace/targets";
import type { Workspace } from "../workspace/workspace";
import { renderInput } from "./deployed-targets";
import { type Input, InputError, inputOf, isFolder, type Operand, readInput } from "./input";
import { loadTargets } from "./targets";

export interface DiffResult {
  /** Those whose behaviour changed. */
  workloads: WorkloadDiff[];
  /** How many were looked at, so that no change is never mistaken for nothing read. */
  compared: number;
  /** Why each file that is left out of the comparison could not be read. */
  failures: string[];
}

export interface WorkloadDiff {
  /** `Deployment/shop`. */
  workload: string;
  namespace?: string;
  /** Below the folder that is compared. */
  file?: string;
  differences: Difference[];
}

/** One target on one side of a comparison. */
interface Member extends Required<Omit<WorkloadDiff, "differences">> {
  target: SimulationTarget;
}

interface Side {
  members: Member[];
  /** By file. */
  failures: Map<string, string>;
}

interface Pair {
  before?: Member;
  after?: Member;
}

export interface DiffOptions {
  /** Given, charts and overlays are compared as they render. */
  releases?: Releases | undefined;
  /** Told of each file of a folder as it is read. */
  onFile?(name: string): void;
  /** Told of what could not be rendered, and of which release was taken. */
  onNote?(note: string): void;
}

/** What changed in behaviour between two files or folders. */
export async function diff(
  workspace: Workspace,
  old: Operand,
  now: Operand,
  options: DiffOptions = {},
): Promise<DiffResult> {
  const [before, after] = (
    isFolder(old) || isFolder(now)
      ? [await readSide(workspace, old, options), await readSide(workspace, now, options)]
      : await readFiles(workspace, [old, now], options)
  ) as [Side, Side];
  const pairs = pairUp(before, after);
  const failures = [...before.failures.values(), ...after.failures.values()];
  return { workloads: pairs.flatMap(compare), compared: pairs.length, failures };
}

function compare({ before, after }: Pair): WorkloadDiff[] {
  const member = after ?? before;
  const found = member ? differences(before?.target, after?.target, versionOf(member.target)) : [];
  if (!member || found.length === 0) return [];
  const { workload, namespace, file } = member;
  return [{ workload, namespace: namespace || undefined, file: file || undefined, differences: found }];
}

const membersOf = (targets: LocatedTarget[], file = ""): Member[] =>
  targets.map(({ target, object }) => ({
    target,
    workload: kindAndName(target.subject),
    namespace: object?.namespace ?? "",
    file,
  }));

/** Two files. If only one is a part of a release, such as values beside an old copy of them, the other takes its place. */
async function readFiles(
  workspace: Workspace,
  operands: Operand[],
  { releases, onNote }: DiffOptions,
): Promise<Side[]> {
  const sides: { input: Input; rendering: Rendering | undefined }[] = [];
  for (const operand of operands) {
    const input = await inputOf(workspace, operand);
    const { rendering, notes } = await renderInput(releases, input);
    for (const note of notes) onNote?.(note);
    sides.push({ input, rendering });
  }
  const model = sides.find(({ rendering }) => rendering);
  const read = async ({ input, rendering }: (typeof sides)[number]): Promise<Side> => {
    const written = await loadTargets(workspace, input);
    const isWhole = written.some(({ workload }) => workload?.form === "complete");
    const standIn = !rendering && !isWhole && model?.rendering;
    const rendered = standIn
      ? await releases?.render(standIn.release, new Map([[model.input.path, input.text]])).catch((error) => {
          throw error instanceof RenderError ? new InputError(`Cannot render ${input.name}: ${error.message}`) : error;
        })
      : rendering;
    return { members: membersOf(rendered ? targetsOf(rendered.file) : written), failures: new Map() };
  };
  return Promise.all(sides.map(read));
}

/** One bad file does not stop a folder. Its charts and overlays count as they render. */
async function readSide(workspace: Workspace, operand: Operand, options: DiffOptions): Promise<Side> {
  const { releases, onFile, onNote } = options;
  if (!isFolder(operand)) return (await readFiles(workspace, [operand], options))[0] as Side;
  const side: Side = { members: [], failures: new Map() };
  const rendered = new Set<string>();
  const own = (await releases?.of(operand.path)) ?? [];
  const all = new Map(
    [...own, ...((await releases?.within(operand.path)) ?? [])].map((each) => [JSON.stringify(each), each]),
  );
  if (releases?.isNarrowed && all.size === 0)
    throw new InputError(`${operand.nameOf(operand.path)} has no such release.`);
  for (const release of all.values()) {
    const [name, below] = [operand.nameOf(release.root), pathBelow(operand.path, release.root)];
    onFile?.(name);
    try {
      const { file, bundle } = await (releases as Releases).render(release);
      const label = [below, release.tool === "helm" && all.size > 1 && `(${release.name})`].filter(Boolean).join(" ");
      side.members.push(...membersOf(targetsOf(file), label));
      for (const layer of bundle.layers) rendered.add(layer.file);
    } catch (error) {
      if (!(error instanceof RenderError)) throw error;
      if (releases?.isNarrowed) throw new InputError(`Cannot render ${name}: ${error.message}`);
      onNote?.(`Cannot render ${name}, so its files are compared as text: ${error.message}`);
    }
  }
  for await (const found of workspace.walk(operand.path)) {
    const [name, file] = [operand.nameOf(found.path), pathBelow(operand.path, found.path) ?? found.path];
    if (found.type === "unreadable") side.failures.set(file, `Cannot read ${name}: ${found.reason}`);
    if (found.type !== "file" || rendered.has(found.path)) continue;
    const context = await workspace.contextOf(found.path);
    if (context.excluded || (releases?.isNarrowed && (await releases.unnarrowed().around(context)).length > 0))
      continue;
    onFile?.(name);
    try {
      side.members.push(...membersOf(await loadTargets(workspace, await readInput(workspace, found.path, name)), file));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      side.failures.set(file, error.message);
    }
  }
  return side;
}

/** Finds each target's former self: in the same file if it is there, so that a move alone changes nothing. */
function pairUp(before: Side, after: Side): Pair[] {
  const unread = [...before.failures.keys(), ...after.failures.keys()];
  const comparable = ({ file }: Member): boolean => !unread.some((path) => isAtOrBelow(path, file));
  const unmatched = new Set(before.members.filter(comparable));
  const pairs = after.members.filter(comparable).map((member): Pair & { after: Member } => ({ after: member }));
  const identities: (keyof Member)[][] = [["workload", "namespace", "file"], ["workload", "namespace"], ["workload"]];
  for (const fields of identities) {
    const keyOf = (member: Member): string => JSON.stringify(fields.map((field) => member[field]));
    const waiting = groupBy(unmatched, keyOf);
    for (const pair of pairs) {
      pair.before ??= waiting.get(keyOf(pair.after))?.shift();
      if (pair.before) unmatched.delete(pair.before);
    }
  }
  return [...pairs, ...[...unmatched].map((member) => ({ before: member }))];
}
