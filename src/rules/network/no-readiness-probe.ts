import { runningIn } from "../../kubernetes/pod";
import { get, stringOf } from "../../syntax/tree";
import { onlyOf } from "../../util/groups";
import { defineRule } from "../rule";

const manifest = (probe: string): string => `
apiVersion: v1
kind: Service
metadata: { name: api }
spec:
  selector: { app: api }
  ports: [{ port: 80, targetPort: 8080 }]
---
apiVersion: v1
kind: Pod
metadata: { name: api, labels: { app: api } }
spec:
  containers:
    - name: api
      image: example.com/api:1.0${probe}`;

export const noReadinessProbe = defineRule({
  id: "no-readiness-probe",
  severity: "hint",
  summary: "A Service sends traffic to a container that has no readiness probe.",
  why: "The pod is Ready the moment its process starts, so it gets requests before it listens, and a rollout removes old pods before the new ones can serve.",
  example: {
    bad: manifest(""),
    good: manifest("\n      readinessProbe:\n        httpGet: { path: /ready, port: 8080 }"),
  },
  *checkWorkload({ workload, services }) {
    if (services.length === 0 || workload.form !== "complete") return;
    // A Job or a chart's test often shares the labels that the Service selects, and is not there to serve.
    const isHelmHook = stringOf(get(workload.object?.node, "metadata", "annotations", "helm.sh/hook"));
    const declaresPorts = workload.containers.some(({ ports }) => ports.items.length > 0);
    if ((workload.restartPolicy.value !== "Always" || isHelmHook) && !declaresPorts) return;
    const running = runningIn(workload);
    const routing = services.filter(({ isHeadless, publishesNotReady }) => !isHeadless && !publishesNotReady);
    for (const { service, target, range } of routing.flatMap((service) =>
      service.ports.map((port) => ({ ...port, service })),
    )) {
      const owner = running.find(({ ports }) =>
        ports.items.some(({ name, number }) => target !== undefined && (name === target || number === target)),
      );
      const container = owner ?? onlyOf(running);
      // A helper beside the main program, such as a metrics exporter, is commonly left unprobed on purpose.
      const mainIsProbed = container !== running[0] && running.some(({ probes }) => probes.readiness);
      if (!container || container.probes.readiness || container.probes.startup || mainIsProbed) continue;
      yield {
        range: container.range,
        message: `Service "${service.name}" sends traffic to "${container.name}" from the moment that it starts. Add a readiness probe.`,
        related: { resource: service, range },
      };
    }
  },
});
