import type { ContainerSpec } from "../../kubernetes/pod";
import { type PlayedRun, upAt } from "../played-run";
import type { TimeRange } from "../time-range";

// When a recovery costs too much to be called fine.

/** Out of service for this much longer than the program needs to start, a container has had a long outage. */
const LONG_OUTAGE = 120;
/** To send a broken container traffic, or a healthy one none, for longer than this is to lose it. */
export const LONG_WAIT = 60;

export const isLongOutage = (outage: TimeRange | undefined, next: PlayedRun | undefined): boolean =>
  outage !== undefined && outage.latest > LONG_OUTAGE + ((next && upAt(next, "readiness")) ?? 0);

/** Its probes show that it answers requests. */
export const serves = ({ probes }: ContainerSpec): boolean =>
  Object.entries(probes).some(([kind, probe]) => probe && (kind === "readiness" || probe.handler !== "exec"));

/** The event that shows a restarted container to be back. With no probe to say otherwise, it has stayed ready. */
export const signOfReturn = ({ probes }: ContainerSpec): "ready" | "start" =>
  (probes.readiness ?? probes.startup) ? "ready" : "start";
