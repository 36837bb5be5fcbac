import { HEALTH_CHECK_SHAPES } from "../../kubernetes/fields/health-check-fields";
import { isHealthCheck } from "../../manifest/kinds";
import type { KubernetesObject } from "../../manifest/model";
import { entryOf, get } from "../../syntax/tree";
import { type SchemaWalk, schemaWalkFrom } from "../validation/schema-walk";

/** The mappings of a MachineHealthCheck's spec, the spec itself first. Nothing for any other object. */
export function schemaWalkOfCheck(object: KubernetesObject): SchemaWalk | undefined {
  if (!isHealthCheck(object)) return undefined;
  const { apiVersion, node } = object;
  const shape = Object.entries(HEALTH_CHECK_SHAPES).find(([version]) => version === apiVersion)?.[1];
  const entry = entryOf(node, "spec");
  return shape && entry?.value.kind === "mapping" ? schemaWalkFrom([{ shape, node: entry.value, entry }]) : undefined;
}

/** A check with no selector at all only makes sense as a patch of one that has it. */
export const isPatch = ({ node }: KubernetesObject): boolean => !get(node, "spec", "selector");
