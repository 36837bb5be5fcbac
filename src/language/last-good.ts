import { TIMING_FIELDS } from "../kubernetes/pod";
import { containersIn, probesOf } from "../manifest/model";
import { lintDocument } from "../rules/lint";
import { contains, encloses, type Range, shifted } from "../syntax/tree";
import { sharedEnds } from "../util/shared-ends";
import type { SourceDocument } from "../workspace/source-file";
import { isCurrent } from "./releases/rendered";
import type { Source } from "./source";

/** What a key or a value sets off until it has been typed to its end. */
const HALF_TYPED = new Set(["unknown-field", "wrong-case-key", "misplaced-field", "empty-value", "missing-handler"]);

/** Something that is shown at a range of the file. */
type Mark = Range & { isKept?: true };

interface Shown<Each> {
  text: string;
  marks: Each[];
}

/**
 * While a key is half typed, its default would stand in for it and give wrong numbers. This keeps the marks that were
 * last shown there instead.
 */
export class LastGood<Each extends Mark> {
  private readonly shown = new WeakMap<object, { now: Shown<Each>; before?: Shown<Each> }>();

  settle(source: Source, fresh: Each[]): Each[] {
    const { text, documents } = source.file;
    const history = this.shown.get(source.text);
    const before = history?.now.text === text ? history.before : history?.now;
    // Until the next rendering, the numbers would still be those of the half-typed text.
    const isBehind = source.rendered && !isCurrent(source) && before?.marks.some(({ isKept }) => isKept);
    const inDoubt = before ? documents.flatMap((placed) => unsettledIn(placed, source)) : [];
    const unsettled = isBehind ? [{ start: 0, end: text.length }] : inDoubt;
    const isUnsettled = ({ start }: Range): boolean => unsettled.some((range) => contains(range, start));
    const kept = before && unsettled.length > 0 ? moved(before, text).filter(isUnsettled) : [];
    const marks = [...fresh.filter((mark) => !isUnsettled(mark)), ...kept].sort((a, b) => a.start - b.start);
    this.shown.set(source.text, { now: { text, marks }, before });
    return marks;
  }
}

/** The containers with such a fault. One outside a container, or in the syntax, puts the whole document in doubt. */
function unsettledIn(placed: SourceDocument, { onRuleError }: Source): Range[] {
  const { document, offset } = placed;
  const whole = { start: offset, end: offset + document.text.length - 1 };
  if (document.syntaxErrors.length > 0) return [whole];
  const containers = containersIn(document);
  // In chart values any key is allowed, so the beginning of one gets no finding.
  const begun = containers
    .flatMap(probesOf)
    .flatMap(({ node }) => node.entries)
    .filter(({ key }) => TIMING_FIELDS.some((field) => field !== key && field.startsWith(key)));
  const faults = [
    ...lintDocument(placed, onRuleError).flatMap(({ rule, range }) => (HALF_TYPED.has(rule) ? range : [])),
    ...begun.map(({ keyRange }) => shifted(keyRange, offset)),
  ];
  const ranges = containers.map(({ node }) => shifted(node.range, offset));
  return faults.map((fault) => ranges.find((range) => encloses(range, fault)) ?? whole);
}

/** Takes all that differs between the two texts for one edit. */
function moved<Each extends Mark>({ text: old, marks }: Shown<Each>, text: string): Each[] {
  const { head, tail } = sharedEnds(old, text);
  return marks.flatMap((mark) => {
    if (mark.start >= old.length - tail) return { ...shifted(mark, text.length - old.length), isKept: true };
    return mark.start <= head ? { ...mark, end: Math.min(mark.end, head), isKept: true } : [];
  });
}
