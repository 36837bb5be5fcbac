import { hasKnativeSchema } from "../../manifest/workloads/knative";
import { setValue } from "../../syntax/edits";
import { get, hasHole } from "../../syntax/tree";
import { nearest } from "../../util/spelling";
import { listed } from "../../util/words";
import { defineRule, suggestedFix } from "../rule";
import { isPortName } from "../validation/invalid-port";
import { effectOfFailing, isHook, type NetworkCheck, networkChecksOf } from "./targets";

export const unknownPortName = defineRule({
  id: "unknown-port-name",
  severity: "warning",
  summary: "A probe or hook names a port that its container does not declare.",
  why: 'Names are looked up in the container\'s own `ports`: not in another container, and not in a Service. The kubelet cannot run such a probe and discards the attempt, so liveness never restarts and readiness never passes. The event says `strconv.Atoi: parsing "http": invalid syntax`.',
  example: {
    bad: `
      ports:
        - { name: web, containerPort: 8080 }
      readinessProbe:
        httpGet: { path: /ready, port: http }`,
    good: `
      ports:
        - { name: web, containerPort: 8080 }
      readinessProbe:
        httpGet: { path: /ready, port: web }`,
  },
  *checkContainer({ document, workload, container }) {
    // A whole container in chart values, such as an extra sidecar, most likely lists all of its ports.
    const isWhole = workload.form === "fragment" && container.image && get(container.node, "name");
    if (!(container.ports.complete || isWhole) || hasKnativeSchema(workload.object)) return;
    for (const target of networkChecksOf(container)) {
      const { port, declared } = target;
      if (typeof port?.value !== "string" || declared || !isPortName(port.value)) continue;
      const name = port.value;
      const own = container.ports.items
        .filter(({ protocol }) => protocol === "TCP")
        .flatMap((each) => each.name ?? each.number ?? []);
      const owner = workload.containers.find(({ ports }) => ports.items.some((each) => each.name === name));
      const number = owner?.ports.items.find((each) => each.name === name)?.number;
      const meant = nearest(
        name,
        own.filter((each) => typeof each === "string"),
      );
      if (!container.ports.complete && !meant) continue;
      const choices = meant && !owner ? [meant] : [...(number ? [number] : []), ...own].slice(0, 4);
      const remedy = owner
        ? `It belongs to "${owner.name}", and names are not shared: use a number.`
        : choices.length > 0
          ? `Did you mean ${listed(choices.map((choice) => JSON.stringify(choice)))}?`
          : "Declare it, or use its number.";
      yield {
        range: port.entry.value.range,
        message: `This container declares no port "${name}", so ${effectOf(target)}.`,
        advice: remedy,
        fixes: choices
          .filter((choice) => !hasHole(String(choice)))
          .map((choice) => suggestedFix(`Use ${JSON.stringify(choice)}`, setValue(document, port.entry.value, choice))),
      };
    }
  },
});

/** A probe that cannot be run counts as nothing at all, which is not the same as failing. */
function effectOf(target: NetworkCheck): string {
  if (isHook(target)) return effectOfFailing(target);
  return target.kind === "liveness"
    ? "the probe never runs and a hang is never restarted"
    : "the pod never becomes ready";
}
