import { GRACE_FIELD } from "../../kubernetes/field-ref";
import { DEFAULT_GRACE_SECONDS, SIGKILL_EXIT_CODE } from "../../kubernetes/pod";
import { ENDLESS_HOOK_SECONDS, eventWith, programOf } from "../../simulator/scenario";
import type { EventOf } from "../../simulator/trace";
import { eventsOf } from "../../simulator/trace";
import { formatSeconds } from "../../util/duration";
import { sentences } from "../../util/words";
import type { PlayedRun } from "../played-run";
import { graceFor } from "../remedies";
import { assessRun } from "../risk";
import { exactly } from "../time-range";
import { serves } from "./harm";
import { lateRequests } from "./late-requests";
import type { PlayedWorkload } from "./played-workload";
import { regressionNote } from "./played-workload";
import type { Verdict } from "./verdict";

/** How a deleted pod stops: the slowest of its containers decides. */
export function deletionVerdicts(played: PlayedWorkload): Verdict[] {
  const deletion = eventWith(played.scenario, "delete-pod");
  const { runs, trace } = played.typical;
  if (!deletion || deletion.at >= trace.duration) return [];
  const stopped = runs.filter(({ kill, end }) => kill && end > deletion.at);
  const slowest = (candidates: PlayedRun[]): PlayedRun | undefined => candidates.toSorted((a, b) => b.end - a.end)[0];
  // A sidecar is the last to go only because it waits for the others.
  const forced = stopped.filter(({ exit }) => !exit || exit.code === SIGKILL_EXIT_CODE);
  const [run] = [forced, stopped].flatMap(
    (group) => slowest(group.filter(({ spec: container }) => container.role === "regular")) ?? slowest(group) ?? [],
  );
  if (!run) return [];
  const last = slowest(stopped) ?? run;
  const total = Math.round(last.end - deletion.at);
  const read: typeof killed = run.exit?.code === SIGKILL_EXIT_CODE ? killed : clean;
  const verdict = (run.exit ? read : stuck)(played, run, total);
  const restarted = run.start > deletion.at;
  const notes = sentences(
    last.exit &&
      last.end - run.end >= 1 &&
      `${last.spec.name} is the last to stop, ${formatSeconds(Math.round(last.end - run.end))} later.`,
    restarted &&
      `A probe was already killing ${run.spec.name}, so it was restarted and then given a second grace period.`,
    hookOf(run)?.result === "failure" &&
      `The preStop hook of ${run.spec.name} fails. The kubelet reports it and carries on at once.`,
    (hookOf(run)?.took ?? 0) >= 1 && regressionNote(played, "prestop-extends-grace"),
  );
  const lingers = eventWith(played.scenario, "restart-kubelet") && eventsOf(trace, "pod-gone").length === 0;
  const fault = lingers && regressionNote(played, "termination-left-unfinished");
  const figures = { after: exactly(total), ...verdict.figures };
  const stop: Verdict = {
    ...verdict,
    container: run.container,
    figures,
    status: fault ? "risk" : verdict.status,
    details: sentences(fault, ...verdict.details, ...notes),
  };
  const [peer] = leftWithoutPeer(played, stopped);
  const late = lateRequests(played, trace, "stop-drops-requests");
  const lost = late && late.container !== peer?.container ? [late] : [];
  return [stop, ...(peer ? [peer] : []), ...untimedHook(played, stopped), ...lost];
}

const sigtermOf = (run: PlayedRun): number => eventsOf(run, "sigterm")[0]?.t ?? run.end;

/** Regular containers are stopped side by side, so one can be gone while another still counts on it. */
function leftWithoutPeer({ target }: PlayedWorkload, stopped: PlayedRun[]): Verdict[] {
  const regular = stopped.filter(({ spec }) => spec.role === "regular");
  const isProxy = ({ container }: PlayedRun): boolean => programOf(target.programs, container)?.isProxy === true;
  for (const early of regular.filter(({ exit }) => exit)) {
    if (!isProxy(early) && !serves(early.spec)) continue;
    const draining = regular.find(
      (run) => !isProxy(run) && (isProxy(early) ? run.end : sigtermOf(run)) - early.end >= 1,
    );
    if (!draining) continue;
    const gap = formatSeconds(Math.round(draining.end - early.end));
    return [
      {
        id: "stop-drops-requests",
        status: "risk",
        container: early.container,
        figures: {},
        message: `${early.container} exits ${gap} before ${draining.container} has drained, so requests that need it are lost.`,
        details: [`Give ${early.container} a preStop hook that outlasts ${draining.container}, or make it a sidecar.`],
        field: { container: early.container, path: early.spec.hooks.preStop ? ["lifecycle", "preStop"] : [] },
      },
    ];
  }
  return [];
}

/** A hook whose command does not show its time was played as instant. */
function untimedHook(played: PlayedWorkload, stopped: PlayedRun[]): Verdict[] {
  const run = stopped.find((each) => {
    const hook = each.spec.hooks.preStop;
    return hook && hook.sleepSeconds === undefined && !each.program.preStop && hookOf(each)?.result === "success";
  });
  if (!run) return [];
  const { grace } = assessRun(played, run).stop.delete;
  return [
    {
      id: "stops-cleanly",
      status: "unknown",
      container: run.container,
      figures: { limit: exactly(grace) },
      message: `${run.container} is killed if its preStop hook and its shutdown take more than ${formatSeconds(grace)} together.`,
      details: ["The hook's command does not show how long it takes."],
      field: { container: run.container, path: ["lifecycle", "preStop"] },
    },
  ];
}

function clean(played: PlayedWorkload, run: PlayedRun): Verdict {
  const { spec: container, end } = run;
  const { sigterm, sigkill } = assessRun(played, run).stop.delete;
  const signalled = sigtermOf(run);
  const hook = sigterm > 0 ? `Its preStop hook takes ${formatSeconds(sigterm)}, and then it ` : "It ";
  const exits =
    end - signalled < 0.5 ? "exits on SIGTERM" : `exits ${formatSeconds(Math.round(end - signalled))} after SIGTERM`;
  const spare = Math.max(Math.round(sigkill - (end - (run.kill?.t ?? end))), 0);
  const own = Math.round(end - (eventWith(played.scenario, "delete-pod")?.at ?? end));
  const failed = hookOf(run)?.result === "failure" || hookOf(run)?.result === "cut-off";
  return {
    id: "stops-cleanly",
    status: failed || spare === 0 ? "risk" : "ok",
    figures: { spare },
    message: `${container.name} stops ${own === 0 ? "at once" : `in ${formatSeconds(own)}`}, ${formatSeconds(spare)} before SIGKILL is due.`,
    details: [`${hook}${exits}.`],
    field: container.hooks.preStop ? { container: container.name, path: ["lifecycle", "preStop"] } : GRACE_FIELD,
  };
}

function killed(played: PlayedWorkload, run: PlayedRun, total: number): Verdict {
  const { spec: container, program } = run;
  const { container: timed, pod, stop } = assessRun(played, run);
  const hook = timed.hooks.preStop?.sleepSeconds ?? 0;
  const { grace, sigterm, sigkill } = stop.delete;
  const fact = `${container.name} ends in SIGKILL after ${formatSeconds(total)}:`;
  const left = formatSeconds(sigkill - sigterm);
  const needs = typeof program.onSigterm === "object" ? program.onSigterm.exitAfter : undefined;
  const forced = { id: "stop-forced", status: "risk", figures: { needs, limit: exactly(sigkill - sigterm) } } as const;
  if (hook === ENDLESS_HOOK_SECONDS) {
    return {
      ...forced,
      message: `${fact} its preStop hook does not return within the ${formatSeconds(grace)} grace period.`,
      details: [`That leaves it ${left} after SIGTERM. Run the hook under timeout.`],
      field: { container: container.name, path: ["lifecycle", "preStop"] },
    };
  }
  if (hook > 0 && hook >= grace) {
    return {
      ...forced,
      message: `${fact} its preStop hook ${hook > grace ? "outlasts" : "uses up"} the ${formatSeconds(grace)} grace period, which leaves it ${left} after SIGTERM.`,
      details: [],
      field: { container: container.name, path: ["lifecycle", "preStop"] },
      remedy: graceFor(pod, hook, Math.max(needs ?? 0, DEFAULT_GRACE_SECONDS)),
    };
  }
  if (program.onSigterm === "ignore") {
    const message = `${fact} it ignores SIGTERM, so every deletion waits out the grace period.`;
    return { ...forced, message, details: [], field: { container: container.name, path: [] } };
  }
  const cause = needs
    ? `needs ${formatSeconds(needs)} after SIGTERM, ${needs > sigkill - sigterm ? `but has only ${left}` : "which is all that it has"}`
    : "is still running when the grace period ends";
  return {
    ...forced,
    message: `${fact} it ${cause}.`,
    details: [],
    field: GRACE_FIELD,
    remedy: needs ? graceFor(pod, hook, needs + 5) : undefined,
  };
}

function stuck(played: PlayedWorkload, { spec: container }: PlayedRun, total: number): Verdict {
  if (!eventWith(played.scenario, "hang-runtime")) {
    return {
      id: "stop-stuck",
      status: "unknown",
      figures: {},
      message: `${container.name} is still stopping after ${formatSeconds(total)}, when the timeline ends.`,
      details: [],
      field: GRACE_FIELD,
    };
  }
  return {
    id: "stop-stuck",
    status: "risk",
    figures: {},
    message: `The pod is stuck Terminating: the runtime never completes the stop of ${container.name}, so no SIGKILL lands.`,
    details: ["No hook or program can hold a pod past its grace period; only the node can."],
  };
}

const hookOf = (run: PlayedRun): EventOf<"hook"> | undefined =>
  eventsOf(run, "hook").find(({ hook }) => hook === "preStop");
