import type { Entry, Node, Range } from "../syntax/tree";
import { contains, entriesOf, entryOf, itemsOf, spanOf } from "../syntax/tree";

/** A key, or an index in a list. */
export type Step = string | number;

export interface Link {
  step: Step;
  node: Node;
  /** An item of a list has none. */
  entry?: Entry;
}

/** The way from the top of a tree down to one of its nodes. */
export type Trail = Link[];

export const stepsOf = (trail: Trail): Step[] => trail.map(({ step }) => step);

/** All of its text, its key included. */
export const extentOf = ({ entry, node }: Link): Range => (entry ? spanOf(entry) : node.range);

export const linksBelow = (node: Node | undefined): Link[] =>
  node?.kind === "sequence"
    ? node.items.map((item, step) => ({ step, node: item }))
    : entriesOf(node).map((entry) => ({ step: entry.key, node: entry.value, entry }));

/** As far as the steps lead. */
export function follow(root: Node | undefined, steps: Step[]): Trail {
  const trail: Trail = [];
  for (const step of steps) {
    const parent = trail.at(-1)?.node ?? root;
    const entry = typeof step === "string" ? entryOf(parent, step) : undefined;
    const node = typeof step === "string" ? entry?.value : itemsOf(parent)[step];
    if (!node) break;
    trail.push({ step, node, entry });
  }
  return trail;
}

/** Nothing unless the steps lead all the way. */
export function trailTo(root: Node | undefined, steps: Step[]): Trail | undefined {
  const trail = follow(root, steps);
  return trail.length === steps.length ? trail : undefined;
}

export const nodeAt = (root: Node | undefined, steps: Step[]): Node | undefined => trailTo(root, steps)?.at(-1)?.node;

/** To the innermost node whose text holds all of a range. */
export function trailAround(root: Node | undefined, range: Range): Trail {
  const link = linksBelow(root).find((each) => [range.start, range.end].every((at) => contains(extentOf(each), at)));
  return link ? [link, ...trailAround(link.node, range)] : [];
}

/** To each scalar and each empty collection below a node. */
export function* leavesOf(node: Node | undefined, above: Trail = []): Generator<Trail> {
  const links = linksBelow(node);
  if (links.length === 0 && above.length > 0) yield above;
  for (const link of links) yield* leavesOf(link.node, [...above, link]);
}

export const endOf = (trail: Trail): Link => trail.at(-1) as Link;

/** The text of a string or a number. */
export const textOfNode = (node: Node | undefined): string | undefined =>
  node?.kind === "scalar" && ["string", "number"].includes(typeof node.value) ? String(node.value) : undefined;

export const startsWith = (steps: Step[], head: Step[]): boolean => head.every((step, at) => step === steps[at]);

/** The steps of a JSON patch's `path`. */
export const stepsOfPointer = (pointer: string): Step[] =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
