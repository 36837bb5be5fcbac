import { describeDifference } from "../../analysis/diff/differences";
import type { DiffResult, WorkloadDiff } from "../../api/diff";
import { code, codeInTable, markdownTable, paragraphs } from "../../language/markdown";
import { visible } from "../../util/escape";
import { counted } from "../../util/words";

export const FORMATS = {
  text(result: DiffResult): string {
    const blocks = result.workloads.map((entry) => {
      const lines = entry.differences.map((difference) => {
        const owner = difference.container === undefined ? "" : `${difference.container}: `;
        return `  ${owner}${describeDifference(difference)}`;
      });
      return [titleOf(entry, (text) => text), ...lines].map(visible).join("\n");
    });
    return `${[...blocks, summaryOf(result)].join("\n\n")}\n`;
  },

  json: ({ workloads, compared }: DiffResult): string => `${JSON.stringify({ compared, workloads })}\n`,

  /** Whatever comes from a manifest goes in a code span, where no mention, link or tag takes effect. */
  markdown(result: DiffResult): string {
    const cell = (text: string | undefined): string => (text === undefined ? "" : codeInTable(text));
    const blocks = result.workloads.map((entry) => {
      const rows = entry.differences.flatMap(({ container, status, changes }) => [
        ...(status === "changed" ? [] : [[cell(container), `**${status}**`, "", ""]]),
        ...changes.map(({ aspect, before, after }) => [cell(container), aspect, cell(before), cell(after)]),
      ]);
      return paragraphs(titleOf(entry, code), markdownTable(["Container", "Behaviour", "Before", "After"], rows));
    });
    return `${["### Probe behaviour", summaryOf(result), ...blocks].join("\n\n")}\n`;
  },
};

function titleOf({ workload, namespace, file }: WorkloadDiff, show: (text: string) => string): string {
  return `${show(workload)}${namespace ? ` in ${show(namespace)}` : ""}${file ? ` (${show(file)})` : ""}`;
}

function summaryOf({ workloads, compared }: DiffResult): string {
  const all = counted(compared, "workload");
  return workloads.length === 0
    ? `No change in the behaviour of ${all}.`
    : `Behaviour changed in ${workloads.length} of ${all}.`;
}
