import { DEFAULT_GRACE_SECONDS, KILLING_PROBES } from "../../kubernetes/pod";
import type { ContainerState, Sighting, Stamp } from "../model";
import { RESTARTING_ALL, stageOf } from "../reasons";
import {
  type ContainerHistory,
  countOf,
  type Ending,
  failedHooks,
  failuresOf,
  firstTimeOf,
  isByProbe,
  newRun,
  ofType,
  type RunEvidence,
  SAME_MOMENT,
  type SightingOf,
  STOP_CODES,
  slackOf,
  stopsPod,
  timeOf,
} from "./types";

/** A container's runs as its status and its events tell them: the last two, and the first and last that events mention. */
export function statedRuns(container: ContainerHistory, podSeen: Sighting[]): RunEvidence[] {
  const events = container.seen.filter(({ origin }) => origin === "event");
  const runs = runsInStatus(container);
  addRunsInEvents(runs, ofType(events, "start")[0]);
  for (const kill of ofType(events, "kill")) placeKill(kill, runs, ofType(events, "start")[0]);
  for (const seen of events) {
    if (seen.type === "start" || seen.type === "kill") continue;
    const run = runAround(runs, seen.at, seen.type !== "probe" || seen.probe === "liveness");
    run?.seen.push(seen);
  }
  for (const run of runs) {
    if (!run.exit) continue;
    run.kill ??= forgottenKill(run, container, events);
    run.ending = endingOf(run, container, events, podSeen);
    const mergedKill = ofType(events, "kill").findLast(({ reason }) => reason !== "delete");
    if (run.ending === "killed" && mergedKill) run.kill ??= once(mergedKill, undefined);
  }
  return runs;
}

function runsInStatus({ status }: ContainerHistory): RunEvidence[] {
  if (!status) return [];
  const { state, last, restarts = last ? 1 : 0 } = status;
  const current = state?.kind === "waiting" ? undefined : state;
  // The count rises as the next run starts, so a waiting container's last run still has that number.
  const lastIndex = state?.kind === "waiting" ? restarts : Math.max(restarts - 1, 0);
  return [
    last && runOf(last, lastIndex),
    current && runOf(current, Math.max(restarts, last ? lastIndex + 1 : 0)),
  ].filter((run) => run !== undefined);
}

function runOf({ kind, id, reason, code, startedAt, finishedAt, cite }: ContainerState, index: number): RunEvidence {
  const fields = [reason, code, startedAt, finishedAt].filter((field) => field !== undefined);
  const fromStatus = { origin: "status", count: 1 } as const;
  return newRun({
    index,
    id,
    start: startedAt && { ...fromStatus, type: "start", at: startedAt.value, cite: startedAt.cite },
    exit:
      kind === "terminated"
        ? {
            ...fromStatus,
            type: "exit",
            code: code?.value,
            reason: reason?.value,
            at: finishedAt?.value,
            cite: (code ?? reason)?.cite ?? cite,
          }
        : undefined,
    stated: fields.map((field) => field.cite),
  });
}

function addRunsInEvents(runs: RunEvidence[], started: SightingOf<"start"> | undefined): void {
  if (!started) return;
  const runFrom = (at: Stamp | undefined, index: number): RunEvidence => newRun({ index, start: once(started, at) });
  if (runs.length === 0) runs.push(runFrom(started.at, (started.count ?? 1) - 1));
  const [earliest] = runs;
  if (started.first && earliest && earliest.index > 0 && started.first.seconds < timeOf(earliest.start))
    runs.unshift(runFrom(started.first, 0));
}

/** A merged Killing event tells when the first and the last kill came. */
function placeKill(kill: SightingOf<"kill">, runs: RunEvidence[], started: Sighting | undefined): void {
  const last = runAround(runs, kill.at, kill.reason !== "delete" && kill.reason !== "pod-ended");
  // A probe cannot kill a run in its first moments: such a kill ended an earlier one.
  const isTooSoon =
    isByProbe(kill) &&
    timeOf(kill) - timeOf(last?.start) < Math.max(SAME_MOMENT, slackOf(kill)) &&
    !(timeOf(last?.exit) - timeOf(kill) < 2 * Math.max(SAME_MOMENT, slackOf(kill)));
  if (last && !isTooSoon) last.kill ??= once(kill, kill.at);
  const [first, second] = runs;
  // The first kill ended the first run only if every run ended so.
  const at = kill.count === 1 ? kill.at : kill.first;
  if (
    first?.index === 0 &&
    !first.exit &&
    second &&
    endsEveryRun(kill, started) &&
    (timeOf(started) >= timeOf(kill) || (kill.count ?? 0) >= second.index) &&
    firstTimeOf(kill) > timeOf(first.start)
  )
    first.kill ??= once(kill, at);
}

/** The run in which something happened. Near a restart it is the old one's doing, or the new one's, as `ofOldRun` says. */
function runAround(runs: RunEvidence[], at: Stamp | undefined, ofOldRun: boolean): RunEvidence | undefined {
  if (!at) return undefined;
  const fitting = runs.filter((run, position) => {
    const next = runs[position + 1];
    const end = run.exit ?? (next?.index === run.index + 1 ? next.start : undefined);
    const slack = at.slack + SAME_MOMENT / 2;
    const isBeforeEnd = end ? at.seconds <= timeOf(end) + slack + slackOf(end) : !next;
    return at.seconds >= timeOf(run.start) - slack && isBeforeEnd;
  });
  return ofOldRun ? fitting[0] : fitting.at(-1);
}

/** One of the repeats that an event merges. */
const once = <Seen extends Sighting>(merged: Seen, at: Stamp | undefined): Seen => ({
  ...merged,
  at,
  first: undefined,
  count: 1,
});

/**
 * In a loop that has gone on for long the Killing event may have expired. A run shows it all the same if it was
 * made to stop just when a probe that is seen failing would have given up.
 */
function forgottenKill(
  { start, exit }: RunEvidence,
  { assessment }: ContainerHistory,
  events: Sighting[],
): SightingOf<"kill"> | undefined {
  if (!assessment || events.some(({ type }) => type === "kill" || type === "start")) return undefined;
  const budget = assessment.startLimit;
  const failure = budget && failuresOf(events, budget.probe).at(-1);
  const age = timeOf(exit) - timeOf(start) - (exit?.code === 137 ? DEFAULT_GRACE_SECONDS : 0);
  if (!failure || !STOP_CODES.has(exit?.code ?? -1) || exit?.reason === "OOMKilled") return undefined;
  const isOnTime = age >= budget.earliest - SAME_MOMENT && age <= budget.latest + SAME_MOMENT;
  return isOnTime ? { type: "kill", reason: budget.probe, origin: "event", cite: failure.cite } : undefined;
}

function endingOf(run: RunEvidence, container: ContainerHistory, events: Sighting[], podSeen: Sighting[]): Ending {
  const podStopped = podSeen.some(stopsPod);
  const replacements = ofType(podSeen, "replaced").filter(
    (each) => (each.container ?? container.name) === container.name,
  );
  const reason = run.exit?.reason ?? "";
  if (reason === "OOMKilled") return "oom";
  if (stageOf(reason)) return "start-error";
  // The node went down, or the runtime lost track of the container.
  if (reason.endsWith("Unknown")) return "unknown";
  if (reason === RESTARTING_ALL) return "replaced";
  if (run.kill) return "killed";
  const endsIt = ({ at }: Sighting): boolean => runAround([run], at, true) !== undefined;
  if (replacements.some(endsIt)) return "replaced";
  // A run that is waiting for its restart had ended before the pod was stopped.
  const { restarts = 0, state } = container.status ?? {};
  if (podStopped && run.index === restarts && state?.reason?.value !== "CrashLoopBackOff") return "unknown";
  if (failedHooks(events, "postStart").length > 0) return "killed";
  return endingWithoutKill(run, container, events);
}

/** No Killing event falls within the run. But events are merged, are dropped when there are many, and expire. */
function endingWithoutKill(
  run: RunEvidence,
  { spec, assessment, status }: ContainerHistory,
  events: Sighting[],
): Ending {
  const lifetime = timeOf(run.exit) - timeOf(run.start);
  const budgets = KILLING_PROBES.flatMap((kind) => assessment?.probes[kind]?.fromStart ?? []);
  const started = ofType(events, "start")[0];
  const wasAsked = STOP_CODES.has(run.exit?.code ?? 0);
  // Only an event would tell of a postStart hook that failed.
  if (spec?.hooks.postStart && wasAsked && !started) return "unknown";
  if (spec && budgets.length === 0) return "itself";

  const kills = ofType(events, "kill").filter(isByProbe);
  const lastKill = kills.at(-1);
  if (lastKill && countOf(kills) > run.index && !(timeOf(lastKill) < timeOf(run.start))) return "killed";
  if (spec && budgets.every(({ earliest }) => lifetime < earliest - SAME_MOMENT)) return "itself";

  const noneDropped = started?.count === (status?.restarts ?? 0) + 1;
  if (lastKill) {
    // Every run before it was killed, and by now the kubelet may be dropping events.
    if ((run.index > 1 && countOf(kills) >= run.index) || run.exit?.code === 143) return "killed";
    const isAmongKills = noneDropped
      ? wasAsked && timeOf(lastKill) > timeOf(run.exit) && countOf(kills) > 1
      : wasAsked || endsEveryRun(lastKill, started) || timeOf(lastKill) >= timeOf(run.start);
    return isAmongKills ? "killed" : "itself";
  }
  const probesFail = failuresOf(events, ...KILLING_PROBES).length > 0;
  if (started) return probesFail && wasAsked && started.count && !noneDropped && run.index > 1 ? "unknown" : "itself";
  // With no event to go by, a program may also have taken its grace period to stop, and ended with any code.
  const stopping = events.length === 0 ? DEFAULT_GRACE_SECONDS : 0;
  const diesOnTime = budgets.some(
    ({ earliest, latest }) => lifetime >= earliest - SAME_MOMENT && lifetime <= latest + stopping + SAME_MOMENT,
  );
  return wasAsked || diesOnTime || probesFail ? "unknown" : "itself";
}

const endsEveryRun = (kill: Sighting, started: Sighting | undefined): boolean =>
  (kill.count ?? 0) >= (started?.count ?? Number.NaN) - 1;
