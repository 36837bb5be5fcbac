import type { Bar, Interval } from "./lane";

/** The parts of sorted `spans` that lie within `bounds`. */
export function clip<Part extends Interval>(spans: Part[], { from, to }: Interval): Part[] {
  return spans
    .map((span) => ({ ...span, from: Math.max(span.from, from), to: Math.min(span.to, to) }))
    .filter((span) => span.to > span.from);
}

/** `top` laid over `bottom`, which shows wherever `top` leaves a gap. Both are sorted. */
export function layOver(bottom: Bar[], top: Bar[]): Bar[] {
  return [...without(bottom, top), ...top.filter(({ from, to }) => to > from)].sort((a, b) => a.from - b.from);
}

/** What is left of `spans` outside `holes`. Both are sorted, so one pass does it. */
export function without<Part extends Interval>(spans: Part[], holes: Interval[]): Part[] {
  const left: Part[] = [];
  let first = 0;
  for (const span of spans) {
    while ((holes[first]?.to ?? Number.POSITIVE_INFINITY) <= span.from) first++;
    let from = span.from;
    for (let index = first, hole = holes[index]; hole && hole.from < span.to; hole = holes[++index]) {
      if (hole.to <= hole.from) continue;
      if (hole.from > from) left.push({ ...span, from, to: hole.from });
      from = Math.max(from, hole.to);
    }
    if (from < span.to) left.push({ ...span, from });
  }
  return left;
}
