import { type Disagreement, refuserOf } from "../../programs/known/disagreements";
import { addressesOf, isLocal } from "../../shell/addresses";
import { setValue } from "../../syntax/edits";
import { get, hasHole } from "../../syntax/tree";
import { execProbesOf, rangeOf } from "../commands/execs";
import { effectOfFailing } from "../network/targets";
import { type ContainerContext, defineRule, type Problem, suggestedFix } from "../rule";
import { citing, cluesIn, disagreementsIn, problemAt, subjectOf } from "./disagreement";

export const portNotServed = defineRule({
  id: "port-not-served",
  severity: "info",
  summary: "A probe dials one port, and a known program's settings or defaults put what it asks for on another.",
  why: "`containerPort` opens nothing: the program's own settings decide where it listens, and Spring Boot, Quarkus and Keycloak can keep their health endpoints on a management port. Where the container's command line says so, this is a warning.",
  example: {
    bad: `
      args: [--management.server.port=9090]
      readinessProbe:
        httpGet: { path: /actuator/health/readiness, port: 8080 }`,
    good: `
      args: [--management.server.port=9090]
      readinessProbe:
        httpGet: { path: /actuator/health/readiness, port: 9090 }`,
  },
  *checkContainer(context) {
    yield* disagreementsIn(context, "port").flatMap((found) => (found.program ? wrongPort(context, found) : []));
    yield* inCommands(context);
  },
});

/** Clients that dial just what their arguments say. The databases' own also read variables and files. */
const PLAIN_CLIENT = /^(curl|wget|nc|redis-cli)$/;

function* inCommands(context: ContainerContext): Iterable<Problem> {
  for (const { owner, invocation } of execProbesOf(context.container)) {
    const calls = invocation.calls.map(({ command }) => command).filter(({ program }) => PLAIN_CLIENT.test(program));
    const [address, other] = calls.flatMap(addressesOf);
    const hasOtherRoute = calls.some(({ args }) =>
      args.some(({ text }) => hasHole(text) || /\.sock|^--unix|:\/\/.*@|^rediss?:/.test(text)),
    );
    if (!address?.port || other || hasOtherRoute || !isLocal(address.host)) continue;
    const found = refuserOf(context, cluesIn(context))({ port: address.port, isLocal: true });
    if (found?.type !== "port" || !found.program) continue;
    yield {
      range: rangeOf(context.document, invocation, address),
      message: `${subjectOf(found)} listens on port ${found.port}, but the ${owner.kind} probe dials ${address.port}.`,
      related: citing(found.clue),
    };
  }
}

export function wrongPort({ document, container }: ContainerContext, found: Disagreement & { type: "port" }): Problem {
  const { handler, port, isListening, kind } = found;
  const fact = isListening ? `serves ${handler.path?.value} on port ${port}` : `listens on port ${port}`;
  const written = handler.port?.entry?.value;
  const declared = container.ports.items.find(({ number }) => number === port);
  // A Service that uses the port's name is just as wrong, and is mended with it.
  const isStale = typeof handler.port?.value === "string" && !declared && !isListening;
  const number = isStale ? get(handler.declaredPort?.node, "containerPort") : undefined;
  const value = (handler.type !== "grpc" && declared?.name) || port;
  return problemAt(
    found,
    "port",
    `${subjectOf(found)} ${fact}, but the ${kind} probe dials ${handler.portNumber}, so ${effectOfFailing(found)}.`,
    number
      ? suggestedFix(`Make "${handler.port?.value}" port ${port}`, setValue(document, number, port))
      : written && suggestedFix(`Use ${value}`, setValue(document, written, value)),
  );
}
