import type { Skipped } from "../syntax/document";
import { type Position, positionsIn } from "../syntax/lines";
import { shifted, showHoles } from "../syntax/tree";
import { statementsIn } from "../workspace/settings/directives";
import type { Mistake } from "../workspace/settings/shape";
import type { SourceDocument } from "../workspace/source-file";
import { addCoverage, noCoverage } from "./coverage";
import type { Input } from "./input";
import type { Unchecked } from "./lint-texts";
import { WHY_SKIPPED } from "./lint-texts";

/** Something that a report leaves out, and why. */
export interface Omission {
  /** It begins with the name of what is left out. */
  message: string;
  place?: Position & { path: string };
  /** The user asked for it, and it could not be read or rendered. */
  isFailure?: boolean;
  /** A chart or an overlay is read as text. */
  isUnrendered?: true;
}

export function omissionsOf(unchecked: Unchecked, nameOf: (path: string) => string): Omission[] {
  switch (unchecked.type) {
    case "skipped":
      return [{ message: `${nameOf(unchecked.path)}: ${WHY_SKIPPED[unchecked.why]}` }];
    case "foreign":
      return omissionsAt(unchecked.input, unchecked.skipped.map(asMistake));
    default:
      return [{ message: unchecked.message, isFailure: unchecked.type === "failed" }];
  }
}

/** The documents that do not parse, the directives that count for nothing, and the probes that were not read. */
export function unreadPartsOf(documents: SourceDocument[]): Mistake[] {
  const coverage = noCoverage();
  const mistakes = documents.flatMap((each) => {
    const { document, offset } = each;
    addCoverage(each, coverage);
    const own = [
      ...document.syntaxErrors
        .slice(0, 1)
        .map((error) => ({ ...error, message: `It does not parse. ${error.message}` })),
      ...statementsIn(document).mistakes,
    ];
    if (document.hasUnparsedParts && own.length === 0)
      own.push({ range: { start: 0, end: 0 }, message: "A part of this template cannot be read without rendering." });
    return own.map(({ range, message }) => ({ range: shifted(range, offset), message }));
  });
  return [...mistakes, ...coverage.skipped.map(asMistake)];
}

const asMistake = ({ range, reason }: Skipped): Mistake => ({ range, message: reason });

export function omissionsAt({ name, path, text }: Pick<Input, "name" | "path" | "text">, all: Mistake[]): Omission[] {
  if (all.length === 0) return [];
  const positionOf = positionsIn(text);
  return all.map(({ range, message }) => {
    const { line, column } = positionOf(range.start);
    return { message: `${name}:${line}:${column}: ${showHoles(message)}`, place: { path, line, column } };
  });
}
