import type { Assumption } from "../../kubernetes/assumption";
import type { CountOrPercent } from "../../kubernetes/controller";
import { parsePercent } from "../../kubernetes/controller";
import type { FieldRef } from "../../kubernetes/field-ref";
import {
  DEFAULT_NODE_STARTUP_SECONDS,
  type HealthCheckSpec,
  type UnhealthyCondition,
} from "../../kubernetes/machine-health";
import {
  asMapping,
  type Entry,
  entryOf,
  get,
  hasHole,
  integerOf,
  isNull,
  itemsOf,
  type Node,
  type Range,
  stringOf,
} from "../../syntax/tree";
import { parseDuration } from "../../util/duration";
import { isHealthCheck } from "../kinds";
import type { Field, KubernetesObject } from "../model";
import type { MachinePool } from "../resource";
import { poolSizeOf } from "./pools";

export interface HealthCheck {
  subject: { type: "health-check"; kind: "MachineHealthCheck"; name: string; check: HealthCheckSpec };
  fields: HealthCheckFields;
  /** What stands in for each value that the text leaves unknown. */
  unknowns: Assumption[];
}

/** Under their oldest names, whichever API version they were read from. A `FieldRef` names them the same way. */
export interface HealthCheckFields {
  unhealthyConditions: Field<UnhealthyCondition[]>;
  maxUnhealthy: Field<CountOrPercent>;
  unhealthyRange: Field<[number, number] | undefined>;
  nodeStartupTimeout: Field<number>;
}

const FLAVOURS = new Map<string, HealthCheckSpec["flavour"]>([
  ["healthchecking.openshift.io/v1alpha1", "openshift-v1alpha1"],
  ["machine.openshift.io/v1beta1", "openshift"],
  ["cluster.x-k8s.io/v1alpha3", "cluster-api"],
  ["cluster.x-k8s.io/v1alpha4", "cluster-api"],
  ["cluster.x-k8s.io/v1beta1", "cluster-api"],
  ["cluster.x-k8s.io/v1beta2", "cluster-api"],
]);

const BETA2_PATHS: Record<keyof HealthCheckFields, string[]> = {
  unhealthyConditions: ["checks", "unhealthyNodeConditions"],
  maxUnhealthy: ["remediation", "triggerIf", "unhealthyLessThanOrEqualTo"],
  unhealthyRange: ["remediation", "triggerIf", "unhealthyInRange"],
  nodeStartupTimeout: ["checks", "nodeStartupTimeoutSeconds"],
};

/** What v1alpha1 watches unless the cluster's ConfigMap `node-unhealthy-conditions` says otherwise. */
const USUAL_CONDITIONS: UnhealthyCondition[] = [
  { type: "Ready", status: "Unknown", timeoutSeconds: 300 },
  { type: "Ready", status: "False", timeoutSeconds: 300 },
];

/** `pools` are those of its cluster. */
export function readHealthCheck(object: KubernetesObject, pools: MachinePool[] = []): HealthCheck | undefined {
  const flavour = isHealthCheck(object) ? FLAVOURS.get(object.apiVersion) : undefined;
  if (!flavour) return undefined;
  const conditions = readField(object, "unhealthyConditions", [], conditionsIn);
  const fields: HealthCheckFields = {
    unhealthyConditions: conditions.origin === "unknown" ? { ...conditions, value: USUAL_CONDITIONS } : conditions,
    maxUnhealthy: readField<CountOrPercent>(object, "maxUnhealthy", "100%", limitIn),
    unhealthyRange: readField(object, "unhealthyRange", undefined, rangeIn),
    nodeStartupTimeout: readField(object, "nodeStartupTimeout", DEFAULT_NODE_STARTUP_SECONDS, secondsIn),
  };
  const alpha = flavour === "openshift-v1alpha1";
  const check: HealthCheckSpec = {
    flavour,
    conditions: alpha ? USUAL_CONDITIONS : fields.unhealthyConditions.value,
    maxUnhealthy: alpha ? "100%" : fields.maxUnhealthy.value,
    unhealthyRange: flavour === "cluster-api" ? fields.unhealthyRange.value : undefined,
    nodeStartupTimeoutSeconds: alpha ? 0 : fields.nodeStartupTimeout.value,
    machines: poolSizeOf(object, pools),
  };
  const unknowns = alpha
    ? ["This version reads its conditions from a ConfigMap: Ready Unknown or False for 300 s, the default, is assumed."]
    : unknownsIn(fields, flavour);
  return {
    subject: { type: "health-check", kind: "MachineHealthCheck", name: object.name, check },
    fields,
    unknowns: unknowns.map((text) => ({ text })),
  };
}

/** The field's key where it is written, and otherwise the object's kind. */
export function locateInHealthCheck(object: KubernetesObject, { path }: FieldRef): Range {
  const field = Object.entries(readHealthCheck(object)?.fields ?? {}).find(([name]) => name === path[0]);
  return field?.[1].entry?.keyRange ?? get(object.node, "kind")?.range ?? object.node.range;
}

function readField<Value>(
  object: KubernetesObject,
  name: keyof HealthCheckFields,
  fallback: Value,
  read: (node: Node) => Value | undefined,
): Field<Value> {
  let node: Node = object.node;
  let entry: Entry | undefined;
  for (const key of ["spec", ...(object.apiVersion.endsWith("/v1beta2") ? BETA2_PATHS[name] : [name])]) {
    entry = entryOf(node, key);
    if (!entry)
      return { origin: node.kind === "unknown" || asMapping(node)?.open ? "unknown" : "default", value: fallback };
    node = entry.value;
  }
  if (isNull(node)) return { origin: "default", value: fallback, entry };
  const value = read(node);
  return value === undefined ? { origin: "unknown", value: fallback, entry } : { origin: "written", value, entry };
}

function conditionsIn(node: Node): UnhealthyCondition[] | undefined {
  if (node.kind !== "sequence" || node.open) return undefined;
  const conditions = itemsOf(node).flatMap((item) => {
    const [type, status] = [stringOf(get(item, "type")), stringOf(get(item, "status"))];
    const timeoutSeconds = secondsIn(get(item, "timeout") ?? get(item, "timeoutSeconds"));
    const known = type && status && !hasHole(type + status) && timeoutSeconds !== undefined;
    return known ? [{ type, status, timeoutSeconds }] : [];
  });
  return conditions.length === node.items.length ? conditions : undefined;
}

function secondsIn(node: Node | undefined): number | undefined {
  const seconds = integerOf(node) ?? parseDuration(stringOf(node) ?? "");
  return seconds !== undefined && seconds >= 0 ? seconds : undefined;
}

function limitIn(node: Node): CountOrPercent | undefined {
  const text = stringOf(node) ?? "";
  if (/^\d+%?$/.test(text)) return parsePercent(text) ?? Number(text);
  const count = integerOf(node);
  return count === undefined ? undefined : Math.max(count, 0);
}

function rangeIn(node: Node): [number, number] | undefined {
  const match = /^\[(\d+)-(\d+)\]$/.exec(stringOf(node) ?? "");
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}

function unknownsIn(fields: HealthCheckFields, flavour: HealthCheckSpec["flavour"]): string[] {
  const { unhealthyConditions, maxUnhealthy, unhealthyRange, nodeStartupTimeout } = fields;
  const standIns: [Field<unknown>, string][] = [
    [unhealthyConditions, "The conditions cannot be read here: Ready Unknown or False for 300 s is assumed."],
    [maxUnhealthy, "The limit on unhealthy machines cannot be read here: none is assumed."],
    [nodeStartupTimeout, "The start-up timeout cannot be read here: the default of 600 s is assumed."],
  ];
  if (flavour === "cluster-api")
    standIns.push([unhealthyRange, "The range of unhealthy machines cannot be read here: none is assumed."]);
  return standIns.filter(([{ origin }]) => origin === "unknown").map(([, sentence]) => sentence);
}
