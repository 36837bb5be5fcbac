import { eventWith } from "../../simulator/scenario";
import { eventsOf } from "../../simulator/trace";
import { sentences } from "../../util/words";
import { probeField } from "../changes";
import type { Played } from "../outcomes";
import { killedWhileStarting, type PlayedRun, upAt } from "../played-run";
import type { PlayedWorkload } from "./played-workload";
import { becomesReady, finalPhase, regressionNote } from "./played-workload";
import { formatTimes, measured } from "./times";
import type { Verdict } from "./verdict";

const FORGETS = "Failure counts and back-off are forgotten.";
const HARMLESS = { id: "kubelet-restart-harmless", status: "ok", figures: {} } as const;

/** What a running pod notices of a kubelet restart. */
export function kubeletRestartVerdicts(played: PlayedWorkload): Verdict[] {
  const at = eventWith(played.scenario, "restart-kubelet")?.at;
  if (at === undefined || at >= played.typical.trace.duration) return [];
  const endsStartup = regressionNote(played, "kubelet-restart-ends-startup");
  const regressions = sentences(endsStartup, regressionNote(played, "no-restarts-after-kubelet-restart"));
  const survivors = played.timings.flatMap(({ runs }) => runs).filter(({ start, end }) => start < at && end > at);
  const starting = survivors.filter((run) => !eventsOf(run, "started").some(({ t }) => t < at));
  const victim = starting.find(
    (run) => killedWhileStarting(run) && run.kill?.reason === "liveness" && run.spec.probes.startup,
  );
  if (victim) {
    const counts = endsStartup ? "it counts as started" : "for a moment it counts as started";
    const message = `A kubelet restart can kill ${victim.spec.name} as it starts: ${counts}, and liveness runs.`;
    return [
      {
        id: "kubelet-restart-kills",
        status: "risk",
        container: victim.container,
        figures: {},
        message,
        details: regressions,
        field: probeField(victim.spec, "liveness"),
      },
    ];
  }

  const before = played.typical.trace.events.findLast(({ type, t }) => type.startsWith("pod-") && t < at);
  const details = [FORGETS, ...regressions];
  if (before?.type !== "pod-ready") return [notYetReady(played, starting, details)];

  const rerun = survivors.find((run) => eventsOf(run, "probe").some(({ t, probe }) => probe === "startup" && t > at));
  const gaps = played.timings.map((timing) => unreadyFor(timing, at));
  const longest = Math.max(...gaps);
  if (longest < 1) {
    const message = `Keeps running through a kubelet restart, and ${longest > 0 ? "is unready for under a second" : "its readiness does not change"}.`;
    return [{ ...HARMLESS, message, details }];
  }
  const probed = rerun ?? survivors.find(({ spec: container }) => container.probes.readiness);
  const kind = rerun ? "startup" : "readiness";
  const cause = probed ? `: the ${kind} probe of ${probed.spec.name} has to pass again` : "";
  return [
    {
      id: "kubelet-restart-disturbs",
      status: "risk",
      container: probed?.container,
      figures: { readyAgainAfter: measured(gaps) },
      message: `Keeps running through a kubelet restart, but is unready for ${formatTimes(measured(gaps))}${cause}.`,
      details: ["It happens to every such pod on the node at once. From 1.35 they stay ready.", ...details],
      field: probed && probeField(probed.spec, kind),
    },
  ];
}

function notYetReady(played: PlayedWorkload, starting: PlayedRun[], details: string[]): Verdict {
  const premature = starting.find((run) => {
    const [ready] = eventsOf(run, "ready");
    return run.spec.probes.startup && ready && ready.t < run.start + (upAt(run, "startup") ?? Infinity);
  });
  if (!premature) {
    const status = played.timings.every(becomesReady) || finalPhase(played) ? "ok" : "unknown";
    return { ...HARMLESS, status, message: "The kubelet restarts while the pod is not ready.", details };
  }
  const { spec: container } = premature;
  const message = `Just after the kubelet restart, ${container.name} counts as ready although its startup probe has never passed.`;
  return {
    id: "kubelet-restart-disturbs",
    status: "risk",
    container: container.name,
    figures: {},
    message,
    details,
    field: probeField(container, "startup"),
  };
}

/** Each probe worker can make the pod unready in its turn, so this is the longest spell until something stops. */
function unreadyFor({ trace }: Played, at: number): number {
  const until =
    trace.events.find(({ type, t }) => t >= at && (type === "kill" || type === "exit"))?.t ?? trace.duration;
  const losses = eventsOf(trace, "pod-unready").filter(({ t }) => t >= at && t < until);
  const returns = eventsOf(trace, "pod-ready");
  return Math.max(0, ...losses.map((lost) => (returns.find(({ t }) => t >= lost.t)?.t ?? trace.duration) - lost.t));
}
