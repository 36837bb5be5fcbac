import { PROBE_KINDS, type ProbeKind } from "../kubernetes/pod";
import { answerIn, type Phase, phasesOf, type RunScript, type Scenario } from "./scenario";

/** Something that every replica needs is down. Times are those of the trace. */
export interface Outage {
  from: number;
  to: number;
  fails: readonly ProbeKind[];
  /** The one container that needs it, unless all do. */
  container?: string;
}

export const USUAL_OUTAGE_SECONDS = 40;

export function outagesOf({ events = [] }: Scenario): Outage[] {
  return events
    .filter((event) => event.action === "outage")
    .map(({ at, lasts = USUAL_OUTAGE_SECONDS, fails = PROBE_KINDS, container }) => ({
      from: at,
      to: at + lasts,
      fails,
      container,
    }));
}

/** What a run that begins at `start` does, with the outages laid over its own phases. */
export function underOutages(
  script: RunScript,
  { container: name, start }: { container: string; start: number },
  outages: Outage[] = [],
): RunScript {
  const ahead = outages
    .filter(({ to, container = name }) => to > start && container === name)
    .map(({ from, to, fails }) => ({ from: Math.max(from - start, 0), to: to - start, fails }));
  if (ahead.length === 0) return script;
  const own = phasesOf(script);
  const turns = new Set([...own.map(({ from }) => from), ...ahead.flatMap(({ from, to }) => [from, to])]);
  const phases = [...turns]
    .sort((a, b) => a - b)
    .map((at) => {
      const phase: Phase = { ...own.findLast(({ from }) => from <= at), from: at };
      for (const kind of ahead.flatMap(({ from, to, fails }) => (from <= at && at < to ? fails : []))) {
        if (answerIn(phase, kind) === "ok") phase[kind] = "fail";
      }
      return phase;
    });
  return { ...script, phases };
}
