import { DEFAULT_GRACE_SECONDS, LEAST_GRACE_SECONDS } from "../../kubernetes/pod";
import { formatSeconds } from "../../util/duration";
import type { Conclusion } from "../explanation";
import {
  type ContainerHistory,
  failedHooks,
  type History,
  ofType,
  type RunEvidence,
  slackOf,
  timeOf,
} from "../history/types";
import { capitalised, cite, linesOf, quoting, roughly, timesSeen } from "./wording";

/** A SIGKILL is seen in the log within a poll or two. */
const NOTICED_WITHIN = 5;
const SHARED_GRACE =
  "The preStop hook and the program's own shutdown share the grace period. Shorten the hook or raise terminationGracePeriodSeconds.";

export function sigtermIgnored(container: ContainerHistory, history: History): Conclusion | undefined {
  const run = container.runs.findLast((each) => endedInSigkill(each, container, history));
  if (!run) return undefined;
  const sigterm = ofType(run.seen, "sigterm").at(-1);
  const grace = run.grace ?? sigterm?.grace;
  const took = timeOf(run.exit) - timeOf(run.kill);
  const length = grace === undefined ? "" : ` of ${formatSeconds(grace)}`;
  const lasted = grace === undefined && slackOf(run.kill) < 5 && took > 0 ? ` (about ${roughly(took)})` : "";
  const hookTookIt = ofType(run.seen, "hook").some(({ result }) => result === "cut-off");
  return {
    id: "sigterm-ignored",
    message: `Stopping ${container.label} took the whole grace period${length}${lasted} and ended in SIGKILL${run.exit?.code === 137 ? ": its exit code 137 is not a lack of memory" : ""}.`,
    advice: hookTookIt
      ? SHARED_GRACE
      : "Make the program exit on SIGTERM. As PID 1 it needs a handler, and a shell in front of it must start it with `exec`. If it only needs longer, raise terminationGracePeriodSeconds.",
    citations: cite(sigterm, ...linesOf(run)),
  };
}

export function endedInSigkill(run: RunEvidence, container: ContainerHistory, history: History): boolean {
  const { kill, exit, ending, seen, grace } = run;
  // An eviction is the story, however the process then went.
  const isEvicted =
    ofType(history.seen, "stopped").some(({ reason }) => reason === "Evicted") && kill?.reason === "pod-ended";
  if (ending !== "killed" || !kill || !exit || isEvicted || (exit.code ?? 137) !== 137) return false;
  const took = timeOf(exit) - timeOf(kill);
  const sigterm = ofType(seen, "sigterm").at(-1);
  // An exit that is noticed much later than the SIGKILL was due tells only of a stalled node.
  const cameOnTime = (overdue: number): boolean => overdue >= -0.1 && (overdue < NOTICED_WITHIN || exit.code === 137);
  if (sigterm) return cameOnTime(timeOf(exit) - timeOf(sigterm) - Math.max(sigterm.grace, LEAST_GRACE_SECONDS));
  if (exit.code === 137) return !(took + slackOf(kill) + slackOf(exit) + 1 < Math.max(grace ?? 0, LEAST_GRACE_SECONDS));

  // Only the times tell. A hook that hangs would take as long, unless it is known to have ended.
  const hook = container.spec?.hooks.preStop;
  const allowed = Math.max(grace ?? DEFAULT_GRACE_SECONDS, LEAST_GRACE_SECONDS);
  const hookEnded =
    !hook ||
    ofType(seen, "hook").some(({ result }) => result !== "cut-off") ||
    (hook.sleepSeconds ?? allowed) < allowed;
  return cameOnTime(took - allowed - (hookEnded ? 0 : LEAST_GRACE_SECONDS));
}

export function failedPreStop(container: ContainerHistory): Conclusion | undefined {
  const failures = failedHooks(container.seen, "preStop");
  const last = failures.at(-1);
  if (!last) return undefined;
  const detail = failures.findLast((failure) => failure.detail)?.detail;
  return {
    id: "failed-prestop",
    message: `The preStop hook of ${container.label} failed ${timesSeen(failures)}${quoting(detail)} The kubelet then goes on to SIGTERM at once, so the hook alone cannot hold a pod past its grace period.`,
    advice: `Whatever the hook was to do before the stop was not done. ${detail ? "Mend its command" : "The kubelet's log has its output; mend it"}, or drop it if the program stops cleanly on SIGTERM.`,
    citations: cite(last, failures[0]),
  };
}

export function preStopCutOff(container: ContainerHistory): Conclusion | undefined {
  const last = ofType(container.seen, "hook").findLast(({ result }) => result === "cut-off");
  if (!last) return undefined;
  return {
    id: "prestop-cut-off",
    message: `The preStop hook of ${container.label} was still running when the grace period ended.`,
    advice: SHARED_GRACE,
    citations: cite(last),
  };
}

export function failedPostStart(container: ContainerHistory): Conclusion | undefined {
  const failures = failedHooks(container.seen, "postStart");
  const last = failures.at(-1);
  if (!last) return undefined;
  return {
    id: "failed-poststart",
    message: `${capitalised(container.label)} was killed because its postStart hook failed${quoting(failures.findLast(({ detail }) => detail)?.detail)} No probe is to blame.`,
    advice:
      "The hook runs once, right after the process starts, and is not retried. Make it wait for what it needs, or move its work into the program or an init container.",
    citations: cite(last, failures[0]),
  };
}
