import type { Document } from "../../manifest/model";
import { removeEntry } from "../../syntax/edits";
import { startsLine } from "../../syntax/lines";
import { toPlain } from "../../syntax/plain";
import { asMapping, type Entry, entryOf } from "../../syntax/tree";
import { defineRule, safeFix, suggestedFix } from "../rule";
import { schemaWalkOf } from "./schema-walk";

export const duplicateKey = defineRule({
  id: "duplicate-key",
  severity: "warning",
  summary: "A key is written twice in one mapping of the pod spec.",
  why: "Kubernetes keeps the last value and says nothing, while Kustomize and other strict parsers refuse the file. A `<<` merge that follows a key overrides it too. ",
  example: {
    bad: `
      readinessProbe:
        periodSeconds: 5
        tcpSocket: { port: 8080 }
        periodSeconds: 15`,
    good: `
      readinessProbe:
        tcpSocket: { port: 8080 }
        periodSeconds: 15`,
  },
  *checkDocument({ document: { roots, actions, syntaxErrors } }) {
    const root = actions.length + syntaxErrors.length === 0 ? asMapping(roots[0]) : undefined;
    const repeated = root?.shadowed.map(({ key }) => key) ?? [];
    const second = root?.entries.find(({ key }) => repeated.includes(key));
    if (!second || !repeated.includes("kind") || !repeated.includes("metadata")) return;
    yield {
      range: second.keyRange,
      severity: "error",
      message: 'A second object begins here, and replaces the one above. Put a line with "---" between them.',
    };
  },
  *checkWorkload({ document, workload }) {
    for (const { node } of schemaWalkOf(workload).places) {
      for (const lost of node.shadowed) {
        const kept = entryOf(node, lost.key);
        if (!kept || kept.branch !== lost.branch || hasSpliceBetween(document, lost, kept)) continue;
        const same = JSON.stringify(toPlain(lost.value)) === JSON.stringify(toPlain(kept.value));
        if (same && kept.merged) continue;
        const fix = same && workload.form !== "template" ? safeFix : suggestedFix;
        yield {
          range: kept.merged ? lost.keyRange : kept.keyRange,
          message: kept.merged
            ? `The "<<" merge after it overrides this "${lost.key}", as Kubernetes reads YAML. Put the merge first.`
            : `"${lost.key}" is already set above, and only the last one counts. Keep one of them.`,

          fixes: [
            fix("Remove the one that does not count", removeEntry(document, node, lost)),
            same || kept.merged ? undefined : suggestedFix("Remove the last one", removeEntry(document, node, kept)),
          ],
        };
      }
    }
  },
});

/** An action that has a line to itself and prints something may begin a new item of the list, and so a new mapping. */
function hasSpliceBetween({ text, actions }: Document, first: Entry, second: Entry): boolean {
  return actions.some(({ start, end }) => {
    if (start < first.keyRange.end || end > second.keyRange.start) return false;
    return startsLine(text, start) && !/^\{[{%]-?\s*(if|else|end|with|range|for|\/\*)/.test(text.slice(start, end));
  });
}
