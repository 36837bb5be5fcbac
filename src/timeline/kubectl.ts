import { UNKNOWN_EXIT_CODE } from "../explain/explanation";
import { type PodSpec, SIGKILL_EXIT_CODE } from "../kubernetes/pod";
import { containerOf, isFinal, type TraceEvent } from "../simulator/trace";
import { groupBy } from "../util/groups";
import { type Account, hasReplicas, podStoryOf } from "./lanes/lanes";
import { type MachineState, machineHistories, machineName } from "./lanes/machines";
import { deletionIn } from "./lanes/pod";

export interface Table {
  command: string;
  header: string[];
  rows: string[][];
}

interface ContainerStatus {
  state: "waiting" | "running" | "Completed" | "Error" | "CrashLoopBackOff";
  started: boolean;
  ready: boolean;
  restarts: number;
}

type Members = Pick<PodSpec["containers"][number], "name" | "role">[];

const NODE_STATUSES: Partial<Record<MachineState, string>> = {
  healthy: "Ready",
  down: "Ready",
  unhealthy: "NotReady",
  blocked: "NotReady",
};

/** What `kubectl get` would print at `t`. */
export function tableAt(account: Account, name: string, t: number): Table {
  const { subject, scenario = {}, trace } = account;
  if (subject?.type === "health-check") {
    const rows = machineHistories(scenario, trace).flatMap((history, machine) => {
      const state = history.findLast((change) => change.t <= t)?.state;
      const status = state && NODE_STATUSES[state];
      return status ? [[machineName(machine), status]] : [];
    });
    return { command: "kubectl get nodes", header: ["NAME", "STATUS"], rows };
  }
  const members = subject?.pod.containers ?? membersIn(trace.events);
  const past = trace.events.filter((event) => event.t <= t);
  const rows = hasReplicas(account)
    ? [...groupBy(past, ({ pod }) => pod)].map(([pod, own]) => podRow(pod, members, own, deletionIn(own) !== undefined))
    : [podRow(name, members, past, (podStoryOf(account).deletedAt ?? Number.POSITIVE_INFINITY) <= t)];
  const header = ["NAME", "READY", "STATUS", "RESTARTS"];
  const known = rows.filter((row) => row !== undefined);
  return {
    command: "kubectl get pods",
    header,
    rows: account.scenario ? known : known.map((row) => doubted(row, past)),
  };
}

/** Evidence has gaps, and a cell that it does not settle gets a question mark. */
function doubted([name = "", ready = "", status = "", restarts = ""]: string[], events: TraceEvent[]): string[] {
  const tellsReady = events.some(({ type }) => type === "ready" || type === "unready");
  const code = events.findLast((event) => event.type === "exit")?.code;
  // 137 would read OOMKilled if memory ran out.
  const isUnsure =
    /Creating|Initializing/.test(status) ||
    (status === "Error" && (code === SIGKILL_EXIT_CODE || code === UNKNOWN_EXIT_CODE));
  return [
    name,
    tellsReady ? ready : ready.replace(/^\d+/, "?"),
    isUnsure ? "?" : status,
    events.some(containerOf) ? restarts : "?",
  ];
}

function membersIn(events: TraceEvent[]): Members {
  return [...groupBy(events, containerOf).keys()].map((name) => ({ name, role: "regular" }));
}

function podRow(name: string, members: Members, events: TraceEvent[], isDeleted: boolean): string[] | undefined {
  if (events.some(({ type }) => type === "pod-gone")) return undefined;
  const byContainer = groupBy(events, containerOf);
  const containers = members.map(({ name, role }) => ({ role, ...statusOf(byContainer.get(name) ?? []) }));
  const counted = containers.filter(({ role }) => role !== "init");
  const initial = containers.filter(({ role }) => role !== "regular");
  const regular = containers.filter(({ role }) => role === "regular");
  const phase = events.findLast((event) => event.type === "phase");
  const hasEnded = phase !== undefined && isFinal(phase.phase);
  const initialising = regular.every(({ state }) => state === "waiting") ? initStatus(initial) : undefined;
  const status = phase?.reason ?? initialising ?? regularStatus(regular, initial.length > 0);
  const restarts = (initialising ? initial : counted).reduce((sum, container) => sum + container.restarts, 0);
  const ready = `${counted.filter((container) => container.ready && container.state === "running").length}/${counted.length}`;
  return [name, ready, isDeleted && !hasEnded ? "Terminating" : status, String(restarts)];
}

function statusOf(events: TraceEvent[]): ContainerStatus {
  const status: ContainerStatus = { state: "waiting", started: false, ready: false, restarts: 0 };
  for (const event of events) {
    // Evidence may lack the start, so any sign of a new run will do.
    if ("run" in event && (status.state === "waiting" || event.run > status.restarts)) {
      Object.assign(status, { state: "running", started: false, restarts: event.run });
    }
    if (event.type === "exit") status.state = event.code === 0 ? "Completed" : "Error";
    else if (event.type === "backoff") status.state = "CrashLoopBackOff";
    else if (event.type === "ready" || event.type === "unready") status.ready = event.type === "ready";
    else if (event.type === "started") status.started = true;
  }
  return status;
}

function initStatus(containers: (ContainerStatus & { role: string })[]): string | undefined {
  const index = containers.findIndex(({ role, state, started }) =>
    role === "init" ? state !== "Completed" : !started,
  );
  const state = containers[index]?.state;
  if (state === undefined) return undefined;
  return state === "Error" || state === "CrashLoopBackOff" ? `Init:${state}` : `Init:${index}/${containers.length}`;
}

/** The first container that is not running decides, save that one which completed does not hide those that run on. */
function regularStatus(containers: ContainerStatus[], hadInit: boolean): string {
  const state = containers.find((container) => container.state !== "running")?.state;
  if (state === undefined) return "Running";
  if (state === "waiting") return hadInit ? "PodInitializing" : "ContainerCreating";
  const runsOn = containers.some((container) => container.state === "running" && container.ready);
  return state === "Completed" && runsOn ? "NotReady" : state;
}
