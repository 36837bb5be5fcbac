import type { TimeWindow } from "../choices";

const SHORTEST_SECONDS = 2;
const TICK_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600];
const HALF_DAY = 43_200;

/** Converts between seconds and pixels. */
export interface Scale extends TimeWindow {
  left: number;
  right: number;
  xOf(t: number): number;
  timeAt(x: number): number;
}

export function scaleOf({ from, to }: TimeWindow, left: number, right: number): Scale {
  const pixelsPerSecond = (right - left) / (to - from);
  return {
    from,
    to,
    left,
    right,
    xOf: (t) => left + (t - from) * pixelsPerSecond,
    timeAt: (x) => from + (x - left) / pixelsPerSecond,
  };
}

/** The same length of time where that fits, moved to lie within the run. */
export function confine({ from, to }: TimeWindow, duration: number): TimeWindow {
  const length = Math.min(Math.max(to - from, SHORTEST_SECONDS), duration);
  const start = clamp(from, 0, duration - length);
  return { from: start, to: start + length };
}

/** Holds `pivot` in its place. A factor above 1 zooms in. */
export function zoom({ from, to }: TimeWindow, factor: number, pivot: number, duration: number): TimeWindow {
  const length = Math.min(Math.max((to - from) / factor, SHORTEST_SECONDS), duration);
  const start = pivot - ((pivot - from) / (to - from)) * length;
  return confine({ from: start, to: start + length }, duration);
}

export function pan({ from, to }: TimeWindow, seconds: number, duration: number): TimeWindow {
  return confine({ from: from + seconds, to: to + seconds }, duration);
}

/** The same window if `t` is in it, or else one centred on `t`. */
export function including(window: TimeWindow, t: number, duration: number): TimeWindow {
  return isInView(t, window) ? window : pan(window, t - (window.from + window.to) / 2, duration);
}

/** Round times, at least `spacing` pixels apart. */
export function ticksOf(scale: Scale, spacing: number): number[] {
  const least = scale.timeAt(scale.left + spacing) - scale.from;
  const step = TICK_SECONDS.find((seconds) => seconds >= least) ?? Math.ceil(least / HALF_DAY) * HALF_DAY;
  const first = Math.ceil(scale.from / step - 1e-9);
  const count = Math.floor(scale.to / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, index) => Math.round((first + index) * step * 10) / 10 + 0);
}

/** A time on the axis: `1:30`, `1:30.5` or `2:01:30`. */
export function clock(seconds: number): string {
  const tenths = Math.round(Math.max(0, seconds) * 10);
  const whole = Math.floor(tenths / 10);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const rest = `${twoDigits(whole % 60)}${tenths % 10 === 0 ? "" : `.${tenths % 10}`}`;
  return hours > 0 ? `${hours}:${twoDigits(minutes)}:${rest}` : `${minutes}:${rest}`;
}

/** To the second, or in a short window to the tenth. */
export const clockAt = (t: number, { from, to }: TimeWindow): string => clock(to - from < 60 ? t : Math.round(t));

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

const twoDigits = (value: number): string => String(value).padStart(2, "0");

export const isInView = (t: number, { from, to }: TimeWindow): boolean => t >= from && t <= to;

export const showsAll = ({ from, to }: TimeWindow, duration: number): boolean => from <= 0 && to >= duration;
