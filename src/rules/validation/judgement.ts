import { type Feature, hasFeature, knowsFeature } from "../../kubernetes/features";
import { membersOf } from "../../kubernetes/fields";
import { type KubernetesVersion, NEWEST_VERSION } from "../../kubernetes/version";
import type { Document, Workload } from "../../manifest/model";
import { conditionsIn } from "../../syntax/editing/expectation";
import {
  type Entry,
  entryOf,
  isNull,
  isTemplated,
  type Mapping,
  type Node,
  type Range,
  stringOf,
} from "../../syntax/tree";
import type { Severity } from "../../workspace/settings/severity";
import type { WorkloadContext } from "../rule";
import type { SchemaNode, UnknownKey } from "./schema-walk";

/** A custom resource's pod is refused only later, when its controller creates it, and may be rewritten first. */
export const rejection = ({ builtIn, form }: Workload): Severity =>
  builtIn || form === "fragment" ? "error" : "warning";

/** With no version stated, the newest one judges. */
export const isOn = (version: KubernetesVersion | undefined, feature: Feature): boolean =>
  hasFeature(version ?? NEWEST_VERSION, feature);

/**
 * How grave a bad value in this field is. It is none at all where the stated version drops the field before it
 * validates, or refuses the field itself: other rules report those.
 */
export function severityOfValue(
  { workload, version }: WorkloadContext,
  { place, entry }: UnknownKey,
): Severity | undefined {
  for (let step: Pick<SchemaNode, "parent" | "entry"> = { parent: place, entry }; step.parent; step = step.parent) {
    const feature = step.entry && membersOf(step.parent.shape).get(step.entry.key)?.doc?.feature;
    if (feature && !isOn(version, feature)) return version ? undefined : "warning";
  }
  return rejection(workload);
}

/** Whether the stated version has the field, and throws it away. */
export const isDropped = (version: KubernetesVersion | undefined, feature: Feature | undefined): boolean =>
  version !== undefined && feature !== undefined && knowsFeature(version, feature) && !hasFeature(version, feature);

/** The entry, unless it is absent or null. */
export function setEntry(mapping: Node | undefined, key: string): Entry | undefined {
  const entry = entryOf(mapping, key);
  return entry && !isNull(entry.value) ? entry : undefined;
}

/** Whether the mapping certainly has no value for the key. */
export const lacks = (mapping: Mapping, key: string): boolean => !mapping.open && !setEntry(mapping, key);

/** A string that no template or substitution still has to fill in. */
export function literalOf(workload: Workload, node: Node | undefined): string | undefined {
  const text = isTemplated(node) ? undefined : stringOf(node);
  return text !== undefined && workload.form !== "complete" && /\{\{|\$[{(]/.test(text) ? undefined : text;
}

/** The value where it is written out, and otherwise the key. */
export function valueRange({ value, keyRange, alias }: Entry): Range {
  return alias ?? (value.kind === "scalar" && value.range.end > value.range.start ? value.range : keyRange);
}

/** Where to report on a mapping as a whole. */
export const rangeOf = ({ entry, node }: SchemaNode): Range =>
  (entry?.value === node ? entry.keyRange : node.entries[0]?.keyRange) ?? node.range;

/** Whether the entry is written at an anchor, where it may be right for the mapping that it was meant for. */
export const isBorrowed = ({ place, entry }: UnknownKey): boolean => Boolean(entry.merged || place.entry?.alias);

/** The entry has a condition of its own, or lies under one in a template that asks for the version. */
export const mayDependOnVersion = (document: Document, { branch, keyRange }: Entry): boolean =>
  branch !== undefined || (/kubeVersion/i.test(document.text) && conditionsIn(document)(keyRange) !== 0);
