import { formatLag } from "../../analysis/assumptions";
import { acceptsFor, shutdownPlan } from "../../analysis/shutdown-plan";
import { factsOfRouter } from "../../kubernetes/routing";
import { type Container, isKnown } from "../../manifest/model";
import { asMapping, get } from "../../syntax/tree";
import { formatSeconds } from "../../util/duration";
import { routingOf } from "../../workspace/routing";
import type { Problem, WorkloadContext } from "../rule";
import { fixFor } from "../timing/probes";

/** The containers, with a preStop hook or without, that get SIGTERM while requests still come. */
export function* lateRequests(context: WorkloadContext, hasHook: boolean): Iterable<Problem> {
  const { workload, resources, lag: statedLag, services } = context;
  if (services.length === 0 || workload.form !== "complete" || !workload.controller) return;
  const { routing, front } = routingOf(workload, resources, statedLag) ?? {};
  if (!routing || !front || routing.publishesNotReady || !isKnown(workload.terminationGracePeriodSeconds)) return;
  const { label, isBalancer } = factsOfRouter(routing.router);
  const isKnownToLag = isBalancer || routing.isStated;
  if (!isKnownToLag && !keepsServing(context)) return;
  const [least, most] = routing.lag;
  for (const { container: name, hasOwnHook } of routing.servers) {
    const container = workload.containers.find((each) => each.name === name);
    if (!container || Boolean(container.hooks.preStop) !== hasHook || !showsItsHook(container)) continue;
    const assessment = context.assess(container);
    const covered = acceptsFor(assessment);
    // A sidecar is stopped after the others, and a hook that does more than sleep may be waiting in its own way.
    if (covered === undefined || covered >= most || container.role === "sidecar" || (hasOwnHook && !isKnownToLag))
      continue;
    const plan = shutdownPlan(assessment, routing);
    const signal = covered > 0 ? `${formatSeconds(covered)} after its pod is deleted` : "as soon as its pod is deleted";
    const lag = formatLag(routing.lag);
    const cited = front.route ?? front.service;
    yield {
      range: container.hooks.preStop?.entry.keyRange ?? container.range,
      message: `"${name}" gets SIGTERM ${signal}, but ${routing.isStated ? "by the stated lag it gets" : `${label} can send it`} requests for ${lag}. Unless it keeps serving, each rollout loses some. ${"obstacle" in plan ? plan.obstacle : `${plan.title}.`}`,
      severity: isKnownToLag && (covered < least || covered === 0) ? "info" : "hint",
      related: { resource: cited, range: cited.range },
      fixes: "obstacle" in plan ? [] : [fixFor(context, plan)],
    };
  }
}

/** Whether the workload is meant to serve all through a rollout. */
function keepsServing({ workload: { controller } }: WorkloadContext): boolean {
  const isStateless = controller?.kind === "Deployment" || controller?.kind === "DeploymentConfig";
  return isStateless && controller.strategy.value === "RollingUpdate";
}

function showsItsHook({ node, hooks: { preStop } }: Container): boolean {
  const lifecycle = get(node, "lifecycle");
  if (!preStop)
    return !node.open && !get(lifecycle, "preStop") && lifecycle?.kind !== "unknown" && !asMapping(lifecycle)?.open;
  return preStop.handler !== undefined && preStop.handler.seconds?.origin !== "unknown";
}
