import { holdsValues } from "../../releases/layer";
import { isInTopic, keysOf } from "../../releases/markers";
import { tracedLeavesOf } from "../../releases/rendering";
import { endOf, stepsOf } from "../../releases/trail";
import { defineMergeRule } from "./merge-rule";

/** A command may hold a Go template of its own, but not one with Helm's objects. */
const HELM_ACTION = /\{\{[^}]*(?:\.(?:Values|Release|Chart)\.|\binclude ")[^}]*\}\}/;

const chartPrinting = (action: string): string => `
      # templates/pod.yaml
      readinessProbe: {{ ${action} }}
      # values.yaml
      prefix: /shop
      readinessProbe:
        httpGet: { path: "{{ .Values.prefix }}/ready", port: 8080 }`;

export const unexpandedTemplate = defineMergeRule({
  id: "unexpanded-template",
  severity: "warning",
  summary: "A probe's value holds a template action, and the chart prints it as it stands.",
  why: "Helm expands actions in templates only. One in a values file reaches the pod as text, unless the template passes that value through `tpl`.",
  example: {
    bad: chartPrinting("toJson .Values.readinessProbe"),
    good: chartPrinting("tpl (toJson .Values.readinessProbe) ."),
  },
  *checkRelease({ file, tracer }) {
    for (const placed of file.documents.filter(({ document }) => HELM_ACTION.test(document.text))) {
      for (const trail of tracedLeavesOf(placed).filter(isInTopic)) {
        const { start, end } = endOf(trail).node.range;
        const [action] = HELM_ACTION.exec(placed.document.text.slice(start, end)) ?? [];
        const origin = action && tracer.originOf(placed, stepsOf(trail));
        if (!origin || !holdsValues(origin.layer)) continue;
        yield {
          file: origin.layer.file,
          range: origin.value ?? origin.range,
          field: keysOf(origin.layer, origin.trail ?? []).join("."),
          message: `The chart does not expand this value, so the pod gets "${action}" as it stands. Write the value out, or pass it through "tpl" in the template.`,
        };
      }
    }
  },
});
