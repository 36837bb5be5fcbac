import { PROBE_DEFAULTS, PROBE_KINDS, type ProbeKind } from "../../kubernetes/pod";
import type { Conclusion } from "../explanation";
import { faultOf } from "../faults";
import { outlivedItsStart } from "../history/starting";
import {
  type ContainerHistory,
  countOf,
  failuresFor,
  failuresOf,
  firstTimeOf,
  type History,
  isByProbe,
  nowOf,
  ofType,
  SAME_MOMENT,
  type SightingOf,
  slackOf,
  stopsPod,
  timeOf,
} from "../history/types";
import { courseOf } from "./course";
import { causeOf, diagnose } from "./diagnosis";
import { adviceOn } from "./fault-advice";
import {
  capitalised,
  cite,
  killedWhen,
  kubectl,
  linesOf,
  probesNamed,
  quoting,
  spanOf,
  times,
  timesSeen,
} from "./wording";

/** As many as fail a probe by default. */
const NO_CHANCE = PROBE_DEFAULTS.failureThreshold;
const IF_STARTING = "If the program was still starting, add a startup probe that covers its start.";

/** Whether a probe's timeouts are its story, or a good part of it, and not a stray beside something that tells more. */
function timeoutsMatter(container: ContainerHistory, kind: ProbeKind, timeouts: SightingOf<"probe">[]): boolean {
  const lead = diagnose(failuresOf(container.seen, kind), container);
  if (!lead || lead.fault === "timeout" || lead.fault === "no-connection") return lead?.nature !== "wrong-probe";
  const endedARun = container.runs.some(
    (run) =>
      run.logged && run.kill?.reason === kind && diagnose(failuresOf(run.seen, kind), container)?.fault === "timeout",
  );
  return (
    endedARun || (lead.nature !== "wrong-probe" && countOf(timeouts) >= Math.max(NO_CHANCE, countOf(lead.failures) / 4))
  );
}

export function probeTimedOut(container: ContainerHistory, history: History): Conclusion | undefined {
  const killedStarting = container.runs.some((run) => run.killedStarting);
  const whileStopping = new Set(
    container.runs.flatMap(({ seen, kill, logged }) =>
      logged ? seen.filter((each) => firstTimeOf(each) > timeOf(kill)) : [],
    ),
  );
  // gRPC words a closed port as a timeout, so that counts only against a program that had been up.
  const ranOutOfTime = ({ outcome, probe }: SightingOf<"probe">): boolean =>
    outcome === "timeout" ||
    (outcome === "no-connection" &&
      probe === "liveness" &&
      !killedStarting &&
      ofType(container.seen, "kill").some(isByProbe));
  const all = ofType(container.seen, "probe").filter((seen) => ranOutOfTime(seen) && !whileStopping.has(seen));
  const kinds = PROBE_KINDS.filter((kind) => {
    const own = all.filter(({ probe }) => probe === kind);
    return own.length > 0 && timeoutsMatter(container, kind, own);
  });
  const timeouts = all.filter(({ probe }) => kinds.includes(probe));
  const last = timeouts.at(-1);
  if (!last) return undefined;

  const clauses = kinds.map((kind) => {
    const limit = container.spec?.probes[kind]?.timeoutSeconds;
    const own = timeouts.filter(({ probe }) => probe === kind);
    return `${timesSeen(own)}${spanOf(own)}${limit ? ` (timeoutSeconds ${limit})` : ""}`;
  });
  const kills = ofType(container.seen, "kill").concat(container.runs.flatMap(({ kill }) => kill ?? []));
  const kill = kills.findLast(({ reason }) => timeouts.some(({ probe, errored }) => probe === reason && !errored));
  const course = courseOf(kinds, timeouts, container, history);
  const others = kinds.slice(1).map((kind, index) => `, and its ${kind} probe ${clauses[index + 1]}`);
  const effect = kill
    ? ` The ${kill.reason} probe killed it.`
    : timeouts.every(({ errored }) => errored)
      ? " This kubelet discards such a result: the probe neither passes nor fails."
      : ` ${course.account}`;
  const { meaning, advice } = adviceOn("timeout", last.detail);
  const hasAnswered =
    course.isSporadic ||
    container.status?.ready?.value === true ||
    container.runs.some((run) => run.kill?.reason === "liveness" && outlivedItsStart(run, container));
  const mayBeStarting = kill?.reason === "liveness" && !container.hasStartupProbe && !killedStarting;
  const gravest = timeouts.filter(({ probe }) => probe === (kill?.reason ?? last.probe));
  return {
    id: "probe-timed-out",
    status: kill || course.lasts || container.status?.ready?.value === false ? undefined : "risk",
    probes: kinds,
    ...causeOf(diagnose(gravest, container)),
    message: `The ${kinds[0]} probe of ${container.label} timed out ${clauses[0]}${others.join("")}. ${meaning} The evidence does not tell a slow answer from none.${effect}`,
    advice: hasAnswered
      ? "It answers at other times, so look for what stalls it: CPU throttling, long pauses, a deadlock, a slow dependency, or a busy node or network. If it is only slow, raise timeoutSeconds."
      : `${advice}${mayBeStarting ? ` ${IF_STARTING}` : ""}`,
    citations: cite(gravest.at(-1), kill, ...kinds.map((kind) => timeouts.find(({ probe }) => probe === kind))),
  };
}

export function probeErrored(container: ContainerHistory): Conclusion | undefined {
  // A probe that meets a container in the act of stopping errors too, and means nothing.
  const errors = ofType(container.seen, "probe").filter(
    ({ errored, outcome, detail }) => errored && outcome !== "timeout" && faultOf(detail) !== "stopping",
  );
  const diagnosis = diagnose(errors, container);
  if (!diagnosis) return undefined;
  const { failures, last, nature } = diagnosis;
  const probes = PROBE_KINDS.filter((kind) => failures.some(({ probe }) => probe === kind));
  const isUnderstood = nature === "wrong-probe";
  return {
    id: "probe-errored",
    probes,
    ...causeOf(diagnosis),
    message: `The kubelet could not run ${probesNamed(probes)} of ${container.label}, and discards such attempts: they neither pass nor fail. ${isUnderstood ? diagnosis.account : `It said${quoting(last.detail)}`}`,
    advice: isUnderstood
      ? diagnosis.advice
      : "Try the probe's command with `kubectl exec`. If that fails in the same way, look at the container runtime on the node.",
    citations: cite(last, ...failures),
  };
}

/** Liveness doing its job, or at any rate nothing more that the evidence can show. */
export function livenessKill(container: ContainerHistory, history: History): Conclusion | undefined {
  const anyStarting = container.runs.some((run) => run.killedStarting);
  // Beside runs that were killed while starting, one whose times are too coarse to tell is no second story.
  const runs = container.runs.filter(
    (run) =>
      run.kill?.reason === "liveness" && !run.killedStarting && (!anyStarting || outlivedItsStart(run, container)),
  );
  const announced = ofType(container.seen, "kill").filter(({ reason }) => reason === "liveness");
  const last = runs.at(-1);
  const kill = last?.kill ?? (anyStarting ? undefined : announced.at(-1));
  const failures = failuresFor(last, container, "liveness");
  const before = failures.filter((seen) => !(firstTimeOf(seen) > timeOf(kill) + slackOf(kill) + SAME_MOMENT));
  const diagnosis = diagnose(before.length > 0 ? before : failures, container);
  if (!kill || diagnosis?.nature === "silent") return undefined;
  const after = killedWhen(runs);
  // The kubelet drops events when there are many, so their count may stop short.
  const restarts = container.status?.restarts ?? history.rows.at(-1)?.restarts ?? 0;
  const count = restarts > countOf(announced) ? `at least ${times(countOf(announced))}` : timesSeen(announced);
  const often = !anyStarting && announced.length > 0 ? ` ${count}` : "";
  const mayBeStarting = !container.hasStartupProbe && !runs.some((run) => outlivedItsStart(run, container));
  const ifStarting = mayBeStarting ? `${IF_STARTING} ` : "";
  const unshown = `The Unhealthy events in ${kubectl(history, "describe pod")} say why, for an hour. \`kubectl logs --previous\` shows what the program logged before the kill.`;
  const advice = {
    "wrong-probe": diagnosis?.advice ?? "",
    down: `${ifStarting}${mayBeStarting ? diagnosis?.advice : "It had been answering, so read why it stopped with `kubectl logs --previous`."}`,
    "says-no": `${diagnosis?.advice ?? unshown} ${ifStarting}If a restart does not cure the fault, as when a dependency is down, liveness should not test for it.`,
  };
  return {
    id: "liveness-kill",
    probes: ["liveness"],
    ...causeOf(diagnosis),
    message: `The liveness probe killed ${container.label}${often}${after ? `${often && ","} ${after} after it started` : ""}. ${diagnosis?.account ?? "The evidence does not show why the probe failed."}`,
    advice: advice[diagnosis?.nature ?? "says-no"],
    citations: cite(kill, diagnosis?.last, ...linesOf(last)),
  };
}

/** Readiness failing in a container that runs and that nothing has killed. */
export function notReady(container: ContainerHistory, history: History): Conclusion | undefined {
  const run = container.runs.at(-1);
  const failures = failuresOf(container.seen, "readiness");
  const last = failures.at(-1);
  const isStopping = history.seen.some((seen) => stopsPod(seen) || seen.type === "kill");
  if (!last || run?.ending || isStopping || container.runs.length > 1) return undefined;
  const recovered =
    container.status?.ready?.value ??
    // The log does not say which of a pod's containers became ready.
    ofType(history.seen, "ready").some(
      (seen) => (seen.container ?? container.name) === container.name && timeOf(seen) > timeOf(last),
    );
  // Without a status, only failures that go on to the end show it.
  const { periodSeconds, failureThreshold } = container.spec?.probes.readiness ?? PROBE_DEFAULTS;
  const since = nowOf(history) - (failureThreshold + 1) * periodSeconds;
  const recent = failures.filter((seen) => timeOf(seen) >= since);
  if (recovered || (!container.status && countOf(recent) < failureThreshold)) return undefined;
  const diagnosis = diagnose(failures, container);
  if (diagnosis?.nature === "silent" && !container.status) return undefined;
  const counted = diagnosis?.failures ?? failures;
  const effect = "Readiness restarts nothing; it keeps the pod out of its Services and holds up a rollout.";
  const liveness = failuresOf(container.seen, "liveness").filter(({ detail }) => faultOf(detail) === diagnosis?.fault);
  const also =
    liveness.length > 0
      ? ` Its liveness probe failed in the same way ${timesSeen(liveness)}, and enough of those in a row restart it.`
      : "";
  return {
    id: "not-ready",
    probes: ["readiness"],
    ...causeOf(diagnosis),
    message: `${capitalised(container.label)} ${container.status ? "is not ready" : "may not be ready"}: its readiness probe failed ${timesSeen(counted)}${spanOf(counted)}. ${diagnosis?.account}${also}`,
    advice: diagnosis?.nature === "silent" ? effect : `${diagnosis?.advice} ${effect}`,
    citations: cite(diagnosis?.last, container.status?.ready, liveness.at(-1), last, failures[0]),
  };
}
