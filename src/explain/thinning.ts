import { addIfNew } from "../util/groups";
import { faultOf } from "./faults";
import type { PodRecord, Sighting } from "./model";

/** What a long log repeats. Anything else is rare, and its first sighting is always kept. */
const ROUTINE = new Set(["start", "started", "ready", "unready", "probe", "kill", "sigterm", "exit", "backoff", "gap"]);
/** How many equal log lines in a row are kept one by one: more than most failure thresholds. */
const KEPT_REPEATS = 12;

/** Folds a log line into the last of its kind, if nothing but such lines has come between. */
export function mergeRepeat(sightings: Sighting[], next: Sighting): boolean {
  if (next.origin !== "log" || !repeats(next)) return false;
  const needed = next.type === "probe" && next.outcome !== "success" ? KEPT_REPEATS : 1;
  let latest: Sighting | undefined;
  let found = 0;
  for (let index = sightings.length - 1; index >= 0 && index >= sightings.length - 100 && found < needed; index--) {
    const earlier = sightings[index];
    if (earlier?.origin !== "log" || !repeats(earlier)) break;
    if (earlier.type !== next.type || earlier.container !== next.container) continue;
    if (earlier.type === "probe" && next.type === "probe" && earlier.probe !== next.probe) continue;
    if (!saysTheSame(earlier, next)) break;
    latest ??= earlier;
    found += earlier.count ?? 1;
  }
  if (!latest || found < needed) return false;
  latest.first ??= latest.at;
  latest.at = next.at;
  latest.count = (latest.count ?? 1) + 1;
  return true;
}

const repeats = ({ type }: Sighting): boolean =>
  type === "probe" ||
  type === "redirected" ||
  type === "backoff" ||
  type === "obstacle" ||
  type === "kill-failed" ||
  type === "illegal-phase";

const saysTheSame = (a: Sighting, b: Sighting): boolean =>
  (a.type === "probe" && b.type === "probe" && a.detail === b.detail && a.outcome === b.outcome) ||
  wording(a) === wording(b);

function wording(seen: Sighting): string | number | undefined {
  if (seen.type === "probe") return `${seen.outcome} ${faultOf(seen.detail)}`;
  return seen.type === "backoff" ? seen.seconds : seen.type === "obstacle" ? seen.detail : undefined;
}

/** Leaves out the middle of a long record: how the trouble began and how it stands now tell the most. */
export function thin(pod: PodRecord, most: number): void {
  const half = most >> 1;
  if (pod.rows.length > most) pod.rows.splice(half, pod.rows.length - most);
  const middle = pod.sightings.slice(half, -half);
  const [first] = middle;
  if (!first || middle.length < 2) return;
  const kinds = new Set<string>();
  const rare = middle.filter(({ type }) => !ROUTINE.has(type) && addIfNew(kinds, type));
  const gap: Sighting = { type: "gap", origin: first.origin, at: first.first ?? first.at, cite: first.cite };
  pod.sightings.splice(half, middle.length, gap, ...rare);
}
