import { probeField } from "../../analysis/changes";
import { KILLING_PROBES } from "../../kubernetes/pod";
import { spanOf } from "../../syntax/tree";
import { formatSeconds } from "../../util/duration";
import { defineRule } from "../rule";
import { fixFor } from "./probes";

const MARGIN = 5;

const container = (grace: number): string => `lifecycle:
  preStop:
    exec: { command: [sleep, "20"] }
livenessProbe:
  httpGet: { path: /livez, port: 8080 }
  terminationGracePeriodSeconds: ${grace}`;

export const probeGraceCutsHook = defineRule({
  id: "probe-grace-cuts-hook",
  severity: "hint",
  summary: "A probe's own grace period is over before the preStop hook is.",
  why: "The hook runs when a probe kills the container too, and then within that probe's terminationGracePeriodSeconds. If it uses all of that, the program gets 2 s between SIGTERM and SIGKILL.",
  example: { bad: container(5), good: container(25) },
  *checkContainer(context) {
    const { container, workload } = context;
    if (!container.hooks.preStop) return;
    for (const kind of KILLING_PROBES) {
      const entry = container.probes[kind]?.terminationGracePeriodSeconds.entry;
      if (!entry) continue;
      const { container: spec } = context.assessment;
      const grace = spec.probes[kind]?.terminationGracePeriodSeconds;
      const takes = spec.hooks.preStop?.sleepSeconds ?? 0;
      // A hook that outlasts the pod's own period too is the graver fault.
      if (grace === undefined || takes < grace || takes >= workload.terminationGracePeriodSeconds.value) continue;
      const value = Math.ceil(takes) + MARGIN;
      const changes = [{ ...probeField(spec, kind, "terminationGracePeriodSeconds"), value }];
      yield {
        range: spanOf(entry),
        message: `When this probe kills "${spec.name}", its ${formatSeconds(takes)} preStop hook uses up these ${formatSeconds(grace)}, and SIGKILL follows SIGTERM by 2 s.`,
        fixes: [fixFor(context, { title: `Set it to ${value}`, changes })],
      };
    }
  },
});
