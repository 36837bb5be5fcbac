import type { PlacedDocument } from "../manifest/model";
import { lineEnd } from "../syntax/lines";
import { splitDocuments } from "../syntax/parse/split";
import { parseYaml } from "../syntax/parse/yaml";
import type { Node } from "../syntax/tree";
import { encloses } from "../syntax/tree";
import { getOrCompute } from "../util/cache";
import { groupBy, onlyOf } from "../util/groups";
import type { Bundle, Layer } from "./layer";
import { holdsValues } from "./layer";
import type { LineMark, Marks, ValueMark } from "./markers";
import { lineMarkerAt, unmarked, valueMarkersIn, withoutLineMarkers } from "./markers";
import { keysOfMention, mentionsIn } from "./mentions";
import type { Origin, Tracer } from "./origin";
import { originAt } from "./origin";
import { layersOfObject, operationsOn, sameTrailIn } from "./patches";
import type { Link, Step, Trail } from "./trail";
import { endOf, extentOf, leavesOf, startsWith, stepsOf, textOfNode, trailTo } from "./trail";
import { settingOf } from "./values";

const identityOf = (text: string): string => `${/^# Source: .*/m.exec(text)?.[0]} ${/^kind: *\S+/m.exec(text)?.[0]}`;

/** Compares a release's output with the output of its marked sources. */
export class MarkTracer implements Tracer {
  private readonly values: Map<string, ValueMark[]>;
  private readonly lines: Map<string, LineMark[]>;
  private readonly twins = new Map<number, string | undefined>();
  private readonly trees = new Map<string, Node | undefined>();
  private leavesByValue?: Map<string, { layer: Layer; trail: Trail }[]>;

  constructor(
    private readonly bundle: Bundle,
    output: string,
    marks: Marks,
    markedOutput: string,
  ) {
    this.values = groupBy(marks.values, ({ marker }) => marker);
    this.lines = groupBy(marks.lines, ({ marker }) => marker);
    // Names may be random, so documents are paired by their template, their kind and their order.
    const marked = groupBy(splitDocuments(markedOutput), ({ text }) => identityOf(text));
    for (const { offset, text } of splitDocuments(output))
      this.twins.set(offset, marked.get(identityOf(text))?.shift()?.text);
  }

  /** Whether the marks left this field where it was. */
  keeps(placed: PlacedDocument, steps: Step[]): boolean {
    return this.inTwin(placed, steps) !== undefined;
  }

  originOf(placed: PlacedDocument, steps: Step[]): Origin | undefined {
    const trail = trailTo(placed.document.roots[0], steps);
    if (!trail?.length) return undefined;
    const plain = textOfNode(endOf(trail).node);
    const marked = withoutLineMarkers(textOfNode(this.inTwin(placed, steps)?.link.node) ?? plain ?? "");
    const hasMoved = plain !== undefined && marked !== plain;
    const marks = hasMoved ? valueMarkersIn(marked).flatMap((marker) => this.markFor(marker, placed) ?? []) : [];
    const whole = marks.find((mark) => unmarked(marked, mark) === plain && String(mark.node.value) === plain);
    if (whole) return originAt(whole.layer, whole.trail);
    if (this.bundle.release.tool === "kustomize")
      return this.inLayers(placed, trail, plain) ?? this.inOperations(placed, steps, plain);
    const line = this.lineOf(placed, steps);
    const [part] = marks;
    // The value may be one that `default` replaces, or one that the template adds to.
    if (part && (!line || /^\d+$/.test(marked))) return { ...originAt(part.layer, part.trail), isComputed: true };
    return line ? (this.namedOn(line, plain) ?? line) : this.byName(steps, plain);
  }

  writingOf(placed: PlacedDocument, steps: Step[]): Origin | undefined {
    if (this.bundle.release.tool === "helm") return this.lineOf(placed, steps);
    const trail = trailTo(placed.document.roots[0], steps);
    return trail?.length ? this.inLayers(placed, trail) : undefined;
  }

  /** A subchart that is used under two aliases has the same marks twice. */
  private markFor(marker: string, { source = "" }: PlacedDocument): ValueMark | undefined {
    const all = this.values.get(marker);
    return all?.find(({ layer }) => source.startsWith(`${layer.source}/`)) ?? all?.[0];
  }

  private inTwin({ offset }: PlacedDocument, steps: Step[]): { text: string; link: Link } | undefined {
    const text = this.twins.get(offset);
    if (text === undefined) return undefined;
    const link = trailTo(
      getOrCompute(this.trees, text, () => parseYaml(text).root),
      steps,
    )?.at(-1);
    return link && { text, link };
  }

  private lineOf(placed: PlacedDocument, steps: Step[]): Origin | undefined {
    const twin = this.inTwin(placed, steps);
    const [mark] = this.lines.get((twin && lineMarkerAt(twin.text, extentOf(twin.link).start)) ?? "") ?? [];
    if (!twin || !mark) return undefined;
    const { layer } = mark;
    const { start } = mark.range;
    const line = layer.text.slice(start, lineEnd(layer.text, start)).trimEnd();
    const range = { start, end: start + line.length };
    const { step, node } = twin.link;
    const name = typeof step === "string" ? step.replace(/[^\w]/g, "\\$&") : undefined;
    const found = name ? new RegExp(`(?<![\\w.])(["']?${name}["']?):`).exec(line) : undefined;
    const key = found ? { start: start + found.index, end: start + found.index + (found[1]?.length ?? 0) } : undefined;
    const written = twin.text.slice(node.range.start, node.range.end);
    const from = key ? key.end - start : 0;
    const at = line.indexOf(written, from);
    const action = line.indexOf("{{", from);
    if (node.kind !== "scalar") return { layer, range, key };
    if (at >= 0 && (action < 0 || at + written.length <= action))
      return { layer, range, key, value: { start: start + at, end: start + at + written.length } };
    const rest = key ? key.end + 1 + (/^ */.exec(line.slice(from + 1))?.[0].length ?? 0) : start;
    // A block scalar goes on below its line.
    const end = written.includes("\n") ? endOfBlock(layer.text, range.end) : range.end;
    return { layer, range: { start, end }, key, value: { start: Math.min(rest, end), end }, isComputed: true };
  }

  /** A value that was not marked, but is the only one that its line names, and has just the text that was printed. */
  private namedOn({ layer, value, isComputed }: Origin, plain: string | undefined): Origin | undefined {
    const only = isComputed && value && onlyOf(mentionsIn(layer).filter(({ range }) => encloses(value, range)));
    const origin = only ? settingOf(this.bundle, keysOfMention(only)) : undefined;
    return plain !== undefined && textOfNode(origin?.trail?.at(-1)?.node) === plain ? origin : undefined;
  }

  /** A value that was not marked, such as a variable of `env`: the one place with its name and its value. */
  private byName(steps: Step[], plain: string | undefined): Origin | undefined {
    this.leavesByValue ??= groupBy(
      this.bundle.layers
        .filter(holdsValues)
        .flatMap((layer) => [...leavesOf(layer.root)].map((trail) => ({ layer, trail }))),
      ({ trail }) => textOfNode(endOf(trail).node),
    );
    const shapeOf = (all: Step[]): string =>
      all
        .slice(-2)
        .map((step) => (typeof step === "number" ? "-" : step))
        .join();
    const alike = (this.leavesByValue.get(plain ?? "") ?? []).filter(
      ({ trail }) => shapeOf(stepsOf(trail)) === shapeOf(steps),
    );
    const last = alike.at(-1);
    const keys = new Set(alike.map(({ layer, trail }) => [...layer.prefix, ...stepsOf(trail)].join(".")));
    return last && keys.size === 1 ? originAt(last.layer, last.trail) : undefined;
  }

  /** The last layer of an overlay that writes a field, with this value if one is given. A name belongs to the first. */
  private inLayers(placed: PlacedDocument, trail: Trail, plain?: string): Origin | undefined {
    const found = layersOfObject(this.bundle.layers, placed).flatMap((layer) => {
      const own = sameTrailIn(layer.root, trail);
      return own && (plain === undefined || textOfNode(endOf(own).node) === plain) ? originAt(layer, own) : [];
    });
    return endOf(trail).step === "name" || typeof endOf(trail).step === "number" ? found[0] : found.at(-1);
  }

  /** A value that a JSON patch brings, and that was not marked since lists are merged by it. */
  private inOperations(placed: PlacedDocument, steps: Step[], plain: string | undefined): Origin | undefined {
    for (const { steps: path, origin, value } of operationsOn(this.bundle.layers, placed).toReversed()) {
      // An item's index moves when another is put before it, and `-` has none.
      const way = path.map((step, at) => (at === path.length - 1 && typeof steps[at] === "number" ? steps[at] : step));
      const rest = value && startsWith(steps, way) ? trailTo(endOf(value).node, steps.slice(way.length)) : undefined;
      const trail = value && rest && [...value, ...rest];
      if (trail && plain !== undefined && textOfNode(endOf(trail).node) === plain) return originAt(origin.layer, trail);
    }
    return undefined;
  }
}

function endOfBlock(text: string, from: number): number {
  const indentOf = (line: string): number => line.search(/\S/);
  const [, first = "", ...rest] = text.slice(from).split("\n");
  const lines = [first, ...rest];
  const count = lines.findIndex((line) => !/^\s*(?:\{\{|$)/.test(line) && indentOf(line) < indentOf(first));
  return (
    from +
    1 +
    lines
      .slice(0, count < 0 ? undefined : count)
      .join("\n")
      .trimEnd().length
  );
}
