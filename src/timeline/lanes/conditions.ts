import { type ContainerSpec, PROBE_KINDS, type ProbeKind } from "../../kubernetes/pod";
import { type Answer, answerIn, type Phase, type Programs, programOf, type RunScript } from "../../simulator/scenario";

/** How the program itself is doing, whatever the kubelet makes of it. */
export type Condition = "starting" | "up" | "slow" | "failing" | "hung";

/** How a container behaves in one of its runs. */
export function scriptOf(programs: Programs | undefined, container: string, run: number): RunScript {
  const runs = scriptsOf(programs, container);
  return runs[Math.min(run, runs.length - 1)] ?? {};
}

export const scriptsOf = (programs: Programs | undefined, container: string): RunScript[] =>
  programOf(programs, container)?.runs ?? [];

/** The condition in each of the phases. */
export function conditionsOf(phases: Phase[], container: ContainerSpec | undefined): Condition[] {
  // A probe that never passes says more about the probe than about the program.
  const witnesses = PROBE_KINDS.filter(
    (kind) => container?.probes[kind] && phases.some((phase) => answerIn(phase, kind) === "ok"),
  );
  let hasBeenUp = false;
  return phases.map((phase) => {
    const asked: ProbeKind[] = witnesses.filter((kind) => !(hasBeenUp && kind === "startup"));
    const answers: Answer[] = [phase.probes ?? "ok", ...asked.map((kind) => answerIn(phase, kind))];
    if (answers.every((answer) => answer === "ok")) {
      hasBeenUp = true;
      return phase.latency ? "slow" : "up";
    }
    if (!hasBeenUp) return "starting";
    return answers.includes("hang") ? "hung" : "failing";
  });
}
