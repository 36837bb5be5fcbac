import type { Happening } from "./lanes/lane";
import { happeningOf } from "./lanes/lane";
import type { Account } from "./lanes/lanes";

/**
 * The events worth telling, in order: not the probes that passed, nor the status changes that another event implies.
 * Of failures in a row, the first is enough.
 */
export function storyOf({ trace, scenario }: Account): Happening[] {
  const actions = (scenario?.events ?? []).map(happeningOf);
  const events = trace.events.filter((event) => {
    if (event.type === "probe") return event.result !== "success" && (event.streak ?? 1) === 1;
    if (event.type === "endpoint") return !event.ready;
    if (event.type === "routing") return !event.routed;
    return event.type !== "started" && event.type !== "ready" && event.type !== "unready";
  });
  return [...actions.filter(({ t }) => t <= trace.duration), ...events].sort((a, b) => a.t - b.t);
}
