import fc from "fast-check";
import { playedRunsOf } from "../../src/analysis/played-run";
import { PROBE_DEFAULTS } from "../../src/kubernetes/pod";
import { parseVersion } from "../../src/kubernetes/version";
import { simulate } from "../../src/simulator/simulate";
import { eventsOf } from "../../src/simulator/trace";
import { scaled } from "../support/runs";

export const version = (label = "1.34") => parseVersion(label);

export const probe = (fields = {}) => ({ handler: "httpGet", ...PROBE_DEFAULTS, ...fields });

export const container = (probes = {}, fields = {}) => ({ name: "api", role: "regular", probes, hooks: {}, ...fields });

export const subject = (containers, pod = {}, controller = undefined) => ({
  type: "workload",
  kind: controller?.kind ?? "Pod",
  name: "shop",
  pod: {
    containers: [containers].flat(),
    restartPolicy: "Always",
    terminationGracePeriodSeconds: 30,
    readinessGates: [],
    ...pod,
  },
  controller,
});

export const deployment = (fields = {}) => ({
  kind: "Deployment",
  replicas: 2,
  strategy: "RollingUpdate",
  maxSurge: "25%",
  maxUnavailable: "25%",
  minReadySeconds: 0,
  deadlineSeconds: 600,
  ...fields,
});

export const target = (of, programs = {}) => ({ id: "Pod/shop", subject: of, programs, unknowns: [] });

export const startingIn = (seconds, ...later) => [
  { from: 0, probes: "refuse" },
  { from: seconds, probes: "ok" },
  ...later,
];

export const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** The runs of a one-container subject at one timing. */
export function runs(of, runs, { seed, duration, on = version(), events = [] }) {
  const scenario = { duration, containers: { api: { runs } }, events };
  return playedRunsOf(of.pod, scenario, simulate({ subject: of, scenario, version: on, seed }));
}

/** From a run's start to its first event of a type. */
export function timeTo(run, type) {
  const [event] = eventsOf(run, type);
  return event && event.t - run.start;
}

export const anyProbe = (handlers = ["httpGet", "exec", "grpc", "tcpSocket"]) =>
  fc
    .record({
      handler: fc.constantFrom(...handlers),
      initialDelaySeconds: fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 40 })),
      periodSeconds: fc.integer({ min: 1, max: 15 }),
      timeoutSeconds: fc.oneof(fc.constant(1), fc.integer({ min: 2, max: 12 })),
      failureThreshold: fc.integer({ min: 1, max: 6 }),
    })
    .map(probe);

export const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

/** Probes by kind, without the kinds that were left out. */
export const anyProbes = (kinds) =>
  fc.record(kinds).map((probes) => Object.fromEntries(Object.entries(probes).filter(([, value]) => value)));

export const anyVersion = (...labels) => fc.constantFrom(...labels).map(version);

export const check = (numRuns, property) =>
  fc.assert(property, { endOnFailure: true, seed: 7, numRuns: scaled(numRuns) });
