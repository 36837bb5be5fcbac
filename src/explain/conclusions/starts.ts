import { formatBudget } from "../../analysis/time-range";
import type { KillingProbe } from "../../kubernetes/pod";
import { probeKey } from "../../kubernetes/pod";
import { REGRESSIONS } from "../../kubernetes/regressions";
import { describeReleases } from "../../kubernetes/releases";
import type { Conclusion } from "../explanation";
import { wasReadyMeanwhile } from "../history/starting";
import { type ContainerHistory, failuresFor, ofType, timeOf } from "../history/types";
import { causeOf, type Diagnosis, diagnose } from "./diagnosis";
import { cite, killedWhen, linesOf, roughly } from "./wording";

export function startupProbeSkipped(container: ContainerHistory): Conclusion | undefined {
  const run = container.runs.find((each) => each.skippedStartup);
  if (!run?.skippedStartup) return undefined;
  const { failure, proof, after } = run.skippedStartup;
  const ranLater = proof.type === "probe" && timeOf(proof) > timeOf(run.start);
  const fault = REGRESSIONS[ranLater ? "started-inherited" : "startup-probe-skipped"];
  const basis = ranLater
    ? "The startup probe was still failing after that."
    : proof.type === "started"
      ? "The log shows the startup probe passing for an earlier start, and not for this one."
      : "On an earlier start the startup probe was still failing at that age; here it never failed.";
  return {
    id: "startup-probe-skipped",
    message: `After a restart, liveness ${run.logged ? "probed" : "killed"} ${container.label} ${roughly(after)} into its life, before its startup probe had passed. ${basis}`,
    advice: `This is the kubelet's fault, not the manifest's: kubernetes/kubernetes${fault.source}, in ${describeReleases(fault.releases)}. Check the node's version; it is fixed in ${fault.fixedIn}. Until then, give liveness an initialDelaySeconds longer than the start-up.`,
    citations: cite(failure, proof, ...linesOf(run)),
  };
}

export function killedWhileStarting(container: ContainerHistory): Conclusion | undefined {
  const runs = container.runs.filter((run) => run.killedStarting);
  const last = runs.at(-1);
  const kill = last?.kill ?? ofType(container.seen, "kill").findLast(({ reason }) => reason === "startup");
  if (!kill) return undefined;
  const kind = kill.reason === "startup" ? "startup" : "liveness";
  const diagnosis = diagnose(failuresFor(last, container, kind), container);
  const after = killedWhen(runs);
  const when = after ? ` ${after} after it started` : "";
  const budget = container.assessment?.probes[kind]?.fromStart;
  const basis = kind === "liveness" && budget ? `: the probe gives up after ${formatBudget(budget)} of failures` : "";
  return {
    id: "killed-while-starting",
    probes: [kind],
    ...causeOf(diagnosis),
    ...(diagnosis?.nature === "down" &&
      container.spec && { field: { container: container.name, path: [probeKey(kind)] } }),
    message: `The ${kind} probe killed ${container.label}${when}, without having passed once${basis}.${diagnosis ? ` ${diagnosis.account}` : ""}`,
    advice: adviceOnStart(container, kind, diagnosis),
    citations: cite(kill, diagnosis?.last, ...linesOf(last)),
  };
}

function adviceOnStart(container: ContainerHistory, kind: KillingProbe, diagnosis: Diagnosis | undefined): string {
  if (kind === "liveness" && container.hasStartupProbe)
    return "The startup probe should have held liveness back. Mend that first.";
  if (diagnosis?.nature === "wrong-probe") return `More time will not help. ${diagnosis.advice}`;
  if (wasReadyMeanwhile(container))
    return "More time is unlikely to help: readiness passed meanwhile. Compare this probe with the readiness probe.";
  const remedy =
    kind === "startup"
      ? "give the startup probe a failureThreshold that covers it"
      : "add a startup probe that covers it";
  const ifSlow = `If the program is slow to start, find out how long it needs and ${remedy}.`;
  if (!diagnosis) return `${ifSlow} The pod's Unhealthy events say why the probe failed.`;
  return diagnosis.nature === "down" ? `${ifSlow} ${diagnosis.advice}` : `${diagnosis.advice} ${ifSlow}`;
}
