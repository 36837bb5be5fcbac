import { parseStart, type StartBounds } from "../../analysis/start-time";
import { parseVersion } from "../../kubernetes/version";
import type { Document } from "../../manifest/model";
import { rangeInString } from "../../syntax/strings";
import { entriesOf, get, hasHole, type Node, type Range } from "../../syntax/tree";
import { getOrCompute } from "../../util/cache";
import { parseDuration } from "../../util/duration";
import { EVERYTHING, scopeOf } from "./directive-scope";
import { choices, type Mistake, notAStart, notAVersion } from "./shape";

export const DIRECTIVE_NAMES = ["starts-in", "ignore", "kubernetes", "lag"] as const;
type Name = (typeof DIRECTIVE_NAMES)[number];

/** What a comment directive or an annotation says, and of which part of its document. */
export type Statement = { scope: Range; range: Range; isAnnotation: boolean } & (
  | { name: "starts-in"; time: StartBounds }
  | { name: "lag"; lag: [number, number] }
  | { name: "kubernetes"; version: string }
  | { name: "ignore"; rule: string }
);

export interface Statements {
  /** Directives before annotations, and the narrowest first: the order in which they win. */
  statements: Statement[];
  mistakes: Mistake[];
}

const cache = new WeakMap<Document, Statements>();

export const statementsIn = (document: Document): Statements =>
  getOrCompute(cache, document, () => readStatements(document));

function readStatements(document: Document): Statements {
  const found: Statements = { statements: [], mistakes: [] };
  if (document.text.includes("probelab")) {
    for (const comment of document.comments) readDirective(document.text, comment, found);
    for (const { node } of document.objects) readAnnotations(document, get(node, "metadata"), node.range, found);
    for (const { metadata, object, node } of document.workloads) {
      if (metadata !== get(object?.node, "metadata")) readAnnotations(document, metadata, node.range, found);
    }
    const width = ({ scope }: Statement): number => scope.end - scope.start;
    found.statements.sort((a, b) => Number(a.isAnnotation) - Number(b.isAnnotation) || width(a) - width(b));
  }
  return found;
}

/** The directives above a large List's first key, which hold for each of its items. */
export function statementsInPreamble(preamble: string): Statement[] {
  const found: Statements = { statements: [], mistakes: [] };
  for (const { 0: comment, index } of preamble.matchAll(/#.*/g))
    readDirective(preamble, { start: index, end: index + comment.length }, found);
  return found.statements.map((statement) => ({ ...statement, scope: EVERYTHING }));
}

/** A list of rules goes on after a comma. A time takes a unit that stands apart, so that `2 min` is not read as 2 s. */
const VALUE = [
  /(?<=ignore *= *)[^\s,]*(?:, *(?![\w-]+=)[^\s,]+)*/,
  /(?:at[- ](?:least|most)[- ])?\d+m? +(?:\d+s|m|mins?|minutes?|h|hours?)\b/,
  /(?:at (?:least|most) )?(?:\S*[^\s,;])?/,
];
const SETTING = `([\\w-]+) *= *(${VALUE.map(({ source }) => source).join("|")})`;

/** `# probelab: name=value name=value reason` */
function readDirective(text: string, comment: Range, found: Statements): void {
  const written = text.slice(comment.start, comment.end);
  const head = /^#+\s*probelab(?::|(?= +[\w-]+=))/.exec(written)?.[0];
  if (!head) return;
  const mistake = (range: Range, message: string): unknown => found.mistakes.push({ range, message });
  const where = { scope: scopeOf(text, comment), isAnnotation: false };
  const settings = [...written.slice(head.length).matchAll(new RegExp(`([\\s,;]*)${SETTING}`, "gy"))];
  if (settings.length === 0) mistake(comment, "A directive reads like starts-in=45s, ignore=RULE or kubernetes=1.33.");
  for (const { 0: whole, 1: gap = "", 2: key = "", 3: value = "", index } of settings) {
    const at = comment.start + head.length + index;
    const [start, valueStart] = [at + gap.length, at + whole.length - value.length];
    const name = DIRECTIVE_NAMES.find((each) => each === key);
    if (!name) mistake({ start, end: start + key.length }, unknownName("directive", key));
    else if (value === "") mistake({ start, end: valueStart }, `Give "${name}" a value after the "=".`);
    else readValue(name, value, (from, to) => ({ start: valueStart + from, end: valueStart + to }), where, found);
  }
}

function readAnnotations(document: Document, metadata: Node | undefined, scope: Range, found: Statements): void {
  for (const { key, keyRange, value } of entriesOf(get(metadata, "annotations"))) {
    if (!key.startsWith("probelab/") || value.kind !== "scalar" || hasHole(String(value.value))) continue;
    const written = key.slice("probelab/".length);
    const name = DIRECTIVE_NAMES.find((each) => each === written);
    const rangeOf = (from: number, to: number): Range => rangeInString(document, value, from, to);
    // YAML would make 1.3 of version 1.30.
    const stated =
      typeof value.value === "number" ? document.text.slice(value.range.start, value.range.end) : value.value;
    if (name) readValue(name, String(stated ?? ""), rangeOf, { scope, isAnnotation: true }, found);
    else found.mistakes.push({ range: keyRange, message: unknownName("annotation", written) });
  }
}

function readValue(
  name: Name,
  value: string,
  rangeOf: (from: number, to: number) => Range,
  where: { scope: Range; isAnnotation: boolean },
  { statements, mistakes }: Statements,
): void {
  const range = rangeOf(0, value.length);
  const time = parseStart(value.trim());
  if (name === "ignore") {
    const list = /^\s*[^\s,]*(?:\s*,\s*[^\s,]+)*/.exec(value)?.[0] ?? "";
    for (const { 0: rule, index } of list.matchAll(/[^\s,]+/g))
      statements.push({ name, rule, range: rangeOf(index, index + rule.length), ...where });
  } else if (name === "lag") {
    const times = value
      .trim()
      .split("..")
      .map((each) => parseDuration(each) ?? Number.NaN);
    if (times.length > 2 || times.some(Number.isNaN))
      mistakes.push({ range, message: `"${value}" is not a lag. Write a time or a range, as in 25s or 10s..40s.` });
    else statements.push({ name, lag: [Math.min(...times), Math.max(...times)], range, ...where });
  } else if (name === "starts-in" && time) statements.push({ name, time, range, ...where });
  else if (name === "kubernetes" && parseVersion(value)) statements.push({ name, version: value, range, ...where });
  else mistakes.push({ range, message: name === "starts-in" ? notAStart(value) : notAVersion(value) });
}

const unknownName = (what: string, name: string): string =>
  `Unknown ${what} "${name}".${choices(name, DIRECTIVE_NAMES)}`;
