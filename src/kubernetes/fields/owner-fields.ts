import { DEFAULT_BACKOFF_LIMIT, DEFAULT_DEADLINE_SECONDS } from "../controller";
import type { FieldDoc, Shapes } from "./field-doc";

/** The controllers that keep their pods running. */
export const LONG_RUNNING_KINDS = [
  "Deployment",
  "StatefulSet",
  "DaemonSet",
  "ReplicaSet",
  "ReplicationController",
  "DeploymentConfig",
];

/** The built-in kinds that own a pod template. The shape of each one's `spec` is its name and `Spec`. */
export const OWNER_KINDS = [...LONG_RUNNING_KINDS, "Job", "CronJob"];

const minReadySeconds: FieldDoc = {
  type: "int32",
  least: 0,
  default: 0,
  description:
    "How long a pod must stay Ready before a rollout counts it as available and moves on. It gets traffic meanwhile, and any lapse restarts the count.",
};

const REPLACEMENT = "How old pods are replaced when the template changes.";
const PACE = "How many pods are replaced at a time.";

const SURGE: FieldDoc = {
  type: "share",
  least: 0,
  default: "25%",
  description: "How many pods may exist beyond the desired number during a rollout. A percentage rounds up.",
};

const UNAVAILABLE: FieldDoc = {
  type: "share",
  least: 0,
  default: "25%",
  description: "How many of the desired pods may be unavailable during a rollout. A percentage rounds down.",
};

const ON_UPDATE: FieldDoc = {
  type: "string",
  values: ["RollingUpdate", "OnDelete"],
  default: "RollingUpdate",
  description: "`RollingUpdate` replaces pods by itself. `OnDelete` waits until someone deletes each one.",
};

const DEPLOYER_TIMEOUT: FieldDoc = {
  type: "int64",
  default: DEFAULT_DEADLINE_SECONDS,
  description: "How long to wait for new pods to become ready. Then the rollout fails and the old revision returns.",
};

/** The fields of controllers that decide how long a rollout or a Job takes. */
export const OWNER_FIELDS: Shapes = {
  DeploymentSpec: {
    minReadySeconds,
    progressDeadlineSeconds: {
      type: "int32",
      least: 0,
      default: DEFAULT_DEADLINE_SECONDS,
      description:
        "How long a rollout may go without progress before it is marked as failed. Nothing is rolled back, but `kubectl rollout status` and most pipelines give up.",
    },
    strategy: { type: "DeploymentStrategy", description: REPLACEMENT },
  },
  DeploymentStrategy: {
    type: {
      type: "string",
      values: ["RollingUpdate", "Recreate"],
      default: "RollingUpdate",
      description: "`RollingUpdate` overlaps old and new pods. `Recreate` stops every old pod first.",
    },
    rollingUpdate: { type: "DeploymentPace", description: PACE },
  },
  DeploymentPace: { maxSurge: SURGE, maxUnavailable: UNAVAILABLE },
  StatefulSetSpec: {
    minReadySeconds,
    podManagementPolicy: {
      type: "string",
      values: ["OrderedReady", "Parallel"],
      default: "OrderedReady",
      description:
        "`OrderedReady` creates each pod only once those before it are ready. `Parallel` creates them together.",
    },
    updateStrategy: { type: "StatefulSetStrategy", description: REPLACEMENT },
  },
  StatefulSetStrategy: {
    type: ON_UPDATE,
    rollingUpdate: { type: "StatefulSetPace", description: PACE },
  },
  StatefulSetPace: {
    partition: {
      type: "int32",
      least: 0,
      default: 0,
      description: "Pods with a lower ordinal keep the old template.",
    },
    maxUnavailable: {
      type: "share",
      default: 1,
      description: "How many pods are replaced together. It needs the feature gate MaxUnavailableStatefulSet.",
    },
  },
  DaemonSetSpec: { minReadySeconds, updateStrategy: { type: "DaemonSetStrategy", description: REPLACEMENT } },
  DaemonSetStrategy: { type: ON_UPDATE, rollingUpdate: { type: "DaemonSetPace", description: PACE } },
  DaemonSetPace: {
    maxSurge: {
      type: "share",
      least: 0,
      default: 0,
      description: "On how many nodes the new pod may start beside the old one. A percentage rounds up.",
    },
    maxUnavailable: {
      type: "share",
      least: 0,
      default: 1,
      description:
        "How many nodes may be without an available pod. A pod that is stuck terminating uses up one. A percentage rounds up.",
    },
  },
  ReplicaSetSpec: { minReadySeconds },
  ReplicationControllerSpec: { minReadySeconds },
  DeploymentConfigSpec: { minReadySeconds, strategy: { type: "DeployerStrategy", description: REPLACEMENT } },
  DeployerStrategy: {
    activeDeadlineSeconds: {
      type: "int64",
      default: 21_600,
      description: "How long the deployer pod, and so the whole rollout, may run.",
    },
    rollingParams: { type: "RollingParams", description: "The pace and time limit of a `Rolling` rollout." },
    recreateParams: { type: "RecreateParams", description: "The time limit of a `Recreate` rollout." },
  },
  RollingParams: {
    timeoutSeconds: DEPLOYER_TIMEOUT,
    intervalSeconds: { type: "int64", default: 1, description: "How often the deployer looks at the new pods." },
    updatePeriodSeconds: { type: "int64", default: 1, description: "The pause between two steps of the rollout." },
    maxSurge: SURGE,
    maxUnavailable: UNAVAILABLE,
  },
  RecreateParams: { timeoutSeconds: DEPLOYER_TIMEOUT },
  JobSpec: {
    backoffLimit: {
      type: "int32",
      least: 0,
      default: DEFAULT_BACKOFF_LIMIT,
      description:
        "The retries before the Job fails. Under `Never` each is a new pod, after a wait that doubles from 10 s. Under `OnFailure` container restarts count too.",
    },
    activeDeadlineSeconds: {
      type: "int64",
      least: 0,
      description: "How long the Job may run, over all of its retries. Then its pods are stopped and it fails.",
    },
  },
};
