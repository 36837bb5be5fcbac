import { variableNamed } from "../../manifest/model";
import { defineRule, safeFix } from "../rule";
import { nameOf, rangeOf, variablesWith } from "./execs";
import { replaceSpan, runInShell } from "./rewrites";

export const variableWithoutShell = defineRule({
  id: "variable-without-shell",
  severity: "warning",
  summary: "A command has `$NAME` or `${NAME}`, but no shell to expand it.",
  why: "The program gets the text as it stands. In a probe, the kubelet expands `$(NAME)` for a variable with a literal `value`; anything else needs `sh -c`. Outside a template, where the container declares no such variable, a tool such as envsubst may be meant to fill in `${NAME}`, so that is only an info.",
  example: {
    bad: `env: [{ name: DB_PORT, value: "5433" }]
readinessProbe:
  exec:
    command: [pg_isready, "--port=\${DB_PORT}"]`,
    good: `env: [{ name: DB_PORT, value: "5433" }]
readinessProbe:
  exec:
    command: [pg_isready, "--port=$(DB_PORT)"]`,
  },
  *checkContainer({ document, workload, container }) {
    for (const exec of variablesWith(container, "no-shell")) {
      const { owner, invocation, use } = exec;
      const value = variableNamed(container, use.name)?.value;
      const kubeletCan =
        invocation.site === "probe" && value?.includes("$(") === false && /^[\w${}]+$/.test(use.written);
      const reference = `$(${use.name})`;
      const remedy = kubeletCan ? `Write ${reference}, which the kubelet expands.` : "Run the command with sh -c.";
      yield {
        range: rangeOf(document, invocation, use),
        message: `No shell runs ${nameOf(owner)}, so ${use.written} is passed on as plain text. ${remedy}`,
        severity: use.mayBePlaceholder && workload.form !== "template" ? "info" : "warning",
        fixes: [
          kubeletCan
            ? safeFix(`Write ${reference}`, replaceSpan(document, invocation, use, reference))
            : runInShell(document, exec),
        ],
      };
    }
  },
});
