import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { requestFor, simulationOf } from "../../src/analysis/simulation";
import { findingsOf } from "../../src/language/diagnostics";
import { hoverAt } from "../../src/language/hover";
import { lensesOf } from "../../src/language/lenses";
import { targetsIn } from "../../src/language/targets";
import { open } from "../support/language";
import { scaled } from "../support/runs";

/** All that the user is told of one container's start and hangs. */
async function views(container: object, startsIn: number, version = "1.34") {
  const { source, document } = await open(stringify(container), { defaults: { startsIn, version } });
  const keys = ["startupProbe", "livenessProbe"]
    .map((key) => document.getText().indexOf(key))
    .filter((offset) => offset >= 0);
  const hovers = await Promise.all(keys.map((offset) => hoverAt(source, document.positionAt(offset))));
  const [{ target }] = targetsIn(source);
  const verdictFor = (preset) => {
    const { verdict } = simulationOf(requestFor(target, preset));
    return { ...verdict, text: [verdict.message, ...verdict.details].join(" ") };
  };
  return {
    hover: hovers.map(({ contents }) => contents.value).join("\n"),
    lens: lensesOf(source)
      .map(({ title }) => title)
      .join("\n"),
    findings: findingsOf(source),
    start: verdictFor("assumed"),
    hang: () => verdictFor("hang"),
  };
}

const HTTP = { httpGet: { path: "/livez", port: 80 } };
const READINESS = { readinessProbe: { httpGet: { path: "/readyz", port: 80 } } };

test("the hover and the verdict leave a start the same time to spare", async () => {
  const { hover, start } = await views({ ...READINESS, livenessProbe: { ...HTTP, initialDelaySeconds: 10 } }, 10);
  expect(hover).toContain("survives with 19 s to spare");
  expect(start).toMatchObject({
    status: "ok",
    figures: { spare: 19 },
    text: expect.stringContaining("19 s to spare"),
  });
});

test("no finding says that a pause kills a container whose probe cannot see one", async () => {
  const timing = { periodSeconds: 2, failureThreshold: 2 };
  const [tcp, http] = [
    await views({ livenessProbe: { tcpSocket: { port: 80 }, ...timing } }, 1),
    await views({ livenessProbe: { ...HTTP, ...timing } }, 1),
  ];
  expect([tcp.lens, tcp.findings]).toEqual([expect.stringContaining("never for a hang"), []]);
  expect(http.findings).toMatchObject([{ message: expect.stringContaining("A pause of 2–4 s can kill") }]);
  expect(http.hover).toContain("A stall shorter than 2 s is sat out");
});

const anyProbe = fc
  .tuple(
    fc.constantFrom(
      HTTP,
      { tcpSocket: { port: 80 } },
      { grpc: { port: 80 } },
      { exec: { command: ["/check"] } },
      { exec: { command: ["sh", "-c", "/check || true"] } },
      { httpGet: { port: "missing" } },
    ),
    fc.record({
      initialDelaySeconds: fc.constantFrom(0, 0, 1, 10, 25),
      periodSeconds: fc.integer({ min: 1, max: 12 }),
      timeoutSeconds: fc.constantFrom(1, 1, 3),
      failureThreshold: fc.integer({ min: 1, max: 5 }),
    }),
  )
  .map(([handler, timing]) => ({ ...structuredClone(handler), ...timing }));

test("the hover, the lens, the findings and the verdict agree on any container", async () => {
  const containers = fc.record(
    {
      livenessProbe: anyProbe,
      startupProbe: anyProbe,
      lifecycle: fc.constant({ postStart: { exec: { command: ["sleep", "4"] } } }),
    },
    { requiredKeys: ["livenessProbe"] },
  );
  const seen = new Set<string>();
  const versions = fc.constantFrom("1.19", "1.29", "1.34");
  const property = fc.asyncProperty(
    containers,
    fc.integer({ min: 1, max: 60 }),
    versions,
    async (probes, startsIn, version) => {
      const { hover, lens, findings, start, hang } = await views({ ...READINESS, ...probes }, startsIn, version);
      const killing = findings.find(
        ({ rule }) => rule === "start-killed-by-liveness" || rule === "startup-budget-too-small",
      );
      const [, fate = "unlimited"] = /start of \d+ s (survives|is always killed|is sometimes killed)/.exec(hover) ?? [];
      const limit = /killed if not up in ([\d–]+ s)/.exec(lens)?.[1];
      seen.add(fate);
      expect(limit === undefined).toBe(fate === "unlimited");
      expect(killing !== undefined).toBe(fate.endsWith("killed"));
      const isRefused = findings.some(({ severity }) => severity === "error");
      expect(start.id === "refused").toBe(isRefused);
      if (isRefused) return;
      expect(["start-killed", "start-sometimes-killed"].includes(start.id)).toBe(fate.endsWith("killed"));
      if (killing) {
        expect(start.id).toBe(fate === "is always killed" ? "start-killed" : "start-sometimes-killed");
        for (const text of [hover, killing.message, start.text]) expect(text).toContain(` ${limit}`);
        expect(/(about|under|over) \d+%/.exec(start.text)?.[0]).toBe(
          /(about|under|over) \d+%/.exec(killing.message)?.[0],
        );
        return;
      }
      if (start.id === "ready" && limit) expect(start.text).toContain(/survives with .*? to spare/.exec(hover)[0]);
      if (start.id !== "ready") return;

      const restartsAfter = /restarts ([\d–]+ s) after a hang/.exec(lens)?.[1];
      const ofHang = hang();
      seen.add(ofHang.id);
      if (restartsAfter) expect(ofHang.text).toContain(`${restartsAfter} after it hangs`);
      else expect(ofHang.id).toBe("trouble-unnoticed");
      if (findings.some(({ message }) => /A pause of|reply slower/.test(message))) expect(restartsAfter).toBeDefined();
    },
  );
  await fc.assert(property, { seed: 4, numRuns: scaled(200) });
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "survives",
      "is always killed",
      "is sometimes killed",
      "unlimited",
      "trouble-restarted",
      "trouble-unnoticed",
    ]),
  );
});
