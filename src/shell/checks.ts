import { hasHole } from "../syntax/tree";
import { holds, traitsOf } from "./knowledge";
import type { Call, Command } from "./syntax";
import { opensFile, unwrapped } from "./walk";

/** Whether a command is there for its exit status. */
export function isCheck(written: Command): boolean {
  const command = unwrapped(written);
  if (command.type === "chain") return !command.operators.includes("||") && command.commands.every(isCheck);
  if (command.type === "pipeline") return command.commands.slice(-1).some(isCheck);
  if (command.type !== "call") return false;
  const traits = traitsOf(command.program);
  return traits ? holds(traits.checks, command) : NAME_OF_A_CHECK.test(command.program);
}

const NAME_OF_A_CHECK = /health|(^|[^a-z])((self)?check|probe|ready|readiness|liveness|ping)([^a-z]|$)/i;

/** Why a call succeeds whatever state the container is in, as a clause that follows its name. */
export function whyItSucceeds(call: Call, piped = false): string | undefined {
  // An application's own /app/sync has nothing to do with the utility.
  if (!/^((\/usr)?\/s?bin\/|\/busybox\/)?[^/]*$/.test(call.programWord?.text ?? "")) return undefined;
  const traits = traitsOf(call.program);
  if (piped && holds(traits?.passesOn, call)) return "succeeds whatever is piped into it";
  // Opening a file or a socket may be the check. Appending to a log is not.
  if (call.redirects.some((redirect) => opensFile(redirect) && !isLogging(redirect))) return undefined;
  const hasNoInput = call.args.length + call.redirects.length === 0 && !piped;
  if (hasNoInput && call.shell) return "is given no script";
  if (hasNoInput && call.program === "cat") return "is given no file";
  return whyTestSucceeds(call) ?? (holds(traits?.succeeds, call) ? traits?.succeeds?.why : undefined);
}

const isLogging = ({ operator, target }: Call["redirects"][number]): boolean =>
  operator.endsWith(">>") && /log/.test(target?.text ?? "");

function whyTestSucceeds({ program, args }: Call): string | undefined {
  const [first, second, ...others] = program === "[" ? args.slice(0, -1) : program === "test" ? args : [];
  if (!first || others.length > 0) return undefined;
  if (second) {
    if (first.text === "-n" && /^"[\w /.-]+"$/.test(second.raw)) return "tests that a fixed string is not empty";
    const mayVanish = first.text === "-n" && /^\uE000+$/.test(second.text) && /^[$`]/.test(second.raw);
    return mayVanish ? "has an unquoted operand, and when that is empty it tests the string -n" : undefined;
  }
  // As in `[ "$a"="b" ]`. Any other expansion may be empty, or several words.
  const isOneString = !hasHole(first.raw) && (!hasHole(first.text) ? first.text !== "" : first.text.includes("="));
  return isOneString ? "is given a single string, and only tests that it is not empty" : undefined;
}
