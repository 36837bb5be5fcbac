import { runningIn } from "../../kubernetes/pod";
import { type Container, isKnown, probesOf, type Workload } from "../../manifest/model";
import { type BalancerRequest, balancerRequestOf } from "../../manifest/traffic/balancer-checks";
import { arrivalOf, frontsOf } from "../../manifest/traffic/front";
import { defineRule } from "../rule";
import { behindAlb, deployment } from "./examples";

const BALANCERS = { alb: "AWS", "gke-ingress": "GKE", "gke-gateway": "GKE" };

export const failingBalancerCheck = defineRule({
  id: "failing-balancer-check",
  severity: "info",
  summary: "A load balancer's own health check asks for something that none of the pod's probes does.",
  why: "An AWS Application Load Balancer and a GKE Gateway ask for `/` unless they are told otherwise. A GKE Ingress copies the readiness probe only if that is a plain httpGet on the declared port that gets the traffic. A pod that answers 404, 401 or a redirect is Ready in Kubernetes and unhealthy to the load balancer. Give the check the readiness probe's path, port and scheme.",
  example: { bad: deployment() + behindAlb("/up"), good: deployment() + behindAlb() },
  *checkWorkload({ workload, resources }) {
    if (workload.form !== "complete" || workload.restartPolicy.value !== "Always") return;
    for (const front of frontsOf(resources)) {
      for (const port of front.ports) {
        const request = balancerRequestOf(workload, front, port, resources);
        const container = request && arrivalOf(workload, port)?.container;
        const doubt = container && doubtOf(request, container, workload);
        if (!doubt || !front.checker) continue;
        const because = request.defaultBecause ? `, because ${request.defaultBecause}` : "";
        yield {
          range: container.probes.readiness?.entry.keyRange ?? container.range,
          message: `The ${BALANCERS[front.checker]} load balancer checks ${request.path} on port ${request.port}${because}. ${doubt}, it counts Ready pods as unhealthy. Set its check in ${request.remedy}.`,
          related: request.related,
        };
      }
    }
  },
});

/** What speaks against the pod's passing, up to a condition. Nothing where a probe vouches for it, or none tells. */
function doubtOf(
  { port, path, scheme, acceptsAnyPath }: BalancerRequest,
  container: Container,
  workload: Workload,
): string | undefined {
  const running = runningIn(workload);
  const handlers = running.flatMap(probesOf).flatMap(({ handler }) => handler ?? []);
  const requests = handlers.filter(({ type }) => type === "httpGet");
  if (
    requests.some((each) => each.portNumber === undefined || !isKnown(...[each.path ?? [], each.scheme ?? []].flat()))
  )
    return undefined;
  const declared = running.flatMap(({ ports }) => ports.items.map(({ number }) => number));
  const used = [...declared, ...handlers.map(({ portNumber }) => portNumber)].filter((each) => each !== undefined);
  if (used.length > 0 && !used.includes(port))
    return `The pod neither declares nor probes that port. Unless it listens there`;

  const onPort = requests.filter(({ portNumber }) => portNumber === port);
  const schemes = onPort.map((each) => each.scheme?.value ?? "HTTP");
  if (schemes.length > 0 && !schemes.includes(scheme))
    return `It uses ${scheme} and the probes ${schemes[0]}. Unless the port takes both`;
  const bare = (text = "/"): string => `/${text.replace(/^\/|\?.*/g, "")}`;
  const isVouched =
    onPort.some((each) => bare(each.path?.value) === bare(path)) ||
    handlers.some(({ command }) =>
      command?.items.some(
        ({ value }) =>
          value.includes(path === "/" ? `:${port}/ ` : path) || (path === "/" && new RegExp(`:${port}/?$`).test(value)),
      ),
    );
  if (isVouched || acceptsAnyPath || probesOf(container).length === 0) return undefined;
  const [usual] = [container.probes.readiness?.handler, ...onPort].filter((each) => each?.type === "httpGet");
  // Somebody chose this path, and no probe names another.
  if (!usual && path !== "/") return undefined;
  const fact = usual
    ? `The pod is probed at ${bare(usual.path?.value)} on port ${usual.portNumber}`
    : "No probe asks for that";
  return `${fact}. Unless ${path} answers 200`;
}
