import type { Container } from "../manifest/model";
import { variableNamed } from "../manifest/model";
import type { Span, Text } from "../shell/syntax";
import { get, HOLE, hasHole, isOpenList, itemsOf } from "../syntax/tree";

/** Whose command it is, which decides what the kubelet does with `$(NAME)` in it. */
export type Site = "probe" | "hook" | "main";

/** A `$(NAME)` as the kubelet sees it. */
export interface Reference extends Span {
  name: string;
  /**
   * `empty` is what a probe gets for a `valueFrom`; `unknown` means that the variable may be set out of sight.
   * An `enclosed` reference follows a shell's own `$(`, and is passed over with it.
   */
  result: "value" | "empty" | "unchanged" | "enclosed" | "unknown";
  value?: string;
}

export interface Expanded extends Text {
  references: Reference[];
  /** Where `$$` is written. */
  escapes: Span[];
}

/** Bounds what references to huge values can make of an item. Beyond it they read as unknown text. */
const MOST_GROWTH = 5000;

/** One item as the kubelet rewrites it: once, and blind to shell quoting. `offset` is its place in the command line. */
export function expand(item: string, offset: number, site: Site, container: Container): Expanded {
  // Chart values and workflow engines fill in actions that are only text to the manifest reader.
  const written = item.replace(/\{\{[^{}]*\}\}|\{%[^%]*%\}/g, (action) => HOLE.repeat(action.length));
  const references: Reference[] = [];
  const escapes: Span[] = [];
  const replacements: Replacement[] = [];
  let growth = 0;
  const value = written.replace(/\$\$|\$\(([^)]*)\)/g, (match: string, name: string | undefined, index: number) => {
    const span = { start: offset + index, end: offset + index + match.length };
    let text = match;
    if (name === undefined) {
      escapes.push(span);
      if (site !== "hook") text = "$";
    } else if (/^[A-Za-z_\uE000][\w.\uE000-]*$/.test(name)) {
      const reference = { ...span, name, ...resolve(name, site, container) };
      references.push(reference);
      if (reference.result !== "unchanged") text = reference.value ?? HOLE;
      if (text !== match && growth + text.length > MOST_GROWTH) text = HOLE;
    } else {
      const [inner, enclosed] = /\$\((\w+)\)$/.exec(match.slice(2)) ?? [];
      if (inner && enclosed)
        references.push({ ...span, start: span.end - inner.length, name: enclosed, result: "enclosed" });
    }
    if (text !== match) replacements.push({ ...span, from: index + growth, to: index + growth + text.length });
    growth += text.length - match.length;
    return text;
  });
  return { value, references, escapes, spanOf: (start, end) => writtenSpan(replacements, offset, start, end) };
}

/** Written text, and the stretch of the result that took its place. */
type Replacement = Span & { from: number; to: number };

function writtenSpan(replacements: Replacement[], offset: number, start: number, end: number): Span {
  const first = replacements.findLast(({ from }) => from <= start);
  const last = replacements.findLast(({ from }) => from < end);
  const from = !first ? offset + start : start < first.to ? first.start : first.end + start - first.to;
  const to = !last ? offset + end : last.end + Math.max(0, end - last.to);
  return { start: Math.min(from, to), end: to };
}

function resolve(name: string, site: Site, container: Container): Pick<Reference, "result" | "value"> {
  if (site === "hook") return { result: "unchanged" };
  const variable = variableNamed(container, name);
  if (hasHole(name)) return { result: "unknown" };
  if (!variable) {
    const mayBeSet = site === "main" ? !container.env.complete : mayHaveOtherEnv(container);
    return { result: mayBeSet && looksLikeVariable(name) ? "unknown" : "unchanged" };
  }
  if (variable.value !== undefined) return { result: "value", value: variable.value };
  const isEmpty = site === "probe" && get(variable.node, "valueFrom") && !get(variable.node, "value");
  return isEmpty ? { result: "empty", value: "" } : { result: "unknown" };
}

/** Unlike `env.complete`, this leaves `envFrom` aside: a probe's references never see it. */
function mayHaveOtherEnv({ node, env }: Container): boolean {
  if (env.complete) return false;
  const list = get(node, "env");

  const hasUnread = itemsOf(list).length !== env.items.length || env.items.some(({ name }) => hasHole(name));
  return node.open || isOpenList(list) || hasUnread || !get(node, "envFrom");
}

/** As opposed to a command's name, or to a variable of awk or jq. */
export const looksLikeVariable = (name: string): boolean => /^[A-Z][A-Z\d_]{2,}$/.test(name);

export const declares = (container: Container, name: string): boolean => variableNamed(container, name) !== undefined;
