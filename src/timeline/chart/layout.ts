import type { TimeWindow } from "../choices";
import type { Lane, LaneKind } from "../lanes/lane";
import type { Take } from "../take";
import type { Palette } from "./palette";
import { widthOf } from "./text";
import { clamp, type Scale, scaleOf } from "./window";

export interface Layout {
  width: number;
  height: number;
  scale: Scale;
  rows: Row[];
  /** Where each take begins, with its heading. */
  sections: { take: Take; top: number }[];
}

/** A lane and its place in the chart. */
export interface Row extends RowShape {
  /** The same from one picture to the next, for as long as the lane exists. */
  key: string;
  take: Take;
  lane: Lane;
  top: number;
}

/** Pixels, from the top of the row. */
interface RowShape {
  height: number;
  barTop: number;
  barHeight: number;
  glyphMiddle: number;
  gapBefore: number;
  indent: number;
}

export const AXIS_HEIGHT = 22;
export const HEADING_HEIGHT = 24;
export const RIGHT_MARGIN = 14;
const LABEL_PADDING = 16;

const PROBE: RowShape = { height: 17, barTop: 2, barHeight: 13, glyphMiddle: 8.5, gapBefore: 0, indent: 14 };
const FLAGGED: RowShape = { height: 27, barTop: 10, barHeight: 17, glyphMiddle: 5.5, gapBefore: 0, indent: 4 };
const PLAIN: RowShape = { height: 20, barTop: 1, barHeight: 18, glyphMiddle: 10, gapBefore: 8, indent: 4 };
const SHAPES: Record<LaneKind, RowShape> = {
  startup: PROBE,
  liveness: PROBE,
  readiness: PROBE,
  process: { height: 34, barTop: 12, barHeight: 20, glyphMiddle: 6, gapBefore: 6, indent: 4 },
  replica: FLAGGED,
  machine: FLAGGED,
  traffic: PLAIN,
  phase: PLAIN,
  action: { ...PLAIN, gapBefore: 2 },
  available: { height: 46, barTop: 14, barHeight: 30, glyphMiddle: 7, gapBefore: 2, indent: 4 },
};

export function layOut(takes: Take[], window: TimeWindow, width: number): Layout {
  const rows: Row[] = [];
  let y = AXIS_HEIGHT;
  const sections = takes.map((take, index) => {
    const top = y + (index > 0 ? 12 : 0);
    y = top + (takes.length > 1 ? HEADING_HEIGHT : 0);
    for (const lane of take.lanes) {
      const shape = SHAPES[lane.kind];
      const key = `${index}/${lane.kind}/${lane.container ?? lane.label}`;
      rows.push({ ...shape, key, take, lane, top: y + shape.gapBefore });
      y += shape.gapBefore + shape.height;
    }
    return { take, top };
  });
  const widest = rows.reduce((most, { lane, indent }) => Math.max(most, indent + labelWidth(lane.label)), 0);
  const left = Math.round(clamp(widest + LABEL_PADDING, 72, Math.max(72, Math.min(width * 0.24, 200))));
  return {
    width,
    height: y + 6,
    scale: scaleOf(window, left, Math.max(width - RIGHT_MARGIN, left + 40)),
    rows,
    sections,
  };
}

export function rowAt({ rows }: Layout, y: number): Row | undefined {
  return rows.find(({ top, height, gapBefore }) => y >= top - gapBefore && y < top + height);
}

/** Lane labels are set a little heavier than other text. */
const labelWidth = (label: string): number => widthOf(label) * 1.08;

/** What every part of a lane is drawn from. */
export interface LaneProps {
  row: Row;
  scale: Scale;
  palette: Palette;
}
