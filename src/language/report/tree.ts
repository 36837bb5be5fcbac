import { PRESETS, type ScenarioPreset } from "../../analysis/scenarios/presets";
import { gravityOf, type Status } from "../../analysis/verdicts/verdict";
import { type Report, type ReportGroup, rowsOf } from "../../api/report";
import type { Omission } from "../../api/report-omissions";
import type { ReportRow } from "../../api/report-rows";
import { counted, sentences } from "../../util/words";
import { bullets, code, paragraphs, prose } from "../markdown";
import { phrasesOf } from "./columns";
import type { ReportState } from "./live-report";
import { explanationOf, fullNameOf, gradeOf, isLesserRisk, oneLine, totalsOf, whatHappens } from "./words";

/** One line of the Probes view. Only `tooltip` is Markdown. */
export interface ReportNode {
  /** It outlasts edits, so that the editor keeps what is open and selected. */
  id: string;
  type: "cause" | "workload" | "what-if" | "omission";
  label: string;
  description?: string;
  status?: Status;
  /** Its icon has no colour. */
  isLesser?: boolean;
  tooltip?(): string;
  children?(): ReportNode[];
  isOpen?: boolean;
  /** The line that it leads to, and the timeline. */
  place?: Omission["place"];
  timeline?: { row: ReportRow; scenario: ScenarioPreset };
}

export function treeOf({ groups, omissions }: Report): ReportNode[] {
  const causes = groups.map((group, at) => causeNode(group, at === 0));
  if (omissions.length === 0) return causes;
  const children = (): ReportNode[] =>
    omissions.map((omission) => ({
      id: `omitted ${omission.message}`,
      type: "omission",
      label: oneLine(omission),
      tooltip: () => prose(oneLine(omission)),
      place: omission.place,
    }));
  return [...causes, { id: "omitted", type: "cause", label: "Left out", description: `${omissions.length}`, children }];
}

function causeNode(group: ReportGroup, isFirst: boolean): ReportNode {
  const { status, cause, rows } = group;
  const id = `${status} ${cause.id}`;
  const children = (): ReportNode[] => {
    const namesakes = new Map<string, number>();
    return rows.map((row) => {
      const own = JSON.stringify([id, row.release?.root ?? row.path, row.release?.name, row.namespace, row.target.id]);
      namesakes.set(own, (namesakes.get(own) ?? 0) + 1);
      return workloadNode(row, `${own} ${namesakes.get(own)}`);
    });
  };
  const description = `${gradeOf(group)} · ${counted(rows.length, "workload")}`;
  const isOpen = isFirst || cause.isUrgent === true;
  return {
    // The editor keeps a known id as it was, which would leave open whatever was once the worst of a partial list.
    id: `${id} ${isOpen ? "open" : "closed"}`,
    type: "cause",
    label: cause.title,
    description,
    status,
    isLesser: isLesserRisk(group),
    children,
    isOpen,
  };
}

function workloadNode(row: ReportRow, id: string): ReportNode {
  const { path, line, column, scenario } = row;
  return {
    id,
    type: "workload",
    label: fullNameOf(row),
    description: [...phrasesOf(row), `${row.file}:${line}`].join(" · "),
    tooltip: () => tooltipOf(row),
    children: () => whatIfNodes(row, id),
    place: { path, line, column },
    timeline: { row, scenario },
  };
}

function tooltipOf(row: ReportRow): string {
  const { limits, file, line } = row;
  return paragraphs(
    prose(explanationOf(row)),
    limits && `The figures of ${code(limits.container)}:`,
    bullets(phrasesOf(row)),
    code(`${file}:${line}`),
  );
}

/** The row's own cause first, and then the worst. */
function whatIfNodes(row: ReportRow, parent: string): ReportNode[] {
  const played = PRESETS.flatMap(({ id, label }) => {
    const verdict = row.scenarios[id];
    return verdict ? { scenario: id, label, verdict, weight: gravityOf(verdict) + Number(id === row.scenario) } : [];
  });
  return played
    .toSorted((a, b) => b.weight - a.weight)
    .map(({ scenario, label, verdict }) => ({
      id: `${parent} ${scenario}`,
      type: "what-if",
      label,
      description: whatHappens({ verdict, scenario }),
      status: verdict.status,
      tooltip: () => paragraphs(prose(verdict.message), bullets(verdict.details.map(prose))),
      timeline: { row, scenario },
    }));
}

/** What stands above the list. None of it comes from the user. */
export function noticeOf({ report, phase, played }: ReportState, unrendered: string | undefined): string {
  const workloads = counted(rowsOf(report).length, "workload");
  const progress = {
    working: played > 0 ? `Played ${counted(played, "workload")} so far…` : "Looking for workloads…",
    done: totalsOf(report),
    stopped: `Stopped. This list of ${workloads} may be partial or out of date. Refresh it to go on.`,
    failed: 'Probe Lab failed, so this list is partial. The "Probe Lab" output has the error.',
  }[phase];
  const isAsText = unrendered !== undefined && report.omissions.some(({ isUnrendered }) => isUnrendered);
  const asText = `Charts and overlays are not rendered, since ${unrendered}. Their rows show only what each file says.`;
  return sentences(progress, isAsText && asText).join(" ");
}
