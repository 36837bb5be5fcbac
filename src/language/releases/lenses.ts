import { isProbe } from "../../manifest/model";
import { headOf } from "../../releases/placement";
import type { Range } from "../../syntax/tree";
import { groupBy } from "../../util/groups";
import { counted } from "../../util/words";
import { summariseLimits } from "../assessed";
import type { Source } from "../source";
import type { AnchoredCheck } from "./rendered";
import { anchoredChecksIn, rangeNow, renderFailureOf } from "./rendered";

const MOST_VARIANTS = 3;

/** The budget of each probe that the file has a say in, as it is rendered. */
export function renderedTitlesIn(source: Source): (Range & { title: string })[] {
  const byAnchor = groupBy(anchoredChecksIn(source), ({ anchor }) => anchor.range.start);
  return [...byAnchor.values()].flatMap((checks) => {
    const range = rangeNow(source, headOf((checks[0] as AnchoredCheck).anchor));
    return titlesOf(checks).map((title) => ({ ...range, title }));
  });
}

export function failureTitleIn(source: Source): (Range & { title: string })[] {
  const title = renderFailureOf(source);
  return title ? [{ start: 0, end: 0, title }] : [];
}

function titlesOf(checks: AnchoredCheck[]): string[] {
  const variants = [
    ...groupBy(checks, ({ assessed, check }) => (isProbe(check) ? summariseLimits(assessed, check) : undefined)),
  ];
  if (variants.length <= 1) return variants.map(([summary]) => summary);
  const isOneRelease = new Set(checks.map(({ rendering }) => rendering)).size === 1;
  const titles = variants.slice(0, MOST_VARIANTS).map(([summary, all]) => {
    const names = new Set(
      all.map(({ rendering, assessed }) => (isOneRelease ? assessed.workload : rendering.release).name),
    );
    const [first, ...others] = names;
    return `${first}${others.length > 0 ? ` and ${others.length} more` : ""}: ${summary}`;
  });
  const rest = variants.length - MOST_VARIANTS;
  return rest > 0 ? [...titles, counted(rest, "more variant")] : titles;
}
