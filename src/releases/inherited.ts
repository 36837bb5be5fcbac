import { readDocument } from "../manifest/document";
import type { Document, Manifest, PlacedDocument } from "../manifest/model";
import { containersIn } from "../manifest/model";
import { splitDocuments } from "../syntax/parse/split";
import { contains, encloses, entryOf, shifted } from "../syntax/tree";
import { EVERYTHING } from "../workspace/settings/directive-scope";
import type { Statement } from "../workspace/settings/directives";
import { statementsIn } from "../workspace/settings/directives";
import type { Bundle, Layer } from "./layer";
import { holdsValues } from "./layer";
import type { Tracer } from "./origin";
import { layersOfObject, sameTrailIn } from "./patches";
import type { Trail } from "./trail";
import { endOf, extentOf, stepsOf, trailAround } from "./trail";

// Helm prints a template's comments, but those of values, bases and patches are lost in rendering.

/** The directives that concern a layer, with their scopes as offsets in its file. */
function directivesOf({ text, root, role }: Layer): Statement[] {
  if (!text.includes("probelab") || role === "template") return [];
  const pieces = splitDocuments(text);
  const piece = root ? pieces.findLast(({ offset }) => offset <= root.range.start) : pieces[0];
  if (!piece) return [];
  return statementsIn(readDocument(piece.text))
    .statements.filter(({ isAnnotation }) => !isAnnotation || role === "override")
    .map((statement) => ({ ...statement, scope: shifted(statement.scope, piece.offset) }));
}

/** The Kubernetes version that a release's values state. */
export function statedVersionIn({ layers }: Bundle): string | undefined {
  const all = layers.filter(holdsValues).flatMap(directivesOf);
  return all.findLast((statement) => statement.name === "kubernetes")?.version;
}

/** For each rendered document, what its sources' directives say of it. Those of a later layer come first. */
export function inheritedStatements(
  { layers }: Bundle,
  { documents }: Manifest,
  tracer: Tracer,
  leavesOf: (placed: PlacedDocument) => Trail[],
): Map<Document, Statement[]> {
  const stated = layers.toReversed().flatMap((layer) => directivesOf(layer).map((statement) => ({ layer, statement })));
  const inherit = (placed: PlacedDocument, layer: Layer, statement: Statement): Statement[] => {
    const { scope } = statement;
    const isWhole = !layer.root || encloses(scope, layer.root.range);
    const isAbove = holdsValues(layer) && (layer.role === "override" || placed.source?.startsWith(`${layer.source}/`));
    const isOwn = !holdsValues(layer) && layersOfObject(layers, placed).includes(layer);
    if ((isWhole && (isAbove || (isOwn && layer.role === "base"))) || (statement.name === "kubernetes" && isOwn))
      return [{ ...statement, scope: EVERYTHING }];
    const containers = containersIn(placed.document);
    const covered = containers.filter(({ node }) => {
      const own = isOwn && sameTrailIn(layer.root, trailAround(placed.document.roots[0], node.range));
      return own && (statement.name === "starts-in" ? overlaps(own) : encloses(scope, endOf(own).node.range));
    });
    function overlaps(own: Trail): boolean {
      const { range } = endOf(own).node;
      return contains(scope, range.start) || contains(range, scope.start);
    }
    const fields = leavesOf(placed).filter((trail) => {
      const origin = tracer.originOf(placed, stepsOf(trail));
      return origin?.layer.file === layer.file ? contains(scope, origin.range.start) : isOverridden(placed, trail);
    });
    /** A directive on a default holds for the probe, whoever sets its values in the end. */
    function isOverridden(within: PlacedDocument, trail: Trail): boolean {
      const origin = holdsValues(layer) ? tracer.originOf(within, stepsOf(trail)) : undefined;
      const keys = origin?.trail && [...origin.layer.prefix, ...stepsOf(origin.trail)].slice(layer.prefix.length);
      let node = layer.root;
      for (const key of keys ?? []) {
        const entry = entryOf(node, String(key));
        if (entry && contains(scope, entry.keyRange.start)) return true;
        node = entry?.value;
      }
      return false;
    }
    return [...covered.map(({ node }) => node.range), ...fields.map((trail) => extentOf(endOf(trail)))].map(
      (range) => ({ ...statement, scope: range }),
    );
  };
  return new Map(
    documents.map((placed) => [
      placed.document,
      stated.flatMap(({ layer, statement }) => inherit(placed, layer, statement)),
    ]),
  );
}
