import { isProbe } from "../../manifest/model";
import type { Origin } from "../../releases/origin";
import { headOf } from "../../releases/placement";
import { valuesOrderOf } from "../../releases/release";
import type { Trail } from "../../releases/trail";
import { endOf, follow, leavesOf, stepsOf } from "../../releases/trail";
import { lineEnd, lineStart, positionsIn } from "../../syntax/lines";
import { toPlain } from "../../syntax/plain";
import { contains } from "../../syntax/tree";
import { groupBy } from "../../util/groups";
import { nameOf } from "../../util/paths";
import { summariseLimits } from "../assessed";
import { containerHover } from "../hover/container";
import type { Explained } from "../hover/field";
import { bullets, code, paragraphs, prose } from "../markdown";
import type { Source } from "../source";
import type { AnchoredCheck } from "./rendered";
import { anchoredChecksIn, isCurrent } from "./rendered";

const LONGEST_VALUE = 60;
const MOST_OTHERS = 5;

/** A key of a probe or a hook as it is rendered, and where each of its values comes from. Ranges are in the file. */
export function renderedHover(source: Source, offset: number): Explained | undefined {
  if (!isCurrent(source)) return undefined;
  const { text } = source.file;
  const start = lineStart(text, offset);
  const words = text.slice(start, lineEnd(text, offset)).matchAll(/\w+(?=["']?:)/g);
  const word = [...words].find(({ 0: key, index }) =>
    contains({ start: index, end: index + key.length }, offset - start),
  );
  const line = { start, end: lineEnd(text, offset) };
  const checks = word
    ? anchoredChecksIn(source).filter(
        (each) => contains(each.anchor.range, offset) || isWrittenOn(each, line.start, source),
      )
    : [];
  const [first] = checks;
  if (!first || !word) return undefined;

  const { assessed, check, rendering } = first;
  const links = leavesIn(first).flatMap((trail) => trail.slice(first.steps.length));
  const key = contains(headOf(first.anchor), offset) ? undefined : links.find(({ step }) => step === word[0])?.entry;
  const { release } = rendering;
  const order = release.values.length > 0 ? ` (${valuesOrderOf(release)})` : "";
  return {
    range: { start: start + word.index, end: start + word.index + word[0].length },
    markdown: paragraphs(
      containerHover([assessed], (key ?? check.entry).keyRange.start)?.markdown,
      `**${prose(`In ${release.name}${order}`)}**`,
      bullets(leavesIn(first).map((trail) => describeValue(source, first, trail))),
      describeOthers(checks),
    ),
  };
}

function leavesIn({ placed, steps }: AnchoredCheck): Trail[] {
  const above = follow(placed.document.roots[0], steps);
  return [...leavesOf(endOf(above).node, above)];
}

/** In a template an anchor is only the probe's first line. */
function isWrittenOn(check: AnchoredCheck, lineStartsAt: number, { context, file }: Source): boolean {
  const { rendering, placed, steps } = check;
  if (check.anchor.trail) return false;
  return leavesIn(check).some((trail) =>
    trail.slice(steps.length).some((_, depth) => {
      const written = rendering.tracer.writingOf(placed, stepsOf(trail.slice(0, steps.length + depth + 1)));
      return written?.layer.file === context.path && lineStart(file.text, written.range.start) === lineStartsAt;
    }),
  );
}

function describeValue(source: Source, { rendering, placed, steps }: AnchoredCheck, trail: Trail): string {
  const value = JSON.stringify(toPlain(endOf(trail).node));
  const shown = value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
  const origin = rendering.tracer.originOf(placed, stepsOf(trail));
  return `${code(`${stepsOf(trail).slice(steps.length).join(".")}: ${shown}`)} · ${origin ? linkTo(source, origin) : "source not traced"}`;
}

function linkTo({ uriOf }: Source, { layer: { role, file, text }, range, isComputed }: Origin): string {
  const { line } = positionsIn(text)(range.start);
  const address = uriOf(file).replace(
    /[()<>\s\\]/g,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
  const how = isComputed ? (role === "template" ? "computed in the " : "computed from the ") : "";
  return `${how}${role}, [${prose(`${nameOf(file)}:${line}`)}](${address}#L${line})`;
}

function describeOthers([first, ...others]: AnchoredCheck[]): string | undefined {
  const summaryOf = ({ assessed, check }: AnchoredCheck): string | undefined =>
    isProbe(check) ? summariseLimits(assessed, check) : undefined;
  const differing = others.filter(
    (each) => first && each.rendering !== first.rendering && summaryOf(each) !== summaryOf(first),
  );
  const lines = [...groupBy(differing, summaryOf)].map(([summary, all]) =>
    prose(`${[...new Set(all.map(({ rendering }) => rendering.release.name))].join(", ")}: ${summary}`),
  );
  return lines.length > 0 ? paragraphs("**It differs in**", bullets(lines.slice(0, MOST_OTHERS))) : undefined;
}
