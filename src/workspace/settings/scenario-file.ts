import type { SimulationTarget } from "../../analysis/target";
import type { Programs, RunScript, Scenario, ScenarioEvent } from "../../simulator/scenario";
import { programOf, turnsUpAt, withStartMoved } from "../../simulator/scenario";
import { printBlock, printFlow, USUAL_LOOK } from "../../syntax/editing/print";
import { indentAt, lineBreakOf, lineEnd, lineStart } from "../../syntax/lines";
import { parseYaml } from "../../syntax/parse/yaml";
import type { Plain } from "../../syntax/plain";
import { entriesOf, entryOf, get, integerOf, itemsOf, type Node, spanOf } from "../../syntax/tree";
import { SCENARIO_SHAPE } from "./schemas";
import { type Mistake, readShaped } from "./shape";

/** In a file, every part may be left out. */
type Written<Value> = Value extends object ? { [Key in keyof Value]?: Written<Value[Key]> } : Value;

export const isScenarioPath = (path: string): boolean => /\.scenario\.ya?ml$/.test(path);

export const scenarioPathFor = (manifestPath: string): string =>
  `${manifestPath.replace(/\.[^./\\]+$/, "")}.scenario.yaml`;

export interface ScenarioFile {
  /** What stands outside `workloads`. */
  scenario: Scenario;
  /** By target id. */
  workloads?: Record<string, Scenario>;
  problems: Mistake[];
}

/** Given the names of the containers, or the ids of the workloads, one that is not among them is a problem. */
export function readScenario(text: string, container?: readonly string[], workload?: readonly string[]): ScenarioFile {
  const { value, problems } = readShaped(text, SCENARIO_SHAPE, { container, workload });
  const { workloads, ...shared } = (value ?? {}) as Written<Scenario> & {
    workloads?: Record<string, Written<Scenario>>;
  };
  const { root } = parseYaml(text);
  const scenario = withDefaults(shared);
  const own = Object.entries(workloads ?? {}).map(([id, each]) => [id, withDefaults(each)] as const);
  return {
    scenario,
    workloads: workloads && Object.fromEntries(own),
    problems: [
      ...problems,
      ...missingMachines(root, scenario),
      ...own.flatMap(([id, each]) => missingMachines(get(root, "workloads", id), each)),
    ],
  };
}

const MACHINE_ACTIONS: ScenarioEvent["action"][] = ["stop-kubelet", "start-kubelet", "add-machine", "create-check"];

/** A target's scenario, with the start-up times that are stated now in the place of those that it was written for. */
export function scenarioOf(file: ScenarioFile, target: SimulationTarget): Scenario | undefined {
  const scenario = writtenFor(file, target);
  if (!scenario?.containers) return scenario;
  const containers = Object.entries(scenario.containers).map(([name, { runs, startsIn: was }]) => {
    const now = programOf(target.programs, name)?.start?.seconds;
    if (was === undefined || now === undefined || now === was) return [name, { runs }];
    return [name, { runs: runs.map((run) => (turnsUpAt(run, was) ? withStartMoved(run, was, now) : run)) }];
  });
  return { ...scenario, containers: Object.fromEntries(containers) };
}

/** A target's own scenario, or else the file's, if that is about a target like this one. */
function writtenFor({ scenario, workloads }: ScenarioFile, { id, subject }: SimulationTarget): Scenario | undefined {
  if (workloads?.[id]) return workloads[id];
  if (workloads && Object.keys(scenario).length === 0) return undefined;
  const names = Object.keys({ ...scenario.containers, ...scenario.previous });
  const ofMachines = (scenario.events ?? []).map(({ action }) => MACHINE_ACTIONS.includes(action));
  const fits =
    subject.type === "workload"
      ? subject.pod.containers.some(({ name }) => names.includes(name)) ||
        (names.length === 0 && (ofMachines.length === 0 || ofMachines.includes(false)))
      : ofMachines.includes(true) || (names.length === 0 && ofMachines.length === 0);
  return fits ? scenario : undefined;
}

/**
 * The file with this scenario for one target, and every other byte as it was. `losesComments` is for those inside the
 * entry that is replaced. Nothing if the file does not parse, or is laid out so that the entry cannot be added.
 */
export function withScenario(
  text: string,
  id: string,
  scenario: Scenario,
): { text: string; losesComments: boolean } | undefined {
  const { root } = parseYaml(text);
  const entries = entriesOf(get(root, "workloads"));
  const own = entries.find(({ key }) => key === id);
  const neighbour = own ?? entries.at(-1);
  const heading = entryOf(root, "workloads");
  const last = neighbour ?? heading;
  const end = last ? lineEnd(text, Math.max(last.keyRange.end, spanOf(last).end - 1)) : text.trimEnd().length;
  const start = own ? lineStart(text, own.keyRange.start) : end;
  const indent = neighbour ? indentAt(text, neighbour.keyRange.start) : "  ";
  const lines = [
    ...(own || end === 0 ? [] : [""]),
    ...(heading ? [] : ["workloads:"]),
    ...print({ [id]: scenario }, indent),
  ];
  const lineBreak = lineBreakOf(text);
  const written = text.slice(0, start) + lines.join(lineBreak) + (text.slice(end) || lineBreak);

  const [before, after] = [readScenario(text), readScenario(written)];
  const rest = ({ scenario: shared, workloads }: ScenarioFile): string =>
    JSON.stringify([shared, { ...workloads, [id]: undefined }]);
  const isSound = after.workloads?.[id] && rest(before) === rest(after);
  return isSound ? { text: written, losesComments: /(^|\s)#/.test(text.slice(start, end)) } : undefined;
}

function withDefaults({ setup, lag, containers, previous, events, ...rest }: Written<Scenario>): Scenario {
  const scenario: Scenario = rest;
  for (const [key, written] of [
    ["setup", setup],
    ["lag", lag],
  ] as const) {
    const times = [written ?? []].flat() as number[];
    if (times.length > 0)
      scenario[key] = typeof written === "number" ? written : [Math.min(...times), Math.max(...times)];
  }
  if (containers) scenario.containers = completePrograms(containers);
  if (previous) scenario.previous = completePrograms(previous);
  if (events) scenario.events = events.map((event) => ({ at: 0, ...event }) as ScenarioEvent);
  return scenario;
}

function missingMachines(node: Node | undefined, { nodes }: Scenario): Mistake[] {
  if (nodes === undefined) return [];
  const machines = itemsOf(get(node, "events")).flatMap((event) => get(event, "machine") ?? []);
  const message = `With ${nodes} as "nodes", the machines count from 0 to ${nodes - 1}. Use one of those, or raise "nodes".`;
  return machines.filter((machine) => (integerOf(machine) ?? 0) >= nodes).map(({ range }) => ({ range, message }));
}

function completePrograms(programs: Written<Programs>): Programs {
  const entries = Object.entries(programs).map(([name, program]) => {
    const runs = program?.runs?.length ? program.runs : [{}];
    return [name, { ...program, runs: runs.map((run) => completeRun(run ?? {})) }];
  });
  return Object.fromEntries(entries);
}

function completeRun({ phases, exit, onSigterm, postStart, preStop }: Written<RunScript>): RunScript {
  const run: RunScript = {};
  if (phases) run.phases = phases.map((phase) => ({ from: 0, ...phase })).sort((a, b) => a.from - b.from);
  if (exit) run.exit = { after: 0, code: 0, ...exit };
  if (onSigterm) run.onSigterm = onSigterm === "ignore" ? onSigterm : { exitAfter: 0, code: 0, ...onSigterm };
  if (postStart) run.postStart = { takes: 0, code: 0, ...postStart };
  if (preStop) run.preStop = { takes: 0, code: 0, ...preStop };
  return run;
}

/** As a person would write it: each phase and event on a line of its own. */
function print(scenarios: Record<string, Scenario>, margin: string): string[] {
  const isFlat = (value: Plain): boolean => Object.values(value ?? {}).every((item) => typeof item !== "object");
  const linesOf = (value: Plain, indent: string): string[] =>
    Object.entries(value ?? {}).flatMap(([key, item]) => {
      const lead = Array.isArray(value) ? "-" : `${printBlock(key, USUAL_LOOK, "")}:`;
      if (isFlat(item)) return [`${indent}${lead} ${printFlow(item, USUAL_LOOK)}`];
      const [first = "", ...rest] = linesOf(item, `${indent}  `);
      return Array.isArray(value) ? [`${indent}- ${first.trimStart()}`, ...rest] : [indent + lead, first, ...rest];
    });
  return linesOf(JSON.parse(JSON.stringify(scenarios)), margin);
}
