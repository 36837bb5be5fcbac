import type { ProbeKind } from "../../kubernetes/pod";
import { type Container, type Field, type Handler, isKnown, probesOf } from "../../manifest/model";
import { get } from "../../syntax/tree";
import { isFromSource } from "./clue";
import { type Clues, cluesOf, type Surroundings } from "./clues";
import { conventionsOf, strayPort } from "./conventions";
import { type Fault, faultIn } from "./faults";
import type { Request, Service } from "./row";
import { mentionsPort } from "./row";
import { rowsFor } from "./table";

/** The first thing that keeps a container's program from answering a request. */
export type Refusal = Fault & {
  /** Absent where only a convention speaks. */
  program?: string;
  /** A known program is told so on its command line, which nothing overrides. */
  isCertain: boolean;
};

/** The same for one of its probes. */
export type Disagreement = Refusal & { kind: ProbeKind; handler: Handler };

type Refuser = (request: Request) => Refusal | undefined;

export function disagreementsOf(container: Container, refuses: Refuser): Disagreement[] {
  return probesOf(container).flatMap(({ kind, handler }) => {
    const request = handler && requestOf(handler);
    const refusal = request && refuses(request);
    if (!handler || !refusal || (refusal.type === "protocol" && get(handler.node, "protocol"))) return [];
    // The kubelet counts a redirect to another host as a success, and a Host header makes it one.
    const isElsewhere = handler.headers?.some(({ name }) => name.toLowerCase() === "host");
    return refusal.type === "redirect" && (isElsewhere || refusal.isServed) ? [] : { ...refusal, kind, handler };
  });
}

function requestOf({ type, portNumber: port, host, path, scheme, headers, sentBy }: Handler): Request | undefined {
  if (port === undefined || (host && host.origin !== "default")) return undefined;
  const known = (field: Field<string> | undefined): string | undefined =>
    field && isKnown(field) ? field.value : undefined;
  const http = type === "httpGet" ? { path: known(path), scheme: known(scheme), headers } : undefined;
  return { port, http, isLocal: sentBy !== undefined };
}

export function refuserOf(surroundings: Surroundings, clues: Clues): Refuser {
  const { workload, container } = surroundings;
  const others = workload.containers.filter((other) => other !== container && other.role !== "init");
  const known = rowsFor(clues).map(({ name, serves }) => ({ program: name, service: serves?.(clues) ?? {} }));
  const usual = conventionsOf(clues);
  const isPlaced = known.some(({ service }) => service.listeners?.some(({ port }) => port.value ?? port.clue));
  const knowsAllPorts = known.some(
    ({ service }) => !service.isOpen && service.listeners?.some(({ port }) => port.value),
  );
  // Where the code that reads such a variable was seen, its name adds nothing.
  const { hosts, redirect } = known.some(({ service }) => service.isCodeSeen) ? ({} as Service) : usual;
  const services = [...known, { program: undefined, service: { ...(isPlaced ? {} : usual), hosts, redirect } }];
  // What is not seen may override a default, or what is built into the image.
  const holds = ({ clue }: Fault): boolean => clues.isComplete || (clue !== undefined && !isFromSource(clue));
  return (request) => {
    if (others.some((other) => mayServe(surroundings, other, request.port))) return undefined;
    for (const { program, service } of services) {
      const fault =
        faultIn(service, request, clues) ?? (program || knowsAllPorts ? undefined : strayPort(usual, request, clues));
      if (!fault || !holds(fault)) continue;
      const { clue } = fault;
      const isOnCommandLine =
        clue?.form === "option" && !clue.resource && !clues.variables.some(({ range }) => range === clue.range);
      return {
        ...fault,
        program,
        isCertain: Boolean(program) && isOnCommandLine && clues.isComplete && others.length === 0,
      };
    }
    return undefined;
  };
}

/** A pod's containers share its ports, so a request may be meant for a proxy beside the program. */
function mayServe(surroundings: Surroundings, other: Container, port: number): boolean {
  if (!other.ports.complete || other.ports.items.some(({ number }) => (number ?? port) === port)) return true;
  const clues = cluesOf({ ...surroundings, container: other });
  const listeners = rowsFor(clues).flatMap(({ serves }) => serves?.(clues).listeners ?? []);
  return (
    listeners.some((listener) => listener.port.value === port) ||
    clues.settings.some(({ name, value }) => /listen|bind|port|addr/.test(name) && mentionsPort(value, port))
  );
}
