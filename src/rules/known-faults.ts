import { type KnownFault, versionOf } from "../analysis/target";
import { refusalOfValues } from "../analysis/verdicts/refusal";
import type { FieldRef } from "../kubernetes/field-ref";
import { kindAndName } from "../kubernetes/object-name";
import { encloses, shifted } from "../syntax/tree";
import { assessmentOf } from "../workspace/assessments";
import type { SourceFile } from "../workspace/source-file";
import { type LocatedTarget, targetsOf } from "../workspace/targets";
import { RULES } from "./all";
import type { Finding } from "./finding";
import { lintDocument } from "./lint";

/** The rules whose findings go against what the simulator takes for granted: that a probe or a hook does its job. */
export const RULES_OF_FAULT: Partial<Record<KnownFault["type"], string[]>> = {
  // A client that does not ask for strict validation, such as Helm, has the first three dropped.
  "may-be-refused": ["unknown-field", "wrong-case-key", "misplaced-field", "pod-security-host"],
  fails: [
    ...["outer-port-in-probe", "unlikely-port", "probe-on-udp-port", "port-not-served", "loopback-bind"],
    ...["scheme-mismatch", "protocol-mismatch", "redirected-to-https", "mtls-blocks-probe", "knative-rejects"],
    ...["probe-host-not-pod", "host-not-allowed", "path-not-served", "url-in-path", "variable-in-request"],
    ...["program-not-in-image", "heavy-client", "process-name-too-long", "poststart-needs-later-container"],
  ],
  miswritten: [
    ...["missing-shell", "command-in-one-item", "split-shell-script", "literal-quotes", "folded-script"],
    ...["shell-syntax-error", "bashism", "variable-in-single-quotes", "variable-without-shell"],
    ...["unexpanded-reference", "empty-reference", "doubled-dollar"],
  ],
  unreachable: ["failing-balancer-check", "unknown-target-port"],
  "slow-start": ["likely-slow-start"],
};

const FAULT_OF_RULE = new Map(
  Object.entries(RULES_OF_FAULT).flatMap(([type, rules]) => rules.map((rule) => [rule, type as KnownFault["type"]])),
);

const OF_ONE_VERSION = ["unsupported-field", "retired-health-check-api", "pod-security-host"];

/** A verdict sees most of these in the values that it plays, so a change that is only being tried can mend them. */
const OF_VALUES = ["invalid-rollout", "invalid-sleep", "invalid-restart-policy"];

/** Everything in a file that can be simulated, each with the findings that its verdicts must not pass over. */
export const checkedTargetsOf = (file: SourceFile): LocatedTarget[] => targetsOf(file).map(withKnownFaults);

export function withKnownFaults(located: LocatedTarget): LocatedTarget {
  const { target, placed, workload, object } = located;
  const owner = workload ?? object;
  // A rule that fails is reported when the file is checked.
  const own = lintDocument(placed, () => {}).filter(
    (finding) => finding.workload === undefined || finding.workload === (owner && kindAndName(owner)),
  );
  const faults = own.flatMap((finding) => faultOf(finding, located) ?? []);
  return faults.length > 0 ? { ...located, target: { ...target, faults } } : located;
}

function faultOf(finding: Finding, located: LocatedTarget): KnownFault | undefined {
  const { placed, workload } = located;
  const type = typeOf(finding, located);
  if (!type) return undefined;
  const container = workload?.containers.find(({ name }) => name === finding.container);
  return {
    type,
    message: finding.message,
    field: fieldOf(finding, located),
    isOfVersion: OF_ONE_VERSION.includes(finding.rule),
    allows: workload && container && assessmentOf(placed, workload, container).startLimit?.earliest,
  };
}

function typeOf({ rule, ownSeverity }: Finding, located: LocatedTarget): KnownFault["type"] | undefined {
  const listed = FAULT_OF_RULE.get(rule);
  if (ownSeverity === "hint") return undefined;
  if (ownSeverity === "error") {
    if (OF_VALUES.includes(rule) && isRefusedForValues(located)) return undefined;
    return listed === "may-be-refused" && !OF_ONE_VERSION.includes(rule) ? listed : "refused";
  }
  // What is an error in a built-in kind is a warning in a custom resource, whose controller may rewrite its pods.
  const isErrorElsewhere = RULES.find(({ id }) => id === rule)?.severity === "error";
  if (!isErrorElsewhere) return listed;
  return ownSeverity === "warning" && located.workload?.builtIn === false ? (listed ?? "may-be-refused") : undefined;
}

function isRefusedForValues({ target }: LocatedTarget): boolean {
  const { subject } = target;
  if (subject.type !== "workload") return false;
  return refusalOfValues({ target: { ...target, subject }, version: versionOf(target) }) !== undefined;
}

function fieldOf({ container, field, range }: Finding, { workload, placed }: LocatedTarget): FieldRef {
  const path = field ? field.split(".") : [];
  if (container !== undefined) return { container, path };
  if (workload && encloses(shifted(workload.node.range, placed.offset), range)) return { path };
  return { owner: true, path: path[0] === "spec" ? path.slice(1) : [] };
}
