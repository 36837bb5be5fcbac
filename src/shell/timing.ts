import { parseDuration } from "../util/duration";
import { argumentLine } from "./knowledge";
import type { Call, Command, Loop, Span } from "./syntax";
import { callsIn, replacesShell, unwrapped } from "./walk";

/** The least time that a command sleeps for while all goes well: infinite if it never ends. */
export function leastSeconds(command: Command): number {
  switch (command.type) {
    case "call": {
      const own = command.script ? leastSeconds(command.script.body) : (sleepSeconds(command) ?? 0);
      return Math.min(own, timeLimitOf(command)?.seconds ?? own);
    }
    case "list":
      return inTurn(command.commands);
    case "chain":
      return inTurn(command.commands.filter((_, index) => command.operators[index - 1] !== "||"));
    case "pipeline":
      return Math.max(0, ...command.commands.map(leastSeconds));
    case "branch":
      return Math.min(
        ...command.arms.map(({ body }) => leastSeconds(body)),
        command.otherwise ? leastSeconds(command.otherwise) : 0,
      );
    case "loop":
      return loopSeconds(command);
    default:
      return 0;
  }
}

/** Stops counting where the script may leave early with success, as in `check && exit 0`. */
function inTurn(commands: Command[]): number {
  const leaves = (call: Call): boolean =>
    replacesShell(call) || (call.program === "exit" && !/^[1-9]/.test(call.args[0]?.text ?? ""));
  const last = commands.findIndex((command) => callsIn(command).some(leaves));
  return commands.slice(0, last < 0 ? undefined : last + 1).reduce((sum, command) => sum + leastSeconds(command), 0);
}

function loopSeconds(loop: Loop): number {
  if (isEndless(loop)) return Number.POSITIVE_INFINITY;
  if (loop.keyword !== "for" || hasWayOut(loop)) return 0;
  const [, from = "1", to] = /^(?:\$\(|`)seq (?:(\d+) )?(\d+)[)`]$/.exec(loop.words[0]?.raw ?? "") ?? [];
  const turns = to ? Number(to) - Number(from) + 1 : loop.words.length;
  return turns > 0 ? turns * leastSeconds(loop.body) : 0;
}

const hasWayOut = ({ body }: Loop): boolean =>
  callsIn(body).some((call) => /^(break|exit|return)$|\uE000/.test(call.program) || replacesShell(call));

export function isEndless(loop: Loop): boolean {
  const test = loop.condition && unwrapped(loop.condition);
  const forever = loop.keyword === "while" ? /^(true|:)$/ : /^false$/;
  return test?.type === "call" && forever.test(test.program) && !hasWayOut(loop);
}

/** Whether a loop counts its turns or watches the clock, as far as its text shows. */
export const isBounded = (loop: Loop): boolean =>
  loop.keyword === "for" || /\(\(|\b(expr|let|SECONDS|shift)\b|date \+%s|^while (IFS=\S* )?read|\$\[/.test(loop.raw);

/** The time that `sleep` is asked for, if the call is one and its operands are sound. `tail -f` never ends. */
export function sleepSeconds(call: Call): number | undefined {
  if (call.program === "tail" && /^-[fF] (?!.*--pid)/.test(argumentLine(call))) return Number.POSITIVE_INFINITY;
  if (call.program !== "sleep" || call.args.length === 0) return undefined;
  const total = call.args.reduce((sum, { text }) => sum + (secondsIn(text) ?? Number.NaN), 0);
  return Number.isNaN(total) ? undefined : total;
}

/** A time as `sleep`, `timeout` and most clients read it. */
export function secondsIn(text: string): number | undefined {
  if (/^inf(inity)?$/.test(text)) return Number.POSITIVE_INFINITY;
  const [, amount, unit = "s"] = /^(\d+(?:\.\d*)?|\.\d+)(ms|[smhd])?$/.exec(text) ?? [];
  return amount === undefined ? undefined : parseDuration(amount.replace(/\.$/, "") + unit);
}

/** The `timeout` that a call runs under. Its `seconds` are absent where they cannot be read. */
export function timeLimitOf({ wrappers }: Call): (Span & { seconds?: number }) | undefined {
  const wrapper = wrappers.find(({ name }) => name === "timeout");
  const limit = wrapper?.args.at(-1);
  return wrapper && limit && { start: wrapper.word.start, end: limit.end, seconds: secondsIn(limit.text) || undefined };
}
