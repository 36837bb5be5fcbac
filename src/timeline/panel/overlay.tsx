import type { VNode } from "preact";
import { axisTicks } from "../chart/chart";
import { round } from "../chart/glyph";
import { AXIS_HEIGHT, type Layout, RIGHT_MARGIN } from "../chart/layout";
import { THEME_PALETTE } from "../chart/palette";
import { widthOf } from "../chart/text";
import { clamp, clockAt, isInView } from "../chart/window";
import type { Handle } from "../sketch";
import { gripsOf } from "./drawing";
import { GRIP_PIXELS } from "./gesture";
import type { Selected } from "./selection";

const HANDLE_HINTS: Record<Handle, string> = { start: "is up", stall: "stalls", recover: "recovers" };

/** The line that marks a moment, with its time on the axis. */
export function Cursor({
  layout: { scale, height },
  t,
  caption,
}: {
  layout: Layout;
  t: number;
  caption?: string;
}): VNode | null {
  if (!isInView(t, scale)) return null;
  const label = caption ?? clockAt(t, scale);
  const [x, half] = [round(scale.xOf(t)), widthOf(label) / 2 + 5];
  const middle = clamp(x, half, scale.right + RIGHT_MARGIN - half);
  // A tick's label is hidden whole or not at all.
  const covered = axisTicks(scale).filter((tick) => Math.abs(tick.middle - middle) < tick.half + half + 2);
  const edges = [{ middle, half }, ...covered].flatMap((box) => [box.middle - box.half, box.middle + box.half]);
  const [left, right] = [Math.min(...edges), Math.max(...edges)];
  return (
    <g class="cursor">
      <path d={`M${x} ${AXIS_HEIGHT - 6}V${height}`} stroke={THEME_PALETTE.focus} />
      <rect x={left} width={right - left} height="17" fill={THEME_PALETTE.background} />
      <rect x={middle - half} y="1.5" width={2 * half} height="15" rx="3" fill="none" stroke={THEME_PALETTE.focus} />
      <text x={middle} y="13" text-anchor="middle" fill={THEME_PALETTE.text}>
        {label}
      </text>
    </g>
  );
}

export function Ring({
  layout: { scale },
  selected: { row, mark },
}: {
  layout: Layout;
  selected: Selected;
}): VNode | null {
  if (!isInView(mark.t, scale)) return null;
  const y = row.top + (mark.glyph ? row.glyphMiddle : row.barTop + row.barHeight / 2);
  return <circle class="ring" cx={round(scale.xOf(mark.t))} cy={y} r="7.5" />;
}

export function Grips({ layout: { rows, scale } }: { layout: Layout }): VNode {
  const grips = rows.flatMap(gripsOf).filter(({ t }) => isInView(t, scale));
  return (
    <g class="grips">
      {grips.map(({ row, canvas: { target }, handle, t }) => {
        const [x, y] = [round(scale.xOf(t)), row.top + row.barTop];
        return (
          <g
            key={`${row.key}/${target.later}/${handle}`}
            data-handle={handle}
            data-runs={target.later ? "later" : "first"}
          >
            <title>{`Drag to set when ${target.container.name} ${HANDLE_HINTS[handle]} in ${target.later ? "later runs" : "its first run"}`}</title>
            <rect x={x - GRIP_PIXELS} y={y} width={2 * GRIP_PIXELS} height={row.barHeight} fill="none" />
            <rect class="grip" x={x - 2.5} y={y + 3} width="5" height={row.barHeight - 6} rx="2.5" />
          </g>
        );
      })}
    </g>
  );
}
