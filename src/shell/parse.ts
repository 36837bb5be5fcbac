import type * as bash from "unbash";
import { forEachChild, parse } from "unbash";
import { HOLE, hasHole } from "../syntax/tree";
import { launchOf } from "./launch";
import type { Call, Command, Extension, List, Part, Redirect, Script, Span, Text, Word } from "./syntax";
import { sliceOf } from "./syntax";
import { unwrapped } from "./walk";

/** The variables whose values are known. */
export type Environment = ReadonlyMap<string, string>;

/** An argument list as a call, with the script parsed if it gives one to a shell. Nothing else uses the parser. */
export function readArguments(items: Text[], environment: Environment): Call {
  const words = items.map((source): Word => {
    const span = source.spanOf(0, source.value.length);
    const parts: Part[] = [{ type: "literal", quoting: "item", source, ...span }];
    return { ...span, text: source.value, raw: source.value, parts, source };
  });
  const span = { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
  return callOf({ ...span, words, assignments: [], redirects: [] }, environment, 0);
}

/** The words that a shell would make of a line, if it is one plain command. */
export function splitWords(line: string): string[] | undefined {
  const source = { value: line, spanOf: (start: number, end: number): Span => ({ start, end }) };
  const script = new ScriptReader(source, new Map(), DEEPEST_SHELL).read();
  const call = script?.errors.length === 0 ? unwrapped(script.body) : undefined;
  const words = call?.type === "call" ? call.words.map(({ text }) => text) : undefined;
  return words?.some(hasHole) ? undefined : words;
}

/** The parser reads to the end of the text for each one that is not closed. */
export const MOST_SUBSTITUTIONS = 1000;

/** Closed ones count too, since only the parser can tell which they are. */
export const hasTooManySubstitutions = (text: string): boolean =>
  (text.match(/[$<>]\(/g)?.length ?? 0) > MOST_SUBSTITUTIONS;

const DEEPEST_SHELL = 3;
const DEEPEST_NESTING = 24;

function callOf(
  written: Pick<Call, "start" | "end" | "words" | "assignments" | "redirects">,
  environment: Environment,
  depth: number,
): Call {
  const launch = launchOf(written.words);
  const source = launch.shell?.options.includes("c") ? launch.shell.operand?.source : undefined;
  const readable = source && depth < DEEPEST_SHELL;
  const script = readable ? new ScriptReader(source, environment, depth).read() : undefined;
  return { type: "call", ...written, ...launch, script };
}

type Positioned = { pos: number; end: number };

/** Turns the parser's tree into ours, with positions in the command line as it was written. */
class ScriptReader {
  private readonly errors: Script["errors"] = [];
  private readonly extensions: Extension[] = [];
  private nesting = 0;
  private isTooDeep = false;
  private readonly assigned: Set<string | undefined>;

  constructor(
    private readonly source: Text,
    private readonly environment: Environment,
    private readonly depth: number,
  ) {
    const assignments = source.value.matchAll(/\b(\w+)\+?=|\b(?:for|read|unset) (?:-\w+ )?(\w+)/g);
    this.assigned = new Set(Array.from(assignments, ([, assigned, bound]) => assigned ?? bound));
  }

  read(): Script | undefined {
    if (hasTooManySubstitutions(this.source.value)) return undefined;
    const body = this.script(parse(this.source.value));
    return this.isTooDeep ? undefined : { source: this.source, body, errors: this.errors, extensions: this.extensions };
  }

  private span({ pos, end }: Positioned): Span {
    return this.source.spanOf(pos, end);
  }

  private extension(pos: number, length: number, name: string, inAsh: boolean, portable?: string): void {
    this.extensions.push({ ...this.span({ pos, end: pos + length }), name, inAsh, portable });
  }

  private script(node: bash.ParsedScript): Command {
    for (const { message, pos } of node.errors ?? []) {
      const end = Math.min(pos + 1, this.source.value.trimEnd().length);
      this.errors.push({ message, ...this.span({ pos: Math.max(0, end - 1), end }) });
    }
    return this.list(node, node.commands);
  }

  private list(node: Positioned, statements: readonly bash.Statement[], subshell = false): List {
    this.isTooDeep ||= ++this.nesting > DEEPEST_NESTING;
    const commands = (this.isTooDeep ? [] : statements).map((statement): Command => {
      const body = this.command(statement.command);
      return statement.background ? { type: "background", body, ...this.span(statement) } : body;
    });
    this.nesting--;
    return { type: "list", commands, subshell, redirects: [], ...this.span(node) };
  }

  private command(node: bash.PipelineNode | bash.AndOr | bash.CompoundList): Command {
    const span = this.span(node);
    switch (node.type) {
      case "Command":
        return this.simpleCommand(node);
      case "Pipeline": {
        const negated = node.prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
        return { type: "pipeline", negated, commands: node.commands.map((each) => this.command(each)), ...span };
      }
      case "AndOr": {
        const commands = node.commands.map((each) => this.command(each));
        return { type: "chain", commands, operators: [...node.operators], ...span };
      }
      case "CompoundList":
        return this.list(node, node.commands);
      case "Subshell":
      case "BraceGroup":
        return this.list(node, node.body.commands, node.type === "Subshell");
      case "Redirected": {
        const redirects = node.redirects.map((redirect) => this.redirect(redirect));
        return { type: "list", commands: [this.command(node.command)], subshell: false, redirects, ...span };
      }
      case "Function":
        if (this.source.value.startsWith("function ", node.pos)) this.extension(node.pos, 8, "function", true);
        return { type: "function", name: node.name.value, body: this.command(node.body), ...span };
      case "Coproc":
        return { type: "background", body: this.command(node.body), ...span };
      case "TestCommand":
      case "ArithmeticCommand":
        return this.test(node);
      case "If":
      case "Case":
        return this.branch(node);
      default:
        return this.loop(node);
    }
  }

  private branch(node: bash.If | bash.Case): Command {
    if (node.type === "Case") {
      const arms = node.items.map(({ body }) => ({ body: this.command(body) }));
      return { type: "branch", words: [this.word(node.word)], arms, ...this.span(node) };
    }
    const arms = [node, ...node.elif].map((arm) => ({
      condition: this.command(arm.clause),
      body: this.command(arm.then),
    }));
    return { type: "branch", words: [], arms, otherwise: node.else && this.command(node.else), ...this.span(node) };
  }

  private loop(node: bash.While | bash.For | bash.Select | bash.ArithmeticFor): Command {
    if (node.type === "ArithmeticFor") this.extension(node.pos, 3, "for (( ))", false);
    return {
      type: "loop",
      keyword: node.type === "While" ? node.kind : "for",
      words: "wordlist" in node ? (node.wordlist ?? []).map((word) => this.word(word)) : [],
      condition: node.type === "While" ? this.command(node.clause) : undefined,
      body: this.command(node.body),
      raw: this.source.value.slice(node.pos, node.end),
      ...this.span(node),
    };
  }

  /** `[[ ]]` and `(( ))` read as calls of programs with those names. */
  private test(node: bash.TestCommand | bash.ArithmeticCommand): Call {
    const text = this.source.value.slice(node.pos, node.pos + 2);
    this.extension(node.pos, 2, node.type === "TestCommand" ? "[[ ]]" : "(( ))", node.type === "TestCommand");
    const words: Word[] = [{ text, raw: text, parts: [], ...this.span({ pos: node.pos, end: node.pos + 2 }) }];
    const collect = (child: bash.SyntaxNode): void => {
      if (child.type === "Word") words.push(this.word(child));
      else forEachChild(child, collect);
    };
    if (node.type === "TestCommand") collect(node.expression);
    return callOf({ words, assignments: [], redirects: [], ...this.span(node) }, this.environment, this.depth + 1);
  }

  private simpleCommand(node: bash.Command): Call {
    const assignments = node.prefix.flatMap((each) => (each.type === "Assignment" ? [this.assignment(each)] : []));
    const words = [...(node.name ? [node.name] : []), ...node.args].map((each) =>
      each.type === "Word" ? this.word(each) : this.assignment(each),
    );
    const redirects = node.redirects.map((redirect) => this.redirect(redirect));
    const name = node.name?.value ?? "";
    for (const { text, pos } of node.args) {
      if (text === "==" && /^(test|\[)$/.test(name)) this.extension(pos, 2, "==", true, "=");
      if (text === "pipefail" && name === "set") this.extension(pos, 8, "pipefail", true);
    }
    if (name === "source") this.extension(node.name?.pos ?? 0, 6, name, true, ".");
    if (/^(declare|shopt|mapfile)$/.test(name)) this.extension(node.name?.pos ?? 0, name.length, name, false);
    return callOf({ words, assignments, redirects, ...this.span(node) }, this.environment, this.depth + 1);
  }

  private assignment(node: bash.Assignment): Word {
    if (node.value.type === "ArrayValue") this.extension(node.pos, node.end - node.pos, "arrays", false);
    const { text, parts } = node.value.type === "Word" ? this.word(node.value) : { text: HOLE, parts: [] };
    return { text: `${node.name}=${text}`, raw: node.text, parts, ...this.span(node) };
  }

  private redirect(node: bash.Redirection): Redirect {
    const { operator } = node;
    const target = node.type !== "HereDoc" && node.target ? node.target : undefined;
    if (operator === "<<<") this.extension(node.pos, 3, operator, false);
    if (operator.startsWith("&>")) this.extension(node.pos, operator.length, operator, true);
    if (target && /^\/dev\/(tcp|udp)\//.test(target.value)) {
      this.extension(target.pos, target.text.length, target.value.slice(0, 8), false);
    }

    return { operator, target: target && this.word(target), ...this.span(node) };
  }

  private word(node: bash.Word): Word {
    const parts: Part[] = [];
    const pieces = node.parts ?? [
      { type: "Literal", pos: node.pos, end: node.end, text: node.text, value: node.value },
    ];
    const text = pieces.map((piece) => this.part(piece, "none", parts)).join("");
    const [only] = parts;
    const source =
      parts.length === 1 && only?.type === "literal" && only.source.value === text ? only.source : undefined;
    return { text, raw: node.text, parts, source, ...this.span(node) };
  }

  /** Adds the piece to `parts`, and returns the text that it stands for. */
  private part(node: bash.WordPart, quoting: "none" | "double", parts: Part[]): string {
    const span = this.span(node);
    switch (node.type) {
      case "Literal":
      case "Glob":
        parts.push({ type: "literal", quoting, source: sliceOf(this.source, node.pos, node.end), ...span });
        return node.value;
      case "SingleQuoted": {
        const source = sliceOf(this.source, node.pos + 1, node.pos + 1 + node.value.length);
        parts.push({ type: "literal", quoting: "single", source, ...span });
        return node.value;
      }
      case "DoubleQuoted":
      case "LocaleString":
        return node.parts.map((child) => this.part(child, "double", parts)).join("");
      case "SimpleExpansion":
      case "ParameterExpansion":
        return this.variable(node, parts);
      case "CommandExpansion":
      case "ProcessSubstitution":
        return this.substitution(node, parts);
      case "BraceExpansion":
        if (/^\{\d+\.\.\d+\}$/.test(node.text)) this.extension(node.pos, node.text.length, "{1..9}", false);
        return HOLE;
      default:
        return HOLE;
    }
  }

  private variable(node: bash.SimpleExpansionPart | bash.ParameterExpansionPart, parts: Part[]): string {
    const name = node.type === "SimpleExpansion" ? node.text.slice(1) : node.parameter;
    parts.push({ type: "variable", name, raw: node.text, ...this.span(node) });
    const operation = node.type === "ParameterExpansion" ? node.operation?.type : undefined;
    if (operation === "Replace" || operation === "Slice" || operation === "CaseModification") {
      this.extension(node.pos, node.text.length, node.text, operation !== "CaseModification");
    }
    const isPlain = /^\$\{?\w+\}?$/.test(node.text) && !this.assigned.has(name);
    const value = isPlain ? this.environment.get(name) : undefined;
    return value && !/\s/.test(value) ? value : HOLE;
  }

  private substitution(node: bash.CommandExpansionPart | bash.ProcessSubstitutionPart, parts: Part[]): string {
    if (node.type === "ProcessSubstitution") this.extension(node.pos, 2, `${node.operator}( )`, true);
    const readsFile = /^\$\(\s*<\s*(?=[^\s<(])/.exec(node.text)?.[0];
    if (readsFile && !/[|;&]|\/dev\/tcp/.test(node.text)) {
      this.extension(node.pos, readsFile.length, "$(<file)", false, "$(cat ");
    }
    // A script between escaped backticks has positions of its own, and is left unread.
    if (node.script && node.script.source === undefined) {
      parts.push({ type: "substitution", body: this.script(node.script), ...this.span(node) });
    }
    return HOLE;
  }
}
