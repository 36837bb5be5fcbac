import type { Range } from "../syntax/tree";

/** A range that counts in the command line as its author wrote it, and not in the document. */
export type Span = Range;

/** Text that may have been through expansions, and still knows where each stretch of it was written. */
export interface Text {
  value: string;
  spanOf(start: number, end: number): Span;
}

export const sliceOf = (text: Text, from: number, to: number): Text => ({
  value: text.value.slice(from, to),
  spanOf: (start, end) => text.spanOf(from + start, from + end),
});

export interface Word extends Span {
  /** What the program receives, with `HOLE` for each expansion whose result is not known. */
  text: string;
  /** With its quotes and dollars. */
  raw: string;
  parts: Part[];
  /** `text` with its positions, where it was written in one piece. */
  source?: Text;
}

export type Part = Literal | Variable | Substitution;

export interface Literal extends Span {
  type: "literal";
  /** Backslashes included, the surrounding quotes not. */
  source: Text;
  /** `item` is an item of an argument list, which no shell reads. */
  quoting: "none" | "single" | "double" | "item";
}

interface Variable extends Span {
  type: "variable";
  name: string;
  raw: string;
}

interface Substitution extends Span {
  type: "substitution";
  body: Command;
}

export interface Redirect extends Span {
  operator: string;
  target?: Word;
}

export type Command = Call | Pipeline | Chain | List | Background | Branch | Loop | Definition;

/** One program with its arguments: an argument list, or a simple command of a script. */
export interface Call extends Span, Launch {
  type: "call";
  /** The values of the `NAME=value` words before it. */
  assignments: Word[];
  words: Word[];
  redirects: Redirect[];
  /** What it runs, if it is a shell with `-c` and the script can be read. */
  script?: Script;
}

/** What is left of a call's words once programs such as `env` and `timeout` have taken theirs. */
export interface Launch {
  wrappers: Wrapper[];
  programWord?: Word;
  /** Without its folder. Empty where there is none. */
  program: string;
  args: Word[];
  shell?: ShellLaunch;
}

export interface Wrapper {
  name: string;
  word: Word;
  args: Word[];
}

export interface ShellLaunch {
  /** Single letters and long names alike: `e`, `i`, `pipefail`. */
  options: string[];
  /** The first word after the options: the script itself with `-c`, otherwise the name of its file. */
  operand?: Word;
  /** The words after that. With `-c` they become `$0`, `$1` and so on. */
  parameters: Word[];
}

export interface Script {
  source: Text;
  body: Command;
  errors: (Span & { message: string })[];
  extensions: Extension[];
}

/** Syntax that bash has and POSIX lacks. */
export interface Extension extends Span {
  name: string;
  /** Whether BusyBox's shell has it too. */
  inAsh: boolean;
  /** What to write in its place, where that is mechanical. */
  portable?: string;
}

export interface Pipeline extends Span {
  type: "pipeline";
  negated: boolean;
  commands: Command[];
}

export interface Chain extends Span {
  type: "chain";
  commands: Command[];
  /** One for each command after the first. */
  operators: ("&&" | "||")[];
}

export interface List extends Span {
  type: "list";
  commands: Command[];
  subshell: boolean;
  redirects: Redirect[];
}

interface Background extends Span {
  type: "background";
  body: Command;
}

/** `if`, or `case`, whose arms have no condition. */
export interface Branch extends Span {
  type: "branch";
  words: Word[];
  arms: { condition?: Command; body: Command }[];
  otherwise?: Command;
}

export interface Loop extends Span {
  type: "loop";
  keyword: "while" | "until" | "for";
  words: Word[];
  condition?: Command;
  body: Command;
  raw: string;
}

interface Definition extends Span {
  type: "function";
  name: string;
  body: Command;
}
