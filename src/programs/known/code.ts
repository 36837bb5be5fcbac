import { hasHole } from "../../syntax/tree";
import { onlyOf } from "../../util/groups";
import { type Clue, type ContainerFile, clueFrom } from "./clue";
import type { Clues } from "./clues";

// Plain values in Python, Ruby and JavaScript: literals, lists of them, constants, and variables with defaults.
// Anything else is unknown. Nothing is run.

/** A file of code, and the variables that it will find. */
interface Scope {
  file: ContainerFile;
  variables: Clue[];
  /** A variable that is not among them may be set all the same. */
  mayHaveOthers?: boolean;
}

/** A Secret that sets unnamed variables counts only for a setting that teams are likely to keep there. */
export const scopeOf = (file: ContainerFile, { variables, hasSecretVariables }: Clues, kept?: "secret"): Scope => ({
  file,
  variables,
  mayHaveOthers: kept && hasSecretVariables,
});

export const stringsIn = (code: string): string[] =>
  Array.from(code.matchAll(/(["'])(.*?)\1/g), ([, , text = ""]) => text);

/** `clue` is the variable that it comes from. With no text, it is that of a variable that is not set. */
interface Value {
  text?: string;
  clue?: Clue;
}

/** Stands in a list of host names for a regular expression that no IP address matches. */
export const NAME_PATTERN = "~";

const DEEPEST = 12;
const LONGEST_EXPRESSION = 2000;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|#.*|\|\||\?\?|[!=]==?| or |[\s\S]/g;

/** The expression at the start of a text, cut at each separator that lies outside brackets and strings. */
function split(code: string, separators: string[] = []): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of code.slice(0, LONGEST_EXPRESSION).matchAll(TOKEN)) {
    depth += "([{".includes(token) ? 1 : ")]}".includes(token) ? -1 : 0;
    if (depth < 0 || (depth === 0 && !separators.includes(",") && /^[\n;]$/.test(token))) break;
    if (depth === 0 && separators.includes(token)) parts.push("");
    else if (!token.startsWith("#")) parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

/** The items of a list, or the arguments of a call, from just after its opening bracket. */
export const itemsIn = (code: string): string[] => split(code, [","]).filter(Boolean);

/** The item that is written as `name=value` or `name: value`. */
export const keywordIn = (items: string[], name: string): string | undefined =>
  items
    .map((item) => new RegExp(`^${name}(?: *[=:]\\s*([\\s\\S]*))?$`).exec(item))
    .flatMap((m) => (m ? (m[1] ?? name) : []))[0];

/** Each place where a pattern is found: its first group is the name, and the value is the rest of the file. */
export const placesOf = (file: ContainerFile, pattern: RegExp): Clue[] =>
  Array.from(file.text.matchAll(new RegExp(pattern, "gm")), ({ 0: whole, 1: name = "", index }) => {
    const end = index + whole.length;
    return clueFrom("file", name, file.text.slice(end, end + LONGEST_EXPRESSION), file.originOf({ start: index, end }));
  });

/** The same, where there is just one. */
export const placeOf = (file: ContainerFile, pattern: RegExp): Clue | undefined => onlyOf(placesOf(file, pattern));

/** A place with the value of its expression, or the variable that supplies that. Nothing if it is not plain. */
export function evaluated(place: Clue | undefined, scope: Scope, code = place?.value): Clue | undefined {
  const { text, clue = place } = (code !== undefined && evaluate(code, scope, 0)) || {};
  return clue && text !== undefined && !hasHole(text) ? { ...clue, value: text } : undefined;
}

const CONVERSION =
  /^(?:int|str|Number|parseInt|Integer)?\(([\s\S]*)\)$|^\+(.+)$|^([\s\S]+)\.(?:to_i|(?:split|lower)\([^()]*\))$/;
const VARIABLE = /^(?:process\.env\.(\w+)|(?:process\.env|ENV|os\.environ)\[["'](\w+)["']\])$/;
const LOOKUP =
  /^(?:ENV\.fetch|os\.environ\.get|os\.getenv|env(?:\.(?:bool|list|str|int))?|config)\(([\s\S]*)\)(?: *\{(.*)\})?$/;

function evaluate(written: string, scope: Scope, depth: number): Value | undefined {
  if (depth > DEEPEST) return undefined;
  const inner = (code: string | undefined): Value | undefined =>
    code === undefined ? undefined : evaluate(code, scope, depth + 1);
  const [code = ""] = split(written);
  const [first, ...fallbacks] = split(code, ["||", "??", " or "]);
  if (fallbacks.length > 0) {
    const value = inner(first);
    return !value || value.text ? value : inner(fallbacks.join("||"));
  }
  const [left, right] = split(code, ["==", "==="]).map((side, _, sides) => sides.length === 2 && inner(side));
  if (left !== false) return left && right ? { text: String(left.text === right.text), clue: left.clue } : undefined;
  if (/^(\d+|true|false)$/i.test(code)) return { text: code.toLowerCase() };
  if (/^\/.*[a-z]{2}.*\/$/.test(code)) return /\\d|0-9|\|/.test(code) ? undefined : { text: NAME_PATTERN };
  const string = /^f?(["'`])((?:(?!\1)[^{]|\{[^}]*\})*)\1$/.exec(code)?.[2];
  if (string !== undefined) {
    const texts = string.split(/[#$]?\{([^}]*)\}/).map((part, at) => (at % 2 ? inner(part)?.text : part));
    return texts.includes(undefined) ? undefined : { text: texts.join("") };
  }
  if (/^\[[\s\S]*\]$/.test(code) && split(code, ["+"]).length === 1) {
    const items = itemsIn(code.slice(1)).map(inner);
    return items.every((item) => item?.text !== undefined)
      ? { text: items.map((item) => item?.text).join() }
      : undefined;
  }
  const [, tested, test] = /^(.+)\.(present|blank)\?$/.exec(code) ?? [];
  if (tested) {
    const value = inner(tested);
    return value && { text: String(Boolean(value.text) === (test === "present")), clue: value.clue };
  }
  if (code.startsWith("not ")) {
    const value = inner(code.slice(4));
    return /^(true|false)$/i.test(value?.text ?? "") ? { text: String(!/true/i.test(value?.text ?? "")) } : undefined;
  }
  if (/^[A-Za-z_]\w*$/.test(code))
    return inner(placeOf(scope.file, new RegExp(`^[ \\t]*(?:const |let |var )?(${code})(?:: \\w+)? *=(?!=) *`))?.value);
  const [, ...operands] = CONVERSION.exec(code) ?? [];
  if (operands.length > 0)
    return split(code, ["+", "*"]).filter(Boolean).length > 1 ? undefined : inner(itemsIn(operands.join(""))[0]);
  return lookUp(code, scope, inner);
}

function lookUp(
  code: string,
  { variables, mayHaveOthers }: Scope,
  inner: (code: string | undefined) => Value | undefined,
): Value | undefined {
  const [, list, block] = LOOKUP.exec(code) ?? [];
  const items = list === undefined || split(code, ["+", "?"]).length > 1 ? [] : itemsIn(list);
  const name = VARIABLE.exec(code)?.slice(1).join("") ?? /^["'](\w+)["']$/.exec(items[0] ?? "")?.[1];
  const clue = variables.find(({ written }) => written === name);
  if (clue) return hasHole(clue.value) ? undefined : { text: clue.value, clue };
  if (!name || mayHaveOthers) return undefined;
  const fallback = block ?? keywordIn(items, "default") ?? items.slice(1).find((item) => !/^\w+=/.test(item));
  return fallback === undefined ? {} : inner(fallback);
}
