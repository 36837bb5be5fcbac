import { HOOK_KINDS, TIMING_FIELDS } from "../kubernetes/pod";
import { applyEdits, type TextEdit } from "../syntax/edits";
import { lineEnd, lineStart } from "../syntax/lines";
import type { Range, Scalar } from "../syntax/tree";
import { get, isString, stringOf } from "../syntax/tree";
import { getOrCompute } from "../util/cache";
import { groupBy } from "../util/groups";
import type { Bundle, Layer } from "./layer";
import { holdsValues } from "./layer";
import type { Step, Trail } from "./trail";
import { endOf, leavesOf, stepsOf, stepsOfPointer, textOfNode } from "./trail";

// Nothing says where a rendered value came from. So the sources are marked and rendered again, to see where each lands.

/** A value that is replaced by, or given, a text of its own. */
export interface ValueMark {
  layer: Layer;
  trail: Trail;
  node: Scalar;
  marker: string;
}

/** A line that gets a comment above it, which helm prints along with it. */
export interface LineMark {
  layer: Layer;
  /** From its first character up to the next marked line. */
  range: Range;
  marker: string;
}

export interface Marks {
  values: ValueMark[];
  lines: LineMark[];
}

/** Valid ports, and far enough apart that `add1` does not turn one into another. */
const FIRST_NUMBER = 41_000;
const NUMBER_STEP = 8;

const SPELLINGS = {
  line: (count: number): string => `#zq${count}l`,
  word: (count: number): string => `zq${count}qz`,
  number: (count: number): string => String(FIRST_NUMBER + NUMBER_STEP * count),
};

/** A template that lists its replicas would take minutes over a marker's worth of them. */
const COUNTING = /\{\{[^}]*\b(?:until|untilStep|seq) /;
const isReplicaCount = (keys: Step[]): boolean =>
  keys.slice(-2).some((key) => /replica/i.test(String(key))) &&
  !keys.some(isTopicKey) &&
  !/port|second/i.test(lastKeyOf(keys));

/** Not the digits of a checksum. */
const VALUE_MARKER = /zq\d+qz|(?<![\da-f])[4-6]\d{4}(?![\da-f])/g;
const LINE_MARKER = /#zq\d+l\b/g;

const PROBE_KEY = /probe|^(?:liveness|readiness|startup|health(?:checks?)?)$/i;
const TOPIC_KEY = new RegExp(`${PROBE_KEY.source}|^lifecycle|^(?:${HOOK_KINDS.join("|")})|terminationGrace`, "i");
const FIELD_KEY = new RegExp(
  `^(?:${TIMING_FIELDS.join("|")}|path|port|host|scheme|command|seconds|terminationGracePeriodSeconds)$`,
);
const SHARED_NUMBER = /port|replica|second|surge|unavailable/i;
const SHARED_STRING = /port|path|prefix|scheme|command|args/i;

export const isProbeKey = (step: Step): boolean => PROBE_KEY.test(String(step));

/** Whether a key holds a probe, a hook or a grace period. */
export const isTopicKey = (step: Step): boolean => TOPIC_KEY.test(String(step));

/** Whether a trail leads into a probe, a hook or a grace period. */
export const isInTopic = (trail: Trail): boolean => trail.some(({ step }) => isTopicKey(step));

export const lastKeyOf = (steps: Step[]): string => steps.findLast((step) => typeof step === "string") ?? "";

/** Whether a value is named like one of a probe's own fields. */
export const isProbeField = (steps: Step[]): boolean => FIELD_KEY.test(lastKeyOf(steps));

/** The keys that a value is set under. In a JSON patch they begin with its operation's `path`. */
export function keysOf({ root, prefix }: Layer, trail: Trail): Step[] {
  const [operation, member, ...rest] = trail;
  if (root?.kind !== "sequence") return [...prefix, ...stepsOf(trail)];
  const path = member?.step === "value" ? stringOf(get(operation?.node, "path")) : undefined;
  return path ? [...stepsOfPointer(path), ...stepsOf(rest)] : [];
}

/** `rendered` has the text of each value that is to be traced. Marking every value would break most charts. */
export function marksFor({ layers }: Bundle, rendered: ReadonlySet<string>): Marks {
  const marks: Marks = { values: [], lines: [] };
  // Numbers are counted apart, since there is room for only some 3,000.
  const markers = {
    line: new Map<string, string>(),
    word: new Map<string, string>(),
    number: new Map<string, string>(),
  };
  /** An anchor, or a subchart's second alias, leads to the same text again. */
  const markerAt = (file: string, offset: number, kind: keyof typeof SPELLINGS): string =>
    getOrCompute(markers[kind], `${file} ${offset}`, () => SPELLINGS[kind](markers[kind].size));
  const countsReplicas = layers.some(({ role, text }) => role === "template" && COUNTING.test(text));
  const markLines = (layer: Layer, within: Range): void => {
    const starts = markableLines(layer.text, within);
    for (const [at, start] of starts.entries()) {
      const range = { start, end: starts[at + 1] ?? within.end };
      marks.lines.push({ layer, range, marker: markerAt(layer.file, start, "line") });
    }
  };
  for (const layer of layers) {
    if (layer.role === "template" && /containers|probe|lifecycle|\bports:|^kind:/im.test(layer.text))
      markLines(layer, { start: 0, end: layer.text.length });
    for (const trail of leavesOf(layer.root)) {
      const { node, step } = endOf(trail);
      const text = textOfNode(node);
      if (node.kind !== "scalar" || !text?.trim()) continue;
      const keys = keysOf(layer, trail);
      if (holdsValues(layer) && node.style === "literal" && isProbeKey(step)) {
        markLines(layer, { start: lineEnd(layer.text, node.range.start), end: node.range.end });
      } else if (isWorthMarking(layer, keys, text, rendered) && !(countsReplicas && isReplicaCount(keys))) {
        const kind = /^-?\d+$/.test(text) ? "number" : "word";
        marks.values.push({ layer, trail, node, marker: markerAt(layer.file, node.range.start, kind) });
      }
    }
  }
  return marks;
}

function isWorthMarking(layer: Layer, keys: Step[], text: string, rendered: ReadonlySet<string>): boolean {
  const isNumber = /^-?\d+$/.test(text);
  // A chart compares a word such as `type: http`, and marking it would flip the branch.
  if (keys.some(isTopicKey))
    return isNumber || isProbeField(keys) || (rendered.has(text) && !/^\$|type$|mode$/i.test(lastKeyOf(keys)));
  // Kustomize merges lists by such values as a port's number.
  if (!holdsValues(layer) || !rendered.has(text)) return false;
  return keys.slice(-2).some((key) => (isNumber ? SHARED_NUMBER : SHARED_STRING).test(String(key)));
}

/** Where each key or item begins a line, outside any action, and with its indentation left to it. */
function markableLines(text: string, { start, end }: Range): number[] {
  const starts: number[] = [];
  const pattern = /\{\{-? *\/\*[\s\S]*?\*\/ *-?\}\}|\{\{[\s\S]*?\}\}|^( *)(?=- |["']?[\w$./-]+["']?:(?:\s|\{\{))/gm;
  const stretch = text.slice(start, end);
  let trimmedUpTo = -1;
  for (const { 0: whole, 1: indent, index } of stretch.matchAll(pattern)) {
    const after = index + whole.length;
    if (indent === undefined) {
      if (whole.endsWith("-}}"))
        trimmedUpTo = after + (/^\s*/.exec(stretch.slice(after, after + 400))?.[0].length ?? 0);
    } else if (indent === "" || after !== trimmedUpTo) starts.push(start + after);
  }
  return starts;
}

/** The marked text of each file that has marks. */
export function markedTexts({ values, lines }: Marks): Map<string, string> {
  const edits = [
    ...values.map((mark) => ({ ...mark, edit: valueEdit(mark) })),
    ...lines.map((mark) => ({ ...mark, edit: lineEdit(mark) })),
  ];
  return new Map(
    [...groupBy(edits, ({ layer }) => layer.file)].map(([file, all]) => {
      const once = [...new Map(all.map(({ marker, edit }) => [marker, edit])).values()];
      return [file, applyEdits(all[0]?.layer.text ?? "", once)];
    }),
  );
}

function lineEdit({ layer: { text }, range: { start }, marker }: LineMark): TextEdit {
  return { start, end: start, text: `${marker}\n${text.slice(lineStart(text, start), start)}` };
}

function valueEdit({ layer: { text }, node, marker }: ValueMark): TextEdit {
  const { start, end } = node.range;
  if (!marker.startsWith("z")) return { start, end, text: isString(node) ? `"${marker}"` : marker };
  const isQuoted = node.style === "single" || node.style === "double";
  const at = isQuoted ? end - 1 : start + text.slice(start, end).trimEnd().length;
  return { start: at, end: at, text: marker };
}

export const lineMarkersIn = (text: string): string[] => text.match(LINE_MARKER) ?? [];

/** The marker of the line that holds an offset of marked output. */
export function lineMarkerAt(text: string, offset: number): string | undefined {
  const start = lineStart(text, offset);
  return start === 0 ? undefined : lineMarkersIn(text.slice(lineStart(text, start - 1), start))[0];
}

export const withoutLineMarkers = (text: string): string => text.replace(/#zq\d+l\n? */g, "");

/** The markers in a text. A number that a template has added a little to still counts. */
export function valueMarkersIn(text: string): string[] {
  return (text.match(VALUE_MARKER) ?? []).map((found) =>
    found.startsWith("z")
      ? found
      : String(FIRST_NUMBER + NUMBER_STEP * Math.round((Number(found) - FIRST_NUMBER) / NUMBER_STEP)),
  );
}

/** What a marked value would have been without the mark. */
export const unmarked = (text: string, { marker, node }: ValueMark): string =>
  text.replaceAll(marker, marker.startsWith("z") ? "" : String(node.value));
