import { membersOf } from "../../kubernetes/fields";
import { PROBE_DEFAULTS } from "../../kubernetes/pod";
import type { Document, Workload } from "../../manifest/model";
import { renameKey } from "../../syntax/edits";
import { entryOf } from "../../syntax/tree";
import { BoundedCache, getOrCompute } from "../../util/cache";
import { onlyOf } from "../../util/groups";
import { nearest } from "../../util/spelling";
import { type Fix, safeFix, suggestedFix } from "../rule";
import { lineageOf, type SchemaNode, schemaWalkOf, type UnknownKey } from "./schema-walk";
import { mistypedIn } from "./types";

/** What became of a key that its mapping does not have. Each kind has a rule of its own. */
export type Diagnosis = UnknownKey &
  (
    | { kind: "case"; meant: string }
    | { kind: "misplaced"; belongs: string; home?: SchemaNode }
    | { kind: "unknown"; meant?: string }
  );

/** The shapes that we answer for in full. Elsewhere, only keys that concern probes, hooks and restarts matter. */
const OWN_SHAPES = new Set(
  "Probe Exec HttpGet HttpHeader TcpSocket Grpc Lifecycle Hook Sleep RestartRule ExitCodes ReadinessGate".split(" "),
);
const OUR_BUSINESS = /probe|live|readi|ready|startup|health|lifecycle|hook|grace|restart|deadline|(pre|post).?st/i;

/** Where the keys belong that cannot be mistaken for anything else. */
const HOMES: [keys: string[], belongs: string][] = [
  [["livenessProbe", "readinessProbe", "startupProbe", "lifecycle", "restartPolicyRules"], "on a container"],
  [[...Object.keys(PROBE_DEFAULTS), "grpc"], "directly in a probe"],
  [["exec", "httpGet", "tcpSocket"], "directly in a probe or hook"],
  [["preStop", "postStart", "stopSignal"], "in a container's lifecycle"],
  [["terminationGracePeriodSeconds", "activeDeadlineSeconds", "restartPolicy", "readinessGates"], "in the pod spec"],
  [["minReadySeconds"], "in the spec of a Deployment, StatefulSet or DaemonSet"],
  [["progressDeadlineSeconds"], "in a Deployment's spec"],
  [["backoffLimit"], "in a Job's spec"],
];

/** Docker's names for the same things, and other habits. */
const SYNONYMS = new Map([
  ["interval", "periodSeconds"],
  ["intervalseconds", "periodSeconds"],
  ["retries", "failureThreshold"],
  ["startperiod", "initialDelaySeconds"],
  ["cmd", "command"],
  ["prestart", "postStart"],
  ["poststop", "preStop"],
]);

const known = new WeakMap<Workload, Diagnosis[]>();

export function diagnosesOf(workload: Workload): Diagnosis[] {
  return getOrCompute(known, workload, () => {
    const { unknownKeys, places } = schemaWalkOf(workload);
    return unknownKeys.flatMap(
      (unknownKey) =>
        (workload.form === "fragment" ? diagnoseInValues(unknownKey) : diagnose(unknownKey, places, workload)) ?? [],
    );
  });
}

/** Whether a key that the place lacks is only misspelt or misplaced, which has a finding of its own, with a fix. */
export function isMisplaced(workload: Workload, place: SchemaNode, key: string): boolean {
  return diagnosesOf(workload).some((unknownKey) =>
    unknownKey.kind === "misplaced"
      ? unknownKey.home === place && unknownKey.entry.key === key
      : unknownKey.place === place && unknownKey.meant === key,
  );
}

const guesses = new BoundedCache<string | null>(500);

/** The key that a stray one was most likely meant to be. */
export function meantBy(unknownKey: UnknownKey): string | undefined {
  const asked = JSON.stringify([unknownKey.place.shape, unknownKey.entry.key]);
  return getOrCompute(guesses, asked, () => guessFor(unknownKey) ?? null) ?? undefined;
}

function guessFor({ place, entry }: UnknownKey): string | undefined {
  const keys = [...membersOf(place.shape).keys()];
  const word = entry.key.toLowerCase().replace(/[^a-z]/g, "");
  const abbreviated = keys.filter(
    (key) => word.length > 2 && (key.toLowerCase().startsWith(word) || key.toLowerCase().endsWith(word)),
  );
  const guess = nearest(word, keys) ?? (abbreviated.length === 1 ? abbreviated[0] : SYNONYMS.get(word));
  return guess !== undefined && keys.includes(guess) ? guess : undefined;
}

/** There is none where the right key is there already, or where the value would not suit it. */
export function renameFix(
  document: Document,
  { place, entry }: UnknownKey,
  meant: string,
  safe: boolean,
): Fix | undefined {
  const doc = membersOf(place.shape).get(meant)?.doc;
  if (entryOf(place.node, meant) || (doc && mistypedIn(document, doc, entry.value).length > 0)) return undefined;
  return (safe ? safeFix : suggestedFix)(`Rename to "${meant}"`, renameKey(document, entry, meant));
}

function diagnose(unknownKey: UnknownKey, places: SchemaNode[], { builtIn, form }: Workload): Diagnosis | undefined {
  const { place, entry } = unknownKey;
  const cased = otherCase(unknownKey);
  if (cased) return { ...unknownKey, kind: "case", meant: cased };
  // A custom resource may have fields of its own beside its containers, and inside those that it only overrides.
  const isPod = builtIn || form !== "patch";
  if (!builtIn && place.shape === "PodSpec" && !(isPod && entry.key.endsWith("Probe"))) return undefined;
  const belongs = HOMES.find(([keys]) => keys.includes(entry.key))?.[1];
  if (belongs) return { ...unknownKey, kind: "misplaced", belongs, home: homeOf(unknownKey, places) };

  const own = OWN_SHAPES.has(place.shape);
  const meant = meantBy(unknownKey);
  const home = own && !meant ? homeOf(unknownKey, places) : undefined;
  if (home) return { ...unknownKey, kind: "misplaced", belongs: `in ${nameOf(home)}`, home };

  const meansOurs = meant !== undefined && membersOf(place.shape).get(meant)?.doc !== undefined;
  const allKeysKnown = isPod && (own || place.shape === "Container" || place.shape === "PodSpec");
  const reported = allKeysKnown
    ? own || meansOurs || OUR_BUSINESS.test(entry.key)
    : meansOurs && isSlip(entry.key, meant);
  return reported ? { ...unknownKey, kind: "unknown", meant } : undefined;
}

/** A chart's keys are its own, so only the slip of a finger is worth a word. */
function diagnoseInValues(unknownKey: UnknownKey): Diagnosis | undefined {
  const { place, entry } = unknownKey;
  const cased = otherCase(unknownKey);
  if (cased) return { ...unknownKey, kind: "case", meant: cased };
  if (place.parent?.shape === "Probe" && Object.hasOwn(PROBE_DEFAULTS, entry.key)) {
    return { ...unknownKey, kind: "misplaced", belongs: "directly in a probe", home: place.parent };
  }
  const meant = meantBy(unknownKey);
  return meant && meant.length > 6 && isSlip(entry.key, meant) ? { ...unknownKey, kind: "unknown", meant } : undefined;
}

const isSlip = (key: string, meant: string): boolean =>
  Math.abs(key.length - meant.length) <= 1 && nearest(key, [meant]) !== undefined;

function otherCase({ place, entry }: UnknownKey): string | undefined {
  const lower = entry.key.toLowerCase();
  return [...membersOf(place.shape).keys()].find((key) => key.toLowerCase() === lower);
}

/** The one mapping that would take the key: a handler beside it, else the nearest above, else the only one below. */
function homeOf({ place, entry }: UnknownKey, places: SchemaNode[]): SchemaNode | undefined {
  const takes = ({ shape }: SchemaNode): boolean => membersOf(shape).has(entry.key);
  const below = places.filter((other) => takes(other) && lineageOf(other).includes(place));
  const depth = Math.min(...below.map((other) => lineageOf(other).length));
  const closest = below.filter((other) => lineageOf(other).length === depth);
  const only = onlyOf(closest);
  if (only && OWN_SHAPES.has(place.shape)) return only;
  // A probe's command line is not the container's.
  return entry.key === "command" || (entry.key === "args" && place.shape === "Exec")
    ? undefined
    : (lineageOf(place).find(takes) ?? only);
}

export function nameOf({ shape, entry }: SchemaNode): string {
  if (shape === "Container") return "the container";
  if (shape === "PodSpec") return "the pod spec";
  if (shape === "JobSpec") return "the Job's spec";
  return entry ? `"${entry.key}"` : `the ${shape.replace(/Spec$/, "")}'s spec`;
}
