import type { ContainerSpec } from "../../kubernetes/pod";
import { toMs } from "../clock";
import { type Phase, type Programs, programOf, type RunScript } from "../scenario";

const HEALTHY: Phase = { from: 0 };
const BRIEF_TASK: RunScript = { exit: { after: 1, code: 0 } };

/** One entry for each start. Left unsaid, an init container soon succeeds and any other is healthy. */
export function scriptsOf(programs: Programs | undefined, { name, role }: ContainerSpec): RunScript[] {
  const runs = programOf(programs, name)?.runs ?? [];
  return runs.length > 0 ? runs : [role === "init" ? BRIEF_TASK : {}];
}

export const nthRun = (runs: RunScript[], index: number): RunScript => runs[index] ?? runs.at(-1) ?? {};

/** The first phase also covers any time before its `from`. */
export function phaseAt({ phases }: RunScript, ageMs: number): Phase {
  if (!phases) return HEALTHY;
  let [low, high] = [0, phases.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (toMs((phases[middle] as Phase).from) <= ageMs) low = middle;
    else high = middle - 1;
  }
  return phases[low] ?? HEALTHY;
}
