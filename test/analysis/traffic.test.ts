import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { withChanges } from "../../src/analysis/changes";
import { requestFor, simulationOf } from "../../src/analysis/simulation";
import { statedStart } from "../../src/analysis/start-time";
import { tune } from "../../src/analysis/tuning/tune";
import { runsOf } from "../../src/simulator/runs";
import { simulate } from "../../src/simulator/simulate";
import { eventsOf } from "../../src/simulator/trace";
import { lanesOf } from "../../src/timeline/lanes/lanes";
import { scaled } from "../support/runs";
import { container, deployment, probe, subject, target, version } from "./support";

const routing = (lag, more = {}) => ({ router: "aws-alb", lag, servers: [{ container: "api" }], ...more });
const sleeping = (sleepSeconds) => ({ hooks: sleepSeconds ? { preStop: { handler: "sleep", sleepSeconds } } : {} });
const replicas = (count, api = container({ readiness: probe() }, sleeping(5)), more = {}) => ({
  ...subject(api, {}, deployment({ replicas: count })),
  ...more,
});
const play = (of, scenario, startsIn = 5) =>
  simulationOf(requestFor(target(of, { api: { start: statedStart(startsIn) } }), scenario));

/** The seconds by which each deleted pod's last request comes after its SIGTERM. */
const overshoots = (trace) =>
  eventsOf(trace, "sigterm").map(
    ({ t, pod }) => eventsOf(trace, "routing").findLast((route) => route.pod === pod && !route.routed).t - t,
  );

it("the shutdown that tune proposes loses no request at any timing within the lag", () => {
  const cases = fc.record({
    ends: fc.tuple(fc.integer({ min: 1, max: 1200 }), fc.integer({ min: 1, max: 1200 })),
    share: fc.constantFrom(0, 0.3, 0.9, 1),
    hook: fc.integer({ min: 0, max: 40 }),
    grace: fc.integer({ min: 0, max: 90 }),
    label: fc.constantFrom("1.21", "1.25", "1.28", "1.30", "1.34"),
    action: fc.constantFrom("roll-out", "drain", "delete-pod"),
    seed: fc.integer({ min: 1, max: 1000 }),
  });
  fc.assert(
    fc.property(cases, ({ ends, share, hook, grace, label, action, seed }) => {
      const [least, most] = ends.map((tenths) => tenths / 10).sort((a, b) => a - b);
      const on = version(label);
      const hooks = hook
        ? { preStop: { handler: on.minor < 30 ? "exec" : "sleep", sleepSeconds: Math.min(hook, grace) } }
        : {};
      const api = container({ readiness: probe() }, { hooks });
      const before = {
        ...subject(api, { terminationGracePeriodSeconds: grace }, deployment()),
        routing: routing([least, most]),
      };
      const after = withChanges(before, tune(before, "api", { startsIn: 5 }, on).changes);
      const { handler, sleepSeconds } = after.pod.containers[0].hooks.preStop;
      expect(handler).toBe(on.minor < 30 ? "exec" : "sleep");
      const containers = { api: { runs: [{ preStop: { takes: sleepSeconds, code: 0 } }] } };
      const scenario = {
        duration: 400,
        lag: least + share * (most - least),
        containers,
        previous: containers,
        events: [{ at: 30, action }],
      };
      const late = overshoots(simulate({ subject: after, scenario, version: on, seed }));
      expect(late).not.toEqual([]);
      expect(Math.max(...late)).toBeLessThanOrEqual(0);
    }),
    { numRuns: scaled(150) },
  );
});

describe("late requests", () => {
  it("are the same in the trace, the lane and the verdict", () => {
    const of = replicas(2, undefined, { routing: routing([20, 20]) });
    const { verdict, outcomes, request } = play(of, "rollout");
    const { trace } = outcomes.typical;
    const lost = lanesOf({ trace, subject: of, scenario: request.scenario }).flatMap(({ spans }) =>
      spans.filter(({ kind }) => kind === "lost"),
    );
    expect(verdict.figures.lostFor).toEqual({ earliest: 15, latest: 15 });
    expect(overshoots(trace).map(Math.round)).toEqual([15, 15]);
    expect(lost.map(({ from, to }) => Math.round(to - from))).toEqual([15, 15]);
  });

  it("outlast any hook where the Service publishes pods that are not ready", () => {
    const { verdict } = play(
      replicas(2, undefined, { routing: routing([0, 2], { publishesNotReady: true }) }),
      "deletion",
    );
    expect([verdict.id, verdict.remedy]).toEqual(["stop-drops-requests", undefined]);
  });
});

describe("an outage", () => {
  const api = container({ readiness: probe(), liveness: probe({ initialDelaySeconds: 30 }) });
  const outage = (fields) => ({ events: [{ at: 100, action: "outage", lasts: 40, ...fields }] });

  it("restarts each replica once, and its restart keeps its delays", () => {
    const { verdict, outcomes } = play(replicas(3, api), outage({}), 28);
    expect(verdict).toMatchObject({
      id: "outage-restarts-replicas",
      status: "risk",
      figures: { restarted: 3, leastAvailable: 0 },
    });
    for (const { trace } of outcomes.timings) expect(runsOf(trace).filter(({ kill }) => kill)).toHaveLength(3);
  });

  it("goes by the clock in later runs too", () => {
    const { outcomes } = play(replicas(1, api), outage({ lasts: 150 }));
    const kills = eventsOf(outcomes.typical.trace, "kill").map(({ t }) => t);
    expect(kills.length).toBeGreaterThan(1);
    expect(Math.max(...kills)).toBeLessThan(251);
  });

  it("that only readiness sees restarts nothing", () => {
    const { verdict } = play(replicas(3, api), outage({ fails: ["readiness"] }));
    expect(verdict).toMatchObject({
      id: "outage-survived",
      status: "ok",
      figures: { restarted: 0, leastAvailable: 0 },
    });
    expect(verdict.figures.readyAgainAfter.latest).toBeLessThanOrEqual(11);
  });
});

describe("a drain", () => {
  const budgets = [{ name: "api", field: "maxUnavailable", amount: 1 }];

  it("takes a start for each replica but the last", () => {
    const { verdict } = play(replicas(4, undefined, { budgets }), "drain", 60);
    expect(verdict).toMatchObject({ id: "drain-complete", figures: { leastAvailable: 3 } });
    expect(verdict.figures.after.latest).toBeGreaterThan(180);
    expect(verdict.figures.after.latest).toBeLessThan(240);
  });

  it("is stuck behind a replacement that never turns ready", () => {
    const scenario = {
      previous: {},
      containers: { api: { runs: [{ phases: [{ from: 0, probes: "fail" }] }] } },
      events: [{ at: 10, action: "drain" }],
    };
    const { verdict } = play(replicas(3, undefined, { budgets }), scenario);
    expect([verdict.message, ...verdict.details].join(" ")).toContain("The drain is stuck behind new-3");
    expect(verdict.status).toBe("fails");
  });

  it("fails under two budgets, and takes everything down under none", () => {
    expect(play(replicas(3, undefined, { budgets: [...budgets, ...budgets] }), "drain").verdict.id).toBe(
      "drain-blocked",
    );
    expect(play(replicas(3), "drain").verdict).toMatchObject({ status: "risk", figures: { leastAvailable: 0 } });
  });
});
