import type { ProbeKind } from "../../kubernetes/pod";
import { formatSeconds, formatSecondsRange } from "../../util/duration";
import { listed } from "../../util/words";
import { countOf, firstTimeOf, type History, type RunEvidence, SAME_MOMENT, slackOf, timeOf } from "../history/types";
import type { Citation, Sighting, Stamp } from "../model";

const MOST_CITATIONS = 8;

/** The lines behind a conclusion, each once. Earlier arguments matter more. */
export function cite(...sources: ({ cite: Citation } | Citation | undefined)[]): Citation[] {
  const lines = sources.flatMap((source) => (source === undefined ? [] : ["cite" in source ? source.cite : source]));
  const distinct = new Map(lines.map((line) => [`${line.line} ${line.source} ${line.text}`, line]));
  return [...distinct.values()].slice(0, MOST_CITATIONS);
}

/** The lines that tell how a run began and ended. */
export function linesOf(run: RunEvidence | undefined): (Sighting | Citation | undefined)[] {
  return run ? [run.kill, run.exit, run.start, ...(run.stated ?? [])] : [];
}

/** A container's label at the head of a sentence. Its own name keeps its case. */
export const capitalised = (label: string): string => label.replace(/^the /, "The ").replace(/^a /, "A ");

export const times = (count: number): string => (count === 1 ? "once" : count === 2 ? "twice" : `${count} times`);

/** How often, allowing that a table may hide its counts. */
export const timesSeen = (seen: Sighting[]): string =>
  `${seen.some(({ count }) => count === undefined) ? "at least " : ""}${times(countOf(seen))}`;

/** Another program's words, after a colon and closing the sentence. */
export const quoting = (detail: string | undefined): string => (detail ? `: “${detail.replace(/[.:]$/, "")}”.` : ".");

/** `30 s` or `28–30 s`; nothing if none of the times is known. */
export function rangeOf(seconds: number[]): string | undefined {
  const known = seconds.filter((each) => each >= 0).sort((a, b) => a - b);
  const [least, most] = [known[0], known.at(-1)];
  if (least === undefined || most === undefined) return undefined;
  return most < 0.5 ? "under 1 s" : formatSecondsRange(Math.round(least), Math.round(most));
}

/** How long after their starts some runs were killed, as widely as rounded times leave it open. */
export function killedWhen(runs: RunEvidence[]): string | undefined {
  const timed = runs.filter(({ killedAfter }) => killedAfter >= 0);
  const widthOf = ({ killedAfter, killedNoSooner }: RunEvidence): number => killedAfter - killedNoSooner;
  const narrowest = Math.min(...timed.map(widthOf));
  // A run that is only placed by rounded ages adds nothing to one that is timed.
  const telling = timed.filter((run) => widthOf(run) <= narrowest + SAME_MOMENT && run.killedNoSooner > 0);
  return rangeOf(telling.flatMap(({ killedAfter, killedNoSooner }) => [killedNoSooner, killedAfter]));
}

/** `the liveness probe`, or `the liveness and readiness probes`. */
export const probesNamed = (kinds: ProbeKind[]): string =>
  `the ${listed(kinds, "and")} probe${kinds.length > 1 ? "s" : ""}`;

export const roughly = (seconds: number): string =>
  seconds >= 600 && seconds < 3600 ? `${Math.floor(seconds / 60)} min` : formatSeconds(Math.round(seconds));

/** A length of time that is known give or take `slack`: `45 s`, `32–33 min`, `2–3 days`. */
function loosely(seconds: number, slack: number): string {
  if (slack <= 2) return roughly(seconds);
  // Whole units would round a span's lower end down to nothing.
  const coarsest = Math.min(slack, (seconds - slack) / 2);
  const [unit, name] = coarsest < 1800 ? [60, "min"] : coarsest < 43_200 ? [3600, "h"] : [86_400, "days"];
  return `${Math.max(0, Math.floor((seconds - slack) / unit))}–${Math.ceil((seconds + slack) / unit)} ${name}`;
}

/** An age as kubectl printed it. */
export const ageOf = ({ seconds, slack }: Stamp): string => loosely(-seconds - (slack > 2 ? 0 : slack), slack);

/** ` over 4 min`, from the first of some sightings to the last; nothing if that is not known. */
export function spanOf(seen: Sighting[]): string {
  const [first] = seen
    .filter((each) => !Number.isNaN(firstTimeOf(each)))
    .sort((a, b) => firstTimeOf(a) - firstTimeOf(b));
  const lasted = timeOf(seen.at(-1)) - firstTimeOf(first);
  const slack = (first?.first?.slack ?? slackOf(first)) + slackOf(seen.at(-1));
  return lasted > slack ? ` over ${loosely(lasted, slack)}` : "";
}

/** A command about this pod, such as `kubectl logs shop-0 -n staging`. */
export const kubectl = ({ name, namespace }: History, verb: string): string =>
  `\`kubectl ${verb} ${name || "NAME"}${namespace && namespace !== "default" ? ` -n ${namespace}` : ""}\``;
