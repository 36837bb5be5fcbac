import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { withChanges } from "../../src/analysis/changes";
import { explore } from "../../src/analysis/outcomes";
import { requestFor, simulationOf } from "../../src/analysis/simulation";
import { statedStart } from "../../src/analysis/start-time";
import { verdictOf } from "../../src/analysis/verdicts/judge";
import { anyInput } from "../support/arbitraries";
import { check, container, deployment, probe, startingIn, subject, target, version } from "./support";

function verdict(of, asked, { facts = {}, on = "1.34" } = {}) {
  const request = {
    ...requestFor(target(of, { api: { start: facts.script ? undefined : statedStart(10), ...facts } }), asked),
    version: version(on),
  };
  const found = simulationOf(request).verdict;
  return { ...found, said: `${found.status}: ${found.message}` };
}

const api = (probes, fields, pod, controller) => subject(container(probes, fields), pod, controller);
const both = { liveness: probe(), readiness: probe({ periodSeconds: 5 }) };
const runs = (...list) => ({ containers: { api: { runs: list } } });

describe("a start", () => {
  it("that liveness always kills, and the remedy that mends it", () => {
    const of = api(both, {}, {}, deployment());
    const { said, details, field, remedy } = verdict(of, "assumed", { facts: { start: statedStart(55) } });
    expect(said).toBe("fails: api never becomes ready: liveness kills it 20–30 s after each start, but it needs 55 s.");
    expect(details).toContain("A rollout would fail at its deadline, after 600 s.");
    expect(field).toEqual({ container: "api", path: ["livenessProbe"] });
    expect(verdict(withChanges(of, remedy.changes), "assumed", { facts: { start: statedStart(55) } }).said).toBe(
      "ok: api is ready 55–60 s after it starts.",
    );
  });

  it.each([
    [
      both,
      { start: statedStart(25) },
      "risk: api is killed in about 45% of starts: liveness gives it 20–30 s, and it needs 25 s.",
    ],
    [
      { liveness: probe() },
      { start: statedStart(55) },
      "fails: api restarts for ever: liveness kills it 20–30 s after each start, but it needs 55 s.",
    ],
    [
      { startup: probe() },
      { cannotPass: { startup: "it is misspelt" } },
      "fails: api never becomes ready: the startup probe kills it 20–30 s after each start, since its check cannot pass (it is misspelt).",
    ],
    [
      both,
      { cannotPass: { readiness: "it is misspelt" } },
      "fails: api never becomes ready: its readiness probe cannot pass (it is misspelt).",
    ],
    [
      { readiness: probe({ unresolvedPort: true }) },
      { start: statedStart(5) },
      "fails: api never becomes ready: its readiness probe cannot pass (it names a port that the container does not declare).",
    ],
    [
      { readiness: probe({ initialDelaySeconds: 180 }) },
      { start: statedStart(25) },
      "risk: api is ready 180–190 s after it starts: it is up after 25 s, and then waits 155–165 s for its probes.",
    ],
  ])("%#", (probes, facts, said) => {
    expect(verdict(api(probes), "assumed", { facts }).said).toBe(said);
  });

  it("that outlasts the rollout's deadline", () => {
    const of = api({ readiness: probe() }, {}, {}, deployment({ deadlineSeconds: 60 }));
    const { said, remedy } = verdict(of, "assumed", { facts: { start: statedStart(90) } });
    expect(said).toMatch(/^fails: api is ready 90–100 s after it starts, which is too late for the deadline/);
    expect(remedy.title).toBe("Set progressDeadlineSeconds to 180");
  });

  it("whose delay equals the deadline leads the verdict", () => {
    const of = api({ ...both, readiness: probe({ initialDelaySeconds: 600 }) }, {}, {}, deployment());
    expect(verdict(of, "hang").said).toMatch(/^fails: api is ready 600–610 s after it starts, which is too late/);
  });

  it("that may outlast it", () => {
    const of = api({ readiness: probe({ periodSeconds: 30 }) }, {}, {}, deployment({ replicas: 1 }));
    const options = { facts: { start: statedStart(575) }, on: "1.29" };
    expect(verdict(of, "assumed", options).said).toMatch(
      /^risk: api is ready 575–605 s .*can be too late for the deadline/,
    );
    expect(verdict(of, "rollout", options).said).toMatch(/^risk: .*failed/);
  });

  it("with nothing to spare says so", () => {
    expect(verdict(api(both), "assumed", { facts: { start: statedStart(20) } }).details[0]).toMatch(/nothing to spare/);
  });

  it("that is borderline only after a crash, too rarely for the seeds to meet", () => {
    const of = api({ liveness: probe({ periodSeconds: 100, initialDelaySeconds: 20, failureThreshold: 1 }) });
    expect(verdict(of, runs({ exit: { after: 5, code: 1 } }, { phases: startingIn(19.5) })).said).toMatch(
      /^risk: api is killed in under 1% of restarts:/,
    );
  });

  it("that a chart's disabled startup probe would protect", () => {
    const of = api(both, { disabledProbes: { startup: probe({ failureThreshold: 30 }) } });
    expect(verdict(of, "assumed", { facts: { start: statedStart(55) } }).remedy.title).toBe(
      "Enable the startup probe, which allows up to 300 s",
    );
  });

  it("that is slower after a restart", () => {
    expect(verdict(api(both), "slow-restart").said).toBe(
      "risk: api never comes back after a restart: liveness kills it 20–30 s after it starts again, but it needs 60 s.",
    );
  });
});

describe("a kubelet that skips the startup probe", () => {
  const liveness = probe({ handler: "exec", initialDelaySeconds: 5, periodSeconds: 5, failureThreshold: 2 });
  const of = api({ startup: probe({ handler: "exec", failureThreshold: 4 }), liveness });
  const phases = [
    { from: 0, probes: "fail" },
    { from: 25, probes: "ok" },
    { from: 145, probes: "fail" },
  ];
  const facts = { script: { phases }, ignoresSigterm: true };

  it("is not to blame on a sound version", () => {
    expect(verdict(of, "assumed", { facts, on: "1.21.2" }).said).toBe(
      "risk: api restarts about every 185 s: it stops passing liveness 145 s after each start, and is killed 5–10 s later.",
    );
  });

  it.each(["1.21.0", "openshift-4.6.53"])("is named on %s", (on) => {
    const { message, details } = verdict(of, "assumed", { facts, on });
    expect(message).toContain(`${on} skips the startup probe after a restart (regression #101064)`);
    expect(details).toEqual([
      "Liveness kills it 10–15 s after it starts again, but it needs 25 s.",
      expect.stringContaining("The fault is fixed in"),
      "From then on it restarts every 40–45 s.",
    ]);
  });
});

describe("trouble", () => {
  it.each([
    [both, "hang", "ok: api recovers from a hang in 33–42 s."],
    [{ readiness: probe() }, "hang", "risk: A hang of api is never restarted: it has no liveness probe."],
    [
      { liveness: probe({ handler: "tcpSocket" }) },
      "hang",
      "risk: A hang of api is never restarted: liveness cannot tell, as a hung process still accepts TCP connections.",
    ],
    [both, "outage", "risk: api is restarted by 40 s of failing checks, though it would have recovered."],
    [
      { liveness: probe({ periodSeconds: 16 }) },
      "outage",
      "risk: api is restarted by 40 s of failing checks in about 50% of cases, though it would have recovered.",
    ],
    [
      { ...both, liveness: probe({ failureThreshold: 6 }) },
      "outage",
      "ok: api sits out 40 s of failing checks without a restart.",
    ],
    [both, "slow-replies", "risk: api is restarted by 60 s of 2.5 s replies, though it would have recovered."],
    [
      { liveness: probe({ timeoutSeconds: 3 }), readiness: probe({ timeoutSeconds: 3 }) },
      "slow-replies",
      "ok: api sits out 60 s of 2.5 s replies without a restart, and stays ready.",
    ],
    [both, "crash", "ok: api recovers from a crash in 12–14 s."],
  ])("%# (%j, %s)", (probes, preset, said) => {
    expect(verdict(api(probes), preset).said).toBe(said);
  });

  it.each(["outage", "slow-replies"])("the remedy for %s mends it", (preset) => {
    const { remedy } = verdict(api(both), preset);
    expect(verdict(withChanges(api(both), remedy.changes), preset).status).toBe("ok");
  });

  it("says which comes first, the end of traffic or the kill", () => {
    expect(verdict(api(both), "hang").details[1]).toBe("Traffic to api stops after 10–15 s.");
    expect(verdict(api({ ...both, readiness: probe({ failureThreshold: 9 }) }), "hang").details[1]).toBe(
      "Traffic keeps flowing to api all the while: readiness does not fail in time.",
    );
  });

  it("a kubelet restart is not blamed for a later crash", () => {
    const scenario = { ...runs({ exit: { after: 90, code: 1 } }, {}), events: [{ at: 30, action: "restart-kubelet" }] };
    expect(verdict(api({}), scenario).said).toMatch(/^ok: .*its readiness does not change/);
  });

  it("a kubelet restart during a start names the regression that ends the startup probe", () => {
    const of = api({ startup: probe({ failureThreshold: 30 }), ...both });
    const scenario = {
      ...runs({
        phases: [
          { from: 0, probes: "refuse" },
          { from: 120, probes: "ok" },
        ],
      }),
      events: [{ at: 30, action: "restart-kubelet" }],
    };
    const { said, details } = verdict(of, scenario, { on: "1.36.3" });
    expect(said).toMatch(/^risk: A kubelet restart can kill api as it starts: it counts as started/);
    expect(details.join(" ")).toContain("#142305");
  });

  it("a kubelet restart that now and then interrupts a kill does not hide a failing postStart hook", () => {
    const hooks = { postStart: { handler: "tcpSocket" }, preStop: { handler: "sleep", sleepSeconds: 5 } };
    const scenario = { duration: 200, events: [{ at: 25, action: "restart-kubelet", downFor: 5 }] };
    const { said, details } = verdict(api(both, { hooks }), scenario);
    expect(said).toMatch(/^(fails|risk): api .*its postStart hook fails/);
    expect(details).toContain("Only at some timings does the kubelet's restart let it through.");
  });

  it("a kubelet restart makes a startup probe run again, until 1.35", () => {
    const of = api({ startup: probe(), ...both });
    expect(verdict(of, "kubelet-restart").said).toMatch(
      /^risk: .* is unready for .*the startup probe of api has to pass again/,
    );
    expect(verdict(of, "kubelet-restart", { on: "1.36" }).said).toMatch(/^ok: .*its readiness does not change/);
  });
});

describe("a deletion", () => {
  const sleeping = (sleepSeconds) => api(both, { hooks: { preStop: { handler: "sleep", sleepSeconds } } });

  it.each([
    [sleeping(10), {}, "ok: api stops in 15 s, 15 s before SIGKILL is due."],
    [
      sleeping(30),
      {},
      "risk: api ends in SIGKILL after 32 s: its preStop hook uses up the 30 s grace period, which leaves it 2 s after SIGTERM.",
    ],
    [sleeping(27), {}, "risk: api ends in SIGKILL after 30 s: it needs 5 s after SIGTERM, but has only 3 s."],
    [
      api(both),
      { ignoresSigterm: true },
      "risk: api ends in SIGKILL after 30 s: it ignores SIGTERM, so every deletion waits out the grace period.",
    ],
  ])("%#", (of, facts, said) => {
    expect(verdict(of, "deletion", { facts }).said).toBe(said);
  });

  it("that ties with SIGKILL is not called safe", () => {
    expect(verdict(sleeping(25), "deletion").said).toMatch(/^risk: .* 0 s before SIGKILL|^fails: .*all that it has/);
  });

  it("that a sidecar outlasts", () => {
    const of = subject([container(both, { role: "sidecar" }), container({}, { name: "main" })]);
    expect(verdict(of, "deletion").details).toContain("api is the last to stop, 5 s later.");
  });

  it("that the runtime never completes", () => {
    const events = [
      { at: 10, action: "hang-runtime" },
      { at: 20, action: "delete-pod" },
    ];
    expect(verdict(api(both), { events, ...runs({ onSigterm: "ignore" }) }).said).toMatch(
      /^risk: The pod is stuck Terminating:/,
    );
  });
});

it.each([
  [
    "#123323",
    ["1.29.2", "1.29.3"],
    subject([container({}, { role: "sidecar" }), container({}, { name: "main" })], { restartPolicy: "Never" }),
    { containers: { api: { runs: [{ exit: { after: 10, code: 1 } }, {}] }, main: { runs: [{}] } } },
  ],
  [
    "#117019",
    ["1.27.1", "1.27.2"],
    api({}),
    {
      events: [
        { at: 20, action: "delete-pod" },
        { at: 20.35, action: "restart-kubelet" },
      ],
    },
  ],
])("regression %s is named where it strikes", (source, versions, of, scenario) => {
  const named = versions.map((on) => verdict(of, scenario, { on }).details.some((text) => text.includes(source)));
  expect(named).toEqual([true, false]);
});

describe("what waits for what", () => {
  const before = (first) => subject([first, container(both)]);
  const named = (name, fields, probes = {}) => container(probes, { name, ...fields });

  it.each([
    [
      before(named("migrate", { role: "init" })),
      { migrate: { runs: [{ exit: { after: 2, code: 3 } }] } },
      "1.34",
      "The pod is stuck initialising: the init container migrate keeps exiting with 3, and api waits for it.",
    ],
    [
      before(named("proxy", { role: "sidecar" })),
      {},
      "1.28",
      "The pod is stuck initialising: the init container proxy never exits, and api waits for it.",
    ],
    [
      before(named("seed", { hooks: { postStart: { handler: "exec" } } })),
      { seed: { runs: [{ postStart: { takes: 9999, code: 0 } }] } },
      "1.34",
      "The pod is stuck creating: the postStart hook of seed has not returned after 99 s, and api waits for it.",
    ],
    [
      subject(container({}), { readinessGates: ["lb"] }),
      {},
      "1.34",
      "The pod is not ready until its readiness gate, lb, opens.",
    ],
  ])("%#", (of, containers, on, message) => {
    expect(verdict(of, { duration: 100, containers }, { on }).message).toBe(message);
  });
});

describe("controllers", () => {
  it("a failed rollout gets its cause and remedy from the new pods", () => {
    const { status, details, remedy } = verdict(api(both, {}, {}, deployment()), "rollout", {
      facts: { start: statedStart(55) },
    });
    expect([status, details[0], remedy.title]).toEqual([
      "fails",
      expect.stringContaining("liveness kills it 20–30 s"),
      "Add a startup probe that allows up to 90 s",
    ]);
  });

  it("a regression that the timeline cannot show is named", () => {
    const job = api({}, {}, { restartPolicy: "Never" }, { kind: "Job", backoffLimit: 6 });
    expect(verdict(job, "assumed").status).toBe("ok");
    expect(verdict(job, "assumed", { on: "1.22.1" })).toMatchObject({
      status: "risk",
      details: expect.arrayContaining([expect.stringContaining("#105358")]),
    });
  });

  describe("a Job", () => {
    const job = api(
      { liveness: probe({ failureThreshold: 6 }) },
      {},
      { restartPolicy: "Never" },
      { kind: "Job", backoffLimit: 6 },
    );

    it.each(["outage", "kubelet-restart"])("finishes after a passing %s, and says what it made of it", (preset) => {
      const { said, details } = verdict(job, preset);
      expect(said).toMatch(/^ok: The Job completes in/);
      expect(details[0]).toMatch(/sits out 40 s|Keeps running through a kubelet restart/);
    });

    it("that is killed and exits with 0 has not done its work", () => {
      expect(verdict(job, "hang").said).toMatch(
        /^risk: The Job counts as complete after \d+ s, though its liveness probe killed api/,
      );
    });

    it("whose second pod is slow is not said to be killed at its first start", () => {
      const { message, details } = verdict(job, "slow-restart", { facts: { start: undefined } });
      expect([message, ...details].join(" ")).toContain("liveness kills it 50–60 s after it starts again");
    });
  });

  it("a node that recovers about when its check acts is not called safe", () => {
    const conditions = [{ type: "Ready", status: "Unknown", timeoutSeconds: 300 }];
    const check = { flavour: "openshift", conditions, maxUnhealthy: "100%", nodeStartupTimeoutSeconds: 600 };
    const of = { type: "health-check", kind: "MachineHealthCheck", name: "workers", check };
    const backAt = (at) =>
      verdict(of, {
        events: [
          { at: 0, action: "stop-kubelet" },
          { at, action: "start-kubelet" },
        ],
      }).said;
    expect(backAt(347)).toMatch(/^risk: A machine is remediated at about \d+% of timings/);
    expect(backAt(330)).toMatch(/^ok: The node recovers/);
  });

  it.each([
    ["openshift", ["unhealthyConditions"]],
    ["openshift-v1alpha1", undefined],
  ])("a %s check links to its conditions only if it has them", (flavour, path) => {
    const conditions = [{ type: "Ready", status: "Unknown", timeoutSeconds: 300 }];
    const check = { flavour, conditions, maxUnhealthy: "100%", nodeStartupTimeoutSeconds: 0 };
    expect(
      verdict({ type: "health-check", kind: "MachineHealthCheck", name: "workers", check }, "assumed").field?.path,
    ).toEqual(path);
  });

  it("a pod's deadline", () => {
    expect(verdict(api({}, {}, { activeDeadlineSeconds: 40 }), runs({ phases: startingIn(5) })).said).toBe(
      "fails: The pod fails after 40 s: activeDeadlineSeconds ends it while it is still running.",
    );
  });
});

it("any run gets whole sentences", () => {
  check(
    15,
    fc.property(anyInput, ({ subject: of, scenario, version: on }) => {
      const request = { target: target(of), scenario, version: on };
      const { message, details } = verdictOf(request, explore(request));
      for (const sentence of [message, ...details]) {
        expect(sentence).toMatch(/\.$/);
        expect(sentence).not.toMatch(/undefined|NaN|Infinity|a while|[ –]-\d| {2}/);
      }
    }),
  );
});
