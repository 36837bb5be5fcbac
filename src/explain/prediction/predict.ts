import type { SimulationTarget } from "../../analysis/target";
import type { KubernetesVersion } from "../../kubernetes/version";
import { SimulationLimitError } from "../../simulator/limit";
import { simulate } from "../../simulator/simulate";
import { roundedToMilliseconds } from "../../util/duration";
import type { Prediction } from "../explanation";
import { type History, timeOf } from "../history/types";
import { firstDivergence } from "./divergence";
import { observedScenario } from "./scenario";

/** Nobody knows where the real ticks fell, so a difference counts only if none of these timings avoids it. */
const SEEDS = [1, 2, 3, 4, 5, 6];
const LONGEST = 3600;

/** What the manifest should have led to, beginning at the first start that the evidence shows. */
export function predict(
  target: SimulationTarget,
  history: History,
  zero: number,
  duration: number,
  version: KubernetesVersion,
): Prediction | undefined {
  const starts = history.containers.flatMap(({ name, spec, runs }) => {
    const start = runs.map((run) => timeOf(run.start)).find((time) => !Number.isNaN(time));
    return spec && start !== undefined ? [{ name, start }] : [];
  });
  const [first] = starts.sort((a, b) => a.start - b.start);
  // Restarts whose cause is not shown leave nothing to base the program's behaviour on.
  const isBlind = history.containers.some(
    ({ runs }) =>
      runs.some(({ exit }) => exit) &&
      runs.every(({ ending }) => !ending || ending === "unknown" || ending === "replaced" || ending === "start-error"),
  );
  if (!first || isBlind || target.subject.type !== "workload") return undefined;
  const subject = { ...target.subject, kind: "Pod", controller: undefined };
  const scenario = observedScenario(
    { ...target, subject },
    history,
    first.start,
    Math.min(Math.ceil(duration - (first.start - zero)) + 2, LONGEST),
  );

  let best: Prediction | undefined;
  try {
    for (const seed of SEEDS) {
      const played = simulate({ subject, scenario, version, seed });
      const start = played.events.find((event) => event.type === "start" && event.container === first.name);
      const shift = first.start - zero - (start?.t ?? 0);
      const events = played.events.map((event) => ({
        ...event,
        t: roundedToMilliseconds(Math.max(0, event.t + shift)),
      }));
      const trace = { ...played, duration: roundedToMilliseconds(Math.max(1, played.duration + shift)), events };
      const divergence = firstDivergence(history, trace, zero);
      if (!divergence) return { trace, scenario };
      if (!best?.divergence || divergence.t > best.divergence.t)
        best = { trace, scenario, divergence: { ...divergence, t: roundedToMilliseconds(divergence.t) } };
    }
  } catch (error) {
    if (!(error instanceof SimulationLimitError)) throw error;
  }
  return best;
}
