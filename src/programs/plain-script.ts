import type { ProbeKind } from "../kubernetes/pod";
import { type Container, type Probe, probesOf } from "../manifest/model";
import { callLine } from "../shell/knowledge";
import type { Call } from "../shell/syntax";
import { isEndless, sleepSeconds } from "../shell/timing";
import { callsIn, stepsOf, unwrapped, writesFile } from "../shell/walk";
import type { Phase, RunScript } from "../simulator/scenario";
import { hasHole } from "../syntax/tree";
import { invocationOf, mainInvocationOf } from "./invocation";

/** What a container does, if it runs a plain script of `sleep`, `touch` and `rm` and its probes watch those files. */
export function plainScriptOf(container: Container): RunScript | undefined {
  const main = mainInvocationOf(container);
  const script = main?.complete ? main.root.script : undefined;
  const watched = new Map(probesOf(container).map((probe) => [probe.kind, watchedFile(container, probe)]));
  if (!script || script.errors.length > 0 || watched.size === 0) return undefined;

  const present = new Set<string | undefined>();
  const named = new Set<string | undefined>();
  const phases: Phase[] = [];
  let exit: RunScript["exit"] = { after: 0, code: 0 };
  for (const step of stepsOf(script.body)) {
    const idles = step.type === "loop" && isEndless(step) && callsIn(step.body).every(changesNothing);
    if (!idles && step.type !== "call") return undefined;
    const seconds = step.type === "call" ? sleepSeconds(step) : Number.POSITIVE_INFINITY;
    if (seconds !== undefined) {
      addPhase(phases, exit.after, watched, present);
      exit.after += seconds;
    } else if (step.type === "call" && step.program === "exit") {
      exit.code = Number(step.args[0]?.text) || 0;
      break;
    } else if (step.type !== "call" || !applyToFiles(step, present, named)) return undefined;
    if (!Number.isFinite(exit.after)) {
      exit = undefined;
      break;
    }
  }
  const watchesScript = [...watched.values()].every((file) => file !== undefined && named.has(file));
  return watchesScript && phases.length > 0 ? { phases, ...(exit && { exit }) } : undefined;
}

const changesNothing = (call: Call): boolean =>
  /^(sleep|echo|date|set|true|:)$/.test(call.program) && !call.redirects.some(writesFile);

/** Returns false for a command whose effect cannot be told. */
function applyToFiles(call: Call, present: Set<string | undefined>, named: Set<string | undefined>): boolean {
  const operands = call.args.map(({ text }) => text).filter((text) => !text.startsWith("-"));
  const written = call.redirects.filter(writesFile).map(({ target }) => target?.text ?? "");
  const files = /^(touch|rm|mkdir)$/.test(call.program) ? operands : written;
  if (!/^(touch|rm|mkdir|echo|printf|date|set|true|:)$/.test(call.program)) return false;
  for (const file of files) {
    named.add(file);
    if (call.program !== "rm") present.add(file);
    else for (const each of present) if (each === file || each?.startsWith(`${file}/`)) present.delete(each);
  }
  return files.every((file) => !hasHole(file) && !/[*?]/.test(file));
}

function addPhase(
  phases: Phase[],
  from: number,
  watched: Map<ProbeKind, string | undefined>,
  present: Set<string | undefined>,
): void {
  const answers = [...watched].map(([kind, file]) => [kind, present.has(file) ? "ok" : "fail"] as const);
  const probes = answers[0]?.[1];
  const phase = { probes, ...Object.fromEntries(answers.filter(([, answer]) => answer !== probes)) };
  if (phases.at(-1)?.from === from) phases.pop();
  const { from: _, ...previous } = phases.at(-1) ?? {};
  if (JSON.stringify(previous) !== JSON.stringify(phase)) phases.push({ from, ...phase });
}

/** The file whose existence is all that a probe tests. */
function watchedFile(container: Container, probe: Probe): string | undefined {
  const root = invocationOf(container, probe)?.root;
  const call = root?.script ? unwrapped(root.script.body) : root;
  if (call?.type !== "call") return undefined;
  return /^(?:cat|ls|stat|test -[efr]|\[ -[efr]) ([^\s-]\S*)(?: \])?$/.exec(callLine(call))?.[1];
}
