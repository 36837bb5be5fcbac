import type { Command, Container, Hook, Probe } from "../manifest/model";
import { isProbe } from "../manifest/model";
import { hasTooManySubstitutions, MOST_SUBSTITUTIONS, readArguments } from "../shell/parse";
import { statusOf } from "../shell/status";
import { isNestedCall, nestedCommandsIn } from "../shell/walk";
import { LIMITS, REFUSALS } from "../syntax/limits";
import { showHoles } from "../syntax/tree";
import { BoundedCache, getOrCompute } from "../util/cache";
import { expand, type Site } from "./expansion";
import type { Item, ParsedCommand } from "./parsed-command";
import { type VariableUse, variablesOf } from "./variables";

/** What a command really runs. Every span in it is a stretch of its `line`. */
export interface Invocation extends ParsedCommand {
  /** The final argument list: a template's parameters filled in, then the kubelet's references. */
  argv: string[];
  variables: VariableUse[];
}

const lineOf = (commands: Command[]): string =>
  commands.flatMap(({ items }) => items.map(({ value }) => value)).join(" ");

/** Why a command is not read, if it is beyond the limits that bound the time that any text can take. */
export function whyNotRead(...commands: Command[]): string | undefined {
  const line = lineOf(commands);
  if (line.length > LIMITS.commandLength) return REFUSALS.command;
  if (!hasTooManySubstitutions(line)) return undefined;
  return `The command has more than the limit of ${MOST_SUBSTITUTIONS} substitutions, such as $(…).`;
}

const invocations = new WeakMap<Probe | Hook | Container, Invocation | undefined>();

/** What an exec probe or hook runs. */
export function invocationOf(container: Container, owner: Probe | Hook): Invocation | undefined {
  const command = owner.handler?.type === "exec" ? owner.handler.command : undefined;
  return command && cached(owner, isProbe(owner) ? "probe" : "hook", container, [command]);
}

/** What the container runs. With `args` alone, the image's entry point comes first, if it has one. */
export function mainInvocationOf(container: Container): Invocation | undefined {
  const commands = [container.command, container.args].filter((command) => command !== undefined);
  return cached(container, "main", container, commands);
}

function cached(
  key: Probe | Hook | Container,
  site: Site,
  container: Container,
  commands: Command[],
): Invocation | undefined {
  if (!commands[0]?.items.length) return undefined;
  return getOrCompute(invocations, key, () => {
    if (whyNotRead(...commands)) return undefined;
    const parsed = read(site, container, commands, lineOf(commands));
    return { ...parsed, argv: parsed.root.words.map(({ text }) => showHoles(text)), variables: variablesOf(parsed) };
  });
}

function read(site: Site, container: Container, commands: Command[], line: string): ParsedCommand {
  let offset = 0;
  const items = commands
    .flatMap((command) => command.items)
    .map((scalar): Item => {
      const start = offset;
      offset += scalar.value.length + 1;
      return { scalar, start, end: offset - 1, expanded: expand(scalar.value, start, site, container) };
    });
  const complete = commands.every((command) => command.complete);
  const parse = (): Parsed => parsedFrom(items, container);
  // With no `$` in it, a command reads the same in every container, and a project repeats its checks many times.
  const parsed = line.includes("$")
    ? parse()
    : getOrCompute(plainCommands, JSON.stringify(items.map(({ scalar }) => scalar.value)), parse);
  return { site, container, items, line, complete, ...parsed };
}

type Parsed = Pick<ParsedCommand, "root" | "commands" | "calls" | "status">;

const plainCommands = new BoundedCache<Parsed>(200);

function parsedFrom(items: Item[], container: Container): Parsed {
  const environment = new Map<string, string>();
  for (const { name, value } of container.env.items) {
    if (value === undefined || value.includes("$(")) environment.delete(name);
    else environment.set(name, value);
  }
  const root = readArguments(
    items.map(({ expanded }) => expanded),
    environment,
  );
  const places = nestedCommandsIn(root);
  return { root, commands: places, calls: places.filter(isNestedCall), status: statusOf(root) };
}
