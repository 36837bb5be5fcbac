import { excerpt } from "../../programs/parsed-command";
import type { Call, Command } from "../../shell/syntax";
import { callsIn, replacesShell } from "../../shell/walk";
import { hasHole } from "../../syntax/tree";
import { defineRule, suggestedFix } from "../rule";
import { execsOf, rangeOf } from "./execs";
import { replaceSpan } from "./rewrites";

export const unreachableCheck = defineRule({
  id: "unreachable-check",
  severity: "warning",
  summary: "A script has a command after `exec` or `exit`, which never runs.",
  why: "`exec` replaces the shell with its program, so that program's status is the script's and nothing after it runs. Keep `exec` for the last command.",
  example: {
    bad: `readinessProbe:
  exec:
    command: [sh, -ec, "exec pg_isready; test -f /data/seeded"]`,
    good: `readinessProbe:
  exec:
    command: [sh, -ec, "pg_isready; test -f /data/seeded"]`,
  },
  *checkContainer({ document, container }) {
    for (const { invocation } of execsOf(container)) {
      for (const { command } of invocation.commands) {
        if (command.type !== "list" && command.type !== "chain") continue;
        const index = command.commands.findIndex(endsShell);
        const [ending, next] = index < 0 ? [] : command.commands.slice(index);
        // In `a && exec b || c`, the last command runs when the first fails.
        const mayBeSkipped = command.type === "chain" && index > 0 && new Set(command.operators).size > 1;
        if (ending?.type !== "call" || !next || mayBeSkipped || !doesWork(next)) continue;
        const isExec = replacesShell(ending);
        const keyword = { start: ending.words[0]?.start ?? 0, end: ending.words[1]?.start ?? 0 };
        const stopsOnFailure =
          command.type === "chain" ||
          invocation.root.shell?.options.includes("e") ||
          invocation.calls.some(setsErrexit);
        const removal = replaceSpan(document, invocation, keyword, "");
        const guard = stopsOnFailure
          ? []
          : replaceSpan(document, invocation, { ...ending, start: ending.end }, " || exit 1");
        yield {
          range: rangeOf(document, invocation, next),
          message: isExec
            ? `"${excerpt(invocation, next)}" never runs, because exec has replaced the shell with "${ending.program}". Remove exec.`
            : `"${excerpt(invocation, next)}" never runs, because "${excerpt(invocation, ending)}" has ended the script.`,
          fixes: [isExec ? suggestedFix("Remove exec", removal, guard) : undefined],
        };
      }
    }
  },
});

const endsShell = (command: Command): boolean =>
  replacesShell(command) || (command.type === "call" && command.program === "exit");

/** A spare `exit 1` or a message is harmless, and unseen text may be anything. */
const doesWork = (command: Command): boolean =>
  callsIn(command).some(({ program }) => !hasHole(program) && !/^(exit|echo|true|false|:|)$/.test(program));

const setsErrexit = ({ command }: { command: Call }): boolean =>
  command.program === "set" && command.args.some(({ text }) => /^-[a-z]*e|^errexit$/.test(text));
