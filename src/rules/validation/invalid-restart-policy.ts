import { LONG_RUNNING_KINDS } from "../../kubernetes/fields/owner-fields";
import { RESTART_POLICIES } from "../../kubernetes/pod";
import type { Workload } from "../../manifest/model";
import { removeEntry, setField } from "../../syntax/edits";
import { get } from "../../syntax/tree";
import { listed } from "../../util/words";
import { defineRule, type Problem, suggestedFix, type WorkloadContext } from "../rule";
import { fateOfPolicy, isInit } from "./container-policy";
import { notAmong } from "./invalid-value";
import { isOn, lacks, literalOf, rejection, setEntry, valueRange } from "./judgement";
import { fieldsNamed } from "./schema-walk";

const KEY = "restartPolicy";

export const invalidRestartPolicy = defineRule({
  id: "invalid-restart-policy",
  severity: "error",
  summary: "A restart policy is not one that this kind of workload, or this container, may have.",
  why: "A Job needs `Never` or `OnFailure`, and the default is neither. Deployments and their like allow only `Always`. Before 1.35, the only policy that a container can have is `Always` on an init container.",
  example: {
    bad: `
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate }
      spec:
        template:
          spec:
            containers:
              - { name: migrate, image: example.com/migrate:1.0 }`,
    good: `
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate }
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
              - { name: migrate, image: example.com/migrate:1.0 }`,
  },
  *checkWorkload(context) {
    if (context.workload.builtIn && context.workload.form !== "fragment") yield* podPolicy(context);
    for (const problem of containerPolicies(context)) yield { ...problem, severity: rejection(context.workload) };
  },
});

function* podPolicy({ document, workload }: WorkloadContext): Iterable<Problem> {
  const entry = setEntry(workload.node, KEY);
  const written = lacks(workload.node, KEY) && workload.form !== "patch" ? "" : literalOf(workload, entry?.value);
  const allowed = policiesFor(workload);
  if (written === undefined || allowed.includes(written || "Always")) return;
  if (entry && written && !RESTART_POLICIES.some((policy) => policy === written)) {
    yield notAmong(document, entry, written, allowed);
    return;
  }
  const owner = allowed.join() === "Never" ? `${workload.kind} with a "podFailurePolicy"` : workload.kind;
  yield {
    range: entry ? valueRange(entry) : workload.range,
    message: `The pods of a ${owner} need "${KEY}" ${listed(allowed)}, ${written ? `not ${written}` : "and the default is Always"}.`,
    fixes: allowed.map((policy) => suggestedFix(`Set it to ${policy}`, setField(document, workload.node, KEY, policy))),
  };
}

function policiesFor({ kind, object }: Workload): readonly string[] {
  if (LONG_RUNNING_KINDS.includes(kind)) return ["Always"];
  if (kind !== "Job" && kind !== "CronJob") return RESTART_POLICIES;
  const job = kind === "Job" ? get(object?.node, "spec") : get(object?.node, "spec", "jobTemplate", "spec");
  const failurePolicy = setEntry(job, "podFailurePolicy");
  return failurePolicy?.value.kind === "mapping" && failurePolicy.branch === undefined
    ? ["Never"]
    : ["Never", "OnFailure"];
}

function* containerPolicies({ document, workload, version }: WorkloadContext): Iterable<Problem> {
  for (const { place, entry } of fieldsNamed(workload, "Container", KEY)) {
    const policy = literalOf(workload, entry.value);
    if (policy === undefined || fateOfPolicy(place, policy, version) !== "rejected") continue;
    if (isOn(version, "restartRules")) yield notAmong(document, entry, policy, RESTART_POLICIES);
    else if (isInit(place)) yield notAmong(document, entry, policy, ["Always"]);
    else {
      yield {
        range: entry.keyRange,
        message: `In ${version?.label} only an init container can have its own "${KEY}". The pod's belongs in the pod spec.`,
        fixes: [suggestedFix(`Remove "${KEY}"`, removeEntry(document, place.node, entry))],
      };
    }
  }
}
