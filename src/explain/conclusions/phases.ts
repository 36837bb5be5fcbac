import { REGRESSIONS } from "../../kubernetes/regressions";
import { describeReleases } from "../../kubernetes/releases";
import { isFinal } from "../../simulator/trace";
import type { Conclusion } from "../explanation";
import { type History, ofType } from "../history/types";
import type { PodRow } from "../model";
import { failsPod } from "../reasons";
import { cite } from "./wording";

const ALIVE = /^(?:Running|Pending|ContainerCreating|PodInitializing|Init:\d+\/\d+)$/;

export function illegalPhaseTransition({ seen, rows }: History): Conclusion | undefined {
  const logged = ofType(seen, "illegal-phase")[0];
  const revival = revivalIn(rows);
  const fault = REGRESSIONS["final-phase-reverts"];
  const change = revival
    ? `The pod had ended (${revival.ended.status}) and then showed as ${revival.revived.status}.`
    : logged?.origin === "log"
      ? `The kubelet tried to move the pod from ${logged.from || "a final phase"} to ${logged.to || "another"}, and refused its own change.`
      : logged && `The pod went from ${logged.from} to ${logged.to}.`;
  if (!change) return undefined;
  return {
    id: "illegal-phase-transition",
    message: `${change} Succeeded and Failed are final, so this is the kubelet's fault and not the manifest's.`,
    advice: `Check the node's version: kubernetes/kubernetes${fault.source} does this in ${describeReleases(fault.releases)}, and is fixed in ${fault.fixedIn}. A Job may have counted the pod wrongly.`,
    citations: cite(revival?.ended, revival?.revived, logged),
  };
}

/** A row that shows a final phase, and a later one of the same pod that does not. */
function revivalIn(rows: PodRow[]): { ended: PodRow; revived: PodRow } | undefined {
  let ended: PodRow | undefined;
  for (const row of rows) {
    if (row.cite.source !== ended?.cite.source || row.status === "Terminating") ended = undefined;
    // STATUS shows a container's exit too, but then the count rises before it runs again.
    const mayBeFinal = ended && (showsEnd(ended.status) || (row.restarts === ended.restarts && row.containers === 1));
    const hasLeft = ALIVE.test(row.status) || (ended?.status === "Error" && row.status === "Completed");
    if (ended && mayBeFinal && hasLeft) return { ended, revived: row };
    if (showsEnd(row.status)) ended = row;
    else if (!ended || !showsEnd(ended.status))
      ended = row.status === "Completed" || row.status === "Error" ? row : undefined;
  }
  return undefined;
}

const showsEnd = (status: string): boolean => failsPod(status) || isFinal(status);
