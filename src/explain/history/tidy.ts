import { getOrCompute } from "../../util/cache";
import type { Sighting } from "../model";
import { firstTimeOf, ofType, SAME_MOMENT, slackOf, stopsPod, timeOf } from "./types";

/** What a log tells better than an event does. */
const LOGGED = new Set(["start", "probe", "kill", "hook", "backoff"]);

/** Sorts sightings by time, drops the second account of anything told twice, and completes what one line leaves open. */
export function tidied(sightings: Sighting[]): Sighting[] {
  const sortTime = (seen: Sighting): number =>
    (seen.origin === "log" ? firstTimeOf(seen) : timeOf(seen)) || Number.MIN_SAFE_INTEGER;
  const log = withExecTimeouts(
    withHookKinds(sightings.filter(({ origin }) => origin === "log").sort((a, b) => sortTime(a) - sortTime(b))),
  );
  const [from, to] = [firstTimeOf(log[0]), timeOf(log.at(-1))];
  const loggedTypes = new Set(log.map(({ type }) => type));
  const isLogged = (event: Sighting): boolean =>
    LOGGED.has(event.type) &&
    loggedTypes.has(event.type) &&
    timeOf(event) >= from - slackOf(event) - SAME_MOMENT &&
    timeOf(event) <= to + slackOf(event) + SAME_MOMENT;
  const events = distinct(sightings.filter(({ origin }) => origin === "event")).filter((event) => !isLogged(event));
  return [...log, ...events, ...sightings.filter(({ origin }) => origin === "status")].sort(
    (a, b) => sortTime(a) - sortTime(b),
  );
}

/** `describe` and `get events` print the same events, and `--watch` prints each again as its count rises. */
function distinct(events: Sighting[]): Sighting[] {
  const byWording = new Map<string, Sighting[]>();
  for (const event of events) {
    const { cite, at, first, count, container, ...fact } = event;
    const key = JSON.stringify(Object.entries(fact).sort());
    const alike = getOrCompute(byWording, key, () => []);
    // Within one table, equal wording without a name is two containers' events.
    const twin = alike.findIndex((other) =>
      other.container && container
        ? other.container === container
        : other.cite.source !== cite.source || other.cite.text === cite.text || count !== other.count,
    );
    const other = alike[twin];
    if (!other) alike.push(event);
    else if (isFuller(event, other)) alike[twin] = { ...event, container: container ?? other.container };
  }
  return [...byWording.values()].flat();
}

function isFuller(event: Sighting, other: Sighting): boolean {
  return event.count === other.count ? slackOf(event) <= slackOf(other) : (event.count ?? 0) > (other.count ?? 0);
}

/** The line with a hook's error does not say which hook it was. The next line may; else a stop under way does. */
function withHookKinds(log: Sighting[]): Sighting[] {
  const hooks = ofType(log, "hook");
  let stopping = false;
  return log.flatMap((seen): Sighting[] => {
    if (seen.type === "kill" || stopsPod(seen)) stopping = true;
    if (seen.type === "start") stopping = false;
    if (seen.type !== "hook" || seen.hook) return [seen];
    const named = hooks.find(
      (other) =>
        other.hook && other.container === seen.container && Math.abs(timeOf(other) - timeOf(seen)) < SAME_MOMENT,
    );
    if (named) {
      named.detail ||= seen.detail;
      return [];
    }
    return [{ ...seen, hook: stopping ? "preStop" : "postStart" }];
  });
}

/** On some versions an exec probe that times out fails with no output; the runtime's error comes just before. */
function withExecTimeouts(log: Sighting[]): Sighting[] {
  let timedOut = Number.NaN;
  // A quiet log has the runtime's error, and not the prober's line.
  const isQuiet = ofType(log, "probe").length === 0;
  return log.flatMap((seen): Sighting[] => {
    if (seen.type === "exec-timeout") {
      timedOut = timeOf(seen);
      return isQuiet ? [{ ...seen, type: "stray-failure", outcome: "timeout", detail: "" }] : [];
    }
    const isSilent = seen.type === "probe" && seen.outcome === "failure" && seen.detail === "";
    return [isSilent && firstTimeOf(seen) - timedOut < 0.5 ? { ...seen, outcome: "timeout" } : seen];
  });
}
