import { nameOf } from "../util/paths";
import { namesIn, traitsOf } from "./knowledge";
import type { Launch, ShellLaunch, Word, Wrapper } from "./syntax";
import type { Traits } from "./traits";

/** Looks through wrappers such as `env`, `timeout` and `gosu` to the program that does the work. */
export function launchOf(words: Word[]): Launch {
  const wrappers: Wrapper[] = [];
  let [programWord, ...args] = words;
  while (programWord && wrappers.length < MOST_WRAPPERS) {
    const name = baseName(programWord.text);
    const taken = wordsTakenBy(name, traitsOf(name), args);
    if (taken === undefined || taken >= args.length) break;
    wrappers.push({ name, word: programWord, args: args.slice(0, taken) });
    [programWord, ...args] = args.slice(taken);
  }
  const program = baseName(programWord?.text ?? "");
  return { wrappers, programWord, program, args, shell: traitsOf(program)?.shell && shellLaunch(args) };
}

const MOST_WRAPPERS = 8;

/** Text with spaces is a command line rather than a path, and is left whole. */
export const baseName = (path: string): string => (/\s/.test(path) ? path : nameOf(path));

const SCRIPT_FLAG = /^-[a-zA-Z]*c[a-zA-Z]*$/;

function wordsTakenBy(name: string, traits: Traits | undefined, args: Word[]): number | undefined {
  if (!traits) {
    // An entry point of the image's own, followed by `sh -c`.
    const shell = args.findIndex(
      ({ text }, index) => traitsOf(baseName(text))?.shell && SCRIPT_FLAG.test(args[index + 1]?.text ?? ""),
    );
    return shell < 0 || /\s/.test(name) || args.slice(0, shell).some(isOperator) ? undefined : shell;
  }
  // `command -v` only looks its operand up, and `env -S` splits it.
  if (!traits.wraps || /^(command -[vV]|env -S)/.test(`${name} ${args[0]?.text}`)) return undefined;
  const valued = namesIn(traits.wraps.valued);
  let operands = traits.wraps.operands ?? 0;
  let index = 0;
  for (let word = args[index]; word; word = args[index]) {
    if (word.text.startsWith("-")) index += valued.includes(word.text) ? 2 : 1;
    else if (name === "env" && /^\w+=/.test(word.text)) index++;
    else if (operands-- > 0) index++;
    else break;
  }
  return index;
}

const isOperator = ({ text }: Word): boolean => /^[&|;]+$/.test(text);

function shellLaunch(args: Word[]): ShellLaunch {
  const options: string[] = [];
  let index = 0;
  for (let word = args[index]; word && /^[-+][\w-]*$/.test(word.text); word = args[++index]) {
    if (word.text.startsWith("--")) options.push(word.text.slice(2));
    else if (word.text.startsWith("-")) options.push(...word.text.slice(1));
    if (/^[-+][a-zA-Z]*[oO][a-z]*$|^--(rcfile|init-file)$/.test(word.text)) options.push(args[++index]?.text ?? "");
  }
  return { options, operand: args[index], parameters: args.slice(index + 1) };
}

export type Runtime = NonNullable<Traits["boots"]> & { program: string; word: Word };

/** The runtime that a call starts, looking through `python -m celery` and `bundle exec rails`. */
export function runtimeOf({ program, programWord, args, shell }: Launch): Runtime | undefined {
  const scriptFile = shell?.options.includes("c") ? undefined : shell?.operand;
  const runsOthers = traitsOf(program)?.runsOthers ?? program.includes("entrypoint");
  for (const word of [...(runsOthers ? args.slice(0, 3) : []), scriptFile, programWord]) {
    const name = baseName(word?.text ?? "");
    const boots = traitsOf(name)?.boots;
    if (word && boots) return { ...boots, program: name, word };
  }
  return undefined;
}

export interface OptionValue {
  option: string;
  value: string;
  /** From the option's first word to its last. */
  start: number;
  end: number;
}

/** The values of the listed options, written as `-m 5`, `-m5`, `-fsm 5`, `--max-time 5` or `--max-time=5`. */
export function optionValues(args: Word[], options: string | undefined): OptionValue[] {
  return args.flatMap(({ text, start, end }, index) =>
    namesIn(options).flatMap((option) => {
      const isShort = option.length === 2;
      const next = args[index + 1];
      const endsCluster = isShort && /^-[fsSLkqvzn]+[a-zA-Z]$/.test(text) && text.endsWith(option.slice(1));
      if (text === option || endsCluster) return next ? [{ option, value: next.text, start, end: next.end }] : [];
      const prefix = isShort ? option : `${option}=`;
      return text.startsWith(prefix) ? [{ option, value: text.slice(prefix.length), start, end }] : [];
    }),
  );
}
