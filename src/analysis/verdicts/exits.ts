import type { ContainerSpec } from "../../kubernetes/pod";
import { eventWith, programOf } from "../../simulator/scenario";
import { eventsOf } from "../../simulator/trace";
import { formatSeconds } from "../../util/duration";
import { sentences } from "../../util/words";
import { killedWhileStarting, type PlayedRun } from "../played-run";
import { exactly } from "../time-range";
import { isLongOutage, signOfReturn } from "./harm";
import type { PlayedWorkload } from "./played-workload";
import { backOffNote, finalPhase, regressionNote, runsIn } from "./played-workload";
import { formatTimes, measured } from "./times";
import type { Verdict } from "./verdict";

/** By when the kubelet has restarted a container, or put it in back-off. */
const RESTART_SECONDS = 5;

/** For programs that end by themselves, and a pod that ends with them or at its deadline. */
export function exitVerdicts(played: PlayedWorkload): Verdict[] {
  const ended = ending(played);
  return [
    ...(ended ? [ended] : []),
    ...played.pod.containers.flatMap((container) => abandoned(played, container) ?? crashes(played, container) ?? []),
  ];
}

function ending(played: PlayedWorkload): Verdict | undefined {
  const { runs } = played.typical;
  const final = finalPhase(played);
  if (!final || final.t >= (eventWith(played.scenario, "delete-pod")?.at ?? Number.POSITIVE_INFINITY)) return undefined;
  if (final.reason === "DeadlineExceeded") {
    const deadline = played.pod.activeDeadlineSeconds ?? final.t;
    const message = `The pod fails after ${formatSeconds(deadline)}: activeDeadlineSeconds ends it while it is still running.`;
    return {
      id: "pod-deadline-exceeded",
      status: "fails",
      figures: { after: exactly(deadline) },
      message,
      details: [],
      field: { path: ["activeDeadlineSeconds"] },
    };
  }
  const own = runs.filter(({ spec: container, exit }) => container.role !== "sidecar" && exit);
  const last = (final.phase === "Failed" ? own.findLast(({ exit }) => exit?.code !== 0) : undefined) ?? own.at(-1);
  if (!last) return undefined;
  const { name } = last.spec;
  const ended = {
    id: final.phase === "Succeeded" ? "pod-succeeded" : "pod-failed",
    container: name,
    figures: { exitCode: last.exit?.code, after: exactly(Math.round(last.end - last.start)) },
  } as const;
  if (last.kill) {
    const message = `The pod ends as ${final.phase}, since ${name} exits with ${last.exit?.code} when it is killed.`;
    return { ...ended, status: "risk", message, details: [], field: { path: ["restartPolicy"] } };
  }
  const exits = `${name} exits with ${last.exit?.code} after ${formatSeconds(last.end - last.start)}`;
  if (final.phase === "Succeeded")
    return { ...ended, status: "ok", message: `The pod succeeds: ${exits}.`, details: [] };
  return {
    ...ended,
    status: "fails",
    message: `The pod fails: ${exits}, and nothing restarts it.`,
    details: [],
    field: { path: ["restartPolicy"] },
  };
}

/** A container that fails for good while others keep the pod running. */
function abandoned(played: PlayedWorkload, container: ContainerSpec): Verdict | undefined {
  const last = runsIn(played.typical, container).at(-1);
  if (!last?.exit?.code || last.kill || container.role !== "regular" || finalPhase(played)) return undefined;
  const isDue = played.typical.trace.duration - last.end < RESTART_SECONDS || eventsOf(last, "backoff").length > 0;
  if (isDue || eventWith(played.scenario, "delete-pod")) return undefined;
  return {
    id: "not-restarted",
    status: "fails",
    container: container.name,
    figures: { exitCode: last.exit.code, after: exactly(Math.round(last.end - last.start)) },
    message: `${container.name} exits with ${last.exit.code}, and nothing restarts it.`,
    details: ["The pod keeps running with its other containers, and is not ready."],
    field: { path: ["restartPolicy"] },
  };
}

function crashes(played: PlayedWorkload, container: ContainerSpec): Verdict | undefined {
  const runs = runsIn(played.typical, container);
  const comesBack = (run: PlayedRun): boolean => run !== runs.at(-1) || eventsOf(run, "backoff").length > 0;
  const all = runs.filter((run) => run.exit && !run.kill && comesBack(run));
  // No manifest survives a what-if that crashes it for ever, so what is judged is how it comes back from one crash.
  const isImagined = played.isTrouble && !programOf(played.target.programs, container.name)?.script?.exit;
  const crashed = isImagined ? all.slice(0, 1) : all;
  const [first] = crashed;
  if (!first?.exit || container.role === "init") return undefined;
  const exits = `${container.name} exits with ${first.exit.code}`;
  const field = { container: container.name, path: [] };
  if (crashed.length > 1 && runs.at(-1)?.program.exit) {
    const after = measured(crashed.map(({ start, end }) => end - start));
    const when = after?.latest === 0 ? "as soon as it starts" : `${formatTimes(after)} after each start`;
    const blame = first.exit.code === 0 ? "and restartPolicy Always restarts it even so" : "and no probe is to blame";
    const message = `${container.name} keeps restarting: it exits with ${first.exit.code} by itself ${when}, ${blame}.`;
    return {
      id: "crash-loop",
      status: "fails",
      container: container.name,
      figures: { exitCode: first.exit.code, after },
      message,
      details: sentences(backOffNote(runs)),
      field,
    };
  }
  const gaps = played.timings.map((timing) => {
    const [crash, ...rest] = runsIn(timing, container).slice(first.index);

    const [ready] = rest
      .slice(crashed.length - 1)
      .flatMap((run) => (killedWhileStarting(run) ? [] : eventsOf(run, signOfReturn(container))));
    return crash && ready && ready.t - crash.end;
  });
  const back = measured(gaps);
  const times = crashed.length > 1 ? ` in ${crashed.length} runs` : "";
  const isBack = back && !gaps.includes(undefined);
  const isLong = isLongOutage(back, runs[first.index + crashed.length]);
  const message = isBack
    ? `${container.name} recovers from a crash${isLong ? ", but only after" : " in"} ${formatTimes(back)}.`
    : `${container.name} is restarted after a crash, and is ${back ? "not always" : "not"} ready again in the time shown.`;
  const isReported = runs.slice(first.index + 1).some((run) => eventsOf(run, "ready").length > 0);
  const fault = !isReported && container.role === "sidecar" && regressionNote(played, "sidecar-status-stuck");
  return {
    id: "crash-recovered",
    status: fault || isLong ? "risk" : isBack ? "ok" : "unknown",
    container: container.name,
    figures: { exitCode: first.exit.code, readyAgainAfter: back },
    message,
    details: sentences(
      fault,
      all.length > crashed.length ? `Here ${exits} every time, which no probe can mend.` : `${exits}${times}.`,
      backOffNote(runs),
    ),
    field,
  };
}
