import type { Document } from "../../manifest/model";
import { setValue } from "../../syntax/edits";
import { type Entry, get, stringOf } from "../../syntax/tree";
import { nearest } from "../../util/spelling";
import { listed } from "../../util/words";
import type { Severity } from "../../workspace/settings/severity";
import { defineRule, type Problem, safeFix, suggestedFix } from "../rule";
import { literalOf, severityOfValue, valueRange } from "./judgement";
import { schemaWalkOf, type WrittenField } from "./schema-walk";

const HEADER_NAME = /^[-A-Za-z0-9]+$/;
/** A label key: an optional DNS prefix and a slash, then a name of at most 63 characters. */
const QUALIFIED_NAME =
  /^(?:(?:[a-z0-9](?:[-a-z0-9]*[a-z0-9])?(?:\.(?!\/)|(?=\/)))+\/)?[A-Za-z0-9](?:[-\w.]{0,61}[A-Za-z0-9])?$/;

export const invalidValue = defineRule({
  id: "invalid-value",
  severity: "error",
  summary: "A scheme, a header's name or another string is not one that the field allows.",
  why: "These values are case-sensitive: the scheme is `HTTP` or `HTTPS`, in capitals. A header's name has only letters, digits and hyphens.",
  example: {
    bad: `
      readinessProbe:
        httpGet: { port: 8443, scheme: https }`,
    good: `
      readinessProbe:
        httpGet: { port: 8443, scheme: HTTPS }`,
  },
  *checkWorkload(context) {
    const { document, workload } = context;
    for (const field of schemaWalkOf(workload).fields) {
      const text = field.entry.key === "restartPolicy" ? undefined : literalOf(workload, field.entry.value);
      const problem = text === undefined ? undefined : problemWith(document, field, text);
      const severity = problem && severityOfValue(context, field);
      if (severity) yield { ...problem, severity: workload.form === "fragment" ? severityInValues(field) : severity };
    }
  },
});

/** A value that is not among the allowed ones, with the one that was probably meant. */
export function notAmong(document: Document, entry: Entry, text: string, allowed: readonly string[]): Problem {
  const cased = allowed.find((value) => value.toLowerCase() === text.toLowerCase());
  const meant = cased ?? nearest(text, allowed);
  return {
    range: valueRange(entry),
    message: `"${entry.key}" must be ${listed(allowed)}, not "${text}".${cased ? " Case matters." : ""}`,
    fixes: meant ? [(cased ? safeFix : suggestedFix)(`Write "${meant}"`, setValue(document, entry.value, meant))] : [],
  };
}

/** A handler with no port is copied field by field, and charts that do so often put the scheme into capitals. */
const severityInValues = ({ place, entry }: WrittenField): Severity =>
  entry.key === "scheme" && !get(place.node, "port") ? "hint" : "warning";

function problemWith(document: Document, { place, entry, doc }: WrittenField, text: string): Problem | undefined {
  const range = valueRange(entry);
  const takesDefault = text === "" && doc.default !== undefined && !doc.feature;
  if (doc.values && !doc.values.includes(text) && !takesDefault) return notAmong(document, entry, text, doc.values);
  if (place.shape === "HttpHeader" && entry.key === "name" && !HEADER_NAME.test(text)) {
    const meant = text.replace(/[:\s]+$/, "").replace(/[_. ]/g, "-");
    const fixes = HEADER_NAME.test(meant)
      ? [suggestedFix(`Write "${meant}"`, setValue(document, entry.value, meant))]
      : [];
    return { range, message: `A header's name has only letters, digits and hyphens, so "${text}" is rejected.`, fixes };
  }
  if (entry.key === "conditionType" && !QUALIFIED_NAME.test(text)) {
    return {
      range,
      message: `"${text}" is not a valid condition type. Write it like a label's key: example.com/ready.`,
    };
  }
  if (entry.key === "protocol" && text === "HTTP2") {
    if (stringOf(get(place.node, "scheme")) === "HTTPS" || stringOf(get(place.node, "host"))) {
      return { range, message: '"HTTP2" works only in clear text and on the pod\'s IP. Remove "scheme" and "host".' };
    }
  }
  return undefined;
}
