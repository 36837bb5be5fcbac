import { traitsOf } from "../shell/knowledge";
import { baseName } from "../shell/launch";
import type { Call, Span, Word } from "../shell/syntax";
import { callsIn } from "../shell/walk";
import { hasHole } from "../syntax/tree";
import { getOrCompute } from "../util/cache";
import { declares, looksLikeVariable } from "./expansion";
import type { ParsedCommand } from "./parsed-command";

/** An argument list that is cut in the wrong places, or written as if a shell would read it. */
export type ListMistake = Span & {
  word: Word;
  /** Whether the command fails for it, whatever the program. */
  fatal: boolean;
} & (
    | { type: "shell-syntax"; what: "operator" | "substitution" | "builtin" | "assignment" | "pattern" | "docker" }
    | { type: "one-item"; what: "program" | "script-file" | "arguments" }
    | { type: "split-script"; what: "dropped" | "absent" }
    | { type: "quotes"; what: "script" | "argument" }
  );

const mistakes = new WeakMap<ParsedCommand, { found: ListMistake | undefined }>();

/** The first such mistake. Nothing else about the command means much until it is mended. */
export function listMistakeOf(reading: ParsedCommand): ListMistake | undefined {
  return getOrCompute(mistakes, reading, () => ({ found: find(reading) })).found;
}

function find(reading: ParsedCommand): ListMistake | undefined {
  const { root } = reading;
  const [first] = root.words;
  if (!first || !root.programWord) return undefined;
  if (/^CMD(-SHELL)?$/.test(first.text)) return { ...at(first, true), type: "shell-syntax", what: "docker" };
  if (root.shell) return builtinIn(root) ?? shellMistake(root, reading);
  // Unseen items before a lone line of script, or unseen text in the program's place, may be a shell.
  if (!reading.complete && root.args.length === 0) return undefined;
  const inProgram = programMistake(root, root.programWord);
  if (inProgram || hasHole(root.program)) return inProgram;
  return (
    builtinIn(root) ?? operatorIn(root) ?? expansionIn(root, reading) ?? joinedArguments(root) ?? quotedArgument(root)
  );
}

const at = (word: Word, fatal: boolean): Span & { word: Word; fatal: boolean } => ({
  start: word.start,
  end: word.end,
  word,
  fatal,
});

const SCRIPT_SYNTAX = /[|&;<>`*]|\$[\w({]|\n./;

export const needsShell = (text: string): boolean =>
  SCRIPT_SYNTAX.test(text) || /^\w+=/.test(text) || traitsOf(text.split(" ", 1)[0] ?? "")?.builtin === true;

function programMistake(root: Call, word: Word): ListMistake | undefined {
  // An action may leave white space around it that rendering trims.
  const text = word.text.replace(/\s*\uE000+\s*/g, "\uE000");
  if (!/\s/.test(text) || isPathWithSpaces(text)) return undefined;
  return needsShell(text) && root.args.length === 0
    ? { ...at(word, true), type: "shell-syntax", what: "operator" }
    : { ...at(word, true), type: "one-item", what: "program" };
}

function isPathWithSpaces(text: string): boolean {
  if (/^[a-z]:[\\/]/i.test(text)) return true;
  const [first = "", ...rest] = text.split(" ");
  const isProgram = traitsOf(baseName(first)) !== undefined || /\.\w+$/.test(first);
  const continuesPath = rest.every((piece) => /^\w[\w./-]*$/.test(piece)) && rest.at(-1)?.includes("/") === true;
  return first.startsWith("/") && !isProgram && continuesPath;
}

function builtinIn({ words: [first] }: Call): ListMistake | undefined {
  if (first && /^\w+=/.test(first.text)) return { ...at(first, true), type: "shell-syntax", what: "assignment" };
  // Red Hat's images have a few builtins as scripts in /usr/bin.
  const isBuiltin = first && traitsOf(first.text)?.builtin && !/^(command|cd|wait|read|ulimit)$/.test(first.text);
  return isBuiltin ? { ...at(first, true), type: "shell-syntax", what: "builtin" } : undefined;
}

function shellMistake(root: Call, { complete }: ParsedCommand): ListMistake | undefined {
  const { operand, parameters = [], options = [] } = root.shell ?? {};
  const last = root.words.at(-1);
  if (!options.includes("c")) {
    if (operand && !operand.text.startsWith("\uE000") && programMistake(root, operand)) {
      return { ...at(operand, true), type: "one-item", what: "script-file" };
    }
    return complete && operand && !hasHole(operand.text) ? operatorIn(root) : undefined;
  }
  if (!operand) return complete && last ? { ...at(last, true), type: "split-script", what: "absent" } : undefined;
  const [first, ...others] = root.script ? callsIn(root.script.body) : [];
  const isOneWord = first?.words.length === 1 && others.length === 0;
  if (isOneWord && /^\s*["']/.test(operand.text) && first.programWord && programMistake(first, first.programWord)) {
    return { ...at(operand, true), type: "quotes", what: "script" };
  }
  // A lone `--` or a name for `$0` is a habit, not a lost argument.
  const dropped = parameters.filter(({ text }, index) => index > 0 || !/^(--?|_|(ba)?sh|)$/.test(text));
  const [from, to] = [dropped[0], dropped.at(-1)];
  const readsParameters = /\$\{?[\d@*#]|\b(shift|getopts)\b|^\uE000+$/.test(operand.text);
  // Unseen text may be a name for `$0` too, but not after a utility that is left with no operand.
  const mayBeName = !traitsOf(operand.text) && dropped.every(({ text }) => /^\uE000+$/.test(text));
  if (!from || !to || readsParameters || mayBeName) return undefined;
  return { ...at(from, false), end: to.end, type: "split-script", what: "dropped" };
}

const OPERATOR = /^(&&|\|\|?|;|&|<|[\d&]?>>?(&\d)?)$|^(&&|\|\|?) ?[\w/]|^[\d&]?>>? ?[/&]/;

function operatorIn({ program, args }: Call): ListMistake | undefined {
  const traits = traitsOf(program);
  const word = args.find(({ text }, index) => {
    if (OPERATOR.test(text)) return !traits?.ownOperators?.test(text);
    // An operator inside an item is a slip only where the program is known to want no such text.
    if (!traits || traits.interprets || traits.takesText || traits.shell) return false;
    if (traits.rejectsExtras && text.endsWith(";")) return true;
    const mayBeValue = args[index - 1]?.text.startsWith("-") && !/^(https?:\/\/|localhost)\S* [&|]/.test(text);
    return !mayBeValue && / (&&|\|\|?) [a-z/]/.test(text) && !/select/i.test(text);
  });
  return word && { ...at(word, traits?.rejectsExtras === true), type: "shell-syntax", what: "operator" };
}

/** Command substitutions, file patterns and `~`. */
function expansionIn(root: Call, { container }: ParsedCommand): ListMistake | undefined {
  const traits = traitsOf(root.program);
  if (traits?.interprets) return undefined;
  for (const word of root.words) {
    const match = /\$\(([a-z/][^()]*)\)|^`[a-z/][^`]*`$/.exec(word.text);
    const inner = match?.[1] ?? "";
    const isReference =
      /^[\w.-]+$/.test(inner) && (declares(container, inner) || looksLikeVariable(inner) || !traitsOf(inner));
    const isScript = !traits && /^[\w./-]+ /.test(word.text);
    if (match && word.source && !isReference && !isScript) {
      const span = word.source.spanOf(match.index, match.index + match[0].length);
      return { ...at(word, false), ...span, type: "shell-syntax", what: "substitution" };
    }
    if (traits?.takesFiles && /^~\/|^[\w./-]*\*[\w./*-]*$/.test(word.text) && word.text.includes("/")) {
      return { ...at(word, traits.rejectsExtras === true), type: "shell-syntax", what: "pattern" };
    }
  }
  return undefined;
}

function joinedArguments({ program, args }: Call): ListMistake | undefined {
  const traits = traitsOf(program);
  if (traits?.takesText) return undefined;
  const word = args.find(({ text }, index) => {
    const previous = args[index - 1]?.text ?? "";
    const isValue = /^-[\w-]*$/.test(previous);
    if (/^--[\w-]+ +\S/.test(text)) return !isValue || traits !== undefined;
    // With a short option the rest is its value, and numbers, headers and code can bear the leading space.
    if (/^-[a-zA-Z]+ +\S/.test(text))
      return / -{1,2}[a-z]/i.test(text) ? !traits?.interprets : !/^-[ceHq] |^-\w +[\d\uE000]+$/.test(text);
    if (isValue || traits?.matchesProcesses || traits?.shell) return false;
    if (traits?.runsOthers) return index === 0 && /^\S+\.\w+ +\S/.test(text);
    return !traits?.interprets && traits !== undefined && index === 0 && /^[\w./:-]+ +--?[a-z]/i.test(text);
  });
  return word && { ...at(word, false), type: "one-item", what: "arguments" };
}

/** The option before the quotes, if any, and the text between them. */
export const QUOTED_ITEM = /^(--?[\w-]+=|-[a-zA-Z])?(["'])((?:(?!\2).)+)\2$/;

function quotedArgument({ program, words }: Call): ListMistake | undefined {
  const traits = traitsOf(program);
  if (traits?.takesText || program === "jq") return undefined;
  const word = words.find(
    ({ text }, index) => QUOTED_ITEM.test(text) && !/^(-d|--data.*|--json)$/.test(words[index - 1]?.text ?? ""),
  );
  return (
    word && {
      ...at(word, traits?.takesFiles === true && traits.rejectsExtras === true),
      type: "quotes",
      what: "argument",
    }
  );
}
