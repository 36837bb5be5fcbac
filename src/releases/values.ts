import type { Node } from "../syntax/tree";
import { isNull } from "../syntax/tree";
import type { Bundle, Layer } from "./layer";
import { holdsValues } from "./layer";
import type { Origin } from "./origin";
import { originAt } from "./origin";
import type { Step, Trail } from "./trail";
import { follow, startsWith } from "./trail";

// What a release's values say once they are merged. Keys count from the top chart's values.

/** As far as some keys lead in one layer. Nothing if they are another chart's. */
export function trailIn({ root, prefix }: Layer, keys: Step[]): Trail | undefined {
  return startsWith(keys, prefix) ? follow(root, keys.slice(prefix.length)) : undefined;
}

/** Where a layer writes just these keys. */
export function writingIn(layer: Layer, keys: Step[]): Origin | undefined {
  const trail = trailIn(layer, keys);
  return trail?.length && trail.length + layer.prefix.length === keys.length ? originAt(layer, trail) : undefined;
}

/** Whether a layer sets these keys, or replaces all that is above them with null, a scalar or a list. */
export function sets(layer: Layer, keys: Step[]): boolean {
  const trail = trailIn(layer, keys) ?? [];
  if (trail.length === 0) return false;
  return trail.length + layer.prefix.length === keys.length || trail.some(({ node }) => node.kind !== "mapping");
}

/** Where the values have their last word on some keys, if that is not said of something above them. */
export function settingOf({ layers }: Bundle, keys: Step[]): Origin | undefined {
  const layer = layers.findLast((each) => holdsValues(each) && sets(each, keys));
  return layer && writingIn(layer, keys);
}

/** From the last layer that has it. A mapping is that layer's part alone. */
export function valueAt(bundle: Bundle, keys: Step[]): Node | undefined {
  const node = settingOf(bundle, keys)?.trail?.at(-1)?.node;
  return isNull(node) ? undefined : node;
}

/** The keys of the outermost `enabled: false` that stands beside a value or above it. */
export function switchedOffBy(bundle: Bundle, keys: Step[]): Step[] | undefined {
  return keys
    .map((_, depth) => [...keys.slice(0, depth), "enabled"])
    .find((each) => {
      const flag = valueAt(bundle, each);
      return flag?.kind === "scalar" && String(flag.value) === "false";
    });
}

/** Whether a later layer or a parameter has the last word on these keys. */
export function isOverridden({ layers, release }: Bundle, layer: Layer, keys: Step[]): boolean {
  return (
    layers.slice(layers.indexOf(layer) + 1).some((each) => holdsValues(each) && sets(each, keys)) ||
    (release.parameters ?? []).some((parameter) => startsWith(keys, parameter.replace(/[=[].*/s, "").split(".")))
  );
}
