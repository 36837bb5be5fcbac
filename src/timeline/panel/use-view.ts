import { useMemo, useState } from "preact/hooks";
import { SimulationLimitError } from "../../simulator/limit";
import type { Scenario } from "../../simulator/scenario";
import { type Layout, layOut } from "../chart/layout";
import { clamp, confine, including, isInView, pan, zoom } from "../chart/window";
import type { TimeWindow } from "../choices";
import { type Picture, redrawn } from "../picture";
import { causeOf } from "../words";
import type { Draft } from "./gesture";
import type { Command } from "./keys";
import type { Panel } from "./panel";
import { type Bookmark, bookmarkOf, findBookmark, mostTelling, type Selected, stepFrom } from "./selection";
import type { Slider } from "./use-slider";

/** A draft is played a little past the window, so that what ends it is not drawn. */
const BEYOND_VIEW = 1.2;

/** What the user is looking at: a mark, or just a moment. Before they choose, the most telling mark. */
type Attention = { bookmark: Bookmark } | { moment: number } | "cleared" | undefined;

export interface View {
  /** The picture, or during a drag its draft. */
  picture: Picture;
  layout: Layout;
  selected?: Selected;
  moment?: number;
  /** Whether the user chose it. A screen reader hears only of what they chose. */
  isChosen: boolean;
  drafting?: Draft;
  select(selected: Selected): void;
  scrub(t: number): void;
  draft(draft: Draft | undefined): void;
  look(window: TimeWindow | undefined): void;
  run(command: Command): void;
}

/** Where the user is in a picture, and the ways to move about in it. */
export function useView(panel: Panel, settled: Picture, width: number, slider: Slider | undefined): View {
  const [attention, attend] = useState<Attention>(undefined);
  const [drafting, draft] = useState<Draft | undefined>(undefined);
  const { duration } = settled;
  // Wherever the slider goes, the end of the start is in view.
  const fitted = slider?.scenario ? { from: 0, to: Math.max(settled.fitted.to, slider.range * 1.25) } : settled.fitted;
  const window = confine(panel.choices.window ?? fitted, duration);
  const sketched = drafting?.draft ?? slider?.scenario;
  // Times are drawn to the second, so many moves of the pointer leave the scenario as it was.
  const drafted = useMemo(
    () => sketched && tryRedrawn(settled, sketched, window.to * BEYOND_VIEW),
    [settled, JSON.stringify(sketched), window.to],
  );
  const picture = drafted ?? settled;
  const layout = useMemo(() => layOut(picture.takes, window, width), [picture, window.from, window.to, width]);
  const selected = useMemo(() => (drafted ? undefined : selectedBy(attention, layout)), [attention, layout, drafted]);
  const moment = typeof attention === "object" && "moment" in attention ? attention.moment : selected?.mark.t;

  const look = (wanted: TimeWindow | undefined): void => panel.choose({ window: wanted });
  const turnTo = (next: Attention, t: number): void => {
    attend(next);
    const moved = including(window, t, duration);
    if (moved !== window) look(moved);
  };
  const select = (chosen: Selected): void => turnTo({ bookmark: bookmarkOf(chosen) }, chosen.mark.t);
  const scrub = (t: number): void => turnTo({ moment: clamp(t, 0, duration) }, t);
  const run = (command: Command): void => {
    const pivot = moment !== undefined && isInView(moment, window) ? moment : (window.from + window.to) / 2;
    if (command.do === "zoom") look(zoom(window, command.factor, pivot, duration));
    else if (command.do === "pan") look(pan(window, command.share * (window.to - window.from), duration));
    else if (command.do === "fit") look(undefined);
    else if (command.do === "scrub") scrub(Math.round(moment ?? window.from) + command.seconds);
    else if (command.do === "clear") attend("cleared");
    else if (command.do === "step") {
      const next = stepFrom(layout, selected, command.step, moment ?? window.from);
      if (next) select(next);
    } else {
      const field = selected && causeOf(selected.mark.happening)?.field;
      if (field && picture.manifest) panel.send?.({ type: "reveal-field", target: picture.manifest.target.id, field });
    }
  };
  return {
    picture,
    layout,
    selected,
    moment,
    isChosen: typeof attention === "object",
    drafting,
    select,
    scrub,
    draft,
    look,
    run,
  };
}

function selectedBy(attention: Attention, layout: Layout): Selected | undefined {
  if (attention === undefined) return mostTelling(layout);
  return typeof attention === "object" && "bookmark" in attention
    ? findBookmark(layout, attention.bookmark)
    : undefined;
}

/** A frame that is too long to play is skipped; letting go there gives the reason. */
function tryRedrawn(picture: Picture, scenario: Scenario, until: number): Picture | undefined {
  try {
    return redrawn(picture, scenario, until);
  } catch (error) {
    if (error instanceof SimulationLimitError) return undefined;
    throw error;
  }
}
