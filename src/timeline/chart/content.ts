import { countWhile } from "../../util/sorted";
import { counted } from "../../util/words";
import type { Bar, Lane } from "../lanes/lane";
import { clip } from "../lanes/spans";
import { areExpected } from "./expected";
import type { Row } from "./layout";
import { type Cluster, clusterMarks, mergeSpans } from "./merge";
import { widthOf } from "./text";
import type { Scale } from "./window";

/** The least pixels between two marks that are drawn apart. */
const PROBE_GAP = 5.5;
const FLAG_GAP = 9;

/** What a row shows at some scale. */
export interface Content {
  spans: Bar[];
  clusters: Cluster[];
  gap: number;
  capsules: Capsule[];
  bands: Extent[];
}

interface Extent {
  left: number;
  right: number;
}

/** Failures in a row. It has a label, such as `2/3`, where there is room. */
export interface Capsule extends Extent {
  isExpected: boolean;
  isComplete: boolean;
  label?: string;
}

export function contentOf({ lane }: Row, scale: Scale): Content {
  const gap = lane.streaks ? PROBE_GAP : FLAG_GAP;
  const clusters = clusterMarks(lane.marks, scale, gap);
  return {
    spans: spansOf(lane, scale),
    clusters,
    gap,
    capsules: capsulesOf(lane, clusters, scale),
    bands: bandsOf(lane, scale),
  };
}

/** The first of its labels that fits. */
export function labelOf({ labels, from, to }: Bar, scale: Scale): string | undefined {
  return labels.find((text) => widthOf(text) + 4 <= scale.xOf(to) - scale.xOf(from));
}

/** Whether it is drawn as a bar rather than as glyphs. */
export const isMerged = ({ left, right }: Cluster, gap: number): boolean => right - left >= 2 * gap;

function spansOf({ spans, marks }: Lane, scale: Scale): Bar[] {
  // A stop that is over within a pixel or two is told by its kill.
  const isSpeck = ({ kind, from, to }: Bar): boolean =>
    (kind === "stopping" || kind === "hook") && scale.xOf(to) - scale.xOf(from) < 2.5;
  const withStarts = (span: Bar): Bar => {
    const starts = marks.filter(({ t, happening }) => happening.type === "start" && t >= span.from && t < span.to);
    return starts.length > 1 ? { ...span, labels: [counted(starts.length, "start")] } : span;
  };
  return clip(mergeSpans(spans, scale), scale)
    .filter((span) => !isSpeck(span))
    .map((span) => (span.kind === "dense" ? withStarts(span) : span));
}

function capsulesOf(lane: Lane, clusters: Cluster[], scale: Scale): Capsule[] {
  const { streaks = [] } = lane;
  const inView = streaks.filter(({ from, to }) => to >= scale.from && from <= scale.to);
  return inView.flatMap(({ from, to, count, threshold }) => {
    const [left, right] = [Math.max(scale.xOf(from), scale.left), Math.min(scale.xOf(to), scale.right)];
    const next = clusters[countWhile(clusters, (cluster) => cluster.right <= right + 0.01)];
    const label = `${count}/${threshold}`;
    const hasRoom = (next?.left ?? scale.right + 10) - right > widthOf(label) + 14;
    if (right - left < 2 * PROBE_GAP && !hasRoom) return [];
    return {
      left,
      right,
      isExpected: areExpected(lane, from, to),
      isComplete: count === threshold,
      label: hasRoom ? label : undefined,
    };
  });
}

/** Overlapping bands would run together and tell nothing, so only those that stand apart are drawn. */
function bandsOf({ bands = [] }: Lane, scale: Scale): Extent[] {
  const apart = bands.filter((band, index) => band.from >= (bands[index - 1]?.to ?? band.from));
  return clip(apart, scale)
    .map(({ from, to }) => ({ left: scale.xOf(from), right: scale.xOf(to) }))
    .filter(({ left, right }) => right - left >= 3);
}
