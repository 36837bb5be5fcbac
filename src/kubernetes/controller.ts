/** A count, or a share such as `"25%"`. */
export type CountOrPercent = number | `${number}%`;

/** An amount in whole pods or machines, out of `total`. Each field rounds a share in its own way. */
export const countOutOf = (total: number, amount: CountOrPercent, round: (exact: number) => number): number =>
  typeof amount === "number" ? amount : round((Number.parseInt(amount, 10) * total) / 100);

export function parsePercent(text: string | undefined): `${number}%` | undefined {
  const digits = /^(\d+)%$/.exec(text ?? "")?.[1];
  return digits === undefined ? undefined : `${Number(digits)}%`;
}

/** Of a Deployment's progress, and of a DeploymentConfig's strategy. */
export const DEFAULT_DEADLINE_SECONDS = 600;

export const DEFAULT_BACKOFF_LIMIT = 6;

/** What owns a pod, with its defaults filled in. */
export type ControllerSpec = RolloutSpec | JobSpec;

export interface RolloutSpec {
  kind: "Deployment" | "StatefulSet" | "DaemonSet" | "DeploymentConfig";
  /** A DaemonSet has one pod for each of the scenario's nodes instead. */
  replicas: number;
  strategy: "RollingUpdate" | "Recreate" | "OnDelete";
  maxSurge: CountOrPercent;
  maxUnavailable: CountOrPercent;
  minReadySeconds: number;
  /** It writes `rollingUpdate`, whatever its strategy. */
  hasRollingUpdate?: boolean;
  /** A Deployment's `progressDeadlineSeconds`, or a DeploymentConfig's `timeoutSeconds`. */
  deadlineSeconds?: number;
  /** A StatefulSet leaves the ordinals below this alone. */
  partition?: number;
  /** Of a StatefulSet. */
  podManagementPolicy?: "OrderedReady" | "Parallel";
}

export interface JobSpec {
  kind: "Job";
  backoffLimit: number;
  /** Of an Indexed Job: the retries of one index. */
  backoffLimitPerIndex?: number;
  activeDeadlineSeconds?: number;
}

/** The field that ends the retries of one pod's work, and how many it allows. */
export function retryLimitOf({ backoffLimit, backoffLimitPerIndex }: JobSpec): { key: string; retries: number } {
  return backoffLimitPerIndex !== undefined && backoffLimitPerIndex < backoffLimit
    ? { key: "backoffLimitPerIndex", retries: backoffLimitPerIndex }
    : { key: "backoffLimit", retries: backoffLimit };
}
