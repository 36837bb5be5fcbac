import type { KillingProbe, ProbeKind } from "../../kubernetes/pod";
import { formatSeconds } from "../../util/duration";
import { sentences } from "../../util/words";
import { formatBudget } from "../time-range";
import type { Assessment, BlindSpot, ProbeFault, ProbeLimits, StartLimit, StartOutcome } from "./assessment";

// The words for an assessment that more than one view uses.

/** `Liveness` or `The startup probe`, to begin a sentence. */
export const killerName = (probe: KillingProbe): string => (probe === "liveness" ? "Liveness" : "The startup probe");

/** The same within a sentence. */
export const killerNoun = (probe: KillingProbe): string => killerName(probe).toLowerCase();

const BLIND_SPOTS: Record<Extract<BlindSpot, string>, string> = {
  "tcp-still-connects": "a hung process still accepts TCP connections",
  "exec-timeout-ignored":
    "before Kubernetes 1.20, and on GKE before 1.35, an exec probe that times out does not count as a failure",
};

/** Why a probe's result does not depend on the program, as a clause. */
export const whyFaulty = (fault: ProbeFault): string =>
  fault.type === "unresolved-port" ? "it names a port that the container does not declare" : fault.because;

/** Why a probe never fails for a hung program, as a clause. Nothing if it does. */
export function whyBlind({ fault, blindSpot }: ProbeLimits): string | undefined {
  if (fault && fault.type !== "cannot-pass") return whyFaulty(fault);
  return typeof blindSpot === "string" ? BLIND_SPOTS[blindSpot] : blindSpot?.because;
}

/** `survives with 19 s to spare`. */
export function describeSurvival({ spare }: StartOutcome): string {
  // Rounding up would promise a second that is not there.
  const seconds = spare < 10 ? Math.floor(spare * 10 + 1e-6) / 10 : Math.floor(spare + 1e-6);
  return `survives with ${seconds > 0 ? formatSeconds(seconds) : "nothing"} to spare`;
}

/** One probe's limits in a few phrases, such as "restarts 20–30 s after a hang". They claim no more than the text shows. */
export function describeLimits(assessment: Assessment, kind: ProbeKind): string[] {
  const { container, facts, version } = assessment;
  const probe = assessment.probes[kind];
  if (!probe) {
    return [container.role === "init" ? "not allowed on an init container" : `dropped by Kubernetes ${version.label}`];
  }
  if (probe.fault?.type === "cannot-pass") return ["cannot pass as written"];
  if (facts.open?.[kind] === "unreadable") return ["timing not known from this file"];
  if (probe.fault?.type === "cannot-fail") return ["cannot fail as written"];
  if (probe.fault) return [kind === "liveness" ? "cannot run: never restarts" : "cannot run: never ready"];
  const limit = certainStartLimit(assessment);
  const hasHook = container.hooks.preStop !== undefined;
  const delay = probe.spec.initialDelaySeconds;
  return sentences(
    kind === "liveness" &&
      `${hasHook ? "kill begins" : assessment.restarts ? "restarts" : "kills"} ${afterTrouble(probe)}`,
    kind === "liveness" && hasHook && "preStop runs first",
    kind === "readiness" && `traffic stops ${afterTrouble(probe)}`,
    kind === "readiness" && delay > 0 && `not ready before ${formatSeconds(delay)}`,
    limit?.probe === kind && `killed if not up in ${formatBudget(limit)}`,
    facts.open?.[kind] === "in-part" && "with defaults for the rest",
  );
}

/** The limit on a start, unless a startup probe that the text does not show may set another. */
export const certainStartLimit = ({ startLimit, facts }: Assessment): StartLimit | undefined =>
  facts.open?.startup === "unseen" ? undefined : startLimit;

function afterTrouble({ spec, onHang, onErrors }: ProbeLimits): string {
  if (onHang) return `${formatBudget(onHang)} after a hang`;
  const trouble = spec.handler === "tcpSocket" ? "the port closes" : "the check fails";
  return `${onErrors && formatBudget(onErrors)} after ${trouble}, never for a hang`;
}
