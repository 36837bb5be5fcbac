import type { FieldRef } from "../../kubernetes/field-ref";
import { type ProbeKind, probeKey } from "../../kubernetes/pod";
import { groupBy } from "../../util/groups";
import { type Fault, faultOf } from "../faults";
import { type ContainerHistory, countOf, firstTimeOf, timeOf } from "../history/types";
import type { ProbeOutput, Sighting } from "../model";
import { adviceOn, type FaultAdvice } from "./fault-advice";
import { timesSeen } from "./wording";

export type Failure = Sighting & ProbeOutput & { probe?: ProbeKind };

/** The fault that best accounts for some failures of a probe. */
export interface Diagnosis extends FaultAdvice {
  fault: Fault;
  /** The failures that show it, by time. */
  failures: Failure[];
  last: Failure;
  /** Sentences: the message, what it means, and what else went wrong. */
  account: string;
  field?: FieldRef;
}

/** One such answer outweighs this many refusals: every restart brings refusals, and no start brings a 404. */
const WRONG_PROBE_WEIGHT = 10;

/** A timeout may have left no message. */
export const faultIn = ({ outcome, detail }: Failure): Fault => (outcome === "timeout" ? "timeout" : faultOf(detail));

export function diagnose(failures: Failure[], container: ContainerHistory): Diagnosis | undefined {
  const groups = Array.from(groupBy(failures, faultIn), ([fault, alike]) => {
    const last = alike.at(-1) as Failure;
    return {
      ...adviceOn(fault, last.detail, last.probe && container.requests?.[last.probe]),
      fault,
      failures: alike,
      last,
    };
  });
  type Group = (typeof groups)[number];
  const weightOf = ({ nature, failures: alike }: Group): number =>
    countOf(alike) * (nature === "wrong-probe" ? WRONG_PROBE_WEIGHT : 1);
  // What ended before something else began is history. But a stop follows every kill, and one failure may be chance.
  const isOver = ({ last }: Group): boolean =>
    groups.some(
      (later) => later.nature !== "down" && weightOf(later) > 2 && firstTimeOf(later.failures[0]) > timeOf(last),
    );
  const [lead, ...others] = groups
    .toReversed()
    .sort((a, b) => Number(isOver(a)) - Number(isOver(b)) || weightOf(b) - weightOf(a));
  if (!lead) return undefined;

  const { detail, probe } = lead.last;
  const rest = others.slice(0, 3).map(({ name, failures: alike }) => `${name} (${timesSeen(alike)})`);
  const said = detail ? `The message is “${detail.replace(/[.:]$/, "")}”. ` : "";
  const handler = probe && container.spec?.probes[probe]?.handler;
  const key = handler === "exec" ? "command" : lead.key;
  const below = lead.fault === "timeout" ? ["timeoutSeconds"] : handler && key ? [handler, key] : [];
  return {
    ...lead,
    account: `${said}${lead.meaning}${rest.length > 0 ? ` Its other failures were ${rest.join(", ")}.` : ""}`,
    field: probe && handler ? { container: container.name, path: [probeKey(probe), ...below] } : undefined,
  };
}

/** What a conclusion takes over from a diagnosis as data. */
export const causeOf = (diagnosis: Diagnosis | undefined): { fault?: Fault; field?: FieldRef } => ({
  fault: diagnosis?.fault,
  field: diagnosis?.field,
});
