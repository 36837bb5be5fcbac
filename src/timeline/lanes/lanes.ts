import type { KillBand } from "../../analysis/outcomes";
import { outagesOf } from "../../simulator/outages";
import type { Scenario } from "../../simulator/scenario";
import { eventWith } from "../../simulator/scenario";
import type { Subject } from "../../simulator/subject";
import type { Trace } from "../../simulator/trace";
import { happeningOf, type Lane, markOf } from "./lane";
import { machineLanes } from "./machines";
import { deletionIn, type PodStory, podLanes } from "./pod";
import { replicaLanes } from "./replicas";

/** A trace, with what is known of how it came about. Evidence has no scenario, and may have no subject. */
export interface Account {
  trace: Trace;
  subject?: Subject;
  scenario?: Scenario;
  killBands?: KillBand[];
}

const MOST_LANES = 40;

export function lanesOf(account: Account): Lane[] {
  return [...eventLane(account), ...subjectLanes(account)];
}

export const hasReplicas = ({ scenario, trace }: Account): boolean =>
  scenario !== undefined && trace.events.some(({ pod }) => pod !== undefined);

export function podStoryOf({ subject, scenario, trace }: Account): PodStory {
  return {
    spec: subject?.type === "workload" ? subject.pod : undefined,
    events: trace.events,
    programs: scenario && (scenario.containers ?? {}),
    outages: scenario && outagesOf(scenario),
    servers: subject?.type === "workload" ? subject.routing?.servers : undefined,
    duration: trace.duration,
    deletedAt: (scenario && eventWith(scenario, "delete-pod")?.at) ?? deletionIn(trace.events),
    end: trace.events.find(({ type }) => type === "pod-gone")?.t ?? trace.duration,
  };
}

function subjectLanes(account: Account): Lane[] {
  const { subject, scenario = {}, trace, killBands = [] } = account;
  if (subject?.type === "health-check") return fewer(machineLanes(scenario, trace));
  if (subject && hasReplicas(account)) return fewer(replicaLanes(subject, scenario, trace));
  return podLanes(podStoryOf(account), { takesTraffic: subject?.controller?.kind !== "Job" }).map((lane) => {
    if (lane.kind !== "process") return lane;
    const own = killBands.filter(({ container }) => container === lane.container);
    return { ...lane, bands: own.map(({ run, earliest, latest }) => ({ run, from: earliest, to: latest })) };
  });
}

/** Of very many replicas or machines, those to which something happens first. */
function fewer(lanes: Lane[]): Lane[] {
  if (lanes.length <= MOST_LANES + 1) return lanes;
  const firstChange = ({ steps, marks }: Lane): number =>
    steps ? 0 : (marks.find(({ t }) => t > 0)?.t ?? Number.MAX_VALUE);
  const kept = new Set(lanes.toSorted((a, b) => firstChange(a) - firstChange(b)).slice(0, MOST_LANES));
  const rest: Lane = { kind: "action", label: `${lanes.length - MOST_LANES} more`, spans: [], marks: [] };
  return [...lanes.filter((lane) => kept.has(lane)), rest];
}

/** What the scenario does and what a controller declares. What is done to one machine is in that machine's lane. */
function eventLane({ scenario, trace }: Account): Lane[] {
  const actions = (scenario?.events ?? [])
    .filter(({ at, action }) => at <= trace.duration && action !== "stop-kubelet" && action !== "start-kubelet")
    .map((action) => markOf(happeningOf(action), "action"));
  const endings = trace.events
    .filter((event) => event.type === "rollout" || event.type === "job" || event.type === "drain")
    .map((ending) => markOf(ending, ending.state === "complete" ? "done" : "gave-up"));
  const marks = [...actions, ...endings].sort((a, b) => a.t - b.t);
  return marks.length > 0 ? [{ kind: "action", label: "Events", spans: [], marks }] : [];
}
