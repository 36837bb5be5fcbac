import { runningIn } from "../../kubernetes/pod";
import { probesOf, type Workload } from "../../manifest/model";
import type { Service } from "../../manifest/resource";
import { selectsOnly } from "../../manifest/traffic/budgets";
import { arrivalOf } from "../../manifest/traffic/front";
import { literalOf } from "../../manifest/traffic/marks";
import { meshOf } from "../../manifest/traffic/mesh";
import { entryOf, get, hasHole, type Range } from "../../syntax/tree";
import { defineRule, type Problem } from "../rule";
import { deployment, service } from "./examples";

/** The ports that Istio's and Linkerd's own containers name. */
const OF_A_PROXY = /^(?:linkerd-|http-envoy-prom$)/;

export const unknownTargetPort = defineRule({
  id: "unknown-target-port",
  severity: "warning",
  summary: "A Service's targetPort is no port of the pods that it selects.",
  why: "A pod that does not declare the name gets no endpoint for that port, however Ready it is. A number needs no declaration, so one is reported, as an info, only where the pod declares and probes other ports and the Service reaches none of them. Use the container's own port.",
  example: { bad: deployment() + service("web"), good: deployment() + service() },
  *checkWorkload({ workload, services, resources }) {
    if (
      services.length === 0 ||
      workload.form !== "complete" ||
      workload.restartPolicy.value !== "Always" ||
      workload.isKnative
    )
      return;
    const isReadable = runningIn(workload).every(
      ({ ports }) =>
        ports.complete &&
        ports.items.every(
          ({ node, number }) => number !== undefined && (!get(node, "name") || literalOf(get(node, "name"))),
        ),
    );
    if (!isReadable) return;
    for (const each of services) {
      const problem =
        unknownName(workload, each, meshOf(workload, resources) !== undefined) ?? unusedNumber(workload, each);
      if (problem) yield problem;
    }
  },
});

function unknownName(workload: Workload, service: Service, isMeshed: boolean): Problem | undefined {
  const lost = service.ports.filter((port) => !arrivalOf(workload, port));
  const port = lost.find(
    ({ target }) => typeof target === "string" && !hasHole(target) && !/^\d+$/.test(target) && !OF_A_PROXY.test(target),
  );
  const declared = runningIn(workload).flatMap(({ ports }) => ports.items);
  const isOnlyOurs = selectsOnly(workload, service);
  // A wider selector may take in other pods that have the name.
  if (!port || (!isOnlyOurs && (declared.length === 0 || lost.length < service.ports.length))) return undefined;
  const names = declared.flatMap(({ name }) => (name ? `"${name}"` : []));
  // A mesh may add the port, and a headless Service still gives out the pod's address.
  const mayWork = (isMeshed || service.isHeadless) && lost.length < service.ports.length;
  const remedy =
    names.length > 0 ? `Its ports are named ${names.join(", ")}.` : "Name the container's port, or use its number.";
  return {
    range: rangeOfPorts(workload),
    message: `Service "${service.name}" has targetPort "${port.target}", which this pod does not declare, so it gets no traffic on port ${port.port}. ${remedy}`,
    severity: isOnlyOurs && !mayWork ? undefined : "info",
    related: { resource: service, range: port.range },
  };
}

function unusedNumber(workload: Workload, service: Service): Problem | undefined {
  const [port] = service.ports;
  const isLost = service.ports.every((each) => typeof each.target === "number" && !arrivalOf(workload, each));
  if (!port || !isLost || service.isHeadless || !selectsOnly(workload, service)) return undefined;
  const probed = runningIn(workload)
    .flatMap(probesOf)
    .find(({ handler }) => handler?.declaredPort)?.handler?.portNumber;
  if (probed === undefined) return undefined;
  return {
    range: rangeOfPorts(workload),
    message: `Service "${service.name}" sends its traffic to port ${port.target}, but this pod declares and probes ${probed}. Unless it listens on ${port.target} too, set targetPort to ${probed}.`,
    severity: "info",
    related: { resource: service, range: port.range },
  };
}

function rangeOfPorts(workload: Workload): Range {
  const running = runningIn(workload);
  return (
    running.flatMap(({ node }) => entryOf(node, "ports") ?? [])[0]?.keyRange ?? running[0]?.range ?? workload.range
  );
}
