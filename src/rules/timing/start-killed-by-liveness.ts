import { canRelyOnStartupProbe } from "../../analysis/remedies";
import { mayHaveUnseenStartup } from "../../manifest/model";
import { defineRule } from "../rule";
import { killedStart } from "./killed-start";

export const startKilledByLiveness = defineRule({
  id: "start-killed-by-liveness",
  severity: "warning",
  summary: "Liveness runs out of patience before the program's stated start-up time is over.",
  why: "Liveness begins with the container and does not wait for readiness. A start that it kills begins again from nothing, so the pod may never come up. A startup probe holds liveness back until the program answers, and then costs nothing.",
  example: {
    bad: `# probelab: starts-in=55s
livenessProbe:
  httpGet: { path: /livez, port: 8080 }`,
    good: `# probelab: starts-in=55s
livenessProbe:
  httpGet: { path: /livez, port: 8080 }
startupProbe:
  httpGet: { path: /livez, port: 8080 }
  periodSeconds: 5
  failureThreshold: 18`,
  },
  *checkContainer(context) {
    const { container, workload, version } = context;
    const unseen = mayHaveUnseenStartup(container);
    if (unseen && workload.form !== "fragment") return;
    const remedy = container.disabledProbes?.startup ? "Enable the startup probe." : "Add a startup probe.";
    const usual = version && !canRelyOnStartupProbe(version) ? "Raise its initialDelaySeconds." : remedy;
    const advice = context.assessment.probes.startup
      ? "The startup probe holds nothing back, since it cannot fail. Mend its check."
      : usual;
    const problem = killedStart(
      context,
      "liveness",
      unseen ? "Add a startup probe, unless the chart has one." : advice,
    );
    if (problem) yield unseen ? { ...problem, severity: "info" } : problem;
  },
});
