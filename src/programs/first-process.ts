import type { Container, Workload } from "../manifest/model";
import { imageNameOf } from "../manifest/resource";
import { imageRow, traitsOf } from "../shell/knowledge";
import type { Call, Command } from "../shell/syntax";
import { sleepSeconds } from "../shell/timing";
import { callsIn, replacesShell, stepsOf } from "../shell/walk";
import { get, hasHole } from "../syntax/tree";
import { nameOf } from "../util/paths";
import { shellOf } from "./image";
import { type Invocation, mainInvocationOf } from "./invocation";
import type { Origin } from "./known/clue";
import type { Clues } from "./known/clues";
import { mainFileOf } from "./known/rows/node";

/** A script that is process 1 and sets no trap. The kernel gives that process only the signals that it handles. */
export interface Pid1Shell {
  invocation: Invocation;
  /** What the script spends its life in. */
  last: Command;
  /** False where some shells would replace themselves with that last command. */
  sure: boolean;
}

export function pid1ShellWithoutTrap(workload: Workload, container: Container): Pid1Shell | undefined {
  const invocation = mainInvocationOf(container);
  const script = invocation?.root.script;
  if (!invocation?.complete || !script || script.errors.length > 0 || !ownsProcessOne(workload)) return undefined;
  const { root, calls } = invocation;
  const steps = stepsOf(script.body);
  const last = steps.at(-1);
  if (hasParent(root) || !last || calls.some(({ command }) => mayHear(command))) return undefined;
  if (last.type === "pipeline" || (last.type === "loop" && last.keyword !== "for"))
    return { invocation, last, sure: true };
  if (last.type !== "call") return undefined;
  // `sleep` has no handler either, should the shell become it.
  if (last.program === "wait" || sleepSeconds(last) !== undefined) return { invocation, last, sure: true };
  return becomesLast(shellOf(root, container), steps) || isBrief(last) ? undefined : { invocation, last, sure: false };
}

/** A process 1 that takes no notice of SIGTERM, found by following the entry point. */
export type DeafProcess = { origin: Origin } & (
  | { type: "tail"; followsNothing: boolean }
  | { type: "script"; name: string }
  | { type: "shell-form" }
  /** Its child shell gets the signal, and dies of it. */
  | { type: "npm" }
  /** `isAlone` where the file imports nothing that could set a handler. */
  | { type: "node"; name: string; isAlone: boolean }
);

export function deafProcessOf(workload: Workload, clues: Clues): DeafProcess | undefined {
  const { container, entrypoint, image } = clues;
  if (!ownsProcessOne(workload) || container.command?.complete === false) return undefined;
  for (const [at, { root, file }] of entrypoint.stages.entries()) {
    const steps = root.script ? stepsOf(root.script.body) : [root];
    const last = steps.at(-1);
    if (!last || hasParent(root) || root.script?.errors.length) return undefined;
    const others = root.script ? callsIn(root.script.body).filter((call) => call !== last) : [];
    // A script that is read in may set a trap.
    if (others.some((call) => mayHear(call) || /^(\.|source)$/.test(call.program))) return undefined;
    const origin = entrypoint.originOf(last);
    if (last.type === "call" && last.program === "tail" && !hasParent(last)) {
      const follows = last.args.some(({ text }) => /^-[^-]*[fF]|^--follow/.test(text));
      return follows ? { type: "tail", origin, followsNothing: last.args.at(-1)?.text === "/dev/null" } : undefined;
    }
    const shell = file ? undefined : shellOf(root, { ...container, image });
    if (last === root || replacesShell(last) || becomesLast(shell, steps)) {
      if (last.type === "call" && hasParent(last)) return undefined;
      if (last.type === "call" && /^(npm|yarn|pnpm|node)$/.test(last.program)) return deafNodeOf(last, origin, clues);
      continue;
    }
    if (last.type === "branch" || (last.type === "call" && isBrief(last) && last.program !== "wait")) return undefined;
    if (file) return { type: "script", name: nameOf(file.path), origin };
    return at === 0 && origin.resource ? { type: "shell-form", origin } : undefined;
  }
  return undefined;
}

/** https://github.com/npm/run-script/issues/237, and https://github.com/nodejs/docker-node's best practices. */
function deafNodeOf({ program, args }: Call, origin: Origin, clues: Clues): DeafProcess | undefined {
  const { container, entrypoint, build, image } = clues;
  if (program === "npm") {
    const script = entrypoint.stages.find(({ isChild }) => isChild)?.root;
    const steps = script?.script ? stepsOf(script.script.body) : [];
    const isPassedOn =
      /^(ash|bash)$/.test(imageRow(image, "sh")?.sh ?? "") ||
      steps.some((step) => step.type === "call" && replacesShell(step));
    return isPassedOn || !/^(start|run)$/.test(args[0]?.text ?? "") ? undefined : { type: "npm", origin };
  }
  // Any other image's entry point may be an init.
  const isFirst = container.command ?? build?.dockerfile?.entrypoint ?? imageNameOf(image) === "node";
  const file = program === "node" && isFirst ? mainFileOf(clues) : undefined;
  if (!file || /SIG[A-Z]|shutdown|terminus|lightship|graceful|exit-?hook|death/i.test(file.text)) return undefined;
  const isAlone =
    !/(require\(|from |import )["'`][.@#~]/.test(file.text) && !args.some(({ text }) => text.startsWith("-"));
  return { type: "node", name: nameOf(file.path), isAlone, origin: file.originOf({ start: 0, end: 0 }) };
}

const hasParent = ({ wrappers }: Call): boolean =>
  wrappers.some(({ name }) => traitsOf(name)?.stays ?? !traitsOf(name));

const mayHear = (call: Call): boolean =>
  replacesShell(call) || /^(trap|eval)$/.test(call.program) || hasHole(call.programWord?.raw ?? "");

/** Whether a shell that was given these steps with `-c` replaces itself with the last. */
function becomesLast(shell: string | undefined, steps: Command[]): boolean {
  const last = steps.at(-1);
  return (
    last?.type === "call" &&
    (shell === "ash" || (shell === "bash" && steps.length === 1 && last.redirects.length === 0))
  );
}

function isBrief({ program, words }: Call): boolean {
  const traits = traitsOf(program);
  return Boolean(traits?.succeeds ?? traits?.builtin ?? traits?.takesFiles) || words.length === 0;
}

/** In a shared process namespace, process 1 is another's. */
function ownsProcessOne({ node }: Workload): boolean {
  return ["shareProcessNamespace", "hostPID"].every((key) => {
    const value = get(node, key);
    return !value || (value.kind === "scalar" && !value.value);
  });
}
