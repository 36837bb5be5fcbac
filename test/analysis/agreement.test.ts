import fc from "fast-check";
import { expect, it } from "vitest";
import { presetsFor } from "../../src/analysis/scenarios/presets";
import { requestFor, simulationOf } from "../../src/analysis/simulation";
import { statedStart } from "../../src/analysis/start-time";
import { MOST_DETAILS } from "../../src/analysis/verdicts/verdict";
import { eventsOf } from "../../src/simulator/trace";
import { anyInput } from "../support/arbitraries";
import { check, deployment, target } from "./support";

// What a verdict says is checked here against the bare events of its traces, with none of the analysis.

const byProbe = ({ reason }) => reason === "startup" || reason === "liveness";
const of = (trace, type, container) => eventsOf(trace, type).filter((event) => event.container === container);
const isKilled = (trace, container) => of(trace, "kill", container).some(byProbe);
const has = (trace, type, fields = {}) =>
  eventsOf(trace, type).some((event) => Object.entries(fields).every(([key, value]) => event[key] === value));

/** For each id, what its traces must show. */
const CLAIMS = {
  ready: (traces) => traces.some((trace) => has(trace, "pod-ready")),
  "start-killed": (traces, name) => traces.some((trace) => isKilled(trace, name)),
  "restart-killed": (traces, name) => traces.some((trace) => isKilled(trace, name)),
  "restarted-needlessly": (traces, name) => traces.some((trace) => isKilled(trace, name)),
  "trouble-restarted": (traces, name) => traces.some((trace) => isKilled(trace, name)),
  "trouble-tolerated": (traces, name) => !traces.some((trace) => isKilled(trace, name)),
  "trouble-unnoticed": (traces, name) => !traces.some((trace) => isKilled(trace, name)),
  "not-restarted": (traces, name) =>
    traces.some((trace) => of(trace, "exit", name).length === of(trace, "start", name).length),
  "crash-loop": (traces, name) => traces.some((trace) => of(trace, "exit", name).length > 1),
  "stop-forced": (traces, name) => traces.some((trace) => has(trace, "exit", { container: name, code: 137 })),
  "pod-succeeded": (traces) => traces.some((trace) => has(trace, "phase", { phase: "Succeeded" })),
  "pod-failed": (traces) => traces.some((trace) => has(trace, "phase", { phase: "Failed" })),
  "rollout-complete": (traces) => traces.some((trace) => has(trace, "rollout", { state: "complete" })),
};

const SAYINGS = [
  [/never becomes ready/, (trace) => !eventsOf(trace, "pod-ready").some(({ pod }) => pod === undefined)],
  [/recovers from/, (trace, name) => of(trace, "start", name).length > 1],
];

/** At no timing of an `ok` is anything killed but for the trouble that was scripted, or the pod left out of service. */
function isFine(trace, preset) {
  // A probe can fail in the instant between a crash and the kubelet's noticing it. That kill ends nothing.
  const isTooLate = ({ t, container, run }) =>
    of(trace, "exit", container).some((exit) => exit.run === run && exit.t < t);
  const kills = eventsOf(trace, "kill").filter((kill) => byProbe(kill) && !isTooLate(kill));
  if (kills.length > (preset === "hang" ? 1 : 0) || has(trace, "phase", { phase: "Failed" }) !== false) {
    return preset === "deletion" && kills.length === 0;
  }
  if (preset === "deletion") return !has(trace, "exit", { code: 137 });
  if (preset === "rollout") return eventsOf(trace, "available").every(({ count }) => count > 0);
  // It crashes in every run, so the timeline can end in a back-off.
  if (preset === "crash") return has(trace, "pod-ready", {});
  const last = trace.events.findLast(({ type }) => type === "pod-ready" || type === "pod-unready");
  return last?.type === "pod-ready" || has(trace, "phase", { phase: "Succeeded" });
}

const anyStart = fc.option(fc.oneof(fc.integer({ min: 0, max: 4 }), fc.integer({ min: 5, max: 60 })), {
  nil: undefined,
});

it("no verdict contradicts its traces, for any pod and any what-if", () => {
  const seen = new Set();
  check(
    48,
    fc.property(anyInput, anyStart, fc.boolean(), ({ subject, version }, seconds, isDeployed) => {
      const { pod } = subject;
      const deployed = { ...pod, restartPolicy: "Always", activeDeadlineSeconds: undefined, readinessGates: [] };
      const whole = isDeployed ? { ...subject, kind: "Deployment", pod: deployed, controller: deployment() } : subject;
      const programs = Object.fromEntries(pod.containers.map(({ name }) => [name, { start: statedStart(seconds) }]));
      const played = target(whole, programs);
      for (const { id: preset } of presetsFor(played)) {
        const { verdict, outcomes } = simulationOf({ ...requestFor(played, preset), version });
        const { id, status, container, message, details } = verdict;
        const traces = outcomes.timings.map(({ trace }) => trace);
        const said = `${preset}, ${id}, ${status}: ${message} ${details.join(" ")}`;
        seen.add(status);
        expect(CLAIMS[id]?.(traces, container) ?? true, said).toBe(true);
        for (const [words, holds] of SAYINGS.filter(([words]) => words.test(message) && preset !== "rollout")) {
          expect(
            traces.every((trace) => holds(trace, container)),
            `${words} in ${said}`,
          ).toBe(true);
        }
        if (status === "ok")
          expect(seconds !== undefined && traces.every((trace) => isFine(trace, preset)), said).toBe(true);
        expect(message, said).toContain(container ?? "");
        expect(message, said).not.toMatch(/\. [A-Za-z]/);
        expect(details.length).toBeLessThanOrEqual(MOST_DETAILS);
        expect(said).not.toMatch(/undefined|NaN|Infinity|a while/);
      }
    }),
  );
  expect(seen.size).toBe(4);
});
