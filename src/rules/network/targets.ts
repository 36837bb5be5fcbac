import type { HookKind, ProbeKind } from "../../kubernetes/pod";
import {
  type Container,
  type Document,
  type Field,
  type Handler,
  type Port,
  probesAndHooksOf,
} from "../../manifest/model";
import { type Address, addressesOf } from "../../shell/addresses";
import type { Entry, Range } from "../../syntax/tree";
import { getOrCompute } from "../../util/cache";
import { execProbesOf, rangeOf } from "../commands/execs";

/** A probe or hook that the kubelet makes over the network. */
export interface NetworkCheck {
  kind: ProbeKind | HookKind;
  handler: Handler;
  /** The port as it is written, where that is known. */
  port?: Written<number | string>;
  /** Its number, by way of its name if need be. */
  number?: number;
  /** The container's declaration of it. */
  declared?: Port;
  /** Whether it certainly dials the pod's own IP. */
  dialsPod: boolean;
}

export interface Written<Value> {
  value: Value;
  entry: Entry;
}

export const networkChecksOf = (container: Container): NetworkCheck[] =>
  getOrCompute(targets, container, () => readNetworkChecks(container));

const targets = new WeakMap<Container, NetworkCheck[]>();

function readNetworkChecks(container: Container): NetworkCheck[] {
  return probesAndHooksOf(container).flatMap(({ kind, handler }) => {
    if (!handler?.port) return [];
    const { declaredPort: declared, portNumber: number } = handler;
    return [
      {
        kind,
        handler,
        port: written(handler.port),
        number,
        declared,
        dialsPod: !handler.sentBy && (!handler.host || handler.host.origin === "default"),
      },
    ];
  });
}

/** The servers that a container's exec probes connect to, and where each is written. */
export function dialledBy(document: Document, container: Container): (Address & { kind: ProbeKind; range: Range })[] {
  return execProbesOf(container).flatMap(({ owner: { kind }, invocation }) =>
    invocation.calls
      .flatMap(({ command }) => addressesOf(command))
      .map((address) => ({ ...address, kind, range: rangeOf(document, invocation, address) })),
  );
}

export function written<Value>(field: Field<Value | undefined> | undefined): Written<Value> | undefined {
  return field?.origin === "written" && field.entry && field.value !== undefined
    ? { value: field.value, entry: field.entry }
    : undefined;
}

export const isHook = ({ kind }: NetworkCheck): boolean => kind === "preStop" || kind === "postStart";

const EFFECTS: Record<NetworkCheck["kind"], string> = {
  startup: "the container is killed after every start",
  liveness: "the container is restarted again and again",
  readiness: "the pod never becomes ready",
  postStart: "the container is killed after every start",
  preStop: "the hook does nothing",
};

/** What follows if it can never reach its program, as a clause. */
export const effectOfFailing = ({ kind }: Pick<NetworkCheck, "kind">): string => EFFECTS[kind];
