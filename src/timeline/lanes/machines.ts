import { DEFAULT_MACHINES } from "../../simulator/machine-health/health-check";
import type { Scenario } from "../../simulator/scenario";
import type { Trace } from "../../simulator/trace";
import { groupBy } from "../../util/groups";
import { type Bar, type BarKind, type Glyph, type Happening, happeningOf, type Lane, markOf } from "./lane";

export type MachineState = "joining" | "healthy" | "down" | "unhealthy" | "blocked" | "remediated";

/** One machine's states, each lasting until the next. */
export type MachineHistory = { state: MachineState; t: number; happening?: Happening }[];

const LOOKS: Record<MachineState, { kind: BarKind; labels: string[]; glyph?: Glyph }> = {
  joining: { kind: "starting", labels: ["joining"] },
  healthy: { kind: "healthy", labels: ["healthy"] },
  down: { kind: "down", labels: ["kubelet down", "down"] },
  unhealthy: { kind: "unhealthy", labels: ["unhealthy"] },
  blocked: { kind: "unhealthy", labels: ["unhealthy, remediation blocked", "blocked"], glyph: "blocked" },
  remediated: { kind: "gone", labels: ["remediated"], glyph: "remediate" },
};

export const machineName = (machine: number): string => `machine-${machine}`;

export function machineLanes(scenario: Scenario, trace: Trace): Lane[] {
  return machineHistories(scenario, trace).map((history, machine) => ({
    kind: "machine",
    label: machineName(machine),
    spans: history.map(({ state, t }, index): Bar => {
      const { kind, labels } = LOOKS[state];
      return { kind, from: t, to: history[index + 1]?.t ?? trace.duration, labels };
    }),
    marks: history.flatMap(({ state, happening }) => (happening ? markOf(happening, LOOKS[state].glyph) : [])),
  }));
}

/** The machines that were there from the beginning, then those that the scenario adds. */
export function machineHistories({ nodes = DEFAULT_MACHINES, events = [] }: Scenario, trace: Trace): MachineHistory[] {
  const actions = events.map(happeningOf);
  const happenings = [...actions, ...trace.events].sort((a, b) => a.t - b.t);
  const byMachine = groupBy(happenings, machineOf);
  const added = happenings.filter((each) => each.type === "action" && each.action.action === "add-machine");
  return Array.from({ length: nodes + added.length }, (_, machine) => {
    const addition = added[machine - nodes];
    const history: MachineHistory = [{ state: addition ? "joining" : "healthy", t: addition?.t ?? 0 }];
    for (const happening of byMachine.get(machine) ?? []) {
      const state = stateAfter(happening, history.at(-1)?.state);
      if (state) history.push({ state, t: happening.t, happening });
    }
    return history;
  });
}

function machineOf(happening: Happening): number | undefined {
  if (happening.type !== "action") return "machine" in happening ? happening.machine : undefined;
  const { action } = happening;
  return action.action === "stop-kubelet" || action.action === "start-kubelet" ? (action.machine ?? 0) : undefined;
}

function stateAfter(happening: Happening, before: MachineState | undefined): MachineState | undefined {
  if (before === "remediated") return undefined;
  switch (happening.type) {
    case "action":
      if (happening.action.action === "stop-kubelet") return before === "healthy" ? "down" : undefined;
      return before === "down" ? "healthy" : undefined;
    case "node-unhealthy":
      return "unhealthy";
    case "node-healthy":
      return "healthy";
    case "remediation-blocked":
      return "blocked";
    default:
      return "remediated";
  }
}
