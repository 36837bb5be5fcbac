import {
  type CountOrPercent,
  DEFAULT_BACKOFF_LIMIT,
  DEFAULT_DEADLINE_SECONDS,
  parsePercent,
  type RolloutSpec,
} from "../../kubernetes/controller";
import type { Mapping } from "../../syntax/tree";
import { asMapping, get } from "../../syntax/tree";
import type { Controller, Field, KubernetesObject, Workload } from "../model";
import type { Reader } from "./fields";
import { integerFrom, mappingAt, oneOf, readField } from "./fields";

/** The default beside `backoffLimitPerIndex`. */
const NO_BACKOFF_LIMIT = 2 ** 31 - 1;

type Controlled = Pick<Workload, "controller" | "rolloutDeadline">;

/** How a workload's controller replaces or retries its pods. */
export function readController({ kind, apiVersion, node }: KubernetesObject, builtIn: boolean): Controlled {
  const spec = mappingAt(node, "spec");
  if (!builtIn) return kind === "Rollout" && apiVersion.startsWith("argoproj.io/") ? argoRollout(spec) : {};
  switch (kind) {
    case "Deployment":
      return {
        controller: rollout(kind, spec, ["strategy", "rollingUpdate"]),
        rolloutDeadline: progressDeadline(spec),
      };
    case "DeploymentConfig": {
      const controller = rollout(kind, spec, ["strategy", "rollingParams"]);
      const parameters = controller.strategy.value === "Recreate" ? "recreateParams" : "rollingParams";
      const holder = mappingAt(spec, "strategy", parameters);
      return {
        controller,
        rolloutDeadline: readField(holder, "timeoutSeconds", integerFrom(1), DEFAULT_DEADLINE_SECONDS),
      };
    }
    case "DaemonSet":
    case "StatefulSet":
      return { controller: rollout(kind, spec, ["updateStrategy", "rollingUpdate"]) };
    case "Job":
      return job(spec);
    case "CronJob":
      return job(mappingAt(spec, "jobTemplate", "spec"));
    default:
      return {};
  }
}

function rollout(
  kind: RolloutSpec["kind"],
  spec: Mapping | undefined,
  [strategyKey, parametersKey]: [string, string],
): Controller & { kind: RolloutSpec["kind"] } {
  const strategy = readField(mappingAt(spec, strategyKey), "type", strategyType, "RollingUpdate");
  const parameters = mappingAt(spec, strategyKey, parametersKey);
  const isOneByOne = kind === "DaemonSet" || kind === "StatefulSet";
  const isStateful = kind === "StatefulSet";
  /** A field that this kind does not have is known not to matter. */
  const field = <Value>(
    has: boolean,
    holder: Mapping | undefined,
    key: string,
    read: Reader<Value>,
    fallback: Value,
  ): Field<Value> => (has ? readField(holder, key, read, fallback) : { origin: "default", value: fallback });
  const isRolling = strategy.value === "RollingUpdate";
  return {
    kind,
    replicas: field(kind !== "DaemonSet", spec, "replicas", count, 1),
    strategy,
    maxSurge: field(isRolling && !isStateful, parameters, "maxSurge", countOrPercent, isOneByOne ? 0 : "25%"),
    maxUnavailable: field(isRolling, parameters, "maxUnavailable", countOrPercent, isOneByOne ? 1 : "25%"),
    hasRollingUpdate: { origin: "default", value: asMapping(get(spec, strategyKey, "rollingUpdate")) !== undefined },
    minReadySeconds: readField(spec, "minReadySeconds", count, 0),
    partition: field<number | undefined>(isStateful, parameters, "partition", count, undefined),
    podManagementPolicy: field(
      isStateful,
      spec,
      "podManagementPolicy",
      oneOf(["OrderedReady", "Parallel"] as const),
      "OrderedReady",
    ),
  };
}

/** A canary with no steps is a Deployment's rolling update. Other strategies are not modelled. */
function argoRollout(spec: Mapping | undefined): Controlled {
  const canary = get(spec, "strategy", "canary");
  const isModelled = canary && !get(canary, "steps");
  return {
    controller: isModelled ? rollout("Deployment", spec, ["strategy", "canary"]) : undefined,
    rolloutDeadline: progressDeadline(spec),
  };
}

const progressDeadline = (spec: Mapping | undefined): Field<number> =>
  readField(spec, "progressDeadlineSeconds", integerFrom(1), DEFAULT_DEADLINE_SECONDS);

function job(spec: Mapping | undefined): Controlled {
  const perIndex = readField<number | undefined>(spec, "backoffLimitPerIndex", count, undefined);
  return {
    controller: {
      kind: "Job",
      backoffLimit: readField(
        spec,
        "backoffLimit",
        count,
        perIndex.value === undefined ? DEFAULT_BACKOFF_LIMIT : NO_BACKOFF_LIMIT,
      ),
      backoffLimitPerIndex: perIndex,
      activeDeadlineSeconds: readField(spec, "activeDeadlineSeconds", count, undefined),
    },
  };
}

const count = integerFrom(0);

/** OpenShift calls a rolling update `Rolling`. */
const strategyType: Reader<RolloutSpec["strategy"]> = (value) =>
  value === "Rolling" ? "RollingUpdate" : oneOf(["RollingUpdate", "Recreate", "OnDelete"] as const)(value);

const countOrPercent: Reader<CountOrPercent> = (value) => parsePercent(String(value)) ?? count(value);
