import { type FieldRef, GRACE_FIELD } from "../../kubernetes/field-ref";
import type { KillingProbe } from "../../kubernetes/pod";
import { LEAST_GRACE_SECONDS, type PodSpec, probeKey } from "../../kubernetes/pod";
import { toMs } from "../clock";
import { type Cause, isProbeKill, type KillReason } from "../trace";
import { exitCause, sigtermCause } from "./causes";
import { runHook } from "./hooks";
import type { Kubelet } from "./kubelet";
import { draw, LATENCIES } from "./latencies";
import { type Routine, Signal } from "./routines";
import type { RuntimeContainer, Sighting } from "./runtime";

/** The kubelet may kill a container whose exit it has not seen. Like a recording, a trace shows only a near miss. */
const REPORTED_AFTER_EXIT_MS = 500;

export interface KillOrder {
  reason: KillReason;
  cause: Cause;
  grace: Grace;
}

export interface Grace {
  seconds: number;
  field?: FieldRef;
  /** The time from SIGTERM to SIGKILL, where it does not follow from the above. */
  afterSigterm?: number;
}

export function podGrace({ terminationGracePeriodSeconds: seconds }: PodSpec): Grace {
  return { seconds, field: GRACE_FIELD };
}

export function probeGrace(pod: PodSpec, { container }: RuntimeContainer, kind: KillingProbe): Grace {
  const seconds = container.probes[kind]?.terminationGracePeriodSeconds;
  if (seconds === undefined) return podGrace(pod);
  return { seconds, field: { container: container.name, path: [probeKey(kind), "terminationGracePeriodSeconds"] } };
}

/** killContainer in kuberuntime/kuberuntime_container.go. A sidecar gets its signal once its `turn` has come. */
export function* killContainer(kubelet: Kubelet, instance: RuntimeContainer, order: KillOrder, turn?: Signal): Routine {
  const { world, routines, runtime } = kubelet;
  const { container, run } = instance;
  const { reason, cause, grace } = order;
  const longGone = instance.exit && world.clock.now - instance.exit.at > REPORTED_AFTER_EXIT_MS;
  if (!longGone) world.emit({ type: "kill", container: container.name, run, reason, cause });

  let secondsLeft = grace.seconds;
  let since = world.clock.now;
  const hookRuns = secondsLeft > 0 && container.hooks.preStop !== undefined;
  if (hookRuns) {
    yield* runHook(kubelet, instance, "preStop", toMs(secondsLeft), isProbeKill(reason));
    secondsLeft -= Math.floor((world.clock.now - since) / 1000);
  }
  const waits = secondsLeft > 0 && turn?.fired === false;
  if (waits) {
    since = world.clock.now;
    yield routines.within(toMs(secondsLeft), turn);
    secondsLeft -= Math.floor((world.clock.now - since) / 1000);
  }
  const allowed = grace.afterSigterm ?? Math.max(secondsLeft, LEAST_GRACE_SECONDS);

  yield draw(world.random, LATENCIES.deliverSignal);
  runtime.sendSigterm(instance, sigtermCause({ container, grace, hookRuns, waits, secondsLeft, allowed }));
  yield routines.within(toMs(allowed), instance.exited);
  if (!instance.exit) runtime.sendSigkill(instance, exitCause.sigkill(allowed, grace));
  yield runtime.hung ? new Signal() : instance.stopped;
}

/** Stops the running containers together. Sidecars wait for the regular containers and for every later sidecar. */
export function* killContainers(
  kubelet: Kubelet,
  sightings: Sighting[],
  orderFor: (instance: RuntimeContainer) => KillOrder,
): Routine {
  const { world, routines } = kubelet;
  const stops: Signal[] = [];
  const awaited: Signal[] = [];
  for (const { container, instance, running } of sightings.toReversed()) {
    if (instance && running) {
      const turn = container.role === "sidecar" ? routines.go(waitForAll([...awaited])) : undefined;
      const stop = routines.go(killContainer(kubelet, instance, orderFor(instance), turn));
      stops.push(stop);
      if (container.role !== "init") awaited.push(stop);
    } else if (container.role === "sidecar" && world.behaviours["sidecar-stopped-abruptly"]) awaited.push(new Signal());
  }
  yield* waitForAll(stops);
}

export function* stopSandbox({ world, runtime }: Kubelet): Routine {
  if (runtime.sandbox !== "running") return;
  yield runtime.hung ? new Signal() : draw(world.random, LATENCIES.stopSandbox);
  runtime.setSandbox("stopped");
}

function* waitForAll(signals: Signal[]): Routine {
  yield* signals;
}
