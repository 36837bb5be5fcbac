import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Layout } from "../chart/layout";
import { legendOf, SWATCH_HEIGHT } from "../chart/legend";
import { THEME_PALETTE } from "../chart/palette";
import { clockAt, showsAll } from "../chart/window";
import type { Timing } from "../choices";
import { Button } from "./fields";
import { ZOOM_STEP } from "./keys";
import type { Panel } from "./panel";
import type { View } from "./use-view";

const TIMINGS: [Timing, string][] = [
  ["best", "Best"],
  ["typical", "Typical"],
  ["worst", "Worst"],
];

/** Which timing is drawn, and how much of it. */
export function Controls({ panel, view }: { panel: Panel; view: View }): VNode {
  const { timing = "typical", seed } = panel.choices;
  const { scale } = view.layout;
  const { duration, observation } = view.picture;

  return (
    <div class="row controls">
      {!observation && (
        <div
          class="segments"
          role="radiogroup"
          aria-label="Timing"
          title="Where the probes’ ticks fall against the start"
        >
          {TIMINGS.map(([value, label]) => (
            <label key={value}>
              <input
                type="radio"
                name="timing"
                checked={seed === undefined && value === timing}
                onChange={() => panel.choose({ timing: value, seed: undefined })}
              />
              {label}
            </label>
          ))}
        </div>
      )}
      {observation?.origin && <span class="muted">0:00 is {observation.origin}</span>}
      <span class="spacer" />
      {!showsAll(scale, duration) && (
        <span class="muted extent">
          {clockAt(scale.from, scale)}–{clockAt(scale.to, scale)} of {clockAt(duration, { from: 0, to: duration })}
        </span>
      )}
      <div class="tabs">
        <Button class="quiet" aria-label="Zoom out" onClick={() => view.run({ do: "zoom", factor: 1 / ZOOM_STEP })}>
          −
        </Button>
        <Button class="quiet" aria-label="Zoom in" onClick={() => view.run({ do: "zoom", factor: ZOOM_STEP })}>
          +
        </Button>
        <Button
          class="quiet"
          title="Show the stretch in which something happens"
          onClick={() => view.run({ do: "fit" })}
        >
          Fit
        </Button>
        <Button class="quiet" title="Show the whole run" onClick={() => view.look({ from: 0, to: duration })}>
          All
        </Button>
      </div>
    </div>
  );
}

export function Legend({ layout }: { layout: Layout }): VNode {
  return useMemo(
    () => (
      <ul class="legend" aria-label="Legend">
        {legendOf(layout, THEME_PALETTE).map(({ label, width, swatch }) => (
          <li key={label}>
            <svg width={width} height={SWATCH_HEIGHT} aria-hidden="true">
              {swatch}
            </svg>
            {label}
          </li>
        ))}
      </ul>
    ),
    [layout],
  );
}
