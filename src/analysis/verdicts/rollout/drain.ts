import { allowsNoEviction, describeBudget, desiredHealthy, neverAllowsEviction } from "../../../kubernetes/disruption";
import { eventsOf } from "../../../simulator/trace";
import { formatSeconds } from "../../../util/duration";
import { counted, sentences } from "../../../util/words";
import { exactly } from "../../time-range";
import type { Verdict } from "../verdict";
import { capacity, leastAvailable, type RolloutHistory } from "./history";
import { obstacleOf } from "./obstacle";

const REPLICAS: Verdict["field"] = { owner: true, path: ["replicas"] };

export const nothingToDrain = (why: string): Verdict => ({
  id: "drain-unfinished",
  status: "unknown",
  figures: {},
  message: `No eviction is played: ${why}.`,
  details: [],
});

/** How long it takes to evict every replica, or what blocks that. */
export function drainVerdict(history: RolloutHistory): Verdict {
  const { spec, pace, trace, begins, subject } = history;
  if (spec.kind === "DaemonSet") return nothingToDrain("a drain leaves a DaemonSet's pods alone");
  if (pace.size === 0) return nothingToDrain("there are no replicas");
  if (begins > trace.duration) return nothingToDrain("the timeline ends before the drain begins");
  const [ending] = eventsOf(trace, "drain");
  if (ending?.state !== "complete") return unfinished(history);
  const [budget] = subject.budgets ?? [];
  const atOnce = budget && pace.size - desiredHealthy(budget, pace.size);
  const seconds = Math.round(ending.t - begins);
  const isDown = leastAvailable(history).count === 0;
  return {
    id: "drain-complete",
    status: isDown ? "risk" : "ok",
    figures: { after: exactly(seconds) },
    message: `The drain takes ${formatSeconds(seconds)}, ${capacity(history)}.`,
    details: sentences(
      budget
        ? `${describeBudget(budget)} lets ${counted(atOnce ?? 0, "pod")} go at a time.`
        : "No PodDisruptionBudget was found, so the pods on a node all go at once.",
      isDown && pace.size === 1 && "A single replica is replaced only after its eviction.",
    ),
    field: REPLICAS,
  };
}

function unfinished(history: RolloutHistory): Verdict {
  const { pace, subject, trace } = history;
  const [budget, second] = subject.budgets ?? [];
  const blocked = { id: "drain-blocked", status: "fails", figures: {}, field: REPLICAS } as const;
  if (budget && second) {
    const message = `The drain fails: PodDisruptionBudgets "${budget.name}" and "${second.name}" both select the pods.`;
    return { ...blocked, message, details: ["The API server evicts no pod that has more than one."] };
  }
  if (budget && allowsNoEviction(budget, pace.size)) {
    const mayPass = budget.mayCountMore && !neverAllowsEviction(budget);
    return {
      ...blocked,
      status: mayPass ? "risk" : "fails",
      message: `The drain never ends: ${describeBudget(budget)} allows no eviction of ${counted(pace.size, "replica")}.`,
      details: sentences(
        mayPass && "An autoscaler, or other pods that the budget selects, may make room.",
        "Run more replicas than it needs, or set maxUnavailable to 1.",
      ),
    };
  }
  const obstacle = obstacleOf(history);
  if (obstacle) {
    const message = `The drain is stuck behind ${obstacle.text}.`;
    return { ...blocked, id: "drain-stuck", message, details: sentences(obstacle.note), field: obstacle.field };
  }
  return {
    id: "drain-unfinished",
    status: "unknown",
    figures: {},
    message: `The drain is still under way when the timeline ends, ${capacity(history)}.`,
    details: sentences(eventsOf(trace, "eviction-refused").at(-1)?.cause?.text),
  };
}
