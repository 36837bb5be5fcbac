import type { ContainerSpec } from "../../kubernetes/pod";
import { runningIn } from "../../kubernetes/pod";
import { programOf, type Scenario } from "../../simulator/scenario";
import type { WorkloadSubject } from "../../simulator/subject";
import { healthCheckScenario } from "../machine-health/scenario";
import type { StartTime } from "../start-time";
import type { AssumedScenario, SimulationTarget } from "../target";
import { type AssumedProgram, assumeProgram, type ProgramOptions } from "./assumed-program";
import type { ScenarioPreset } from "./presets";
import { presetsFor } from "./presets";
import { WHAT_IFS } from "./what-ifs";

export interface PresetOptions {
  /** The container that the what-if happens to. By default, `mainContainer`. */
  container?: string;
}

/** The scenario of a preset, for any target. A preset that does not apply to it is read as "assumed". */
export function scenarioFor(
  target: SimulationTarget,
  preset: ScenarioPreset,
  options: PresetOptions = {},
): AssumedScenario {
  const { subject } = target;
  if (subject.type !== "workload") return healthCheckScenario(target);
  const named = subject.pod.containers.find(({ name, role }) => name === options.container && role !== "init");
  const focus = named ?? mainContainer(subject);
  if (!focus) return { scenario: {}, assumptions: [] };

  const assume = (container: ContainerSpec, overrides?: ProgramOptions): AssumedProgram =>
    assumeProgram(target, subject, container, overrides);
  const applies = presetsFor(target).some(({ id }) => id === preset);
  const { programs, runs, assumptions, isTrouble, ...rest } = WHAT_IFS[applies ? preset : "assumed"]({
    subject,
    focus,
    assume,
  });
  const containers = programs.map(({ container, run }) => [
    container.name,
    { runs: (container === focus && runs) || [run] },
  ]);
  return {
    scenario: { containers: Object.fromEntries(containers), ...rest },
    assumptions: [...programs.flatMap((program) => program.assumptions), ...assumptions.map((text) => ({ text }))],
    starts: startsOf(subject.pod.containers.map((container) => assume(container))),
    isTrouble,
  };
}

/**
 * A user's scenario with a program for each container that it leaves out: an init container exits, a Job finishes,
 * and anything else is up at its stated time or at once. What it does mention is left exactly as written.
 */
export function completeScenario(target: SimulationTarget, scenario: Scenario): AssumedScenario {
  const { subject } = target;
  if (subject.type !== "workload") return { scenario: { nodes: subject.check.machines, ...scenario } };
  const programs = subject.pod.containers
    .filter(({ name }) => !programOf(scenario.containers, name))
    .map((container) => assumeProgram(target, subject, container, { guess: 0 }));
  const added = Object.fromEntries(programs.map(({ container, run }) => [container.name, { runs: [run] }]));
  return { scenario: { ...scenario, containers: { ...scenario.containers, ...added } }, starts: startsOf(programs) };
}

const startsOf = (programs: AssumedProgram[]): Record<string, StartTime> =>
  Object.fromEntries(programs.map(({ container, start }) => [container.name, start]));

/** The container that a what-if is about when none is named: the first that its probes say most about. */
export function mainContainer({ pod }: WorkloadSubject): ContainerSpec | undefined {
  const weight = ({ role, probes }: ContainerSpec): number =>
    (Object.keys(probes).length > 0 ? 4 : 0) + (role === "regular" ? 2 : 0) + (probes.liveness ? 1 : 0);
  return runningIn(pod).toSorted((a, b) => weight(b) - weight(a))[0];
}
