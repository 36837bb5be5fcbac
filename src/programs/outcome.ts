import { whyItSucceeds } from "../shell/checks";
import { holds, traitsOf } from "../shell/knowledge";
import { type Result, statusOf } from "../shell/status";
import type { Call, Command, Script } from "../shell/syntax";
import { isPipedInto, type NestedCommand, wordsOf } from "../shell/walk";
import { hasHole } from "../syntax/tree";
import { listMistakeOf } from "./argument-lists";
import { missingProgramOf } from "./image";
import type { Invocation } from "./invocation";
import { excerpt } from "./parsed-command";
import { overlongPatternsOf, PROCESS_NAME_LENGTH, selfMatchesOf } from "./processes";
import type { VariableUse } from "./variables";

/** The result that a command has whatever state its container is in, with the reason as a clause. */
export function fixedOutcomeOf(invocation: Invocation): { result: Result; why: string } | undefined {
  if (!invocation.complete) return undefined;
  const settled = settledCalls(invocation);
  const status = statusOf(invocation.root, new Map(settled.map(({ call, result }) => [call, result])));
  if (status.passes.length > 0 === status.fails.length > 0) return undefined;
  const result = status.passes.length > 0 ? "passes" : "fails";
  const mistake = listMistakeOf(invocation);
  const why = settled.find((each) => each.result === result)?.why;
  if (why) return { result, why };
  const [decider] = status[result];
  if (!decider || (mistake && mistake.type !== "split-script")) return undefined;
  return {
    result,
    why: result === "passes" ? whyItPasses(invocation, decider) : `it ends with "${excerpt(invocation, decider)}"`,
  };
}

/** Why the command that has the last word succeeds. */
export function whyItPasses(invocation: Invocation, decider: Command): string {
  if (decider.type === "background") return "a command that is sent to the background counts as a success";
  if (decider.type === "branch") return "a branch that is not taken counts as a success";
  if (decider.type !== "call" || decider.words.length === 0) return "its script ends without running a check";
  if (decider.program === "exit") return `it ends with "${excerpt(invocation, decider)}"`;
  const piped = invocation.calls.some((place) => place.command === decider && isPipedInto(place));
  return `"${decider.program}" ${whyItSucceeds(decider, piped) ?? "succeeds"}`;
}

interface Settled {
  call: Call;
  result: Result;
  why: string;
}

/** The calls whose result one of the command rules' faults decides. */
function settledCalls(invocation: Invocation): Settled[] {
  const fails = (call: Call, why: string): Settled => ({ call, result: "fails", why });
  const { root, calls } = invocation;
  const mistake = listMistakeOf(invocation);
  if (mistake?.fatal) return [fails(root, `"${excerpt(invocation, mistake)}" ${LIST_MISTAKES[mistake.type]}`)];
  if (mistake) return [];
  const missing = missingProgramOf(invocation);
  return [
    ...(missing?.row.sure ? [fails(missing.call, `its image has no "${missing.name}"`)] : []),
    ...calls.flatMap(({ command }) =>
      syntaxErrorOf(invocation, command) ? [fails(command, "its script does not parse")] : [],
    ),
    ...invocation.variables.flatMap((use) => {
      const call = use.fault && calls.findLast((place) => isFatalTo(place, use))?.command;
      return call ? [fails(call, `${use.written} ${use.note}`)] : [];
    }),
    ...overlongPatternsOf(invocation).map(({ call }) =>
      fails(call, `no process name is longer than ${PROCESS_NAME_LENGTH} characters`),
    ),
    ...selfMatchesOf(invocation)
      .filter(({ sure }) => sure)
      .map(({ call }): Settled => ({ call, result: "passes", why: `"${call.program}" finds the check itself` })),
  ];
}

const LIST_MISTAKES = {
  "shell-syntax": "needs a shell, and none runs",
  "one-item": "is taken as the name of one file",
  "split-script": "is followed by no script",
  quotes: "keeps its quotes",
};

/** Whether a call fails when it gets a variable's name for its value. Some clients pass with any credentials. */
function isFatalTo({ command: call }: NestedCommand<Call>, use: VariableUse): boolean {
  const word = wordsOf(call).find(({ start, end }) => start <= use.start && use.end <= end);
  if (!word || call.script || use.fault === "value-from" || use.mayBePlaceholder) return false;
  const traits = traitsOf(call.program);
  if (holds(traits?.takesAnyLogin, call)) return /HOST|PORT|ADDR|_IP$/.test(use.name);
  return !traits?.takesText && !/^(test|\[+)$/.test(call.program);
}

/** The first syntax error in a call's script. Unseen text, or a template's other branch, may complete any construct. */
export function syntaxErrorOf({ items }: Invocation, { script, program }: Call): Script["errors"][number] | undefined {
  // The parser knows bash, and zsh and ksh have more.
  const isWhole =
    script && !/[zk]sh$/.test(program) && !hasHole(script.source.value) && items.every(({ scalar }) => !scalar.masked);
  return isWhole ? script.errors[0] : undefined;
}
