import { hasHole } from "../syntax/tree";
import { whyItSucceeds } from "./checks";
import { traitsOf } from "./knowledge";
import type { Branch, Call, Chain, Command, List, Loop, Pipeline } from "./syntax";
import { callsIn, opensFile, replacesShell, unwrapped, wordsOf } from "./walk";

/** The commands that can have the last word. With none on one side, that result cannot happen. */
export interface Status {
  passes: Command[];
  fails: Command[];
  /** Commands whose failure the next one overwrites unseen. */
  overwritten: Command[];
}

export type Result = "passes" | "fails";

/** Follows every path through a command line. `settled` gives the calls whose result is known for other reasons. */
export function statusOf(root: Call, settled: ReadonlyMap<Command, Result> = new Map()): Status {
  const overwritten: Command[] = [];
  const shell = { errexit: false, pipefail: false, functions: new Set<string>(), settled, overwritten };
  return { ...finished(run(root, { shell, tested: false, piped: false, previous: NEITHER })), overwritten };
}

type Outcome = Record<Result, Command[]>;

/** How a command can end: leaving the shell to go on, or ending it. */
interface Flow {
  next: Outcome;
  exit: Outcome;
}

interface Shell {
  errexit: boolean;
  pipefail: boolean;
  functions: Set<string>;
  settled: ReadonlyMap<Command, Result>;
  overwritten: Command[];
}

interface Context {
  shell: Shell;
  /** In a condition or before `&&` or `||`, where `set -e` does not apply. */
  tested: boolean;
  piped: boolean;
  /** What `$?` can be. */
  previous: Outcome;
}

const NEITHER: Outcome = { passes: [], fails: [] };
const passing = (...passes: Command[]): Outcome => ({ passes, fails: [] });
const failing = (...fails: Command[]): Outcome => ({ passes: [], fails });
const either = (command: Command): Outcome => ({ passes: [command], fails: [command] });
const inverted = ({ passes, fails }: Outcome): Outcome => ({ passes: fails, fails: passes });
const goesOn = (next: Outcome): Flow => ({ next, exit: NEITHER });
const isPossible = ({ passes, fails }: Outcome): boolean => passes.length + fails.length > 0;
const finished = ({ next, exit }: Flow): Outcome => merged(next, exit);

/** Enough to name the deciding commands, while a long script stays linear. */
const MOST_DECIDERS = 16;

function merged(...outcomes: Outcome[]): Outcome {
  const all = (result: Result): Command[] =>
    [...new Set(outcomes.flatMap((outcome) => outcome[result]))].slice(0, MOST_DECIDERS);
  return { passes: all("passes"), fails: all("fails") };
}

function run(command: Command, context: Context): Flow {
  switch (command.type) {
    case "call":
      return withErrexit(runCall(command, context), context);
    case "pipeline":
      return runPipeline(command, context);
    case "chain":
      return runChain(command, context);
    case "list":
      return runList(command, context);
    case "branch":
      return runBranch(command, context);
    case "loop":
      return runLoop(command, context);
    case "function":
      context.shell.functions.add(command.name);
      return goesOn(passing(command));
    case "background":
      return goesOn(passing(command));
  }
}

function withErrexit(flow: Flow, { shell, tested }: Context): Flow {
  if (!shell.errexit || tested) return flow;
  return { next: passing(...flow.next.passes), exit: merged(flow.exit, failing(...flow.next.fails)) };
}

function runCall(call: Call, context: Context): Flow {
  const { shell, previous } = context;
  const { program, args } = call;
  if (program === "exit") {
    const code = args[0]?.raw ?? "$?";
    if (/^"?\$\?"?$/.test(code) && isPossible(previous)) return { next: NEITHER, exit: previous };
    return { next: NEITHER, exit: /^\d+$/.test(code) ? (Number(code) ? failing : passing)(call) : either(call) };
  }
  if (program === "set") setOptions(shell, args);
  const insists = wordsOf(call).some(({ raw }) => /\$\{\w+:?\?/.test(raw));
  if (insists || hasHole(program) || traitsOf(program)?.mayExit || shell.functions.has(program)) {
    if (!call.script) {
      // Unseen code may well say `set -e`.
      if (!shell.functions.has(program) && !insists) shell.errexit = true;
      return { next: either(call), exit: either(call) };
    }
  }
  const outcome = outcomeOf(call, context);
  return replacesShell(call) ? { next: NEITHER, exit: outcome } : goesOn(outcome);
}

function setOptions(shell: Shell, args: Call["args"]): void {
  let on = true;
  for (const { text } of args) {
    if (/^[-+]/.test(text)) on = text.startsWith("-");
    if (/^[-+][a-zA-Z]*e|^errexit$/.test(text)) shell.errexit = on;
    if (text === "pipefail") shell.pipefail = on;
  }
}

function outcomeOf(call: Call, { shell, piped }: Context): Outcome {
  const settled = shell.settled.get(call);
  if (settled) return settled === "passes" ? passing(call) : failing(call);
  if (call.script && call.script.errors.length === 0) {
    const options = call.shell?.options ?? [];
    const errexit = options.includes("e") || options.includes("errexit");
    const inner = { ...shell, errexit, pipefail: options.includes("pipefail"), functions: new Set<string>() };
    return finished(run(call.script.body, { shell: inner, tested: false, piped: false, previous: NEITHER }));
  }
  if (call.program === "false") return failing(call);
  if (call.words.length === 0) {
    const runsSomething = call.assignments.some(({ raw }) => /\$\(|`/.test(raw)) || call.redirects.some(opensFile);
    return runsSomething ? either(call) : passing(call);
  }
  return whyItSucceeds(call, piped) ? passing(call) : either(call);
}

function runPipeline(pipeline: Pipeline, context: Context): Flow {
  const [only, ...piped] = pipeline.commands;
  if (only && piped.length === 0) {
    // With no pipe there is no subshell.
    const flow = run(only, { ...context, tested: context.tested || pipeline.negated });
    return pipeline.negated ? { ...flow, next: inverted(flow.next) } : flow;
  }
  const stages = pipeline.commands.map((command, index) =>
    finished(run(command, { ...context, shell: { ...context.shell }, tested: true, piped: index > 0 })),
  );
  let outcome = stages.at(-1) ?? either(pipeline);
  if (context.shell.pipefail) {
    const passes = stages.every((stage) => stage.passes.length > 0) ? outcome.passes : [];
    outcome = { passes, fails: merged(...stages).fails };
  }
  if (pipeline.negated) return goesOn(inverted(outcome));
  return withErrexit(goesOn(outcome), context);
}

function runChain({ commands, operators }: Chain, context: Context): Flow {
  let flow = goesOn(context.previous);
  commands.forEach((command, index) => {
    const [passed, failed] = [passing(...flow.next.passes), failing(...flow.next.fails)];
    const operator = operators[index - 1];
    const [previous, skipping] = operator
      ? operator === "&&"
        ? [passed, failed]
        : [failed, passed]
      : [flow.next, NEITHER];
    if (operator && !isPossible(previous)) return;
    const step = run(command, { ...context, previous, tested: context.tested || index < commands.length - 1 });
    flow = { next: merged(skipping, step.next), exit: merged(flow.exit, step.exit) };
  });
  return flow;
}

function runList(list: List, outer: Context): Flow {
  const context = list.subshell ? { ...outer, shell: { ...outer.shell } } : outer;
  let flow = goesOn(passing(list));
  for (const [index, command] of list.commands.entries()) {
    if (!isPossible(flow.next)) break;
    const before = list.commands[index - 1];
    const isOwnFunction = before?.type === "call" && context.shell.functions.has(before.program);
    if (before && !isOwnFunction && flow.next.fails.length > 0 && !readsStatus(command))
      context.shell.overwritten.push(before);
    const step = run(command, { ...context, previous: before ? flow.next : context.previous });
    flow = { next: step.next, exit: merged(flow.exit, step.exit) };
  }
  if (list.redirects.some(opensFile)) flow = { ...flow, next: merged(flow.next, failing(list)) };
  return list.subshell ? withErrexit(goesOn(finished(flow)), outer) : flow;
}

function readsStatus(command: Command): boolean {
  const words = [...wordsOf(command), ...callsIn(command).flatMap(wordsOf)];
  const [first] = callsIn(command);
  const leaves = /^(exit|return|\(\()$/.test(first?.program ?? "") && first?.args.length === 0;
  return leaves || words.some(({ raw }) => /\$\{?\?|PIPESTATUS|\uE000/.test(raw));
}

function runBranch(branch: Branch, context: Context): Flow {
  const flows: Flow[] = [];
  let reachesEnd = true;
  for (const { condition, body } of branch.arms) {
    const test = condition ? run(condition, { ...context, tested: true }) : goesOn(either(branch));
    flows.push({ next: NEITHER, exit: test.exit });
    const previous = condition ? passing(branch) : context.previous;
    if (test.next.passes.length > 0) flows.push(run(body, { ...context, previous }));
    reachesEnd = test.next.fails.length > 0;
    if (!reachesEnd) break;
  }
  if (reachesEnd) {
    const { otherwise } = branch;
    flows.push(otherwise ? run(otherwise, { ...context, previous: failing(branch) }) : goesOn(passing(branch)));
  }
  return { next: merged(...flows.map(({ next }) => next)), exit: merged(...flows.map(({ exit }) => exit)) };
}

/** A loop that waits can fail by outlasting the timeout, whatever its status. */
function runLoop(loop: Loop, context: Context): Flow {
  const body = run(loop.body, { ...context, previous: either(loop) });
  if (loop.keyword !== "for") return { next: either(loop), exit: merged(body.exit, failing(loop)) };
  // Each turn overwrites the status of the one before.
  if (loop.words.length > 1 && body.next.fails.length > 0) context.shell.overwritten.push(unwrapped(loop.body));
  return { next: merged(body.next, passing(loop)), exit: body.exit };
}
