import type { Reach } from "../analysis/target";
import type { Container, Probe, Workload } from "../manifest/model";
import { type Address, addressesOf, isLocal } from "../shell/addresses";
import { callLine, holds, traitsOf } from "../shell/knowledge";
import type { Call } from "../shell/syntax";
import { get, hasHole, itemsOf, mappingsOf, stringOf } from "../syntax/tree";
import { dependentRequestsOf, livenessRequestsOf } from "./endpoints";
import { type Invocation, invocationOf } from "./invocation";
import { excerpt } from "./parsed-command";

/** How far a probe's check looks, where its text shows it. */
export function reachOf(workload: Workload, container: Container, probe: Probe): Reach | undefined {
  const invocation = invocationOf(container, probe);
  const host = soleHostOf(workload, probe, invocation);
  if (host) return { type: "dependencies", because: `it asks only "${host}"`, skipsProgram: true };
  const dependency = whyDependent(workload, probe, invocation);
  if (dependency) return { type: "dependencies", because: dependency };
  const blind = invocation && whyOutside(invocation);
  if (blind) return { type: "outside", because: blind };
  const [own] = livenessRequestsOf(probe);
  return own && { type: "program", because: `${own.text} ${own.endpoint.reports}` };
}

/** The server that a check asks in the program's place. One that is named like the workload may be its own Service. */
function soleHostOf(workload: Workload, { handler }: Probe, invocation: Invocation | undefined): string | undefined {
  const asksOne = invocation?.complete && invocation.calls.filter(({ command }) => doesOwnWork(command)).length === 1;
  const host = asksOne ? otherHostOf(workload, invocation)?.host : stringOf(get(handler?.node, "host"));
  const [label] = host?.match(/^[a-z][\w-]*(?=\.|$)/i) ?? [];
  if (!host || !label || isLocal(host) || workload.hostNetwork.value) return undefined;
  return label.includes(workload.name) || workload.name.includes(label) ? undefined : host;
}

const doesOwnWork = ({ script, program }: Call): boolean => !script && !PLUMBING.test(program);

function whyDependent(workload: Workload, probe: Probe, invocation: Invocation | undefined): string | undefined {
  const [request] = dependentRequestsOf(probe);
  if (request) return `${request.text} ${request.endpoint.reports}`;
  if (!invocation) return undefined;
  const [call, address] = [clusterCallOf(invocation), otherHostOf(workload, invocation)];
  if (call) return `"${excerpt(invocation, call)}" also fails for other members' faults`;
  return address && `it connects to "${address.host}"`;
}

/** A call whose result depends on the other members of a cluster, or on load. */
export function clusterCallOf({ calls }: Invocation): Call | undefined {
  return calls.find(({ command }) => holds(traitsOf(command.program)?.asksCluster, command))?.command;
}

/** A server outside the pod that a command can fail for. */
export function otherHostOf(workload: Workload, { calls, status }: Invocation): Address | undefined {
  if (status.fails.length === 0) return undefined;
  const aliases = mappingsOf(get(workload.node, "hostAliases"))
    .filter((alias) => isLocal(stringOf(get(alias, "ip")) ?? ""))
    .flatMap((alias) => itemsOf(get(alias, "hostnames")).map(stringOf));
  const ownNames = [...aliases, stringOf(get(workload.node, "hostname")), workload.kind === "Pod" && workload.name];
  return calls
    .flatMap(({ command }) => addressesOf(command))
    .find(({ host }) => !hasHole(host) && /^\w[\w.-]*$/.test(host) && !isLocal(host) && !ownNames.includes(host));
}

const ACCEPTS = "a hung process still accepts TCP connections";

/** Calls that the kernel or a new process answers, whatever the program is doing. They match a call's program and arguments. */
const FROM_OUTSIDE: { call: RegExp; because: string }[] = [
  {
    call: /^(pgrep|pidof|ps)( |$)|^(kill|pkill|killall) (.* )?-(s )?0( |$)/,
    because: "a hung process is still in the process list",
  },
  { call: /^(nc|ncat|netcat) (.* )?-[a-z]*z/, because: ACCEPTS },
  { call: /^(cat|[ef]?grep) .*\/proc\/\S+\/(cmdline|comm)$/, because: "a hung process is still in the process list" },
  { call: /^\S+ --version$|^nginx -t$/, because: "it starts another process, which does not ask the running one" },
  { call: /^(ss|netstat)( |$)/, because: "a hung process keeps its sockets" },
  {
    call: /^(cat|ls|stat) (-[a-z] )?[^\s-]\S*$|^(test|\[\[?) (! )?-[defrsS] \S+( \]\]?)?$/,
    because: "a file stays in place while a process hangs",
  },
];

/** Calls that only pass on, or look at, what the others found. */
const PLUMBING = /^([ef]?grep|wc|head|cut|tr|echo|exit|set|true|false|test|\[\[?|:)$/;
/** A test of a file's age is a heartbeat. */
const COMPARES_AGES = / -(nt|ot|N) /;

/** Why a command passes for a hung program: nothing in it asks the program, or looks at the time. */
function whyOutside({ calls, complete }: Invocation): string | undefined {
  const rows = calls
    .filter(({ command }) => !command.script && command.words.length > 0)
    .map(({ command }) => ({ command, row: FROM_OUTSIDE.find(({ call }) => call.test(callLine(command))) }));
  const isPlumbing = (call: Call): boolean => PLUMBING.test(call.program) && !COMPARES_AGES.test(callLine(call));
  const dials = calls.some(({ command }) =>
    command.redirects.some(({ target }) => target?.text.startsWith("/dev/tcp/")),
  );
  const onlyConnects = dials && rows.every(({ command }) => /^(echo|true|exit|:)$/.test(command.program));
  if (complete && onlyConnects) return ACCEPTS;
  if (!complete || dials || !rows.every(({ command, row }) => row ?? isPlumbing(command))) return undefined;
  return FROM_OUTSIDE.find((each) => rows.some(({ row }) => row === each))?.because;
}
