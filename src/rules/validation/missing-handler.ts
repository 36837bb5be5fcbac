import { hasKnativeSchema } from "../../manifest/workloads/knative";
import { entryOf } from "../../syntax/tree";
import { listed } from "../../util/words";
import { defineRule } from "../rule";
import { handlerKeysOf, handlersOf } from "./handlers";
import { mayDependOnVersion, rangeOf, severityOfValue } from "./judgement";
import { schemaNodesOf } from "./schema-walk";
import { isMisplaced } from "./unknown-keys";

export const missingHandler = defineRule({
  id: "missing-handler",
  severity: "error",
  summary: "A probe or hook does not say what to run.",
  why: "It needs exactly one of `exec`, `httpGet`, `tcpSocket` and `grpc` (for a hook, `sleep` in place of `grpc`). Patches, chart values and Knative get theirs from elsewhere, and are left alone.",
  example: {
    bad: `
      readinessProbe:
        periodSeconds: 5`,
    good: `
      readinessProbe:
        tcpSocket: { port: 8080 }
        periodSeconds: 5`,
  },
  *checkWorkload(context) {
    const { workload, version } = context;
    if (workload.form === "fragment" || workload.form === "patch" || hasKnativeSchema(workload.object)) return;
    for (const place of schemaNodesOf(workload, "Probe", "Hook")) {
      const { node, entry, parent } = place;
      if (node.open || entryOf(node, "$patch") || !entry || !parent || handlersOf(place, version).length > 0) continue;
      const severity = severityOfValue(context, { place: parent, entry });
      const keys = handlerKeysOf(place);
      if (!severity || keys.some((key) => isMisplaced(workload, place, key))) continue;
      const [dropped] = handlersOf(place, undefined);
      if (dropped && mayDependOnVersion(context.document, dropped)) continue;
      yield {
        range: rangeOf(place),
        message: dropped
          ? `${version?.label} drops "${dropped.key}", which leaves "${entry.key}" with no handler.`
          : `"${entry.key}" has no handler.`,
        advice: dropped ? `Use ${listed(keys.filter((key) => key !== dropped.key))}.` : `Add ${listed(keys)}.`,
        severity,
      };
    }
  },
});
