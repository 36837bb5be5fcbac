import { PRESETS } from "../../analysis/scenarios/presets";
import { gravityOf } from "../../analysis/verdicts/verdict";
import { type Report, rowsOf } from "../../api/report";
import type { ReportRow } from "../../api/report-rows";
import { COLUMNS } from "../../language/report/columns";
import {
  explanationOf,
  fullNameOf,
  headingOf,
  isLesserRisk,
  oneLine,
  signedGradeOf,
  totalsOf,
} from "../../language/report/words";
import { showHoles } from "../../syntax/tree";
import { STATUS_STYLES } from "../../timeline/chart/status";
import { exportHtml } from "../../timeline/export/html";
import { htmlText, offlinePage } from "../../timeline/export/offline-page";
import { DATA_ELEMENT, type PageData } from "../../timeline/export/page-data";
import type { ManifestInput } from "../../timeline/protocol";
import type { Io } from "../io";
import { assetOf, timelineAssets } from "../picture";
import { linkTo } from "./link";

const NO_INPUT: ManifestInput = { mode: "simulate", title: "", source: "", revision: 0, targets: [], readOnly: true };

/** One file that needs no network. Its table stands without scripts, which sort it, filter it and open timelines. */
export function pageOfReport(report: Report, io: Io): string {
  const rows = rowsOf(report);
  const whatIfs = PRESETS.filter(({ id }) => rows.some(({ scenarios }) => scenarios[id]));
  const heads = [
    ...["Workload", "Cause", ...COLUMNS.map(({ title }) => title)].map((title) => `<th><button>${title}</button></th>`),
    ...whatIfs.map(({ label }) => `<th class="upright"><button>${label}</button></th>`),
  ];
  const causes = report.groups.map(
    (group) => `<option value="${group.status} ${group.cause.id}">${headingOf(group)}</option>`,
  );
  const data = {
    timeline: exportHtml(NO_INPUT, timelineAssets(io), ""),
    dataElement: DATA_ELEMENT,
    inputs: rows.map(({ file, target }): PageData["input"] => ({ ...NO_INPUT, title: file, targets: [{ target }] })),
  };
  const omitted = report.omissions.map((each) => `<li>${escaped(oneLine(each))}</li>`);
  const body = `<h1>Probes</h1>
<p>${totalsOf(report)} The worst come first. Click a heading to sort, and a sign to open its timeline.</p>
<p><input id="words" type="search" aria-label="Filter" placeholder="Filter by name, release, file or cause">
<select id="cause" aria-label="Cause"><option value="">Every cause</option>${causes.join("")}</select>
<output id="count"></output>
${omitted.length > 0 ? `<a href="#omitted">${omitted.length} left out</a>` : ""}</p>
<table>
<thead><tr>${heads.join("")}</tr></thead>
<tbody>
${rows.map((row, at) => `<tr data-row="${at}" data-cause="${row.status} ${row.cause.id}">${cellsOf(row, at, whatIfs)}</tr>`).join("\n")}
</tbody>
</table>
${omitted.length > 0 ? `<h2 id="omitted">Left out</h2>\n<ul>${omitted.join("\n")}</ul>` : ""}
<dialog><form method="dialog"><button>Close</button></form><iframe title="Timeline"></iframe></dialog>`;
  return offlinePage({
    title: "Probes",
    style: assetOf("media/report.css", io),
    body,
    data: { id: "report", value: data },
    script: assetOf("dist/report.js", io),
  });
}

function cellsOf(row: ReportRow, rank: number, whatIfs: (typeof PRESETS)[number][]): string {
  const { status, cause, file, line } = row;
  const grade = `<strong class="${isLesserRisk(row) ? "lesser" : status}">${signedGradeOf(row)}</strong>`;
  return [
    `<td class="words">${escaped(fullNameOf(row))} <small><a href="${linkTo(row)}">${escaped(file)}:${line}</a></small></td>`,
    `<td class="words" data-order="${rank}">${grade} · ${cause.title} <small>${escaped(explanationOf(row))}</small></td>`,
    ...COLUMNS.map(({ cellOf }) => cellOf(row)).map(
      ({ text, order }) => `<td data-order="${order}">${text.replace(", ", ",<br>")}</td>`,
    ),
    ...whatIfs.map(({ id, label }) => {
      const own = row.scenarios[id];
      if (!own) return '<td class="sign" data-order="1"></td>';
      const { name: word, symbol } = STATUS_STYLES[own.status];
      const sign = `<button class="${own.status}" value="${id}" aria-label="${label}: ${word}" title="${label}: ${escaped(own.message)}">${symbol}</button>`;
      return `<td class="sign" data-order="${-gravityOf(own)}">${sign}</td>`;
    }),
  ].join("");
}

const escaped = (text: string): string => htmlText(showHoles(text));
