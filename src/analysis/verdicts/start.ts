import type { ContainerSpec, KillingProbe } from "../../kubernetes/pod";
import { eventWith } from "../../simulator/scenario";
import { formatSeconds } from "../../util/duration";
import { sentences } from "../../util/words";
import type { Assessment } from "../assessment/assessment";
import { killerNoun } from "../assessment/wording";
import { probeField } from "../changes";
import { killedWhileStarting, killerOf, type PlayedRun, upAt } from "../played-run";
import { roomToStart } from "../remedies";
import { type StartRisk, startRisk } from "../risk";
import type { TimeRange } from "../time-range";
import { formatBudget, formatShare, formatTimeRange } from "../time-range";
import type { PlayedWorkload } from "./played-workload";
import { assessWritten, backOffNote, everReady, finalPhase, rolloutNote, runsIn } from "./played-workload";
import { restartVerdict } from "./restart";
import { timeAllowed } from "./times";
import type { Verdict } from "./verdict";

/** For each container that a probe kills before its program is up. */
export function startVerdicts(played: PlayedWorkload): Verdict[] {
  return played.pod.containers.flatMap(
    (container) =>
      firstStart(played, container) ?? restartVerdict(played, container) ?? unluckyRestart(played, container) ?? [],
  );
}

function firstStart(played: PlayedWorkload, container: ContainerSpec): Verdict | undefined {
  const [first] = runsIn(played.typical, container);
  const risk = first && startRisk(played, first);
  if (!first || !risk) return undefined;
  if (isBorderline(risk)) {
    return sometimesKilled(played, container, risk, "starts");
  }
  const victims = played.timings
    .flatMap((timing) => runsIn(timing, container))
    .filter((run) => run.turn === 0 && killedWhileStarting(run));
  const [victim] = victims;
  if (!victim || (eventWith(played.scenario, "restart-kubelet") && risk.share === 0)) return undefined;
  return alwaysKilled(played, victim, timeAllowed(played, victims));
}

/** A crash can come at any point between two ticks, so the formula holds for the next run, whatever the seeds met. */
function unluckyRestart(played: PlayedWorkload, container: ContainerSpec): Verdict | undefined {
  const runs = runsIn(played.typical, container);
  const afterCrashes = runs.filter(({ turn }) => turn > 0 && !runs[turn - 1]?.kill);
  const risk = afterCrashes.map((run) => startRisk(played, run)).find(isBorderline);
  return risk && sometimesKilled(played, container, risk, "restarts");
}

type Borderline = StartRisk & { needs: number };

const isBorderline = (risk: StartRisk | undefined): risk is Borderline =>
  risk?.needs !== undefined && risk.share > 0 && risk.share < 1;

function sometimesKilled(played: PlayedWorkload, container: ContainerSpec, risk: Borderline, starts: string): Verdict {
  const { limit, share, needs } = risk;
  const gives = `${killerNoun(limit.probe)} gives it ${formatBudget(limit)}`;
  return {
    id: "start-sometimes-killed",
    status: "risk",
    container: container.name,
    figures: { needs, limit: limit.round, share },
    message: `${container.name} is killed in ${formatShare(share)} of ${starts}: ${gives}, and it needs ${formatSeconds(needs)}.`,
    details: sentences(
      "It depends on where the probe's ticks fall, and that differs from pod to pod.",
      needs <= limit.round.earliest &&
        "The kubelet rounds the start time down, so an initial delay can end up to a second early.",
    ),
    field: probeField(container, limit.probe),
    remedy: roomToStart(played.subject, assessWritten(played, container), needs),
  };
}

function alwaysKilled(played: PlayedWorkload, victim: PlayedRun, limit: TimeRange): Verdict {
  const { spec: container } = victim;
  const killer = killerOf(victim) ?? "liveness";
  const needs = upAt(victim, killer);
  const runs = runsIn(played.typical, container);
  const assessment = assessWritten(played, container);
  const recovers = runs.some((run) => comesUp(run, killer));
  const [fact, when] = fateOf(played, assessment, recovers);
  const reason = assessment.facts.cannotPass?.[killer];
  const hopeless = reason ? `since its check cannot pass (${reason})` : "since its check never passes";
  const but = needs === undefined ? hopeless : `but it needs ${formatSeconds(needs)}`;
  return {
    id: needs === undefined ? "probe-never-passes" : "start-killed",
    status: recovers ? "risk" : "fails",
    container: container.name,
    figures: { needs, limit, share: 1 },
    message: `${container.name} ${fact}: ${killerNoun(killer)} kills it ${formatTimeRange(limit)} after ${when}, ${but}.`,
    details: sentences(
      needs !== undefined && unguardedNote(played, container),
      backOffNote(runs),
      !everReady(played) && rolloutNote(played),
    ),
    field: probeField(container, killer),
    remedy: needs === undefined ? undefined : roomToStart(played.subject, assessment, needs),
  };
}

function fateOf(played: PlayedWorkload, { restarts }: Assessment, recovers: boolean): [fact: string, when: string] {
  if (recovers) return ["restarts before it comes up", "its first start"];
  if (!restarts) return ["never comes up", "it starts"];
  if (finalPhase(played)) return ["never comes up", "each start"];
  return [everReady(played) ? "restarts for ever" : "never becomes ready", "each start"];
}

function comesUp(run: PlayedRun, probe: KillingProbe): boolean {
  const up = upAt(run, probe);
  return up !== undefined && run.start + up < run.end && !killedWhileStarting(run);
}

/** What people tend to expect of a container that has no startup probe. */
function unguardedNote({ subject, version }: PlayedWorkload, { name, probes }: ContainerSpec): string | undefined {
  if (probes.startup) return undefined;
  if (subject.pod.containers.some((written) => written.name === name && written.probes.startup)) {
    return `${version.label} drops the startup probe, which works from 1.18.`;
  }
  return probes.readiness
    ? "Liveness does not wait for readiness; only a startup probe holds it back."
    : "With no readiness probe it counts as ready meanwhile, and gets traffic that it cannot serve.";
}
