import { parseFile } from "../../releases/layer";
import { isInTopic, keysOf } from "../../releases/markers";
import { type Rendering, tracedLeavesOf } from "../../releases/rendering";
import { endOf, extentOf, leavesOf, startsWith, stepsOf, type Trail } from "../../releases/trail";
import { setValue } from "../../syntax/edits";
import { get, integerOf, isNull, type Node, stringOf } from "../../syntax/tree";
import { nameOf } from "../../util/paths";
import { suggestedFix } from "../rule";
import { defineMergeRule, type SourceProblem } from "./merge-rule";

export const ineffectiveOverride = defineMergeRule({
  id: "ineffective-override",
  severity: "info",
  summary: "An empty mapping, a null or a zero is meant to remove a probe, a handler or a delay, and it stays.",
  why: "Helm and Kustomize merge mappings, and merging `{}` changes nothing. `null` removes a key. Helm 4.2 ignores that `null` in a parent chart's `values.yaml`, though it honours it in a file given with `--values`. A template's `default` takes 0 for no value at all.",
  example: {
    bad: `
      # templates/pod.yaml
      livenessProbe: {{ toJson .Values.livenessProbe }}
      # values.yaml
      livenessProbe:
        httpGet: { path: /livez, port: 8080 }
      # values-prod.yaml
      livenessProbe: {}`,
    good: `
      # templates/pod.yaml
      livenessProbe: {{ toJson .Values.livenessProbe }}
      # values.yaml
      livenessProbe:
        httpGet: { path: /livez, port: 8080 }
      # values-prod.yaml
      livenessProbe: null`,
  },
  *checkRelease(rendering) {
    yield* unremoved(rendering);
    yield* swallowedZeros(rendering);
  },
});

function* unremoved({ bundle: { layers }, landed }: Rendering): Iterable<SourceProblem> {
  for (const [rank, layer] of layers.entries()) {
    const earlier = landed.filter((mark) => layers.indexOf(mark.layer) < rank);
    for (const trail of earlier.length > 0 && layer.role !== "base" ? leavesOf(layer.root) : []) {
      const { node } = endOf(trail);
      if ((node.kind !== "mapping" && !isNull(node)) || !isInTopic(trail)) continue;
      if (layer.role === "patch" && (isNull(node) || layer.root?.kind === "sequence")) continue;
      const keys = keysOf(layer, trail);
      const stays = earlier.find((mark) =>
        layer.role === "patch"
          ? namesOf(mark.layer.root, mark.trail).startsWith(namesOf(layer.root, trail))
          : startsWith(keysOf(mark.layer, mark.trail), keys),
      );
      if (!stays) continue;
      const [name, from] = [keys.at(-1), nameOf(stays.layer.file)];
      const isParent = layer.role.endsWith("default");
      const remedy = isParent
        ? "To remove it, set it to null in a file given with --values."
        : "To remove it, write null.";
      yield {
        file: layer.file,
        range: extentOf(endOf(trail)),
        field: keys.join("."),
        message: isNull(node)
          ? `This helm ignores this null, so "${name}" stays as the subchart has it. ${remedy}`
          : `An empty mapping is merged and changes nothing, so "${name}" stays as ${from} has it. ${remedy}`,
        fixes: isParent ? [] : [suggestedFix("Write null", setValue(parseFile(layer.text), node, null))],
      };
    }
  }
}

function* swallowedZeros({ file, tracer }: Rendering): Iterable<SourceProblem> {
  for (const placed of file.documents) {
    for (const trail of tracedLeavesOf(placed).filter(isInTopic)) {
      const [steps, rendered] = [stepsOf(trail), integerOf(endOf(trail).node)];
      const origin = rendered ? tracer.originOf(placed, steps) : undefined;
      if (!origin?.trail || integerOf(endOf(origin.trail).node) !== 0) continue;
      const { layer, value } = tracer.writingOf(placed, steps) ?? {};
      if (!layer || !value || !/\bdefault\b/.test(layer.text.slice(value.start, value.end))) continue;
      const field = keysOf(origin.layer, origin.trail).join(".");
      yield {
        file: layer.file,
        range: value,
        field,
        message: `${nameOf(origin.layer.file)} sets "${field}" to 0, which "default" takes for no value, so the pod gets ${rendered}. Put the default in values.yaml instead.`,
      };
    }
  }
}

/** The way to a field of an object, with names in place of the indexes that a patch does not share with its base. */
function namesOf(root: Node | undefined, trail: Trail): string {
  const steps = trail.map(({ step, node }) => (typeof step === "number" ? stringOf(get(node, "name")) : step));
  return `${[stringOf(get(root, "metadata", "name")), ...steps].join("/")}/`;
}
