import type { VNode } from "preact";
import { assessStart } from "../../analysis/assessment/assess";
import { KILLING_PROBES } from "../../kubernetes/pod";
import { formatSeconds } from "../../util/duration";
import type { Slider } from "./use-slider";

/** The share of the track that two figures need to stand apart. */
const ROOM = 0.15;

type Fate = "survives" | "sometimes-killed" | "killed";

interface Props extends Slider {
  seconds: number;
  isGuess: boolean;
  onChange(seconds: number): void;
}

/** Which start-up times survive, sometimes survive and are always killed. */
export function StartSlider({ assessment, seconds, range, isGuess, held, hold, onChange }: Props): VNode {
  const { container, restarts, facts } = assessment;
  const hopeless = KILLING_PROBES.find((kind) => container.probes[kind] && facts.cannotPass?.[kind]);
  const startLimit = hopeless ? undefined : assessment.startLimit;
  const whole = hopeless ? 0 : range;
  const { earliest, latest } = startLimit?.round ?? { earliest: whole, latest: whole };
  const names: Record<Fate, string> = {
    survives: startLimit ? "survives" : "no probe kills a slow start",
    "sometimes-killed": "sometimes",
    killed: hopeless ? `killed at any speed: the ${hopeless} probe cannot pass` : restarts ? "restart loop" : "killed",
  };
  const zones: [Fate, number, number][] = [
    ["survives", 0, earliest],
    ["sometimes-killed", earliest, latest],
    ["killed", latest, range],
  ];
  const share = hopeless ? 1 : (assessStart(assessment, seconds).startOutcome?.share ?? 0);
  const fate = share === 0 ? names.survives : share < 1 ? "sometimes killed" : names.killed;
  const percent = (time: number): string => `${(100 * time) / range}%`;
  return (
    <div class={isGuess ? "slider guess" : "slider"}>
      <div class="zones" aria-hidden="true">
        {zones
          .filter(([, from, to]) => to > from)
          .map(([zone, from, to]) => (
            <span key={zone} data-fate={zone} title={names[zone]} style={{ width: percent(to - from) }}>
              <span>{names[zone]}</span>
            </span>
          ))}
      </div>
      <input
        type="range"
        min={0}
        max={range}
        value={seconds}
        aria-label={`Start-up time of ${container.name}`}
        aria-valuetext={`${formatSeconds(seconds)}${isGuess ? ", a guess" : ""}: ${fate}`}
        onInput={({ currentTarget }) => hold(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        // A drag that ends where it began is no change to the browser.
        onPointerUp={() => held === undefined || onChange(held)}
        onBlur={() => hold(undefined)}
      />
      <div class="ticks" aria-hidden="true">
        {earliest / range > ROOM && <span>0</span>}
        {startLimit && earliest < latest && (
          <span class={earliest / range > ROOM / 2 ? "ending" : undefined} style={{ left: percent(earliest) }}>
            {formatSeconds(earliest)}
          </span>
        )}
        {startLimit && <span style={{ left: `max(${percent(latest)}, 3em)` }}>{formatSeconds(latest)}</span>}
        <span class="ending" style={{ left: "100%" }}>
          {formatSeconds(range)}
        </span>
      </div>
    </div>
  );
}
