import {
  type Container,
  containersIn,
  type Handler,
  type PlacedDocument,
  type Port,
  probesAndHooksOf,
} from "../../manifest/model";
import { entryOf, hasHole } from "../../syntax/tree";
import type { Cursor, Proposal } from "./cursor";

/** For a handler's `port`, the TCP ports of its own container. */
export function portProposals({ document, offset }: PlacedDocument, { word, lead, afterKey }: Cursor): Proposal[] {
  if (afterKey !== "port") return [];
  const keyAt = word.start - offset - (lead.length - lead.lastIndexOf("port"));
  const isHere = (handler: Handler | undefined): boolean => {
    const range = entryOf(handler?.node, "port")?.keyRange;
    return range !== undefined && range.start <= keyAt && keyAt < range.end;
  };
  for (const container of containersIn(document)) {
    const handler = probesAndHooksOf(container)
      .map(({ handler }) => handler)
      .find(isHere);
    if (!handler) continue;
    const isQuoted = /["']$/.test(lead);
    return tcpPortsOf(container).flatMap(({ name, number }): Proposal[] => {
      // gRPC takes no name, and a number in quotes would be read as one.
      if (name && handler.type !== "grpc") {
        const text = document.syntax === "json" && !isQuoted ? JSON.stringify(name) : name;
        return [{ label: name, kind: "value", text, detail: number?.toString() }];
      }
      return number === undefined || isQuoted ? [] : [{ label: String(number), kind: "value", detail: name }];
    });
  }
  return [];
}

export const tcpPortsOf = ({ ports }: Container): Port[] =>
  ports.items.filter(({ name, protocol }) => protocol === "TCP" && !hasHole(name ?? ""));
