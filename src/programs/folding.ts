import { traitsOf } from "../shell/knowledge";
import { baseName } from "../shell/launch";
import type { Call, Span, Word } from "../shell/syntax";
import { secondsIn } from "../shell/timing";
import { hasHole } from "../syntax/tree";
import { getOrCompute } from "../util/cache";
import type { Item, ParsedCommand } from "./parsed-command";
import { itemAt, writtenText } from "./parsed-command";

/** A line of script that YAML has joined to the one before it, to the script's harm. */
export interface HarmfulFold {
  item: Item;
  /** The line that was joined on. The line break stood just before it. */
  line: Span;
  /** What that line has become a part of. */
  into: "arguments" | "comment" | "backslash" | "syntax";
}

const folds = new WeakMap<ParsedCommand, HarmfulFold[]>();

/** `documentText` shows where the lines were, which the string's value no longer does. */
export function harmfulFoldsOf(reading: ParsedCommand, documentText: string): HarmfulFold[] {
  return getOrCompute(folds, reading, () => find(reading, documentText));
}

function find(reading: ParsedCommand, documentText: string): HarmfulFold[] {
  const { script, shell } = reading.root;
  const item = script && shell?.operand && itemAt(reading, shell.operand.start);
  if (!item || item.scalar.style === "literal") return [];
  const found: HarmfulFold[] = [];
  let previous: Span | undefined;
  for (const line of linesOf(item, documentText)) {
    // YAML keeps the break before a line that is indented further, and one for each blank line.
    const isFolded = previous && /^ +$/.test(writtenText(reading, { start: previous.end, end: line.start }));
    const into = previous && isFolded ? harmOf(reading, writtenText(reading, previous), line) : undefined;
    if (into) found.push({ item, line, into });
    previous = line;
  }
  return found;
}

function linesOf({ scalar, start: offset }: Item, documentText: string): Span[] {
  const written = (scalar.masked ?? documentText.slice(scalar.range.start, scalar.range.end)).split("\n");
  const isQuoted = scalar.style === "single" || scalar.style === "double";
  let from = 0;
  return written.slice(scalar.style === "folded" ? 1 : 0).flatMap((raw) => {
    const text = isQuoted ? raw.trim().replace(/^["']|["']$/g, "") : raw.trim();
    const start = text === "" ? -1 : scalar.value.indexOf(text, from);
    if (start < 0) return [];
    from = start + text.length;
    return [{ start: offset + start, end: offset + from }];
  });
}

function harmOf(reading: ParsedCommand, previous: string, line: Span): HarmfulFold["into"] | undefined {
  const text = writtenText(reading, line);
  if (previous.startsWith("#")) return text.startsWith("#") ? undefined : "comment";
  if (/ \\$/.test(previous) && !isInQuotes(reading, line.start)) return "backslash";
  if (/[;&|({]$|\b(then|do|else)$/.test(previous)) return undefined;
  if (reading.root.script?.errors.length && /^(then|do|done|fi|else|elif|if|while|until|for|\})(\s|;|$)/.test(text)) {
    return "syntax";
  }
  const swallows = ({ command }: { command: Call }): boolean => {
    const index = command.args.findIndex(({ start }) => start === line.start);
    const word = command.args[index];
    return word !== undefined && startsCommand(command, word, command.args[index - 1], text);
  };
  return reading.calls.some(swallows) ? "arguments" : undefined;
}

const isInQuotes = ({ calls }: ParsedCommand, offset: number): boolean =>
  calls.some(({ command }) =>
    command.words.some(({ parts }) =>
      parts.some(
        (part) =>
          part.type === "literal" && /single|double/.test(part.quoting) && part.start < offset && offset < part.end,
      ),
    ),
  );

/** Lines that no program is likely to take as its arguments. */
const SHELL_LINE = /^(sleep [\d$"]|exit [\d$]|test -\w |\[\[? |touch \/|rm -[rf]|kill (-|\$)|echo ["'$])/;

/** Folding is also the usual way to wrap one long command, so a line must show that it is a command of its own. */
function startsCommand({ program }: Call, word: Word, before: Word | undefined, line: string): boolean {
  const previous = before?.text ?? "";
  const host = traitsOf(program);
  if (word.text.startsWith("-") || hasHole(word.text.slice(0, 1) + program) || previous === "--") return false;
  if (before && program === "sleep") return secondsIn(word.text) === undefined;
  if (before && program === "set") return !/^[-+]\w*o$/.test(previous);
  if (before && (program === "cd" || program === "exit" || previous === "]")) return true;
  if (host?.interprets || host?.shell || program === "find") return false;
  if (SHELL_LINE.test(line)) return true;
  // A program that is not known may be a wrapper, and an option may be waiting for its value.
  if (!host || host.boots || previous.startsWith("-") || (!before && program === "echo")) return false;
  const name = baseName(word.raw);
  const traits = /^(ping|http|kill|test)$/.test(name) ? undefined : traitsOf(name);
  const isClient = Boolean(traits?.checks ?? traits?.dials ?? traits?.signals) && line.includes(" ");
  const takesPath = host.takesFiles || host.matchesProcesses || /grep$|^sed$/.test(program);
  return isClient || (!takesPath && /^\.?\/(\S*bin\/\S+|\S+\.sh)$/.test(word.raw));
}
