import { DEFAULT_NODE_STARTUP_SECONDS } from "../machine-health";
import type { FieldDoc, Shapes } from "./field-doc";

/** The shape of a MachineHealthCheck's `spec`, by its `apiVersion`. */
export const HEALTH_CHECK_SHAPES = {
  "machine.openshift.io/v1beta1": "OpenShiftCheck",
  "cluster.x-k8s.io/v1beta1": "ClusterApiBeta1Check",
  "cluster.x-k8s.io/v1beta2": "ClusterApiBeta2Check",
  "healthchecking.openshift.io/v1alpha1": "OpenShiftAlphaCheck",
} as const;

const selector: FieldDoc = {
  type: "LabelSelector",
  description: "The Machines to watch, by their labels, in the check's own namespace.",
};

const clusterName: FieldDoc = {
  type: "string",
  required: true,
  description: "The Cluster whose Machines are watched. It cannot be changed later.",
};

const CONDITIONS: FieldDoc = {
  type: "TimedCondition",
  list: true,
  description: "The node conditions that count as a failure. One that holds for its whole timeout is enough.",
};

const MACHINE_CONDITIONS: FieldDoc = {
  ...CONDITIONS,
  description: "Conditions of the Machine itself, rather than of its node, that count as a failure.",
};

const LIMIT: FieldDoc = {
  type: "share",
  default: "100%",
  description:
    "The short circuit: while more machines than this are unhealthy, none is remediated. Machines that are still joining count as unhealthy, and a percentage rounds down.",
};

const RANGE: FieldDoc = {
  type: "string",
  description:
    "Remediation happens only while the number of unhealthy machines lies in this range, such as `[1-3]`. It overrides the other limit.",
};

const STARTUP: FieldDoc = {
  type: "duration",
  default: "10m",
  description: "How long a new machine may take to become a node before it is remediated. Zero turns this off.",
};

const TEMPLATE: FieldDoc = {
  type: "Reference",
  description: "Hands remediation to another controller: an object is made from this template, and nothing is deleted.",
};

const type: FieldDoc = { type: "string", required: true, description: "The condition to watch, such as `Ready`." };

const status: FieldDoc = {
  type: "string",
  required: true,
  description:
    'The status that counts as a failure. `Ready` is `"False"` when the kubelet reports trouble, and `Unknown` when it has gone silent.',
};

const TIMEOUT: FieldDoc = {
  type: "duration",
  required: true,
  description:
    "How long the condition must hold, counted from its last change. A change between False and Unknown restarts the count.",
};

export const HEALTH_CHECK_FIELDS: Shapes = {
  OpenShiftAlphaCheck: {
    selector,
    remediationStrategy: { type: "string", description: "`reboot` restarts the machine instead of deleting it." },
  },
  OpenShiftCheck: {
    selector,
    unhealthyConditions: { ...CONDITIONS, required: true },
    maxUnhealthy: LIMIT,
    nodeStartupTimeout: STARTUP,
    remediationTemplate: TEMPLATE,
  },
  ClusterApiBeta1Check: {
    clusterName,
    selector: { ...selector, required: true },
    unhealthyConditions: CONDITIONS,
    unhealthyMachineConditions: MACHINE_CONDITIONS,
    maxUnhealthy: LIMIT,
    unhealthyRange: RANGE,
    nodeStartupTimeout: STARTUP,
    remediationTemplate: TEMPLATE,
  },
  TimedCondition: { type, status, timeout: TIMEOUT },
  ClusterApiBeta2Check: {
    clusterName,
    selector: { ...selector, required: true },
    checks: { type: "Checks", description: "What makes a machine unhealthy. One whose node was deleted always is." },
    remediation: { type: "Remediation", description: "When and how unhealthy machines are remediated." },
  },
  Checks: {
    nodeStartupTimeoutSeconds: { ...STARTUP, type: "int32", least: 0, default: DEFAULT_NODE_STARTUP_SECONDS },
    unhealthyNodeConditions: { ...CONDITIONS, type: "SecondsCondition" },
    unhealthyMachineConditions: { ...MACHINE_CONDITIONS, type: "SecondsCondition" },
  },
  SecondsCondition: { type, status, timeoutSeconds: { ...TIMEOUT, type: "int32", least: 0 } },
  Remediation: {
    triggerIf: { type: "TriggerIf", description: "The limits within which remediation goes ahead." },
    templateRef: TEMPLATE,
  },
  TriggerIf: { unhealthyLessThanOrEqualTo: LIMIT, unhealthyInRange: RANGE },
};
