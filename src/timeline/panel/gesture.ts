import type { Scenario } from "../../simulator/scenario";
import { AXIS_HEIGHT, type Layout, rowAt } from "../chart/layout";
import { clamp, pan, type Scale, showsAll, zoom } from "../chart/window";
import type { TimeWindow } from "../choices";
import { sketchOf, withSketch } from "../sketch";
import { canvasesOf, describeSketch, dragAlong, dragHandle, gripsOf } from "./drawing";

export interface Point {
  x: number;
  y: number;
}

/** A scenario that is being drawn, with words for it to show at the time `t`. */
export interface Draft {
  draft: Scenario;
  caption: string;
  t: number;
}

/** What a drag has come to, with the pointer at some `x`. */
export type Dragged = Draft | { window: TimeWindow } | { moment: number };

/** Further than this, a press is a drag and not a click. */
export const DRAG_PIXELS = 4;
export const GRIP_PIXELS = 6;
const WHEEL_PIXELS_TO_DOUBLE = 200;

/** What a drag from this point does: move a handle, draw on a bar, scrub along the axis, or pan. */
export function dragFrom(
  layout: Layout,
  { x, y }: Point,
  scenario: Scenario | undefined,
  duration: number,
): (x: number) => Dragged {
  const { scale } = layout;
  const pressed = scale.timeAt(x);
  const timeAt = (now: number): number => clamp(scale.timeAt(now), scale.from, scale.to);
  const row = rowAt(layout, y);
  if (row && scenario && y >= row.top + row.barTop) {
    const distance = ({ t }: { t: number }): number => Math.abs(scale.xOf(t) - x);
    const [grip] = gripsOf(row).sort((a, b) => distance(a) - distance(b));
    const held = grip && distance(grip) <= GRIP_PIXELS ? grip : undefined;
    const canvas = held?.canvas ?? canvasesOf(row).find(({ from, to }) => from <= pressed && pressed <= to);
    if (canvas) {
      const { target } = canvas;
      const before = sketchOf(scenario, target);
      return (now) => {
        const t = timeAt(now);
        const sketch = held ? dragHandle(before, canvas, held.handle, t) : dragAlong(before, canvas, pressed, t);
        return { draft: withSketch(scenario, target, sketch), caption: describeSketch(sketch, target), t };
      };
    }
  }
  if (y < AXIS_HEIGHT || showsAll(scale, duration)) return (now) => ({ moment: timeAt(now) });
  return (now) => ({ window: pan(scale, pressed - scale.timeAt(now), duration) });
}

/** With Ctrl, which is also how a pinch arrives, the wheel zooms; sideways it pans; otherwise it is left to scroll the page. */
export function windowAfterWheel(wheel: WheelEvent, scale: Scale, x: number, duration: number): TimeWindow | undefined {
  const { deltaX, deltaY } = wheel;
  if (wheel.ctrlKey || wheel.metaKey)
    return zoom(scale, 2 ** (-deltaY / WHEEL_PIXELS_TO_DOUBLE), scale.timeAt(x), duration);
  if (!wheel.shiftKey && Math.abs(deltaX) <= Math.abs(deltaY)) return undefined;
  return pan(scale, scale.timeAt(scale.left + (deltaX || deltaY)) - scale.from, duration);
}
