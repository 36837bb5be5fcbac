/** A pod as the API server would store it: plain values, defaults filled in, times in seconds. */
export interface PodSpec {
  /** Init containers and sidecars in their order, then the regular containers in theirs. */
  containers: ContainerSpec[];
  restartPolicy: RestartPolicy;
  terminationGracePeriodSeconds: number;
  activeDeadlineSeconds?: number;
  /** The condition types that Ready also waits for. */
  readinessGates: string[];
  /** Knative makes it from a revision. */
  isKnative?: true;
}

export interface ContainerSpec {
  name: string;
  role: ContainerRole;
  probes: Partial<Record<ProbeKind, ProbeSpec>>;
  /** In chart values, the probes that are written but switched off. The kubelet never sees them. */
  disabledProbes?: Partial<Record<ProbeKind, ProbeSpec>>;
  hooks: Partial<Record<HookKind, HookSpec>>;
  /** The container's own policy. A sidecar's `Always` is its role instead. */
  restartPolicy?: RestartPolicy;
  restartPolicyRules?: RestartRule[];
}

export type ContainerRole = "init" | "sidecar" | "regular";

export const RESTART_POLICIES = ["Always", "OnFailure", "Never"] as const;
export type RestartPolicy = (typeof RESTART_POLICIES)[number];

export interface RestartRule {
  action: "Restart" | "RestartAllContainers";
  operator: "In" | "NotIn";
  exitCodes: number[];
}

export const PROBE_KINDS = ["startup", "liveness", "readiness"] as const;
export type ProbeKind = (typeof PROBE_KINDS)[number];

export const KILLING_PROBES = ["startup", "liveness"] as const;
export type KillingProbe = (typeof KILLING_PROBES)[number];

/** Those that go on once a container has started. */
export const WATCHING_PROBES = ["liveness", "readiness"] as const;

export const PROBE_HANDLERS = ["exec", "httpGet", "tcpSocket", "grpc"] as const;
export type ProbeHandler = (typeof PROBE_HANDLERS)[number];

export const PROBE_DEFAULTS = {
  initialDelaySeconds: 0,
  periodSeconds: 10,
  timeoutSeconds: 1,
  successThreshold: 1,
  failureThreshold: 3,
};
export type ProbeTiming = typeof PROBE_DEFAULTS;
export type TimingField = keyof ProbeTiming;
export const TIMING_FIELDS = Object.keys(PROBE_DEFAULTS) as TimingField[];

export const DEFAULT_GRACE_SECONDS = 30;
/** However little of the grace period is left, SIGKILL comes no sooner than this after SIGTERM. */
export const LEAST_GRACE_SECONDS = 2;

export const SIGKILL_EXIT_CODE = 137;

export interface ProbeSpec extends ProbeTiming {
  handler: ProbeHandler;
  terminationGracePeriodSeconds?: number;
  /** It names a port that its container does not declare, so the kubelet cannot run it. */
  unresolvedPort?: boolean;
}

export const HOOK_KINDS = ["postStart", "preStop"] as const;
export type HookKind = (typeof HOOK_KINDS)[number];

export const HOOK_HANDLERS = ["exec", "httpGet", "tcpSocket", "sleep"] as const;
export type HookHandler = (typeof HOOK_HANDLERS)[number];

export interface HookSpec {
  handler: HookHandler;
  sleepSeconds?: number;
  /** What a preStop hook takes instead when a probe kills the container. */
  probeKillSeconds?: number;
  unresolvedPort?: boolean;
}

/** The manifest key of a probe: `livenessProbe` for liveness. */
export const probeKey = <Kind extends ProbeKind>(kind: Kind): `${Kind}Probe` => `${kind}Probe`;

export const probeKindOf = (key: unknown): ProbeKind | undefined => PROBE_KINDS.find((kind) => probeKey(kind) === key);

export function restartPolicyOf(pod: PodSpec, { role, restartPolicy }: ContainerSpec): RestartPolicy {
  return role === "sidecar" ? "Always" : (restartPolicy ?? pod.restartPolicy);
}

/** The containers that stay up: all but the plain init containers. */
export const runningIn = <Item extends { role: ContainerRole }>({ containers }: { containers: Item[] }): Item[] =>
  containers.filter(({ role }) => role !== "init");
