import { countWhile } from "../../util/sorted";
import { type Bar, GLYPHS, type Glyph, type Mark } from "../lanes/lane";
import type { Scale } from "./window";

/** Marks too close to tell apart. The weightiest stands for them; where they cover a stretch, it is drawn as a bar. */
export interface Cluster {
  glyph: Glyph;
  /** The first and the last that have that glyph. */
  mark: Mark;
  last: Mark;
  left: number;
  right: number;
  /** How many of them have that glyph. */
  count: number;
}

const NARROW_SPAN_PIXELS = 9;
const LEAST_DENSE_SPANS = 8;

/** The marks in view, as clusters: never more than about two for each `gap` pixels, however long the run. */
export function clusterMarks(marks: Mark[], scale: Scale, gap: number): Cluster[] {
  const clusters: Cluster[] = [];
  let index = countWhile(marks, ({ t }) => t < scale.from);
  for (let mark = marks[index]; mark && mark.t <= scale.to; mark = marks[++index]) {
    if (!mark.glyph) continue;
    const x = scale.xOf(mark.t);
    const last = clusters.at(-1);
    // A cluster takes in other glyphs only while it is small, so that a long row of passes cannot hide behind one failure.
    if (last && x - last.right < gap && (last.glyph === mark.glyph || x - last.left < gap)) {
      absorb(last, mark, mark.glyph, x);
    } else {
      joinLastTwo(clusters, gap);
      clusters.push({ glyph: mark.glyph, mark, last: mark, left: x, right: x, count: 1 });
    }
  }
  joinLastTwo(clusters, gap);
  return clusters;
}

/** The spans in view, with each long row of slivers replaced by one dense span. */
export function mergeSpans(spans: Bar[], scale: Scale): Bar[] {
  const narrow = scale.timeAt(scale.left + NARROW_SPAN_PIXELS) - scale.from;
  const merged: Bar[] = [];
  let slivers: Bar[] = [];
  const flush = (): void => {
    const [first, last] = [slivers[0], slivers.at(-1)];
    if (first && last && slivers.length >= LEAST_DENSE_SPANS) {
      merged.push({ kind: "dense", from: first.from, to: last.to, labels: [`${slivers.length} changes`] });
    } else merged.push(...slivers);
    slivers = [];
  };
  let index = countWhile(spans, ({ to }) => to <= scale.from);
  for (let span = spans[index]; span && span.from < scale.to; span = spans[++index]) {
    const isSliver = span.to - span.from < narrow;
    if (!isSliver || span.from - (slivers.at(-1)?.to ?? span.from) >= narrow) flush();
    (isSliver ? slivers : merged).push(span);
  }
  flush();
  return merged;
}

export const weightOf = (glyph: Glyph): number => GLYPHS.indexOf(glyph);

function absorb(cluster: Cluster, mark: Mark, glyph: Glyph, x: number): void {
  cluster.right = x;
  if (glyph === cluster.glyph) Object.assign(cluster, { last: mark, count: cluster.count + 1 });
  else if (weightOf(glyph) > weightOf(cluster.glyph)) Object.assign(cluster, { glyph, mark, last: mark, count: 1 });
}

function joinLastTwo(clusters: Cluster[], gap: number): void {
  const [before, last] = [clusters.at(-2), clusters.at(-1)];
  if (!before || !last || before.glyph !== last.glyph || last.left - before.right >= gap) return;
  Object.assign(before, { last: last.last, right: last.right, count: before.count + last.count });
  clusters.pop();
}
