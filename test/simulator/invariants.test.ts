import fc from "fast-check";
import { expect, test } from "vitest";
import { behavioursOf } from "../../src/kubernetes/behaviours";
import type { SimulationInput } from "../../src/simulator/input";
import { simulate } from "../../src/simulator/simulate";
import type { WorkloadSubject } from "../../src/simulator/subject";
import type { TraceEvent } from "../../src/simulator/trace";
import { anyInput } from "../support/arbitraries";
import { scaled } from "../support/runs";

type Input = SimulationInput<WorkloadSubject>;

/** `breaches` returns the events that break the invariant. */
function invariant(name: string, breaches: (events: TraceEvent[], input: Input) => TraceEvent[]) {
  test(name, () => {
    const holds = (input: Input) => {
      expect(breaches(simulate(input).events, input)).toEqual([]);
    };
    fc.assert(fc.property(anyInput, holds), { seed: 20_260_101, numRuns: scaled(250) });
  });
}

const actionAt = ({ scenario }: Input, action: string) =>
  Math.min(...(scenario.events ?? []).filter((event) => event.action === action).map(({ at }) => at));
const sameRun = (a: TraceEvent, b: TraceEvent) =>
  "run" in a && "run" in b && a.container === b.container && a.run === b.run;

invariant("time never runs backwards, and is whole milliseconds within the duration", (events, { scenario }) =>
  events.filter(
    ({ t }, index) =>
      t < (events[index - 1]?.t ?? 0) || t > (scenario.duration ?? 0) || Math.round(t * 1000) / 1000 !== t,
  ),
);

invariant("a final phase is final", (events) => {
  const end = events.findIndex((event) => event.type === "phase" && ["Succeeded", "Failed"].includes(event.phase));
  return end < 0 ? [] : events.slice(end + 1).filter(({ type }) => ["phase", "start", "pod-ready"].includes(type));
});

invariant("nothing is published of a pod that has gone", (events) => {
  const gone = events.findIndex(({ type }) => type === "pod-gone");
  return gone < 0 ? [] : events.slice(gone + 1).filter(({ type }) => /ready|started|phase|gone/.test(type));
});

invariant("nothing starts after deletion, except in a sync that was already under way", (events, input) => {
  // Such a sync is an unbroken chain of work: the setup, kills, hooks and starts, each following the last at once.
  let busyUntil = Math.max(actionAt(input, "delete-pod"), Number(input.scenario.setup ?? 0.6) + 0.4);
  return events.filter((event) => {
    const chained = event.t <= busyUntil + 0.7;
    if (event.type === "start" && !chained) return true;
    if (!chained || (event.type === "kill" && event.reason === "delete")) return false;
    const endOfKill =
      event.type === "kill" ? events.find((exit) => exit.type === "exit" && sameRun(exit, event))?.t : 0;
    if (["start", "kill", "hook"].includes(event.type)) {
      busyUntil = Math.max(busyUntil, endOfKill ?? 0, event.t + (event.type === "hook" ? (event.took ?? 0) : 0));
    }
    return false;
  });
});

invariant("no liveness or readiness probe runs before startup has passed", (events, input) => {
  const behaviours = behavioursOf(input.version);
  const faults = ["startup-probe-skipped", "started-inherited", "sidecar-probes-end"] as const;
  const knownFault = (role: string) =>
    faults.some((id) => behaviours[id] && (id !== "sidecar-probes-end" || role === "sidecar"));
  const guarded = input.subject.pod.containers
    .filter(({ probes, role }) => probes.startup && input.version.minor >= 18 && !knownFault(role))
    .map(({ name }) => name);
  const passed = new Set<string>();
  return events.filter((event) => {
    if (event.type !== "probe" || !guarded.includes(event.container)) return false;
    if (event.probe === "startup" && event.result === "success") passed.add(`${event.container}#${event.run}`);
    if (event.probe === "startup" || passed.has(`${event.container}#${event.run}`)) return false;
    return event.t < actionAt(input, "restart-kubelet");
  });
});

invariant("a container has one process at a time, and its runs are counted in order", (events) => {
  const lives = new Map<string, number>();
  return events.filter((event) => {
    if (event.type !== "start" && event.type !== "exit") return false;
    const step = lives.get(event.container) ?? 0;
    lives.set(event.container, step + 1);
    return step !== 2 * event.run + (event.type === "exit" ? 1 : 0);
  });
});

invariant("every event says what caused it", (events) =>
  events.filter(({ cause }) => !cause || !/^\S.*\.$/.test(cause.text) || /undefined|NaN|Infinity/.test(cause.text)),
);

test("the same input gives the same trace", () => {
  const repeats = (input: Input) => {
    expect(simulate(input)).toEqual(simulate({ ...input }));
  };
  fc.assert(fc.property(anyInput, repeats), { seed: 1, numRuns: scaled(30) });
});
