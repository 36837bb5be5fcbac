import { setFields } from "../syntax/editing/entries";
import { printEntry } from "../syntax/editing/print";
import { atEndOf, lookOf } from "../syntax/editing/text-edit";
import { removeEntry, setValue, type TextEdit } from "../syntax/edits";
import { type Plain, type PlainMapping, putAt } from "../syntax/plain";
import type { Mapping, Node } from "../syntax/tree";
import { asMapping } from "../syntax/tree";
import { getOrCompute } from "../util/cache";
import type { Layer } from "./layer";
import { parseFile } from "./layer";
import type { Step, Trail } from "./trail";
import { endOf, follow } from "./trail";

/** A rendered field's new value. With none, it is to go. */
export interface Change {
  steps: Step[];
  value: Plain | undefined;
  isNew: boolean;
}

export interface WriteOptions {
  /** The file that the user is in. It gets the changes, unless a later layer would override them. */
  into?: string | undefined;
  /** A template is shared by every release, so it is changed only if the user is not in one release's values. */
  mayEditTemplates: boolean;
}

export interface FileEdits {
  file: string;
  /** What the edits' offsets count in. */
  text: string;
  edits: TextEdit[];
}

/** Gathers edits by file, so that additions to one mapping come as one. Once a step has failed, it gives nothing. */
export class Plan {
  private readonly files = new Map<string, FileEdits>();
  private readonly additions = new Map<Mapping | Layer, { layer: Layer; values: PlainMapping }>();
  private hasFailed = false;

  fail(): void {
    this.hasFailed = true;
  }

  edit({ file, text }: Pick<Layer, "file" | "text">, edits: TextEdit[] | undefined): void {
    if (edits) getOrCompute(this.files, file, () => ({ file, text, edits: [] })).edits.push(...edits);
    else this.fail();
  }

  /** Sets a value below a node of a layer, and adds the keys that lead to it. */
  set(layer: Layer, from: Node | undefined, steps: Step[], value: Plain): void {
    const trail = follow(from, steps);
    if (trail.length === steps.length && !trail.at(-1)?.entry) {
      this.edit(layer, trail.length > 0 ? setValue(parseFile(layer.text), endOf(trail).node, value) : undefined);
      return;
    }
    // An empty mapping is replaced, so that what goes into it is written as a block.
    const isFilled = ({ node }: Trail[number]): boolean => (asMapping(node)?.entries.length ?? 0) > 0;
    const depth = trail.slice(0, steps.length - 1).findLastIndex(isFilled) + 1;
    const holder = asMapping(depth > 0 ? trail[depth - 1]?.node : from);
    const rest = steps.slice(depth);
    if (!rest.every((step) => typeof step === "string")) this.fail();
    else putAt(getOrCompute(this.additions, holder ?? layer, () => ({ layer, values: {} })).values, rest, value);
  }

  remove(layer: Layer, trail: Trail): void {
    const [parent, { entry }] = [asMapping(trail.at(-2)?.node ?? layer.root), endOf(trail)];
    this.edit(layer, parent && entry && removeEntry(parseFile(layer.text), parent, entry));
  }

  /** One way to make the changes, or none. */
  finish(): FileEdits[][] {
    const startOf = (holder: Mapping | Layer): number => ("range" in holder ? holder.range.start : -1);
    // Where a mapping and its last child end on one line, the child's new lines must come first.
    for (const [holder, { layer, values }] of [...this.additions].sort(([a], [b]) => startOf(b) - startOf(a))) {
      const document = parseFile(layer.text);
      const look = lookOf(document);
      const lines = Object.entries(values).map(([key, value]) => printEntry(key, value, look, "") + look.lineBreak);
      this.edit(layer, "range" in holder ? setFields(document, holder, values) : [atEndOf(layer.text, lines.join(""))]);
    }
    return this.hasFailed ? [] : [[...this.files.values()]];
  }
}
