/** UTF-16 offsets into a document's text; the end is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** YAML or JSON as Kubernetes reads it: aliases followed, merges applied, the last duplicate winning. */
export type Node = Mapping | Sequence | Scalar | Unknown;

interface Written {
  /** A scalar's includes its quotes or block header. */
  range: Range;
  /** If it has an anchor, the aliases that stand for it. They change with it. */
  aliases?: Range[];
}

export interface Mapping extends Written {
  kind: "mapping";
  /** The entries that count, one for each key. */
  entries: Entry[];
  /** Entries written in this mapping that a later one with the same key overrides. */
  shadowed: Entry[];
  flow: boolean;
  /** A template action or a patch's base may add entries, so absence proves nothing. */
  open: boolean;
}

export interface Entry {
  key: string;
  /** With its quotes, if it has any. */
  keyRange: Range;
  value: Node;
  /** Where the entry's own text ends: after the alias, if its value is one. */
  end: number;
  /** Its value is written as `*name`, so that value's ranges lie at the anchor. */
  alias?: Range;
  /** It came through `<<`, so all of its ranges lie at the anchor. */
  merged?: true;
  /** The template branch that it is written in, if its mapping is not wholly inside that branch. */
  branch?: number;
}

export interface Sequence extends Written {
  kind: "sequence";
  items: Node[];
  flow: boolean;
  /** A template action or a patch's base may add or drop items. */
  open: boolean;
}

export interface Scalar extends Written {
  kind: "scalar";
  /** An OpenShift Template's parameters are filled in; what cannot be known reads as `HOLE`. */
  value: string | number | boolean | null;
  style: "plain" | "single" | "double" | "literal" | "folded";
  /** It stands between brackets or braces, where commas and brackets need quotes. */
  inFlow?: true;
  /** Its text with the template actions masked, where it has any. */
  masked?: string;
  /** The parameters that were filled in: each one's range in the string as written, and its value's length. */
  parameters?: (Range & { length: number })[];
}

/** A whole value that a template action supplies. */
export interface Unknown extends Written {
  kind: "unknown";
}

export type StringScalar = Scalar & { value: string };

/** Stands for unknown text inside a string. It is an ordinary word character to YAML and to a shell. */
export const HOLE = "\uE000";

export const hasHole = (text: string): boolean => text.includes(HOLE);

export const showHoles = (text: string): string => text.replace(/\uE000+/g, "{{…}}");

export function entryOf(node: Node | undefined, key: string): Entry | undefined {
  return node?.kind === "mapping" ? node.entries.find((entry) => entry.key === key) : undefined;
}

/** The node at the end of a path of keys. */
export function get(node: Node | undefined, ...path: string[]): Node | undefined {
  return path.reduce((current, key) => entryOf(current, key)?.value, node);
}

export const asMapping = (node: Node | undefined): Mapping | undefined => (node?.kind === "mapping" ? node : undefined);

export const itemsOf = (node: Node | undefined): Node[] => (node?.kind === "sequence" ? node.items : []);

export const mappingsOf = (node: Node | undefined): Mapping[] =>
  itemsOf(node).filter((item) => item.kind === "mapping");

export const isString = (node: Node | undefined): node is StringScalar =>
  node?.kind === "scalar" && typeof node.value === "string";

export const isNull = (node: Node | undefined): boolean => node?.kind === "scalar" && node.value === null;

/** A string's value, holes and all. */
export const stringOf = (node: Node | undefined): string | undefined => (isString(node) ? node.value : undefined);

export const integerOf = (node: Node | undefined): number | undefined =>
  node?.kind === "scalar" && Number.isInteger(node.value) ? (node.value as number) : undefined;

/** Whether a template supplies all or part of a value. */
export const isTemplated = (node: Node | undefined): boolean =>
  node?.kind === "unknown" || (isString(node) && hasHole(node.value));

export const contains = (range: Range, offset: number): boolean => range.start <= offset && offset <= range.end;

export const overlap = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

export const shifted = <Value extends Range>(range: Value, by: number): Value => ({
  ...range,
  start: range.start + by,
  end: range.end + by,
});

export const encloses = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** An entry's own text, from its key on. */
export const spanOf = ({ keyRange, end }: Entry): Range => ({ start: keyRange.start, end });

export function childrenOf(node: Node): Node[] {
  return node.kind === "mapping" ? node.entries.map(({ value }) => value) : itemsOf(node);
}

/** Visits a node and all below it, a node that aliases share only once. `key` is that of the nearest entry above. */
export function walk(root: Node, visit: (node: Node, key: string | undefined) => void): void {
  const seen = new Set<Node>();
  const enter = (node: Node, key?: string): void => {
    if (seen.has(node)) return;
    seen.add(node);
    visit(node, key);
    if (node.kind === "mapping") for (const entry of node.entries) enter(entry.value, entry.key);
    else for (const item of itemsOf(node)) enter(item, key);
  };
  enter(root);
}

export const entriesOf = (node: Node | undefined): Entry[] => asMapping(node)?.entries ?? [];

/** Whether a template may supply some of a list's items, or all. */
export const isOpenList = (node: Node | undefined): boolean =>
  node?.kind === "unknown" || (node?.kind === "sequence" && node.open);
