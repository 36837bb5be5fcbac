import { type CountOrPercent, countOutOf } from "./controller";

/** A PodDisruptionBudget, as far as it decides an eviction. */
export interface DisruptionBudget {
  name: string;
  /** The one of the two that it sets. */
  field: "minAvailable" | "maxUnavailable";
  amount: CountOrPercent;
  /** `unhealthyPodEvictionPolicy: AlwaysAllow`. */
  evictsUnready?: boolean;
  /** An autoscaler or a wide selector may give it more pods than the workload's replicas. */
  mayCountMore?: boolean;
}

/** evictPods in kubectl's pkg/drain. */
export const EVICTION_RETRY_SECONDS = 5;

/** The pods that must stay Ready. pkg/controller/disruption rounds both kinds of percentage up. */
export function desiredHealthy({ field, amount }: DisruptionBudget, replicas: number): number {
  const pods = countOutOf(replicas, amount, Math.ceil);
  return field === "minAvailable" ? pods : Math.max(replicas - pods, 0);
}

export const allowsNoEviction = (budget: DisruptionBudget, replicas: number): boolean =>
  replicas > 0 && desiredHealthy(budget, replicas) >= replicas;

/** More replicas would not help either. */
export const neverAllowsEviction = (budget: DisruptionBudget): boolean => allowsNoEviction(budget, 1_000_000);

/** `PodDisruptionBudget "shop" (minAvailable: 3)`. */
export const describeBudget = ({ name, field, amount }: DisruptionBudget): string =>
  `PodDisruptionBudget "${name}" (${field}: ${amount})`;
