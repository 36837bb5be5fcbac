import { isFinal } from "../../simulator/trace";
import type { Conclusion } from "../explanation";
import { type ContainerHistory, type History, ofType, type RunEvidence, SAME_MOMENT, timeOf } from "../history/types";
import { capitalised, cite, linesOf, quoting, rangeOf, times } from "./wording";

const CODE_MEANINGS: Record<number, string> = {
  0: "It ends without an error, and the restart policy starts it again: keep the program in the foreground, or make it a Job.",
  126: "Code 126 is a shell's for a command that cannot be executed.",
  127: "Code 127 is a shell's for a command that is not found.",
  137: "Code 137 is a SIGKILL that the kubelet did not send: check the node's kernel log for an out-of-memory kill.",
  139: "Code 139 is a segmentation fault.",
};

/** A process that ends by itself: again and again, or once and with an error. */
export function exitsByItself(container: ContainerHistory, history: History): Conclusion | undefined {
  const exits = container.runs.filter((run) => run.ending === "itself" && !isMeantToEnd(run, container, history));
  const last = exits.at(-1);
  if (!last) return undefined;
  if (
    container.runs.some(({ ending }) => ending === "oom") &&
    exits.every(({ exit }) => exit?.code === undefined || exit.code === 137)
  )
    return undefined;
  const backoff =
    ofType(container.seen, "backoff").at(-1) ??
    (container.status?.state?.reason?.value === "CrashLoopBackOff" ? container.status.state.reason : undefined);
  const restarts = container.status?.restarts;
  const wasKilled =
    container.runs.some(({ ending }) => ending === "killed") || ofType(container.seen, "kill").length > 0;
  const repeats =
    exits.length > 1 ||
    (backoff !== undefined && container.runs.findLast(({ exit }) => exit) === last) ||
    ((restarts ?? 0) > 1 && !wasKilled);
  const code = last.exit?.code;
  if (!repeats && code === undefined && last === container.runs.at(-1)) return undefined;

  if (code === 137 && last.exit?.origin === "log") return killedFromOutside(last, container);

  const lifetime = rangeOf(exits.map(({ start, exit }) => timeOf(exit) - timeOf(start)));
  const how = `${code === undefined ? "" : ` with code ${code}`}${lifetime ? `, ${lifetime} after it ${repeats ? "starts" : "started"}` : ""}`;
  const tally = restarts
    ? ` It has restarted ${times(restarts)}.`
    : exits.length > 1
      ? ` The log shows it ${times(exits.length)}.`
      : "";
  const said = [container.status?.state, container.status?.last].find((state) => state?.kind === "terminated")?.message;
  const budget = container.assessment?.probes.liveness?.fromStart;
  const blame =
    container.seen.length === 0 && budget && timeOf(last.exit) - timeOf(last.start) >= budget.earliest
      ? "A probe's kill seldom ends so, but only the pod's events would rule it out."
      : "No probe is to blame: nothing shows the kubelet stopping it.";
  return {
    id: repeats ? "crash-loop" : "exited",
    message: `${capitalised(container.label)} ${repeats ? "keeps exiting" : "exited"} by itself${how}.${tally} ${blame}${said ? ` Its termination message is${quoting(said)}` : ""}`,
    advice: adviceOnExit(code),
    citations: cite(backoff, ...linesOf(last), exits.at(-2)?.exit),
  };
}

export function adviceOnExit(code: number | undefined): string {
  const hint =
    code === undefined
      ? "`kubectl describe pod` gives the exit code, and shows if it ran out of memory."
      : CODE_MEANINGS[code];
  return `Read why it exits with \`kubectl logs --previous\`.${hint ? ` ${hint}` : ""}`;
}

/** A log has the exit code but not the runtime's reason for it. */
function killedFromOutside(run: RunEvidence, container: ContainerHistory): Conclusion {
  return {
    id: "killed-from-outside",
    message: `${capitalised(container.label)} ended in a SIGKILL that the kubelet did not send, so no probe is to blame. Most often that is the kernel, when memory runs out.`,
    advice: "`kubectl describe pod` gives the reason as OOMKilled if it was, and the memory limit.",
    citations: cite(...linesOf(run)),
  };
}

/** A success that is not followed by a restart. */
function isMeantToEnd(run: RunEvidence, { spec, status, runs, seen }: ContainerHistory, history: History): boolean {
  if (run.exit?.code) return false;
  const isHeldBack = ofType(seen, "backoff").some((backoff) => timeOf(backoff) >= timeOf(run.exit) - SAME_MOMENT);
  // Without a manifest, a log's init containers look like earlier runs of the container after them.
  if (!spec && !status) return !isHeldBack;
  const isLast = run === runs.at(-1) && !isHeldBack;
  if (spec?.role === "init" || (!spec && status?.init)) return run.exit?.code === 0 || isLast;
  const restartsAlways = spec?.role === "sidecar" || (spec?.restartPolicy ?? history.spec?.restartPolicy) === "Always";
  const hasEnded = isFinal(history.snapshot?.phase?.value);
  return isLast && status?.state?.kind !== "waiting" && (!restartsAlways || hasEnded || status?.restarts === 0);
}
