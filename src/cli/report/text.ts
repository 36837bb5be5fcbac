import { type Report, type ReportGroup, rowsOf } from "../../api/report";
import type { ReportRow } from "../../api/report-rows";
import { COLUMNS } from "../../language/report/columns";
import { explanationOf, fullNameOf, headingOf, oneLine, signedGradeOf, totalsOf } from "../../language/report/words";
import { STATUS_STYLES } from "../../timeline/chart/status";
import { wrap } from "../../timeline/chart/text";
import { visible } from "../../util/escape";
import { addIfNew } from "../../util/groups";
import { counted, sentences } from "../../util/words";
import type { Io } from "../io";
import { painter } from "../paint";

const INDENT = "    ";

/** A terminal shows the end of a long output, so that is where the causes are listed again. */
export function textOfReport(report: Report, io: Io): string {
  const { groups, omissions } = report;
  const paint = painter(io.colour);
  const figures = figureLines(rowsOf(report));
  const prose = (text: string): string[] =>
    wrap(visible(text), Math.max(io.columns - INDENT.length, 40), ({ length }) => length).map(
      (line) => INDENT + visible(line),
    );
  const blocks = groups.map((group) => {
    const { status, cause, rows } = group;
    const told = new Set<string>();
    const lines = rows.flatMap((row, at) => {
      const why = explanationOf(row);
      // The lesser causes differ from row to row in little but the figures, which the table has.
      const isNews = status !== "ok" && (at === 0 || cause.isUrgent) && addIfNew(told, why);
      const name = visible(fullNameOf(row));
      return sentences(
        `  ${paint("bold", name)}  ${paint("muted", visible(`${row.file}:${row.line}`))}`,
        figures.of(row),
        ...(isNews ? prose(why) : []),
      );
    });
    const hasFigures = rows.some((row) => figures.of(row));
    return sentences(
      paint(STATUS_STYLES[status].hue, headingOf(group)),
      hasFigures && paint("muted", figures.titles),
      ...lines,
    );
  });
  const omitted = omissions.length > 0 ? ["Left out", ...omissions.map((each) => `  ${visible(oneLine(each))}`)] : [];
  const index = groups.map((group) => paint(STATUS_STYLES[group.status].hue, indexLine(group)));
  const left =
    omissions.length > 0 && `${counted(omissions.length, "thing is", "things are")} left out, and named above.`;
  const ending = [...(groups.length > 1 ? index : []), sentences(totalsOf(report), left).join(" ")];
  const all = [...blocks, omitted, ending].filter(({ length }) => length > 0);
  return `${all.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

const indexLine = (group: ReportGroup): string =>
  `${signedGradeOf(group).padEnd(13)} ${String(group.rows.length).padStart(4)}  ${group.cause.title}`;

/** The figures stand on a line of their own, since names and paths would push them out of any terminal. */
function figureLines(rows: ReportRow[]): { titles: string; of(row: ReportRow): string } {
  const widths = COLUMNS.map(({ title, cellOf }) =>
    rows.reduce((most, row) => Math.max(most, cellOf(row).text.length), title.length),
  );
  const line = (cells: string[]): string =>
    (INDENT + cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ")).trimEnd();
  return {
    titles: line(COLUMNS.map(({ title }) => title)),
    of: (row) => line(COLUMNS.map(({ cellOf }) => cellOf(row).text)),
  };
}
