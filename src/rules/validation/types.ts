import { describeType } from "../../kubernetes/fields";
import type { FieldDoc } from "../../kubernetes/fields/field-doc";
import type { Document } from "../../manifest/model";
import { setValue } from "../../syntax/edits";
import { type Plain, toPlain } from "../../syntax/plain";
import { type Entry, isNull, isTemplated, type Node, type Scalar } from "../../syntax/tree";
import { parseDuration } from "../../util/duration";
import { listed } from "../../util/words";
import { type Fix, type Problem, safeFix, suggestedFix } from "../rule";
import { valueRange } from "./judgement";

/** The value, or those of its items, that would not decode as the field's type. */
export function mistypedIn(document: Document, doc: FieldDoc, value: Node): Node[] {
  if (!doc.list || isNull(value) || isTemplated(value)) return decodes(document, doc.type, value) ? [] : [value];
  return value.kind === "sequence" ? value.items.filter((item) => !decodes(document, doc.type, item)) : [value];
}

/** Says what a mistyped value reads as, and how to write what was meant. */
export function typeProblem(document: Document, doc: FieldDoc, entry: Entry, node: Node): Problem {
  const whole = node === entry.value;
  const wanted = withArticle(describeType(whole ? doc : { ...doc, list: undefined }));
  const subject = whole ? `"${entry.key}"` : `Each item of "${entry.key}"`;
  const { advice, fix }: Remedy = doc.values
    ? { advice: `Write ${listed(doc.values)}.` }
    : remedyFor(document, whole && doc.list ? "list" : doc.type, entry.key, node);
  return {
    range: whole ? valueRange(entry) : node.range,
    message: `${subject} must be ${wanted}, but ${readingOf(document, node)}.`,
    advice,
    fixes: [fix],
  };
}

/** Turns `"8080"` into a number. A Template's parameter needs the other kind of reference instead. */
export function unquoted(document: Document, node: Scalar): Fix | undefined {
  if (!node.parameters?.length) return safeFix("Remove the quotes", setValue(document, node, Number(node.value)));
  const [, quote, name] = /^(["']?)\$\{(\w+)\}\1$/.exec(sourceOf(document, node)) ?? [];
  const reference = `\${{${name}}}`;
  const text = quote === "'" ? `'${reference}'` : `"${reference}"`;
  return name ? safeFix(`Use ${reference}`, [{ ...node.range, text }]) : undefined;
}

interface Remedy {
  advice?: string;
  fix?: Fix;
}

const INT32_LIMIT = 2 ** 31;
const INT64_LIMIT = 2n ** 63n;

function decodes(document: Document, type: string, node: Node): boolean {
  if (isNull(node) || isTemplated(node)) return true;
  const value = node.kind === "scalar" ? node.value : undefined;
  const int32 = typeof value === "number" && Number.isInteger(value) && -INT32_LIMIT <= value && value < INT32_LIMIT;
  switch (type) {
    case "string":
    case "duration":
      return typeof value === "string";
    case "port":
    case "share":
      return typeof value === "string" || int32;
    case "int32":
      return int32;
    case "int64": {
      if (typeof value !== "number" || !Number.isInteger(value)) return false;
      // A double cannot tell the largest int64 from its successor, but the digits can.
      const digits = /^-?[1-9]\d*$/.exec(sourceOf(document, node))?.[0];
      const exact = BigInt(digits ?? value);
      return -INT64_LIMIT <= exact && exact < INT64_LIMIT;
    }
    default:
      return node.kind === "mapping";
  }
}

function readingOf(document: Document, node: Node): string {
  if (node.kind !== "scalar") return `this is a ${node.kind === "sequence" ? "list" : "mapping"}`;
  const source = sourceOf(document, node);
  if (typeof node.value === "string")
    return source.length > 30 || source.includes("\n") ? "this is a string" : `${source} is a string`;
  if (typeof node.value === "boolean") return `Kubernetes reads ${source} as a boolean`;
  if (!Number.isInteger(node.value)) return `${source} is ${Number.isFinite(node.value) ? "a fraction" : "not finite"}`;
  return Math.abs(Number(node.value)) >= INT32_LIMIT ? `${source} is too large` : `${source} is a number`;
}

function remedyFor(document: Document, type: string, key: string, node: Node): Remedy {
  const change = (title: string, value: Plain): Fix | undefined => suggestedFix(title, setValue(document, node, value));
  if (type === "list") {
    if (node.kind === "mapping" && key === "httpHeaders")
      return { fix: change("Write a list of headers", headersIn(node)) };
    if (node.kind !== "scalar" || key !== "command") return {};
    const line = String(node.value).trim();
    return /^[\w ./=:,@-]+$/.test(line)
      ? { fix: change("Split it into a list", line.split(/ +/)) }
      : { fix: change("Run it with sh -c", ["sh", "-c", line]) };
  }
  if (node.kind === "mapping" && key === "command") return { advice: 'Quote the item: YAML reads ": " as a key.' };
  if (node.kind !== "scalar") return {};
  const source = sourceOf(document, node);
  if (key === "stopSignal") return { advice: "Write the signal's name, such as SIGTERM." };
  if (key === "status" && typeof node.value === "boolean") {
    return { advice: "Quote it.", fix: safeFix("Add quotes", setValue(document, node, node.value ? "True" : "False")) };
  }
  if (type === "string") {
    const quoted = { ...node.range, text: JSON.stringify(source) };
    return { advice: "Quote it.", fix: /^[\w.+-]+$/.test(source) ? safeFix("Add quotes", [quoted]) : undefined };
  }
  if (type === "duration") {
    return typeof node.value === "number"
      ? { advice: "Add a unit.", fix: change(`Write ${node.value}s`, `${node.value}s`) }
      : {};
  }
  if (type === "int32" || type === "int64") return integerRemedy(document, key, node);
  const inner =
    Number.isInteger(node.value) && (type === "Sleep" ? "seconds" : /^(TcpSocket|Grpc|HttpGet)$/.test(type) && "port");
  return inner ? { fix: change(`Write it as "${inner}"`, { [inner]: node.value }) } : {};
}

function integerRemedy(document: Document, key: string, node: Scalar): Remedy {
  const { value } = node;
  if (typeof value === "number" && Math.abs(value) < INT32_LIMIT) {
    return { fix: suggestedFix(`Round up to ${Math.ceil(value)}`, setValue(document, node, Math.ceil(value))) };
  }
  if (typeof value !== "string") return {};
  if (/^\d{1,9}$/.test(value)) {
    const advice = node.parameters?.length ? "Only ${{NAME}} makes a parameter a number." : "Remove the quotes.";
    return { advice, fix: unquoted(document, node) };
  }
  if (value.includes("$")) return { advice: "Kubernetes expands no variables here." };
  if (key === "port") return { advice: "A gRPC probe cannot use a port's name." };
  const seconds = /seconds$/i.test(key) ? parseDuration(value) : undefined;
  if (seconds === undefined || seconds >= INT32_LIMIT) return {};
  const whole = Math.ceil(seconds);
  const fix = (whole === seconds ? safeFix : suggestedFix)(`Write ${whole}`, setValue(document, node, whole));
  return { advice: "Write whole seconds, with no unit.", fix };
}

function headersIn(node: Node & { kind: "mapping" }): Plain[] {
  if (node.entries.some(({ key }) => key === "name")) return [toPlain(node)];
  return node.entries.map(({ key, value }) => ({ name: key, value: String(toPlain(value) ?? "") }));
}

const sourceOf = (document: Document, { range }: Node): string => document.text.slice(range.start, range.end);

const withArticle = (noun: string): string => `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
