import { conditionMet, conditionsField, wakesOnCreation } from "../../kubernetes/machine-health";
import type { SimulationInput } from "../../simulator/input";
import { eventWith } from "../../simulator/scenario";
import type { HealthCheckSubject } from "../../simulator/subject";
import type { Trace } from "../../simulator/trace";
import { eventsOf } from "../../simulator/trace";
import { formatSeconds } from "../../util/duration";
import type { Outcomes } from "../outcomes";
import type { SimulationRequest } from "../target";
import { exactly, formatShare } from "../time-range";
import type { Verdict } from "../verdicts/verdict";
import { deadNodeClause } from "./wording";

/** What a MachineHealthCheck does in a scenario. Whether a node recovers before it acts can depend on the timing. */
export function healthCheckVerdict(request: SimulationRequest, { typical, timings }: Outcomes): Verdict {
  const { subject } = request.target;
  if (subject.type !== "health-check") throw new Error(`${subject.kind} is no health check.`);
  const usual = verdictOn({ ...request, subject, seed: typical.seed }, typical.trace);
  const share = timings.filter(({ trace }) => eventsOf(trace, "remediate").length > 0).length / timings.length;
  if (usual.status === "fails" || share === 0 || share === 1) return usual;
  const message = `A machine is remediated at ${formatShare(share)} of timings: it depends on when its node's failure is noticed.`;
  return { ...usual, id: "machine-remediated", status: "risk", figures: { share }, message };
}

type Input = SimulationInput<HealthCheckSubject>;

function verdictOn(input: Input, trace: Trace): Verdict {
  const { check } = input.subject;
  const remedies = eventsOf(trace, "remediate");
  const blocked = eventsOf(trace, "remediation-blocked")[0]?.cause;
  const details = blocked ? [`The short circuit holds remediation back when ${blocked.text}.`] : [];
  const verdict = { figures: {}, details, field: conditionsField(check) };
  const always = conditionMet(check, "healthy");
  if (always) {
    const message = `Every healthy node counts as unhealthy: ${always.type} is ${always.status} when all is well.`;
    return { ...verdict, id: "healthy-machine-remediated", status: "fails", message };
  }
  const tooSlow = remedies.find(({ cause }) => cause?.field?.path[0] === "nodeStartupTimeout");
  if (tooSlow) {
    const limit = check.nodeStartupTimeoutSeconds;
    const message = `A new machine is remediated after ${formatSeconds(limit)}, before it has joined, and so is each replacement that is as slow.`;
    return {
      id: "healthy-machine-remediated",
      status: "fails",
      figures: { limit: exactly(limit) },
      message,
      details,
      field: tooSlow.cause?.field,
    };
  }
  const [remedy] = remedies;
  const failures = eventsOf(trace, "node-unhealthy");
  if (remedy) {
    const after = remedy.t - (failures.findLast(({ machine }) => machine === remedy.machine)?.t ?? 0);
    return {
      ...verdict,
      id: "machine-remediated",
      status: "ok",
      figures: { after: exactly(Math.round(after)) },
      message: `The check remediates a machine ${formatSeconds(after)} after its node turns unhealthy.`,
      details: [`A ${deadNodeClause(check, input.version)}.`, ...details],
    };
  }
  if (blocked) {
    const message = `Nothing is remediated: ${blocked.text}.`;
    return { id: "remediation-blocked", status: "risk", figures: {}, message, details: [], field: blocked.field };
  }
  const [failure] = failures;
  if (failure) return { ...verdict, ...whyIdle(input, trace, failure.t) };
  const message = "No node turns unhealthy, and nothing is remediated.";
  return { id: "machines-left-alone", status: "ok", figures: {}, message, details };
}

function whyIdle(
  { subject: { check }, scenario, version }: Input,
  trace: Trace,
  failedAt: number,
): Omit<Verdict, "figures"> {
  const ignored = { id: "dead-node-ignored", status: "risk" } as const;
  if (!conditionMet(check, "silent")) {
    const details = ["A dead node's Ready condition turns Unknown, not False."];
    return { ...ignored, message: "The dead node is never remediated: no condition matches it.", details };
  }
  const created = eventWith(scenario, "create-check")?.at ?? 0;
  if (created > failedAt && !wakesOnCreation(check, version)) {
    const message = "The dead node is never remediated: on OpenShift 4.1 a check created after the failure lies idle.";
    const details = ["That controller wakes only when a node changes. From 4.2, creating the check wakes it too."];
    return { ...ignored, message, details };
  }
  const recovers = eventsOf(trace, "node-healthy").length > 0;
  const message = recovers
    ? "The node recovers before the check acts, and nothing is remediated."
    : `Nothing is remediated in the ${formatSeconds(trace.duration)} that are shown.`;
  return { id: "machines-left-alone", status: recovers ? "ok" : "unknown", message, details: [] };
}
