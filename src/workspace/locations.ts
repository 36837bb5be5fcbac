import type { FieldRef } from "../kubernetes/field-ref";
import { fieldKey } from "../kubernetes/field-ref";
import { probeKey } from "../kubernetes/pod";
import { locate, startOf } from "../manifest/locate";
import { locateInHealthCheck, readHealthCheck } from "../manifest/machine-health/health-check";
import type { KubernetesObject, Workload } from "../manifest/model";
import { probesOf } from "../manifest/model";
import type { Node, Range } from "../syntax/tree";
import { entriesOf, shifted } from "../syntax/tree";
import type { SourceDocument } from "./source-file";
import type { LocatedTarget } from "./targets";

/** A stretch of a file. */
export interface Location {
  file: string;
  range: Range;
}

const locationIn = ({ context, offset }: SourceDocument, range: Range): Location => ({
  file: context.path,
  range: shifted(range, offset),
});

/** The key that sets a field. For one that is left to its default, that of its nearest written parent. */
export function locationOf({ placed, workload, object }: LocatedTarget, field: FieldRef): Location | undefined {
  const range = workload ? locate(workload, field) : object && locateInHealthCheck(object, field);
  return range && locationIn(placed, range);
}

/** The 1-based line of each written field and of each of its parents, by `fieldKey`. */
export function linesOfFields(
  { placed, workload, object }: LocatedTarget,
  lineAt: (offset: number) => number,
): Record<string, number> {
  const fields = workload ? writtenFieldsOf(workload) : writtenFieldsOfCheck(object);
  return Object.fromEntries(fields.map(({ field, range }) => [fieldKey(field), lineAt(placed.offset + range.start)]));
}

function writtenFieldsOfCheck(object: KubernetesObject | undefined): WrittenField[] {
  return Object.entries((object && readHealthCheck(object)?.fields) ?? {}).flatMap(([name, { entry }]) =>
    entry ? [{ field: { owner: true, path: [name] }, range: entry.keyRange }] : [],
  );
}

interface WrittenField {
  field: FieldRef;
  range: Range;
}

function writtenFieldsOf(workload: Workload): WrittenField[] {
  const owner: FieldRef = { owner: true, path: [] };
  const inPod = workload.form === "fragment" ? 0 : 1;
  return [
    ...fieldsBelow(owner, startOf(workload, owner).node, 3),
    ...fieldsBelow({ path: [] }, workload.node, inPod),
    ...workload.containers.flatMap((container) => [
      { field: { container: container.name, path: [] }, range: container.range },
      ...fieldsBelow({ container: container.name, path: [] }, container.node, inPod * 4),
      // Chart values keep their probes under keys of their own.
      ...probesOf(container).flatMap(({ kind, entry, node }) => {
        const field = { container: container.name, path: [probeKey(kind)] };
        return [{ field, range: entry.keyRange }, ...fieldsBelow(field, node, 2)];
      }),
    ]),
  ];
}

function fieldsBelow(parent: FieldRef, node: Node | undefined, depth: number): WrittenField[] {
  return (depth > 0 ? entriesOf(node) : []).flatMap(({ key, keyRange, value }) => {
    const field = { ...parent, path: [...parent.path, key] };
    return [{ field, range: keyRange }, ...fieldsBelow(field, value, depth - 1)];
  });
}
