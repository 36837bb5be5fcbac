import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { visible } from "../../util/escape";
import { Chart } from "../chart/chart";
import { type Layout, layOut } from "../chart/layout";
import { legendOf } from "../chart/legend";
import { FIXED_PALETTE as PALETTE } from "../chart/palette";
import { statusIcon } from "../chart/status";
import { FONT_SIZE, FONTS, shorten, widthOf, wrap } from "../chart/text";
import { confine } from "../chart/window";
import type { Choices } from "../choices";
import type { Picture } from "../picture";
import { captionOf, type Paragraph, summaryOf } from "../summary";

const WIDTH = 960;
const MARGIN = 20;
const INNER_WIDTH = WIDTH - 2 * MARGIN;
const INDENT = 24;

const STYLES: Record<Paragraph["role"], { size: number; lineHeight: number; gap: number }> = {
  headline: { size: 14, lineHeight: 20, gap: 8 },
  detail: { size: 12, lineHeight: 17, gap: 2 },
  aside: { size: 11, lineHeight: 16, gap: 3 },
};

/** Something drawn from y = 0 down. */
interface Block {
  content: VNode;
  height: number;
}

/** The picture as one file with no script, style sheet or link in it. */
export function exportSvg(picture: Picture, choices: Choices = {}): string {
  const title = visible(picture.title);
  const paragraphs = summaryOf(picture, choices);
  const layout = layOut(picture.takes, confine(choices.window ?? picture.fitted, picture.duration), INNER_WIDTH);
  const chart = <Chart layout={layout} palette={PALETTE} divergence={picture.observation?.prediction?.divergence?.t} />;
  const blocks = [
    titleBlock(title, captionOf(picture, choices)),
    ...paragraphs.map(paragraphBlock),
    { content: <g transform="translate(0 14)">{chart}</g>, height: layout.height + 22 },
    legendBlock(layout),
  ];
  let y = MARGIN - 4;
  const placed = blocks.map(({ content, height }) => {
    y += height;
    return <g transform={`translate(${MARGIN} ${y - height})`}>{content}</g>;
  });
  const height = y + MARGIN - 4;
  const svg = (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={WIDTH}
      height={height}
      viewBox={`0 0 ${WIDTH} ${height}`}
      role="img"
      font-family={FONTS}
    >
      <title>{title}</title>
      <desc>{visible(paragraphs.map(({ text }) => text).join(" "))}</desc>
      <rect width={WIDTH} height={height} fill={PALETTE.background} />
      {placed}
    </svg>
  );
  // The renderer writes HTML, which allows this in text. XML does not.
  return `${renderToString(svg).replaceAll("]]>", "]]&gt;")}\n`;
}

function titleBlock(title: string, caption: string): Block {
  const content = (
    <g font-size="12" fill={PALETTE.muted}>
      <text x="4" y="12" font-weight="600">
        {shorten(title, INNER_WIDTH / 2)}
      </text>
      <text x={INNER_WIDTH - 14} y="12" text-anchor="end">
        {visible(caption)}
      </text>
    </g>
  );
  return { content, height: 18 };
}

function paragraphBlock({ text, role, status }: Paragraph): Block {
  const { size, lineHeight, gap } = STYLES[role];
  const lines = wrap(visible(text), INNER_WIDTH - INDENT - 14, (line) => widthOf(line, size));
  const content = (
    <g font-size={size} font-weight={status && 600} fill={role === "aside" ? PALETTE.muted : PALETTE.text}>
      {status && <g transform={`translate(4 ${gap + 1})`}>{statusIcon(status, PALETTE)}</g>}
      {lines.map((line, index) => (
        <text key={index} x={4 + INDENT} y={gap + size + index * lineHeight}>
          {line}
        </text>
      ))}
    </g>
  );
  return { content, height: gap + lines.length * lineHeight };
}

function legendBlock(layout: Layout): Block {
  const { left, right } = layout.scale;
  let [x, y] = [left, 0];
  const entries = legendOf(layout, PALETTE).map(({ label, width, swatch }) => {
    const length = width + 5 + Math.round(widthOf(label));
    if (x + length > right) [x, y] = [left, y + 18];
    x += length + 10;
    return (
      <g key={label} transform={`translate(${x - length - 10} ${y})`}>
        {swatch}
        <text x={width + 5} y="11" font-size={FONT_SIZE} fill={PALETTE.muted}>
          {label}
        </text>
      </g>
    );
  });
  return { content: <g>{entries}</g>, height: y + 16 };
}
