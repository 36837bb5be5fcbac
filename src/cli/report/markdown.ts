import type { Report, ReportGroup } from "../../api/report";
import { bullets, codeInTable, markdownTable, paragraphs, prose } from "../../language/markdown";
import { COLUMNS } from "../../language/report/columns";
import { explanationOf, headingOf, nameOf, oneLine, totalsOf } from "../../language/report/words";
import { linkTo } from "./link";

/** Only what needs no trouble stands open. The rest is folded, so that a review is not buried under it. */
export function markdownOfReport(report: Report): string {
  const { groups, omissions } = report;
  const blocks = groups.map((group, at) => {
    const [heading, table] = [headingOf(group), tableOf(group)];
    return group.cause.isUrgent || at === 0 ? `#### ${heading}\n\n${table}` : folded(heading, table);
  });
  const omitted = bullets(omissions.map((each) => prose(oneLine(each))));
  const left = omitted && folded(`Left out · ${omissions.length}`, omitted);
  return `${paragraphs("### Probes", totalsOf(report), ...blocks, left)}\n`;
}

const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

/** A name goes in a code span and a sentence is escaped, so no mention, link or tag of the user's takes effect. */
function tableOf({ rows }: ReportGroup): string {
  const columns = COLUMNS.filter(({ cellOf }) => rows.some((row) => cellOf(row).text));
  const titles = ["Workload", ...columns.map(({ title }) => title), "What happens"];
  return markdownTable(
    titles,
    rows.map((row) => [
      `[${codeInTable(nameOf(row))}](${linkTo(row)})${row.release ? ` (${codeInTable(row.release.name)})` : ""}`,
      // A range must not break over two lines in a narrow column.
      ...columns.map(({ cellOf }) => cellOf(row).text.replace(/(?<!,) /g, "\u00a0")),
      prose(explanationOf(row)),
    ]),
  );
}
