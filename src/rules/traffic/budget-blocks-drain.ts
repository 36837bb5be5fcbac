import { allowsNoEviction, describeBudget, neverAllowsEviction } from "../../kubernetes/disruption";
import { ofType } from "../../manifest/resource";
import { budgetsOf, selectsOnly } from "../../manifest/traffic/budgets";
import { spanOf } from "../../syntax/tree";
import { counted } from "../../util/words";
import { defineRule } from "../rule";
import { deployment } from "./examples";

const budget = (limit: string): string => `${deployment()}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: api }
spec:
  ${limit}
  selector: { matchLabels: { app: api } }`;

export const budgetBlocksDrain = defineRule({
  id: "budget-blocks-drain",
  severity: "warning",
  summary: "A PodDisruptionBudget allows no eviction, even when every replica is Ready.",
  why: "A node drain, and so a cluster upgrade, waits for ever. Percentages round up: `minAvailable: 80%` of 4 replicas is all 4. A pod under two budgets cannot be evicted at all. It is an info where an autoscaler, or other pods that the budget selects, may make room. Run more replicas, or set `maxUnavailable: 1`.",
  example: { bad: budget("minAvailable: 2"), good: budget("maxUnavailable: 1") },
  *checkWorkload({ workload, resources }) {
    const { controller, form } = workload;
    // A drain leaves a DaemonSet's pods alone.
    if (!controller || controller.kind === "Job" || controller.kind === "DaemonSet" || form !== "complete") return;
    const [first, second] = budgetsOf(workload, resources);
    const { entry, origin, value } = controller.replicas;
    const [autoscaler] = ofType(resources, "autoscaler");
    if (!first || (value === 0 && !autoscaler)) return;
    const range = entry ? spanOf(entry) : workload.range;
    if (second) {
      const message = `PodDisruptionBudgets "${first.name}" and "${second.name}" both select these pods, and the API server evicts no pod that has two. A node drain fails. Keep one.`;
      yield { range, message, related: { resource: second, range: second.range } };
      return;
    }
    const { limit } = first;
    const least = autoscaler ? autoscaler.least : origin === "unknown" ? undefined : value;
    if (!limit) return;
    const isAlways = neverAllowsEviction(limit);
    if (!isAlways && (least === undefined || !allowsNoEviction(limit, Math.max(least, 1)))) return;

    const mayGrow =
      autoscaler && !(autoscaler.most === undefined ? isAlways : allowsNoEviction(limit, autoscaler.most));
    const isShared = !selectsOnly(workload, first);
    const replicas = counted(Math.max(least ?? 1, 1), "replica");
    const when = mayGrow ? ` while the autoscaler is at its least, ${replicas}` : ` of ${replicas}`;
    const unless = isShared ? ", unless it also selects other pods" : "";
    yield {
      range,
      message: isAlways
        ? `${describeBudget(limit)} never allows an eviction, so a node drain waits for ever. Set maxUnavailable to 1.`
        : `${describeBudget(limit)} allows no eviction${when}${unless}, so a node drain waits. Run more replicas, or set maxUnavailable to 1 instead.`,
      // With no "replicas", something that is not in sight may set them.
      severity: !isAlways && (mayGrow || isShared || (!autoscaler && !entry)) ? "info" : undefined,
      related: { resource: first, range: first.limitRange },
    };
  },
});
