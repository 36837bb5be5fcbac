import type { Probe } from "../../manifest/model";
import { isProbe } from "../../manifest/model";
import type { Origin } from "../../releases/origin";
import { headOf } from "../../releases/placement";
import { lineEnd } from "../../syntax/lines";
import { groupBy } from "../../util/groups";
import { agreed, type Hint, SHORT_NAMES, startupTotalOf, timeToStopOf } from "../hints";
import type { Source } from "../source";
import { type AnchoredCheck, anchoredChecksIn, rangeNow } from "./rendered";

type AnchoredProbe = AnchoredCheck & { check: Probe };

/** The rendered timings that the file's own text does not show. Each stands at the end of its line. */
export function renderedHintsIn(source: Source): Hint[] {
  const checks = anchoredChecksIn(source);
  const endOf = (origin: Origin): number => lineEnd(source.file.text, rangeNow(source, headOf(origin)).start);
  const totals = agreed(
    checks.flatMap((each) => {
      const { check, assessed } = each;
      if (check.kind !== "startup" && check.kind !== "preStop") return [];
      const field = check.kind === "startup" ? ["failureThreshold"] : ["sleep", "seconds"];
      const origin = writtenIn(source, each, field);
      const label = check.kind === "startup" ? startupTotalOf(assessed) : timeToStopOf(assessed);
      return origin ? { offset: endOf(origin), label } : [];
    }),
  );
  const probes = checks.filter((each): each is AnchoredProbe => isProbe(each.check));
  const timings = [...groupBy(probes, ({ anchor }) => endOf(anchor))].flatMap(([offset, all]) => {
    const label = totals.some((total) => total.offset === offset) ? undefined : timingsOf(source, all);
    return label ? { offset, label } : [];
  });
  return [...timings, ...totals];
}

/** Where releases differ in a field, the lenses say so. */
function timingsOf(source: Source, probes: AnchoredProbe[]): string | undefined {
  const unseen = SHORT_NAMES.filter(
    ([field]) =>
      new Set(probes.map(({ check }) => check[field].value)).size === 1 &&
      !probes.every((each) => isPlain(writtenIn(source, each, [field]))),
  );
  if (unseen.length === 0) return undefined;
  const areDefaults = unseen.every(([field]) => probes.every(({ check }) => check[field].origin === "default"));
  const timings = unseen.map(([field, name]) => `${name} ${probes[0]?.check[field].value}`);
  return `${areDefaults ? "defaults" : "rendered"}: ${timings.join(", ")}`;
}

const isPlain = (origin: Origin | undefined): boolean => origin !== undefined && !origin.isComputed;

/** The origin of a field of the probe or the hook, if that lies in this file. */
function writtenIn(
  { context }: Source,
  { rendering, placed, steps }: AnchoredCheck,
  field: string[],
): Origin | undefined {
  const origin = rendering.tracer.originOf(placed, [...steps, ...field]);
  return origin?.layer.file === context.path ? origin : undefined;
}
