import type { PlacedDocument } from "../manifest/model";
import { holdsValues } from "./layer";
import { isTopicKey, keysOf } from "./markers";
import type { Origin } from "./origin";
import { originAt } from "./origin";
import { layersOfObject, sameTrailIn } from "./patches";
import { originsBelow } from "./placement";
import type { Rendering } from "./rendering";
import type { Step } from "./trail";
import { follow } from "./trail";
import { writingIn } from "./values";

/** The keys of the probe or the hook that some value lies in. */
export function topicOf(keys: Step[]): Step[] {
  return keys.slice(0, keys.slice(0, -1).findLastIndex(isTopicKey) + 1 || keys.findIndex(isTopicKey) + 1);
}

/** The entries of one file that stand for a rendered probe or hook, whether or not their values win. */
export function anchorsOf(rendering: Rendering, placed: PlacedDocument, steps: Step[], file: string): Origin[] {
  const { bundle, tracer, release } = rendering;
  const origins = originsBelow(rendering, placed, steps).map(({ origin }) => origin);
  const found =
    release.tool === "helm"
      ? [
          tracer.writingOf(placed, steps),
          ...origins.flatMap((origin) => {
            const keys = topicOf(keysOf(origin.layer, origin.trail ?? []));
            return bundle.layers
              .filter(holdsValues)
              .map((layer) => (layer.file === file ? writingIn(layer, keys) : undefined));
          }),
        ]
      : [
          ...layersOfObject(bundle.layers, placed).map((layer) => {
            const trail = sameTrailIn(layer.root, follow(placed.document.roots[0], steps));
            return trail && originAt(layer, trail);
          }),
          // An operation of a JSON patch.
          ...origins.map(({ layer, trail }) =>
            layer.root?.kind === "sequence" && trail ? originAt(layer, trail.slice(0, 1)) : undefined,
          ),
        ];
  const own = found.filter((origin): origin is Origin => origin?.layer.file === file);
  return [...new Map(own.map((origin) => [origin.range.start, origin])).values()];
}
