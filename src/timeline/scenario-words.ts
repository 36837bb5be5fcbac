import type { Assumption } from "../kubernetes/assumption";
import { type ContainerSpec, HOOK_KINDS, PROBE_KINDS } from "../kubernetes/pod";
import type { Programs, RunScript, Scenario } from "../simulator/scenario";
import { answerIn, phasesOf } from "../simulator/scenario";
import type { Subject } from "../simulator/subject";
import { formatSeconds } from "../util/duration";
import { listed } from "../util/words";
import { conditionsOf, scriptsOf } from "./lanes/conditions";
import { happeningOf } from "./lanes/lane";
import { describe } from "./words";

const MOST_TOLD = 4;

/** What a saved or drawn scenario assumes, so that a picture can stand without its file. */
export function describeScenario(scenario: Scenario, subject: Subject): Assumption[] {
  const containers = subject.type === "workload" ? subject.pod.containers : [];
  const events = (scenario.events ?? []).map(
    (action) => `${describe(happeningOf(action))} at ${formatSeconds(action.at)}.`,
  );
  const ofPrograms = (programs: Programs | undefined, lead: string): Assumption[] =>
    containers.flatMap((container) =>
      describeProgram(programs, container, lead + container.name).map((text) => ({
        text,
        about: { container: container.name, path: [] },
      })),
    );
  return [
    ...ofPrograms(scenario.containers, ""),
    ...ofPrograms(scenario.previous, "In old pods, "),
    ...few(events, "More events follow.").map((text) => ({ text })),
  ];
}

function describeProgram(programs: Programs | undefined, container: ContainerSpec, who: string): string[] {
  const all = scriptsOf(programs, container.name).map((run) => describeRun(run, container));
  // The last run repeats, so equal ones at the end say nothing new.
  const runs = all.slice(0, all.findLastIndex((run, index) => run !== all[index - 1]) + 1);
  if (runs.length === 1) return [`${who} ${runs[0]}.`];
  const sentences = runs.map((run, index) => {
    if (index === 0) return `${who} first ${run}.`;
    return `${index === runs.length - 1 ? "In later runs" : `In run ${index + 1}`} it ${run}.`;
  });
  return few(sentences, "Its later runs differ again.");
}

function describeRun(run: RunScript, container: ContainerSpec): string {
  const phases = phasesOf(run);
  const conditions = conditionsOf(phases, container);
  const turns = phases.flatMap(({ from }, index) => {
    const [before = "starting", now] = [conditions[index - 1], conditions[index]];
    if (now === before || now === undefined) return [];
    const when = from === 0 ? "at once" : `at ${formatSeconds(from)}`;
    if (now === "up") return `${before === "starting" ? "is up" : "recovers"} ${when}`;
    return `${{ starting: "restarts", slow: "slows down", failing: "fails", hung: "hangs" }[now]} ${when}`;
  });
  const neverPass = PROBE_KINDS.filter(
    (kind) => container.probes[kind] && phases.every((phase) => answerIn(phase, kind) !== "ok"),
  );
  const clauses =
    turns.length === 0
      ? ["is never up"]
      : [...few(turns, "changes again"), ...neverPass.map((kind) => `never passes ${kind}`)];
  if (container.role === "init" && run.exit) clauses.length = 0;
  if (run.exit) clauses.push(`exits with ${run.exit.code} at ${formatSeconds(run.exit.after)}`);
  for (const kind of HOOK_KINDS) {
    const hook = container.hooks[kind] && run[kind];
    if (hook) clauses.push(`${hook.code === 0 ? "ends" : "fails"} its ${kind} hook after ${formatSeconds(hook.takes)}`);
  }
  if (run.onSigterm === "ignore") clauses.push("ignores SIGTERM");
  else if (run.onSigterm?.exitAfter) clauses.push(`needs ${formatSeconds(run.onSigterm.exitAfter)} after SIGTERM`);
  return listed(clauses, "and");
}

const few = (parts: string[], etCetera: string): string[] =>
  parts.length > MOST_TOLD + 1 ? [...parts.slice(0, MOST_TOLD), etCetera] : parts;
