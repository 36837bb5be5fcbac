import { DEFAULT_GRACE_SECONDS, LEAST_GRACE_SECONDS } from "../../kubernetes/pod";
import { isProbeKill } from "../../simulator/trace";
import { skippedStartup } from "./skipped-startup";
import { latestKill, livenessNeverPassed, ROUNDING, upAfter } from "./starting";
import {
  type ContainerHistory,
  failuresOf,
  type History,
  type RunEvidence,
  STOP_CODES,
  slackOf,
  timeOf,
} from "./types";

/** Where the grace period ran out and is not shown, few are longer than this. */
const LONG_GRACE = 120;

/** Fills in what follows from each run's times. */
export function measureRuns(container: ContainerHistory, history: History): void {
  for (const run of container.runs) {
    run.grace = graceOf(run, container, history);
    run.killedAfter = killedAfter(run, history);
    run.upAfter = upAfter(run, container, history);
    run.skippedStartup = skippedStartup(run, container, history.seen);
    const wasUnguarded = !container.hasStartupProbe || run.skippedStartup !== undefined;
    run.killedStarting = run.kill?.reason === "startup" || (wasUnguarded && livenessNeverPassed(run, container));
    if (run.killedStarting && !run.logged) run.killedAfter = Math.min(run.killedAfter, latestKill(run, container));
    if (mayHaveEndedOtherwise(run, container, history)) run.killedAfter = Number.NaN;
    run.killedNoSooner = killedNoSooner(run, container, history);
  }
}

function killedAfter(run: RunEvidence, history: History): number {
  const { start, kill, exit, grace = LEAST_GRACE_SECONDS } = run;
  const stopping = exit?.code === 137 ? grace : 0;
  const lifetime = timeOf(exit) - timeOf(start);
  const byExit = lifetime > stopping ? lifetime - stopping : lifetime;
  const coarseness = coarsenessOf(run);
  const byKill = isKillTimed(run, history) ? timeOf(kill) - timeOf(start) + coarseness : Number.NaN;
  if (coarseness === 0 && byKill >= 0) return Math.min(byKill, lifetime || byKill);
  return Math.min(byKill >= 0 ? byKill : byExit, Number.isNaN(byExit) ? byKill : byExit);
}

/** A status tells only when a run ended, and stopping can take the whole grace period. */
function killedNoSooner(run: RunEvidence, { assessment }: ContainerHistory, history: History): number {
  const { start, kill, exit, killedAfter: atMost, grace } = run;
  const byKill = isKillTimed(run, history) ? timeOf(kill) - timeOf(start) - coarsenessOf(run) : Number.NaN;
  const byExit = timeOf(exit) - timeOf(start) - (grace ?? (exit?.code === 137 ? LONG_GRACE : DEFAULT_GRACE_SECONDS));
  const probe = isProbeKill(kill?.reason) ? assessment?.probes[kill.reason] : undefined;
  return Math.min(atMost || 0, Math.max(byKill || 0, byExit || 0, probe?.fromStart?.round.earliest ?? 0));
}

/** Merged events show that runs were killed, but not that this one was, or by which probe. */
function mayHaveEndedOtherwise(run: RunEvidence, { seen }: ContainerHistory, history: History): boolean {
  if (run.logged || !run.exit || (run.kill?.at && isKillTimed(run, history))) return false;
  const bothFail = failuresOf(seen, "startup").length > 0 && failuresOf(seen, "liveness").length > 0;
  return bothFail || !STOP_CODES.has(run.exit.code ?? 0);
}

/** An age says nothing of a timestamp unless something ties the two clocks together. */
const isKillTimed = ({ start, kill }: RunEvidence, { looseAges }: History): boolean =>
  !looseAges || kill?.origin === start?.origin;

/** How far rounded ages can be off, beyond what whole seconds always are. */
function coarsenessOf({ start, kill }: RunEvidence): number {
  const slack = slackOf(kill) + (start?.origin === "event" ? slackOf(start) : 0);
  return slack > ROUNDING ? slack : 0;
}

function graceOf({ kill }: RunEvidence, { spec }: ContainerHistory, history: History): number | undefined {
  if (kill?.reason === "delete") return history.snapshot?.deletion?.grace || history.grace;
  const probe = isProbeKill(kill?.reason) ? spec?.probes[kill.reason] : undefined;
  return probe?.terminationGracePeriodSeconds ?? history.grace;
}
