import { parseFile } from "../../releases/layer";
import { endOf, stepsOf, trailAround } from "../../releases/trail";
import { setValue } from "../../syntax/edits";
import { entryOf } from "../../syntax/tree";
import { nearest } from "../../util/spelling";
import { listed } from "../../util/words";
import { suggestedFix } from "../rule";
import { defineMergeRule } from "./merge-rule";

const withPatchFor = (name: string): string => `
      # pod.yaml
      apiVersion: v1
      kind: Pod
      metadata: { name: shop }
      spec:
        containers:
          - name: api
            image: shop:1
      # kustomization.yaml
      resources: [pod.yaml]
      patches:
        - patch: |
            apiVersion: v1
            kind: Pod
            metadata: { name: shop }
            spec:
              containers:
                - name: ${name}
                  readinessProbe:
                    httpGet: { path: /ready, port: 8080 }`;

export const patchAddsContainer = defineMergeRule({
  id: "patch-adds-container",
  severity: "error",
  summary: "A patch names a container that its base does not have.",
  why: "Containers are merged by name, so the patch adds a new one with no image, which the API server rejects. The container that was meant keeps its old probes.",
  example: { bad: withPatchFor("shop"), good: withPatchFor("api") },
  *checkRelease({ file, tracer }) {
    for (const placed of file.documents) {
      for (const { containers, kind, name: owner } of placed.document.workloads.filter(({ builtIn }) => builtIn)) {
        const real = containers.filter(({ node }) => entryOf(node, "image")).map(({ name }) => name);
        for (const { name, range } of containers.filter((each) => real.length > 0 && !real.includes(each.name))) {
          const origin = tracer.originOf(placed, stepsOf(trailAround(placed.document.roots[0], range)));
          if (origin?.layer.role !== "patch" || !origin.trail) continue;
          const { node } = endOf(origin.trail);
          const meant = [nearest(name, real) ?? real].flat();
          yield {
            file: origin.layer.file,
            range: node.range,
            field: name,
            message: `${kind}/${owner} has no container "${name}", so this patch adds one with no image. Did you mean ${listed(meant.map((each) => `"${each}"`))}?`,
            fixes: meant.map((each) =>
              suggestedFix(`Use "${each}"`, setValue(parseFile(origin.layer.text), node, each)),
            ),
          };
        }
      }
    }
  },
});
