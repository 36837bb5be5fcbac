import type { Handler } from "../../manifest/model";
import { variableNamed } from "../../manifest/model";
import { replaceInString } from "../../syntax/edits";
import { rangeInString } from "../../syntax/strings";
import { get, hasHole, isString, itemsOf, type StringScalar } from "../../syntax/tree";
import { defineRule, suggestedFix } from "../rule";
import { networkChecksOf } from "./targets";

const REFERENCE = /\$\(([A-Za-z_][\w.]*)\)|\$\{([A-Za-z_]\w*)(?::?-[^}]*)?\}|\$([A-Z][A-Z\d_]+)\b/g;

export const variableInRequest = defineRule({
  id: "variable-in-request",
  severity: "warning",
  summary: "A probe's path, host, header or gRPC service refers to a variable.",
  why: "The kubelet expands `$(NAME)` only in commands and `env`. Here the text is sent as it stands, and the answer is usually 404 or 401. Write the value out, or run a client with `exec` and a shell. A name that the container does not define may be meant for a tool such as `envsubst`, and is only an info.",
  example: {
    bad: `
      env:
        - { name: BASE, value: shop }
      readinessProbe:
        httpGet:
          path: /$(BASE)/ready
          port: 8080`,
    good: `
      env:
        - { name: BASE, value: shop }
      readinessProbe:
        httpGet:
          path: /shop/ready
          port: 8080`,
  },
  *checkContainer({ document, workload, container }) {
    for (const scalar of networkChecksOf(container).flatMap(({ handler }) => sentBy(handler))) {
      for (const { 0: text, 1: kubelet, 2: braced, 3: bare, index } of scalar.value.matchAll(REFERENCE)) {
        const variable = variableNamed(container, kubelet ?? braced ?? bare);
        // Nothing but the kubelet is known for this spelling; and `value: ${X}` shows that some tool fills in the others.
        const certain = kubelet !== undefined || (variable !== undefined && !variable.value?.includes(text));
        if (!certain && (workload.form !== "complete" || variable)) continue;
        const [end, value] = [index + text.length, variable?.value];
        const literal = value !== undefined && !hasHole(value) && !/[$\n]/.test(value);
        yield {
          range: rangeInString(document, scalar, index, end),
          message: `The kubelet expands no variables here, so it uses "${text}" as it stands. Write the value out, or use "exec" with a shell.`,
          severity: certain ? "warning" : "info",
          fixes: literal
            ? [suggestedFix(`Write "${value}"`, replaceInString(document, scalar, index, end, value))]
            : [],
        };
      }
    }
  },
});

function sentBy({ node }: Handler): StringScalar[] {
  const headers = itemsOf(get(node, "httpHeaders")).map((header) => get(header, "value"));
  return [get(node, "path"), get(node, "host"), get(node, "service"), ...headers].filter(isString);
}
