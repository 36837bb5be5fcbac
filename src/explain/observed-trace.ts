import type { Trace, TraceEvent } from "../simulator/trace";
import { roundedToMilliseconds } from "../util/duration";
import { UNKNOWN_EXIT_CODE } from "./explanation";
import { type ContainerHistory, firstTimeOf, type History, ofType, type RunEvidence, timeOf } from "./history/types";
import type { Sighting, Stamp } from "./model";
import { endsPod } from "./reasons";
import { watchEvents } from "./watch-events";

const RESULTS = {
  success: "success",
  failure: "failure",
  refused: "failure",
  timeout: "timeout",
  "no-connection": "timeout",
} as const;

/** What happened, in the simulator's terms. `zero` is the moment that its times count from. */
export function observedTrace(history: History, kubelet: string): { trace: Trace; zero?: Stamp } {
  const timed = [
    ...history.containers.flatMap(containerEvents),
    ...history.seen.flatMap(podEvents),
    ...statusEvents(history),
  ]
    .filter(({ t }) => !Number.isNaN(t))
    // A rounded age can put an event before the pod was there.
    .map((event) => ({ ...event, t: Math.max(event.t, history.snapshot?.startTime?.seconds ?? event.t) }));
  const marks = [
    history.snapshot?.startTime,
    ...history.seen.filter(({ type }) => type === "added" || type === "scheduled").map(({ at }) => at),
  ];
  const earliest = timed.reduce(
    (least, { t }) => Math.min(least, t),
    Math.min(...marks.flatMap((mark) => mark?.seconds ?? [])),
  );
  const isWatch = history.rows.length > 1 && !history.containers.some(({ runs }) => runs.length > 0);
  const zero = !isWatch && history.now && Number.isFinite(earliest) ? { ...history.now, seconds: earliest } : undefined;

  const events = (zero ? timed : watchEvents(history))
    .map((event) => ({ ...event, t: roundedToMilliseconds(event.t - (zero?.seconds ?? 0)) }))
    .sort((a, b) => a.t - b.t);
  const last = events.at(-1)?.t ?? 0;
  const isOver = events.some(({ type }) => type === "pod-gone");
  const reached = zero && history.now && !isOver ? history.now.seconds - zero.seconds : 0;
  return { trace: { kubelet, duration: Math.ceil(Math.max(last, reached)) + 1, events }, zero };
}

function containerEvents({ name, runs, seen }: ContainerHistory): TraceEvent[] {
  const container = name || "(unnamed)";
  const own = new Map(runs.flatMap((run) => run.seen.map((each) => [each, run] as const)));
  const runAt = (time: number): number => runs.findLast(({ start }) => timeOf(start) <= time)?.index ?? 0;
  const events = runs.flatMap((run) => lifeEvents(container, run));
  const backoffs = new Set<string>();
  for (const each of new Set([...own.keys(), ...seen])) {
    for (const { t, note } of occurrences(each)) {
      const run = (t === timeOf(each) ? own.get(each)?.index : undefined) ?? runAt(t);
      const event = eventOf(each, { t, container, run }, note);
      const key = `${run} ${event?.type === "backoff" && event.seconds}`;
      if (!event || (event.type === "backoff" && backoffs.has(key))) continue;
      if (event.type === "backoff") backoffs.add(key);
      events.push(event);
    }
  }
  return withoutRepeatedReadiness(events);
}

function lifeEvents(container: string, { index: run, start, kill, exit }: RunEvidence): TraceEvent[] {
  // An age can put a kill a little after the exit that it caused.
  const killTime = Math.min(timeOf(kill), timeOf(exit) || Number.POSITIVE_INFINITY);
  const events: TraceEvent[] = [{ t: timeOf(start), type: "start", container, run }];
  if (kill) events.push({ t: killTime, type: "kill", container, run, reason: kill.reason ?? "delete" });
  if (exit)
    events.push({
      t: timeOf(exit),
      type: "exit",
      container,
      run,
      code: exit.code ?? UNKNOWN_EXIT_CODE,
      cause: exit.reason ? { text: exit.reason } : undefined,
    });
  return events;
}

/** Of repeats that were merged, only the first and the last have a time. */
function occurrences(seen: Sighting): { t: number; note?: string }[] {
  if (!seen.first || !seen.count || firstTimeOf(seen) === timeOf(seen)) return [{ t: timeOf(seen) }];
  return [
    { t: firstTimeOf(seen), note: `the first of ${seen.count}` },
    { t: timeOf(seen), note: `the last of ${seen.count}` },
  ];
}

function eventOf(
  seen: Sighting,
  place: { t: number; container: string; run: number },
  note?: string,
): TraceEvent | undefined {
  const cause = (detail: string | undefined): { text: string } | undefined => {
    const text = [detail, note && `(${note})`].filter(Boolean).join(" ");
    return text ? { text } : undefined;
  };
  switch (seen.type) {
    case "probe": {
      const { probe, outcome, errored, detail } = seen;
      const result = errored ? "error" : RESULTS[outcome];
      return { ...place, type: "probe", probe, result, cause: cause(detail) };
    }
    case "hook":
      return { ...place, type: "hook", hook: seen.hook ?? "preStop", result: seen.result, cause: cause(seen.detail) };
    case "backoff":
      return { ...place, type: "backoff", seconds: seen.seconds ?? 0 };
    case "started":
    case "ready":
    case "unready":
    case "sigterm":
      return { ...place, type: seen.type };
    default:
      return undefined;
  }
}

/** The log also reports a new container's first result, which changes nothing. */
function withoutRepeatedReadiness(events: TraceEvent[]): TraceEvent[] {
  let ready = false;
  return events
    .filter(({ t }) => !Number.isNaN(t))
    .sort((a, b) => a.t - b.t)
    .filter(({ type }) => {
      if (type !== "ready" && type !== "unready") return true;
      const changes = ready !== (type === "ready");
      ready = type === "ready";
      return changes;
    });
}

function podEvents(seen: Sighting): TraceEvent[] {
  const t = timeOf(seen);
  if (seen.type === "removed") return [{ t, type: "pod-gone" }];
  if (seen.type === "deleted") return [{ t, type: "pod-deleted" }];
  return seen.type === "stopped" && endsPod(seen.reason)
    ? [{ t, type: "phase", phase: "Failed", reason: seen.reason }]
    : [];
}

/** `get` tells since when the pod has been ready, unless a log has told it already. */
function statusEvents({ snapshot, seen }: History): TraceEvent[] {
  const isReady = snapshot?.containers.every(({ ready }) => ready?.value) && snapshot.phase?.value === "Running";
  const t = snapshot?.readyChanged?.seconds;
  return isReady && t !== undefined && ofType(seen, "ready").length === 0 ? [{ t, type: "pod-ready" }] : [];
}
