import { SIGKILL_EXIT_CODE, WATCHING_PROBES } from "../../kubernetes/pod";
import { answerIn } from "../../simulator/scenario";
import { eventsOf } from "../../simulator/trace";
import { formatSeconds } from "../../util/duration";
import { sentences } from "../../util/words";
import { whyBlind } from "../assessment/wording";
import { probeField } from "../changes";
import { type Degradation, degradationsOf, fatalDegradation, killedWhileStarting, type PlayedRun } from "../played-run";
import { patienceFor, type Remedy, timingChanges } from "../remedies";
import { assessRun, degradationRisk, reaction } from "../risk";
import { formatShare, later } from "../time-range";
import { type Episode, hangs, killedAfter, losesTraffic, stillServes, trafficNote, unreadyAfter } from "./episode";
import { isLongOutage, LONG_WAIT, signOfReturn } from "./harm";
import type { PlayedWorkload } from "./played-workload";
import { assessWritten, backOffNote, counterparts, runsIn } from "./played-workload";
import { formatTimes, measured, since } from "./times";
import type { Verdict } from "./verdict";

/** For each container whose program gets into trouble once it is up: what the probes make of it. */
export function troubleVerdicts(played: PlayedWorkload): Verdict[] {
  return played.pod.containers.flatMap((container) => {
    const troubled = runsIn(played.worst, container).filter((run) => degradationsOf(run).length > 0);
    const run = troubled.find(fatalDegradation) ?? troubled[0];
    const longest = run && degradationsOf(run).toSorted((a, b) => b.to - b.from - (a.to - a.from))[0];
    const degradation = run && (fatalDegradation(run) ?? longest);
    if (!run || !degradation) return [];
    const episode = { run, degradation, timings: counterparts(played, run) };
    if (Number.isFinite(degradation.to)) return passing(played, episode);
    return episode.timings.some(fatalDegradation) ? restarted(played, episode) : unnoticed(played, episode);
  });
}

/** Trouble that would have ended by itself. */
function passing(played: PlayedWorkload, episode: Episode): Verdict {
  const { run, degradation, timings } = episode;
  const { spec: container } = run;
  const lasts = degradation.to - degradation.from;
  const trouble = `${formatSeconds(lasts)} of ${troubleName(episode)}`;
  const sampled =
    timings.filter((timing) => fatalDegradation(timing)?.from === degradation.from).length / timings.length;
  const risk = degradationRisk(played, run, degradation);
  const share = risk > 0 && risk < 1 && sampled < 1 ? risk : sampled;
  const traffic = trafficNote(played, episode);
  if (share === 0) {
    const lost = timings.some((timing) => unreadyAfter(timing, degradation) !== undefined);
    const back = measured(timings.map((timing) => since(timing, degradation.to, eventsOf(timing, "ready"))));
    const isIdledInHealth = lost && stillServes(degradation);
    const cost =
      (losesTraffic(episode) && "but gets requests that it cannot serve") ||
      (isIdledInHealth && "but is taken out of service although it answers") ||
      (lost && back && back.latest > LONG_WAIT && "but is slow to get its traffic back");
    const ending = cost || (!lost && "and stays ready");
    const message = `${container.name} sits out ${trouble} without a restart${ending ? `, ${ending}` : ""}.`;
    const details = sentences(traffic, lost && back && `It is ready again ${formatTimes(back)} after it recovers.`);
    return {
      id: "trouble-tolerated",
      status: cost ? "risk" : "ok",
      container: container.name,
      figures: { lasts },
      message,
      details,
      field: decider(episode),
      remedy: isIdledInHealth ? longerTimeout(run, degradation.phase.latency ?? 0) : undefined,
    };
  }
  const verb = assessRun(played, run).restarts ? "restarted" : "killed";
  const fact = `${container.name} is ${verb} by ${trouble}${share < 1 ? ` in ${formatShare(share)} of cases` : ""}`;
  const { latency } = degradation.phase;
  const timeout = formatSeconds(container.probes.liveness?.timeoutSeconds ?? 0);
  const slow = latency !== undefined && answerIn(degradation.phase, "liveness") === "ok";
  const why = slow ? `Liveness waits only ${timeout} for a reply, and kills` : "Liveness kills";
  const after = killedAfter(played, episode);
  return {
    id: "restarted-needlessly",
    status: "risk",
    container: container.name,
    figures: { lasts, after, share },
    message: `${fact}, though it would have recovered.`,
    details: sentences(
      `${why} ${container.name} after ${formatTimes(after)}.`,
      traffic,
      "Load or an outage reaches every replica, so they can all restart at once.",
    ),
    field: probeField(container, "liveness", slow ? "timeoutSeconds" : "failureThreshold"),
    remedy: slow ? longerTimeout(run, latency) : patienceFor(container, lasts),
  };
}

/** Lasting trouble that liveness ends, as it is meant to. */
function restarted(played: PlayedWorkload, episode: Episode): Verdict {
  const { run, degradation } = episode;
  const { spec: container } = run;
  const field = probeField(container, "liveness");
  const after = killedAfter(played, episode);
  const runs = runsIn(played.typical, container);
  const forced = run.exit?.code === SIGKILL_EXIT_CODE && formatSeconds(Math.round(run.end - (run.kill?.t ?? run.end)));
  const details = sentences(
    trafficNote(played, episode),
    forced && `It does not stop until SIGKILL, another ${forced} later.`,
  );
  const verdict = { id: "trouble-restarted", container: container.name, figures: { after }, details, field } as const;
  const began = formatSeconds(degradation.from);
  if (runs.filter(fatalDegradation).length > 1) {
    const cause = `it stops passing liveness ${began} after each start, and is killed ${formatTimes(after)} later`;
    const message = `${container.name} ${rhythm(runs)}: ${cause}.`;
    return {
      ...verdict,
      id: "trouble-recurs",
      status: "risk",
      message,
      details: sentences(...details, backOffNote(runs)),
    };
  }
  const when = `${container.name} ${formatTimes(after)} after ${onset(degradation)}`;
  if (!assessRun(played, run).restarts) {
    const message = `Liveness kills ${when}, and under restartPolicy Never nothing restarts it.`;
    return { ...verdict, status: "risk", message };
  }
  const gaps = played.timings.map((timing) => readyAgain(runsIn(timing, container), episode));
  const back = measured(gaps);
  if (!back || gaps.includes(undefined)) {
    const message = `Liveness kills ${when}, and it is ${back ? "not always" : "not"} ready again in the time shown.`;
    return { ...verdict, status: "unknown", message };
  }
  const cost =
    (isLongOutage(back, runs[run.turn + 1]) && `, but only after ${formatTimes(back)}`) ||
    (losesTraffic(episode) && ", but gets requests that it cannot serve meanwhile");
  return {
    ...verdict,
    status: cost ? "risk" : "ok",
    figures: { after, readyAgainAfter: back },
    message: `${container.name} recovers from ${hangs(degradation) ? "a hang" : "a failure"}${cost || ` in ${formatTimes(back)}`}.`,
    details: [`Liveness kills ${when}.`, ...details],
  };
}

/** How often a container restarts, back-off apart. */
function rhythm(runs: PlayedRun[]): string {
  const whole = runs.filter((run) => fatalDegradation(run) && run.exit);
  const mean = whole.reduce((sum, { start, end }) => sum + end - start, 0) / whole.length;
  return `restarts about every ${formatSeconds(mean < 20 ? Math.round(mean) : Math.round(mean / 5) * 5)}`;
}

/** From the beginning of the trouble until the next run is ready, unless that is killed as it starts. */
function readyAgain(runs: PlayedRun[], { run: { turn }, degradation }: Episode): number | undefined {
  const [troubled, next] = runs.slice(turn);
  if (!troubled || !next || killedWhileStarting(next)) return undefined;

  return since(troubled, degradation.from, eventsOf(next, signOfReturn(next.spec)));
}

/** Lasting trouble that nothing ends. */
function unnoticed(played: PlayedWorkload, episode: Episode): Verdict {
  const { run, degradation } = episode;
  const { spec: container } = run;
  const { liveness } = assessWritten(played, container).probes;
  const expected = reaction(played, run, degradation, "liveness");
  const blind = liveness && (hangs(degradation) || liveness.fault) && whyBlind(liveness);
  const trouble = hangs(degradation) ? "hang" : "lasting failure";
  const details = sentences(trafficNote(played, episode));
  const verdict = {
    id: "trouble-unnoticed",
    status: "risk",
    container: container.name,
    figures: {},
    details,
    field: decider(episode),
  } as const;
  if (expected) {
    const message = `${container.name} ${hangs(degradation) ? "hangs" : "fails"}, and liveness has yet to kill it when ${run.exit ? "it exits" : "the timeline ends"}.`;
    const after = later(expected.round, Math.max((liveness?.spec.initialDelaySeconds ?? 0) - degradation.from, 0));
    return {
      ...verdict,
      status: isLongOutage(after, undefined) ? "risk" : "unknown",
      figures: { after },
      message,
      details: [`Liveness takes ${formatTimes(after)} to kill it.`, ...details],
    };
  }
  const cannot = liveness?.fault?.type === "cannot-fail" ? "its liveness probe cannot fail" : "liveness cannot tell";
  const why = !liveness
    ? "it has no liveness probe"
    : blind
      ? `${cannot}, as ${blind}`
      : "its liveness probe still passes";
  return { ...verdict, message: `A ${trouble} of ${container.name} is never restarted: ${why}.` };
}

function onset(degradation: Degradation): string {
  const { latency } = degradation.phase;
  if (hangs(degradation)) return "it hangs";
  const slow = latency && answerIn(degradation.phase, "liveness") === "ok";
  return slow ? `its replies slow to ${formatSeconds(latency)}` : "it begins to fail";
}

function troubleName({ degradation }: Episode): string {
  const answers = [degradation.phase.probes, degradation.phase.liveness, degradation.phase.readiness];
  if (answers.includes("hang")) return "stalling";
  if (answers.includes("refuse")) return "refused connections";
  return answers.includes("fail") ? "failing checks" : `${formatSeconds(degradation.phase.latency ?? 0)} replies`;
}

function decider({ run: { spec: container } }: Episode): Verdict["field"] {
  if (container.probes.liveness) return probeField(container, "liveness");
  return container.probes.readiness ? probeField(container, "readiness") : { container: container.name, path: [] };
}

function longerTimeout({ spec: container }: PlayedRun, latency: number): Remedy {
  const timeoutSeconds = Math.ceil(latency) + 2;
  const kinds = WATCHING_PROBES.filter((kind) => (container.probes[kind]?.timeoutSeconds ?? Infinity) <= latency);
  const title = `Raise the ${kinds.join(" and ")} timeoutSeconds to ${timeoutSeconds}`;
  return { title, changes: kinds.flatMap((kind) => timingChanges(container, kind, { timeoutSeconds })) };
}
