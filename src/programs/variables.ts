import { traitsOf } from "../shell/knowledge";
import type { Call, Literal, Span, Word } from "../shell/syntax";
import { downstreamOf, type NestedCommand, wordsOf, writesFile } from "../shell/walk";
import { get, hasHole } from "../syntax/tree";
import { declares, looksLikeVariable, type Reference } from "./expansion";
import type { ParsedCommand } from "./parsed-command";

export interface VariableUse extends Span {
  name: string;
  /** As it is written: `$(PORT)`, `${PORT}`. */
  written: string;
  expandedBy: "kubelet" | "shell" | "nobody";
  /** What becomes of it, as a clause that can follow its name. */
  note: string;
  /** Why it does not yield the variable's value. */
  fault?: VariableFault;
  /** Nothing shows that the container has it, so a tool such as envsubst may be meant to fill it in. */
  mayBePlaceholder?: boolean;
  /** The piece of text that it lies in, where a shell or the lack of one is at fault. */
  literal?: Literal;
}

export type VariableFault = keyof typeof FAULT_NOTES;

const FAULT_NOTES = {
  "single-quotes": "is in single quotes, where the shell does not expand it",
  backslash: "follows a backslash, so the shell does not expand it",
  "no-shell": "is shell syntax, and no shell runs here",
  "value-from": "is empty, because in a probe the kubelet knows only the variables that have a literal value",
  nested: "yields a value whose own references the kubelet leaves unexpanded in a probe",
  enclosed: "is not expanded, because the kubelet takes the $( before it for the start of the reference",
  hook: "is not expanded, because the kubelet expands nothing in hooks",
  undeclared: 'is not expanded, because in a probe the kubelet knows only the variables listed under "env"',
};

/** Each variable in a command, in written order, with who expands it. */
export function variablesOf(reading: ParsedCommand): VariableUse[] {
  const references = reading.items.flatMap(({ expanded }) => expanded.references);
  const evaluates = reading.calls.some(({ command }) => command.program === "eval");
  const uses = reading.commands.flatMap((place) =>
    wordsOf(place.command).flatMap((word) => {
      const { command } = place;
      if (command.type === "call" && command.script && word === command.shell?.operand) return [];
      return word.parts.flatMap((part): VariableUse[] => {
        if (part.type === "literal") return evaluates ? [] : unexpandedIn(part, word, place, reading);
        if (part.type !== "variable" || !/^[A-Za-z_]\w*$/.test(part.name)) return [];
        const { start, end, name, raw } = part;
        return [{ start, end, name, written: raw, expandedBy: "shell", note: "is expanded by the shell" }];
      });
    }),
  );
  // What a reference brings in is not the author's text at this place.
  const own = uses.filter((use) => !references.some(({ start, end }) => start <= use.start && use.end <= end));
  return [...references.flatMap((reference) => referenceUse(reference, reading)), ...own].sort(
    (a, b) => a.start - b.start,
  );
}

function referenceUse({ start, end, name, result, value = "" }: Reference, reading: ParsedCommand): VariableUse[] {
  if (hasHole(name)) return [];
  const use = { start, end, name, written: `$(${name})` };
  const faulty = (fault: VariableFault, expandedBy: VariableUse["expandedBy"]): VariableUse[] => [
    { ...use, expandedBy, fault, note: FAULT_NOTES[fault] },
  ];
  if (result === "empty") return faulty("value-from", "kubelet");
  if (result === "unchanged" || result === "enclosed") {
    const isVariable = looksLikeVariable(name) || (declares(reading.container, name) && name !== name.toLowerCase());
    const isFunction = reading.commands.some(({ command }) => command.type === "function" && command.name === name);
    const isMeant = isVariable || (declares(reading.container, name) && !reading.root.shell);
    const fault = reading.site === "hook" ? "hook" : result === "enclosed" ? result : "undeclared";
    return isMeant && !isFunction ? faulty(fault, "nobody") : [];
  }
  const inner = /(?<!\$)\$\((\w+)\)/.exec(value)?.[1];
  if (inner && reading.site === "probe" && declares(reading.container, inner)) return faulty("nested", "kubelet");
  const note = `is expanded by the kubelet${result === "value" ? "" : ', if "env" gives it a literal value'}`;
  return [{ ...use, expandedBy: "kubelet", note }];
}

const DOLLAR_NAME = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(?::?[-=+?][^{}]*)?\})/g;

function unexpandedIn(literal: Literal, word: Word, place: NestedCommand, { container }: ParsedCommand): VariableUse[] {
  const { source, quoting } = literal;
  return Array.from(source.value.matchAll(DOLLAR_NAME)).flatMap(({ 0: written, 1: bare, 2: braced, index }) => {
    const name = bare ?? braced ?? "";
    // The runtime sets this one in every container.
    const declared = name === "HOSTNAME" || declares(container, name);
    const before = source.value.slice(Math.max(0, index - 3), index);
    // Such as a password with a dollar in it, or a pattern that escapes one.
    const isText = before.endsWith("$") || (!declared && !braced && /\w\w$/.test(before));
    const escaped = before.endsWith("\\");
    const isQuoted = quoting === "single" || quoting === "item";
    if (isText || escaped === isQuoted || !(declared || looksLikeVariable(name))) return [];
    if (place.command.type === "call" && mayBeMeant(place.command, word, place, declared)) return [];
    const fault = quoting === "item" ? "no-shell" : escaped ? "backslash" : "single-quotes";
    const span = source.spanOf(index - Number(escaped), index + written.length);
    const mayBePlaceholder = braced !== undefined && !declared && !get(container.node, "envFrom");
    return [
      { ...span, name, written, expandedBy: "nobody", fault, note: FAULT_NOTES[fault], literal, mayBePlaceholder },
    ];
  });
}

/** Whether something further on may expand the dollar, or wants it as it is. */
function mayBeMeant(call: Call, word: Word, place: NestedCommand, declared: boolean): boolean {
  if (call.assignments.includes(word)) return /^(PS\d|PROMPT_COMMAND)=/.test(word.text);
  const traits = traitsOf(call.program);
  const readsCode = (program: string): boolean => Boolean(traitsOf(program)?.interprets ?? traitsOf(program)?.shell);
  const isFileArgument = call.shell && !call.shell.options.includes("c");
  if (hasHole(call.program) || (readsCode(call.program) && !isFileArgument) || call.program === "find") return true;
  if (traits?.takesText) {
    const isRun = downstreamOf(place).some(
      (next) => next.type !== "call" || readsCode(next.program) || next.program === "tee",
    );
    return !declared || call.program === "sed" || isRun || call.redirects.some(writesFile);
  }
  // A program of the image's own may be handed a line of script.
  return !traits && word !== call.programWord && /^[\w./-]+ /.test(word.text);
}
