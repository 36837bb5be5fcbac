import { isFinal } from "../../simulator/trace";
import type { ContainerStatus, ProbeRequest, Snapshot } from "../model";

/** What `describe` prints of one container. */
export interface DescribedContainer {
  status: ContainerStatus;
  id?: string;
  image?: string;
  ports: string;
  /** By manifest key; undefined for a line that was cut off. */
  probes: Record<string, object | undefined>;
}

const TIMING =
  /delay=(\d{1,9})s timeout=(\d{1,9})s period=(\d{1,9})s (?:#success|successThreshold)=(\d{1,9}) (?:#failure|failureThreshold)=(\d{1,9})$/;

/** The pod that `describe` was run on, as far as it shows: it prints no hooks, no restart policy and mostly no grace period. */
export function describedManifest(
  name: string,
  containers: DescribedContainer[],
  snapshot: Snapshot,
): object | undefined {
  // Probes are printed with the resources: text that ends before them does not show that there are none.
  const isReadable = ({ status, probes }: DescribedContainer): boolean =>
    Object.values(probes).every(Boolean) && (status.showsResources === true || Object.keys(probes).length > 0);
  if (containers.length === 0 || !containers.every(isReadable)) return undefined;

  const regular = containers.filter(({ status }) => !status.init);
  const initialised = regular.some(({ status }) => status.state?.kind !== "waiting" || status.last);
  const isSidecar = ({ status, probes }: DescribedContainer): boolean =>
    Object.keys(probes).length > 0 || (initialised && status.state !== undefined && status.state.kind !== "terminated");
  const ended = isFinal(snapshot.phase?.value);
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: name || "pod" },
    spec: {
      initContainers: containers
        .filter(({ status }) => status.init)
        .map((container) => ({
          ...containerObject(container),
          restartPolicy: isSidecar(container) ? "Always" : undefined,
        })),
      containers: regular.map(containerObject),
      restartPolicy:
        ended && !snapshot.reason ? (regular.some(({ status }) => status.restarts) ? "OnFailure" : "Never") : undefined,
      terminationGracePeriodSeconds: snapshot.deletion?.grace,
    },
  };
}

function containerObject({ status, image = "unknown", probes, ports }: DescribedContainer): object {
  const named = ports.matchAll(/(\d{1,5})\/\w{1,4} \(([\w-]{1,15})\)/g);
  return {
    name: status.name || UNNAMED_CONTAINER,
    image,
    ports: Array.from(named, ([, port, name]) => ({ name, containerPort: Number(port) })),
    ...probes,
  };
}

/** A probe from `http-get http://:8080/healthz delay=0s timeout=1s period=10s #success=1 #failure=3`. */
export function describedProbe(text: string): object | undefined {
  const timing = TIMING.exec(text);
  if (!timing) return undefined;
  const [initialDelaySeconds, timeoutSeconds, periodSeconds, successThreshold, failureThreshold] = timing
    .slice(1)
    .map(Number);
  return {
    ...describedHandler(text),
    initialDelaySeconds,
    timeoutSeconds,
    periodSeconds,
    successThreshold,
    failureThreshold,
  };
}

/** Stands for a container whose name was cut off. */
export const UNNAMED_CONTAINER = "unnamed-container";

/** Stands for a command whose text `describe` spread over several lines. */
export const UNREAD_COMMAND = "unread";

const ADDRESS = /^\S{1,10} (?:(https?):\/\/)?(\[[^\]]{1,45}\]|[^:\s]{0,253}):([\w-]{1,15})(\S{0,2000})/;

export function describedRequest(text: string): ProbeRequest {
  if (text.startsWith("exec")) return { isCommand: true };
  const [, scheme, , port, path] = ADDRESS.exec(text) ?? [];
  return { port: Number(port) || undefined, scheme: scheme?.toUpperCase(), path };
}

function describedHandler(text: string): object {
  const [, scheme, host, written = "0", path] = ADDRESS.exec(text) ?? [];
  const port = /^\d+$/.test(written) ? Number(written) : written;
  if (text.startsWith("grpc")) return { grpc: { port } };
  if (text.startsWith("tcp-")) return { tcpSocket: { port, host: host || undefined } };
  if (text.startsWith("http"))
    return {
      httpGet: { port, host: host || undefined, path: path?.replace("%3F", "?") || "/", scheme: scheme?.toUpperCase() },
    };
  // The arguments are printed without their boundaries.
  return { exec: { command: [/^exec \[(.*)\] delay=/.exec(text)?.[1] ?? UNREAD_COMMAND] } };
}
