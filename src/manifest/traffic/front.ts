import { runningIn } from "../../kubernetes/pod";
import { factsOfRouter, type Router } from "../../kubernetes/routing";
import { onlyOf } from "../../util/groups";
import type { Container, Port, Workload } from "../model";
import { probesOf } from "../model";
import { ofType, type Resource, type Service, type ServicePort } from "../resource";
import { jsonIn } from "./marks";
import { backendConfigMarkOf } from "./references";
import type { Marks, Route } from "./resources";

/** One way by which requests reach a workload's pods. */
export interface Front {
  router: Router;
  service: Service;
  route?: Route;
  /** The controller that has a health check of its own. */
  checker?: "alb" | "gke-ingress" | "gke-gateway";
  /** The Service's ports that it uses. */
  ports: ServicePort[];
}

/** Everything that the files show in front of a workload, the slowest to let go of a pod first. */
export function frontsOf(resources: Resource[]): Front[] {
  const fronts = ofType(resources, "service").flatMap((service): Front[] => {
    const routes = ofType(resources, "route").filter((route) => route.service === service.name);
    const own = service.isHeadless ? [] : [{ router: routerOfService(service), service, ports: service.ports }];
    return [...routes.map((route) => frontOf(route, service, resources)), ...own];
  });
  return fronts.sort((a, b) => factsOfRouter(b.router).lag[1] - factsOfRouter(a.router).lag[1]);
}

/** For the AWS controller, a Service's annotation wins over that of its Ingress. */
export function albMark(
  { service, route }: Pick<Front, "service" | "route">,
  key: string,
): (Marks[string] & { owner: Resource }) | undefined {
  const name = `alb.ingress.kubernetes.io/${key}`;
  const owner = [service, route].find((each) => each?.annotations[name]);
  const mark = owner?.annotations[name];
  return mark && { ...mark, owner };
}

function routerOfService({ annotations }: Service): Router {
  const aws = (key: string): string | undefined =>
    annotations[`service.beta.kubernetes.io/aws-load-balancer-${key}`]?.value;
  if (aws("nlb-target-type") === "ip" || aws("type") === "nlb-ip") return "aws-nlb";
  return jsonIn(annotations["cloud.google.com/neg"])?.exposed_ports ? "gke-neg" : "kube-proxy";
}

function frontOf(route: Route, service: Service, resources: Resource[]): Front {
  const isUsed = ({ port, name }: ServicePort): boolean => route.ports.some((each) => each === port || each === name);
  const front = { service, route, ports: route.ports.length > 0 ? service.ports.filter(isUsed) : service.ports };
  // With instance targets, a load balancer sends to the nodes, and kube-proxy chooses the pod.
  if (route.kind === "TargetGroupBinding")
    return { ...front, router: route.targetType === "ip" ? "aws-alb" : "kube-proxy" };
  if (route.gateways.length > 0) {
    const gateways = ofType(resources, "gateway");
    const own = gateways.filter(({ name }) => route.gateways.some((parent) => parent.name === name));
    const hasPolicy = ofType(resources, "balancer-check").some((check) => check.service === service.name);
    const isGke = own.length > 0 ? own.some(({ className }) => className?.startsWith("gke-l7-")) : hasPolicy;
    return isGke ? { ...front, router: "gke-neg", checker: "gke-gateway" } : { ...front, router: "ingress" };
  }
  const { className, annotations } = route;
  const has = (pattern: RegExp): boolean => Object.keys(annotations).some((key) => pattern.test(key));
  if (className ? /(?:^|-)alb(?:-|$)/.test(className) : has(/^alb\./)) {
    // Alibaba Cloud's controller takes the same class name and prefix, and has neither of these.
    const isAws = !has(/\/healthcheck-(?:enabled|httpcode)$/);
    if (isAws)
      return {
        ...front,
        checker: "alb",
        router: albMark(front, "target-type")?.value === "ip" ? "aws-alb" : "kube-proxy",
      };
  }
  const neg = jsonIn(service.annotations["cloud.google.com/neg"]);
  const hasGkeSigns =
    neg?.ingress === true || backendConfigMarkOf(service) || has(/gke\.io\/|ingress\.(?:global|regional)-static-ip/);
  const isGke = route.kind === "Ingress" && (className ? /^gce(?:-internal)?$/.test(className) : hasGkeSigns);
  if (!isGke) return { ...front, router: "ingress" };
  const usesNeg = neg ? neg.ingress === true : !service.hasNodePorts;
  return { ...front, checker: "gke-ingress", router: usesNeg ? "gke-neg" : "kube-proxy" };
}

/** Where a Service's port arrives in the pod: the container that declares or probes it, or else the only one. */
export function arrivalOf(
  workload: Workload,
  { target }: ServicePort,
): { container: Container; number?: number; declared?: Port } | undefined {
  if (target === undefined) return undefined;
  const running = runningIn(workload);
  for (const container of running) {
    const declared = container.ports.items.find(({ name, number }) => name === target || number === target);
    if (declared) return { container, number: declared.number, declared };
  }
  if (typeof target === "string") return undefined;
  const probed = running.find((each) => probesOf(each).some(({ handler }) => handler?.portNumber === target));
  const only = onlyOf(running);
  const container = probed ?? (only?.ports.items.length ? undefined : only);
  return container && { container, number: target };
}
