import { visible } from "../util/escape";
import { groupBy } from "../util/groups";
import { counted } from "../util/words";
import { SPAN_STYLES } from "./chart/bar";
import { GLYPH_STYLES } from "./chart/glyph";
import { weightOf } from "./chart/merge";
import type { Hue } from "./chart/palette";
import { STATUS_STYLES } from "./chart/status";
import { shorten, wrap } from "./chart/text";
import { clamp, clock, confine, isInView, type Scale, scaleOf, ticksOf } from "./chart/window";
import type { Choices } from "./choices";
import { storyOf } from "./events";
import type { BarKind, Glyph, Happening, Lane } from "./lanes/lane";
import { stretchesOf } from "./lanes/replicas";
import { clip } from "./lanes/spans";
import type { Picture } from "./picture";
import { captionOf, summaryOf } from "./summary";
import { causeOf, describe, lineOf } from "./words";

export interface Terminal {
  columns: number;
  paint: Paint;
}

export type Style = Hue | "bold";
export type Paint = (style: Style | undefined, text: string) => string;

interface Cell {
  symbol: string;
  hue?: Hue;
  legend?: string;
}

const SPAN_SYMBOLS: Partial<Record<BarKind, string>> = {
  starting: "░",
  up: "█",
  running: "█",
  stalled: "▒",
  hook: "≡",
  stopping: "▄",
  backoff: "╌",
  unready: "░",
  traffic: "━",
  lost: "╳",
  phase: "─",
  healthy: "█",
  down: "░",
  unhealthy: "▒",
  gone: "╌",
};
const GLYPH_SYMBOLS: Partial<Record<Glyph, string>> = {
  pass: "·",
  error: "?",
  timeout: "t",
  fail: "x",
  exit: "□",
  action: "►",
  stop: "▽",
  done: "✓",
  "gave-up": "✗",
  blocked: "‖",
  crash: "◆",
  sigkill: "■",
  kill: "▼",
  remediate: "▼",
};
const TOLD = new Set([
  "action",
  "backoff",
  "pod-ready",
  "rollout",
  "job",
  "remediate",
  "remediation-blocked",
  "node-unhealthy",
]);
const MOST_TOLD = 8;
const MOST_REPEATS = 3;

/** The verdict, the lanes and the first events that matter. For evidence the lanes alone: its conclusions are the caller's. */
export function drawInTerminal(picture: Picture, choices: Choices, { columns, paint }: Terminal): string {
  const width = clamp(columns, 40, 160);

  const chart = chartLines(picture, choices, width, paint);
  const parts = picture.observation
    ? [chart]
    : [summaryLines(picture, choices, width, paint), chart, eventLines(picture, width, paint)];
  return `${parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => line.trimEnd()).join("\n"))
    .join("\n\n")}\n`;
}

function summaryLines(picture: Picture, choices: Choices, width: number, paint: Paint): string[] {
  const paragraphs = summaryOf(picture, choices).flatMap(({ text, role, status }) =>
    fill(text, width - 2).map((line, index) => {
      const lead = status
        ? paint(STATUS_STYLES[status].hue, STATUS_STYLES[status].symbol)
        : role === "detail"
          ? "-"
          : " ";
      const symbol = index === 0 ? lead : " ";
      return `${symbol} ${paint(({ headline: "bold", detail: undefined, aside: "muted" } as const)[role], line)}`;
    }),
  );
  return [...fill(`${picture.title} (${captionOf(picture, choices)})`, width), "", ...paragraphs];
}

function chartLines(picture: Picture, choices: Choices, width: number, paint: Paint): string[] {
  const { takes, fitted, duration } = picture;
  const labelOf = ({ label, streaks }: Lane): string => `${streaks ? "  " : ""}${visible(label)}`;
  const widest = takes.flatMap(({ lanes }) => lanes).reduce((most, lane) => Math.max(most, labelOf(lane).length), 0);
  const margin = Math.min(widest, Math.floor(width / 4)) + 1;
  const scale = scaleOf(confine(choices.window ?? fitted, duration), 0, width - margin);
  const legend = new Map<string, Cell>();
  const lines = [" ".repeat(margin) + paint("muted", axisLine(scale))];
  for (const { label, lanes } of takes) {
    if (takes.length > 1) lines.push(paint("bold", visible(label)));
    for (const lane of lanes) {
      const cells = cellsOf(lane, scale);
      for (const cell of cells) if (cell.legend) legend.set(cell.legend, cell);
      lines.push(shorten(labelOf(lane), margin - 1, columnsOf).padEnd(margin) + painted(cells, paint));
    }
  }
  // A no-break space keeps each symbol with its word.
  const entries = [...legend.values()].map(({ symbol, legend }) => `${symbol} ${legend} `.replaceAll(" ", "\u00a0"));
  const legendLines = fill(entries.join(" "), width - margin).map((line) => line.replaceAll("\u00a0", " ").trimEnd());
  return [...lines, ...legendLines.map((line) => " ".repeat(margin) + paint("muted", line))];
}

function axisLine(scale: Scale): string {
  let line = "";
  for (const t of ticksOf(scale, clock(scale.to).length + 4)) {
    const longer = `${line.padEnd(Math.floor(scale.xOf(t)))}${clock(t)}`;
    if (longer.length <= scale.right) line = longer;
  }
  return line;
}

function cellsOf(lane: Lane, scale: Scale): Cell[] {
  const cells: Cell[] = Array.from({ length: scale.right }, () => ({ symbol: " " }));
  const columnOf = (t: number): number => Math.min(Math.floor(scale.xOf(t)), scale.right - 1);
  const write = (text: string, t: number, room: number): void => {
    if (text.length <= room) cells.splice(columnOf(t), text.length, ...[...text].map((symbol) => ({ symbol })));
  };
  for (const { kind, from, to, labels } of clip(lane.spans, scale)) {
    const symbol = SPAN_SYMBOLS[kind];
    const [first, last] = [Math.round(scale.xOf(from)), Math.round(scale.xOf(to))];
    const { hue, legend } = SPAN_STYLES[kind];
    if (symbol) cells.fill({ symbol, hue, legend: kind === "up" ? labels[0] : legend }, first, last);
    if (kind === "phase") write(visible(labels.at(-1) ?? ""), from, last - first);
  }
  if (lane.kind === "traffic" && lane.spans.length === 0) write("none", scale.from, scale.right);
  let [written, free] = [Number.NaN, 0];
  for (const { from, to, count } of clip(stretchesOf(lane.steps ?? [], scale.to), scale)) {
    // A count keeps a cell's distance from the one before, so that 1 and then 0 do not read as 10.
    const [start, end] = [columnOf(from), Math.round(scale.xOf(to))];
    const column = Math.max(start, free);
    cells.fill({ symbol: "─", hue: "traffic" }, Math.max(start, free - 1), end);
    const digits = [...String(count)];
    if (count === written || (column > start && column >= end) || column + digits.length > cells.length) continue;
    cells.splice(column, digits.length, ...digits.map((symbol) => ({ symbol })));
    [written, free] = [count, column + digits.length + 1];
  }
  const marks = lane.marks.filter(({ t }) => isInView(t, scale));
  for (const { glyph, t } of marks.toSorted((a, b) => weightOf(a.glyph ?? "pass") - weightOf(b.glyph ?? "pass"))) {
    const symbol = glyph && GLYPH_SYMBOLS[glyph];
    if (symbol) cells[columnOf(t)] = { symbol, ...GLYPH_STYLES[glyph] };
  }
  return cells;
}

/** One escape for each stretch of a colour. */
function painted(cells: Cell[], paint: Paint): string {
  const stretches: { text: string; hue?: Hue }[] = [];
  for (const { symbol, hue } of cells) {
    const last = stretches.at(-1);
    if (last && last.hue === hue) last.text += symbol;
    else stretches.push({ text: symbol, hue });
  }
  return stretches.map(({ text, hue }) => paint(hue, text)).join("");
}

/** An event that comes again is told once, with the times of its repeats. */
function eventLines({ takes, manifest }: Picture, width: number, paint: Paint): string[] {
  const [take] = takes;
  if (!take || takes.length > 1) return [];
  const told = storyOf(take).filter(isTold);
  const groups = [...groupBy(told, (each) => (each.type === "backoff" ? each.container : describe(each))).values()];
  const time = ({ t }: Happening): string => clock(Math.round(t));
  const shown = groups.slice(0, MOST_TOLD);
  const margin = Math.max(0, ...shown.map(([first]) => (first ? time(first).length : 0)));
  const lines = shown.flatMap(([first, ...repeats]) => {
    if (!first) return [];
    const cause = first.type === "pod-ready" ? undefined : causeOf(first);
    const line = cause?.field && lineOf(manifest, cause.field);
    const more = repeats.length > MOST_REPEATS ? ` and ${counted(repeats.length - MOST_REPEATS, "more time")}` : "";
    const again = repeats.length > 0 && `Again at ${repeats.slice(0, MOST_REPEATS).map(time).join(", ")}${more}.`;
    const text = [`${describe(first)}.`, cause?.text, line && `See line ${line}.`, again].filter(Boolean).join(" ");
    return fill(text, width - margin - 2).map(
      (part, index) => `${paint("muted", (index === 0 ? time(first) : "").padStart(margin))}  ${part}`,
    );
  });
  const untold = groups.length - shown.length;
  return untold > 0 ? [...lines, paint("muted", `${" ".repeat(margin)}  and ${untold} more`)] : lines;
}

function isTold(happening: Happening): boolean {
  if (happening.type === "exit") return happening.code !== 0;
  if (happening.type === "kill") return happening.reason !== "delete";
  if (happening.type === "hook") return happening.result !== "success";
  // Old replicas are Ready from zero, and go as a matter of course.
  if (happening.type === "pod-gone") return happening.pod === undefined;
  return TOLD.has(happening.type) && (happening.t > 0 || happening.type === "action");
}

const columnsOf = (text: string): number => text.length;

const fill = (text: string, width: number): string[] => wrap(visible(text), width, columnsOf);
