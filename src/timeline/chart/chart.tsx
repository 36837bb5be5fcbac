import type { VNode } from "preact";
import type { ProbeKind } from "../../kubernetes/pod";
import { visible } from "../../util/escape";
import type { Lane } from "../lanes/lane";
import { Patterns } from "./bar";
import { round } from "./glyph";
import { LaneView } from "./lane-view";
import { AXIS_HEIGHT, HEADING_HEIGHT, type Layout, RIGHT_MARGIN } from "./layout";
import type { Palette } from "./palette";
import { FONT_SIZE, widthOf } from "./text";
import { clock, isInView, type Scale, ticksOf } from "./window";

/** The container, and perhaps the probe, that the cursor is in. */
export interface Lit {
  container?: string;
  probe?: ProbeKind;
}

interface ChartProps {
  layout: Layout;
  palette: Palette;
  lit?: Lit;
  /** Where the prediction first diverges from what happened. */
  divergence?: number;
}

/** The still picture: everything that an export shows too. */
export function Chart({ layout, palette, lit, divergence }: ChartProps): VNode {
  const { rows, scale, sections, width } = layout;
  return (
    <g font-size={FONT_SIZE} fill={palette.text}>
      <Patterns palette={palette} />
      <Axis layout={layout} palette={palette} />
      {sections.length > 1 &&
        sections.map(({ take, top }) => (
          <g key={top}>
            <rect y={top} width={width} height={HEADING_HEIGHT} fill={palette.background} />
            <path d={`M0 ${top + HEADING_HEIGHT - 2.5}H${scale.right}`} stroke={palette.muted} stroke-opacity="0.6" />
            <text class="take" x="4" y={top + 16} font-size="12" font-weight="600">
              {visible(take.label)}
            </text>
          </g>
        ))}
      {rows.map((row) => (
        <LaneView key={row.key} row={row} scale={scale} palette={palette} width={width} isLit={isLit(row.lane, lit)} />
      ))}
      {divergence !== undefined && <Parting layout={layout} palette={palette} t={divergence} />}
    </g>
  );
}

/** Each tick of the axis, and the middle of its label, which keeps within the chart. */
export function axisTicks(scale: Scale): { x: number; label: string; middle: number; half: number }[] {
  return ticksOf(scale, scale.to >= 3600 ? 72 : 56).map((t) => {
    const [x, label] = [Math.round(scale.xOf(t)) + 0.5, clock(t)];
    const half = widthOf(label) / 2;
    return { x, label, half, middle: round(Math.min(x, scale.right + RIGHT_MARGIN - half)) };
  });
}

function Axis({ layout: { scale, height }, palette }: ChartProps): VNode {
  const ticks = axisTicks(scale);
  return (
    <g class="axis" fill={palette.muted} text-anchor="middle">
      <path d={ticks.map(({ x }) => `M${x} ${AXIS_HEIGHT - 4}V${height - 2}`).join("")} stroke={palette.grid} />
      {ticks.map(({ label, middle }) => (
        <text key={label} x={middle} y="13">
          {label}
        </text>
      ))}
    </g>
  );
}

function Parting({ layout: { scale, height, sections }, palette, t }: ChartProps & { t: number }): VNode | null {
  if (!isInView(t, scale)) return null;
  const x = round(scale.xOf(t));
  const flips = x > scale.right - 90;
  return (
    <g data-mark="divergence" data-t={t}>
      <path d={`M${x} ${AXIS_HEIGHT}V${height}`} stroke={palette.text} stroke-width="1.5" stroke-dasharray="5 3" />
      <text x={flips ? x - 6 : x + 6} y={(sections.at(-1)?.top ?? 0) + 16} text-anchor={flips ? "end" : undefined}>
        they part here
      </text>
    </g>
  );
}

function isLit({ container, kind }: Lane, lit: Lit | undefined): boolean {
  return container !== undefined && container === lit?.container && kind === (lit.probe ?? "process");
}
