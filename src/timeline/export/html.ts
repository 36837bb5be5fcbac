import { FIXED_PALETTE } from "../chart/palette";
import { FONTS } from "../chart/text";
import type { Choices } from "../choices";
import type { TimelineInput } from "../protocol";
import { comparedRelease, counterpartOf } from "../releases";
import { offlinePage } from "./offline-page";
import { DATA_ELEMENT, type PageData } from "./page-data";

/** The contents of dist/timeline.js and media/timeline.css. */
export interface PageAssets {
  script: string;
  style: string;
}

/** Stands in for the editor's theme. */
const THEME = {
  "font-family": FONTS,
  "font-size": "13px",
  "editor-font-family": "ui-monospace, Menlo, Consolas, 'Liberation Mono', monospace",
  "editor-background": FIXED_PALETTE.background,
  foreground: FIXED_PALETTE.text,
  focusBorder: FIXED_PALETTE.focus,
  "textLink-foreground": FIXED_PALETTE.focus,
  "button-background": FIXED_PALETTE.focus,
  "button-foreground": FIXED_PALETTE.background,
  "charts-green": FIXED_PALETTE.good,
  "charts-yellow": FIXED_PALETTE.caution,
  "charts-red": FIXED_PALETTE.bad,
  "charts-blue": FIXED_PALETTE.traffic,
  "charts-purple": FIXED_PALETTE.stop,
};

/** The interactive timeline as one file that needs no network; where scripts are off, the still picture `svg`. */
export function exportHtml(
  input: TimelineInput,
  { script, style }: PageAssets,
  svg: string,
  choices: Choices = {},
): string {
  const data: PageData = { input: shareable(input, choices), choices };
  const theme = Object.entries(THEME).map(([name, value]) => `--vscode-${name}: ${value};`);
  return offlinePage({
    title: input.title,
    style: `:root { ${theme.join(" ")} }\n${style}`,
    body: `<div id="timeline"></div>\n<noscript>${svg}</noscript>`,
    data: { id: DATA_ELEMENT, value: data },
    script,
  });
}

/** Without the file's address, and where one target or pod was chosen, without the others. */
function shareable(input: TimelineInput, choices: Choices): TimelineInput {
  const only = <Item>(items: Item[], idOf: (item: Item) => string): Item[] => {
    const chosen = items.filter((item) => idOf(item) === choices.target);
    return chosen.length > 0 ? chosen : items;
  };
  const common = { source: input.title, problems: input.problems?.map(({ message }) => ({ message })) };
  if (input.mode === "explain")
    return { ...input, ...common, observations: only(input.observations, ({ pod }) => pod) };
  const targets = only(input.targets, (shown) => shown.target.id);
  const release = targets[0] && comparedRelease(targets[0], choices);
  const others = release === undefined ? [] : targets.flatMap((shown) => counterpartOf(input, shown, release) ?? []);
  const compared = release === undefined ? undefined : { release, targets: others };
  return { ...input, ...common, targets, compared, neighbours: compared && [compared.release] };
}
