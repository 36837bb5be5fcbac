import { isFinal } from "../simulator/trace";
import { getOrCompute } from "../util/cache";
import { detached } from "../util/text";
import type { PodRecord, PodRow, Sighting, Snapshot } from "./model";
import { mergeRepeat, thin } from "./thinning";

export interface PodName {
  name: string;
  namespace?: string;
  uid?: string;
}

/** These bound the memory that any amount of text can take. */
const MOST_ENTRIES = 16_000;
const MOST_PODS = 2500;
const MOST_FOR_ONE_POD = 2000;
const FEWEST_FOR_ONE_POD = 10;

const TROUBLE = new Set([
  "kill",
  "oom",
  "backoff",
  "obstacle",
  "stopped",
  "kill-failed",
  "illegal-phase",
  "stray-failure",
]);

/** Collects what the readers find, pod by pod. Pods that reuse a name, as a StatefulSet's do, are kept apart. */
export class Records {
  overflowed = false;
  readonly passedOver = new Set<string>();
  private readonly pods = new Set<PodRecord>();
  private readonly byName = new Map<string, PodRecord[]>();
  /** By container id and by pod uid: some log lines have nothing else to go by. */
  private readonly byId = new Map<string, PodRecord>();
  private entries = 0;
  private mostForOnePod = MOST_FOR_ONE_POD;

  /** With `keep`, the pods that it rejects cost nothing. */
  constructor(
    private readonly keep: (pod: PodName) => boolean = () => true,
    private readonly mostPods = MOST_PODS,
  ) {}

  all(): PodRecord[] {
    return [...this.pods];
  }

  find({ name, namespace, uid }: PodName): PodRecord | undefined {
    const known = uid === undefined ? undefined : this.byId.get(uid);
    const pod =
      known ?? this.byName.get(name)?.findLast((other) => agree(other.namespace, namespace) && agree(other.uid, uid));
    if (!pod) return this.create({ name, namespace, uid });
    pod.namespace ??= namespace && detached(namespace);
    if (uid && !pod.uid) {
      pod.uid = detached(uid);
      this.byId.set(pod.uid, pod);
    }
    return pod;
  }

  create(wanted: PodName): PodRecord | undefined {
    if (this.overflowed) return undefined;
    if (wanted.name && !this.keep(wanted)) {
      if (this.passedOver.size < MOST_PODS && !this.passedOver.has(wanted.name))
        this.passedOver.add(detached(wanted.name));
      return undefined;
    }
    if (this.pods.size >= this.mostPods) this.forgetQuietPods();
    const pod: PodRecord = { name: detached(wanted.name), sightings: [], rows: [] };
    this.pods.add(pod);
    this.index(pod);
    return this.find(wanted);
  }

  withId(id: string | undefined): PodRecord | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  see(pod: PodRecord, sighting: Sighting): void {
    if (mergeRepeat(pod.sightings, sighting)) return;
    if (sighting.container) sighting.container = detached(sighting.container);
    if (sighting.id) this.byId.set(sighting.id, pod);
    pod.sightings.push(sighting);
    this.grew(pod);
  }

  addRow(pod: PodRecord, row: PodRow): void {
    pod.rows.push(row);
    this.grew(pod);
  }

  /** Keeps the newest status, and notes if the pod has come back from a final phase. */
  setSnapshot(pod: PodRecord, snapshot: Snapshot): void {
    const other = pod.snapshot;
    const isOlder = (snapshot.resourceVersion ?? Number.NaN) < (other?.resourceVersion ?? Number.NaN);
    const [before, after] = isOlder && other ? [snapshot, other] : [other, snapshot];
    const [from, to] = [before?.phase, after.phase];
    const ordered = before?.resourceVersion !== undefined && after.resourceVersion !== undefined;
    if (ordered && from && to && isFinal(from.value) && to.value !== from.value) {
      this.see(pod, { type: "illegal-phase", from: from.value, to: to.value, origin: "status", cite: to.cite });
    }
    // `get` shows all that `describe` does and more, apart from how long a deletion has lasted.
    const [full, lesser] =
      after.resourceVersion === undefined && before?.resourceVersion !== undefined ? [before, after] : [after, before];
    const lasted = lesser?.deletion?.deadline?.clock === "age" ? lesser.deletion : undefined;
    pod.snapshot = lasted ? { ...full, deletion: { ...lasted, finalizers: full.deletion?.finalizers ?? [] } } : full;
  }

  private index(pod: PodRecord): void {
    getOrCompute(this.byName, pod.name, () => []).push(pod);
    if (pod.uid) this.byId.set(pod.uid, pod);
    for (const { id } of pod.sightings) if (id) this.byId.set(id, pod);
  }

  private grew(pod: PodRecord): void {
    if (pod.sightings.length + pod.rows.length > 3 * this.mostForOnePod + 20) thin(pod, this.mostForOnePod);
    if (++this.entries < 1.25 * MOST_ENTRIES) return;
    while (this.thinAll() > MOST_ENTRIES && this.mostForOnePod > FEWEST_FOR_ONE_POD) {
      this.mostForOnePod = Math.max(FEWEST_FOR_ONE_POD, this.mostForOnePod >> 1);
    }
    this.entries = Math.min(this.entries, MOST_ENTRIES);
    this.reindex();
  }

  /** Gives the number of entries that remain. */
  private thinAll(): number {
    this.entries = 0;
    for (const pod of this.pods) {
      thin(pod, this.mostForOnePod);
      this.entries += pod.sightings.length + pod.rows.length;
    }
    return this.entries;
  }

  private forgetQuietPods(): void {
    for (const pod of this.pods) {
      if (pod.sightings.at(-1)?.type === "removed" && !isTroubled(pod)) this.pods.delete(pod);
    }
    this.overflowed = this.pods.size > 0.9 * this.mostPods;
    this.reindex();
  }

  private reindex(): void {
    this.byName.clear();
    this.byId.clear();
    for (const pod of this.pods) this.index(pod);
  }
}

/** Whether anything in a record looks worth explaining. */
export function isTroubled({ sightings, rows, snapshot }: PodRecord): boolean {
  return (
    sightings.some(
      (seen) =>
        TROUBLE.has(seen.type) ||
        (seen.type === "hook" && seen.result !== "success") ||
        (seen.type === "probe" && seen.outcome !== "success" && seen.outcome !== "refused"),
    ) ||
    rows.some((row) => row.restarts > 0 || (row.status !== "Completed" && row.ready < row.containers)) ||
    Boolean(snapshot?.reason ?? snapshot?.deletion ?? snapshot?.unschedulable) ||
    Boolean(
      snapshot?.containers.some(
        ({ restarts, state, ready }) => restarts || (state?.code?.value !== 0 && !ready?.value),
      ),
    )
  );
}

const agree = (a: string | undefined, b: string | undefined): boolean => a === undefined || b === undefined || a === b;
