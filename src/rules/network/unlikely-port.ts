import { mentionsPort } from "../../programs/known/row";
import { setValue } from "../../syntax/edits";
import { disagreementsIn } from "../program/disagreement";
import { wrongPort } from "../program/port-not-served";
import { defineRule, suggestedFix } from "../rule";
import { settingsIn } from "./settings";
import { isHook, networkChecksOf } from "./targets";

export const unlikelyPort = defineRule({
  id: "unlikely-port",
  severity: "info",
  summary: "A probe dials a number that no setting mentions, while a setting or a declared port points to another.",
  why: "A number needs no declaration, so this is reported only on further evidence: a setting such as `--port` or `HTTP_PORT` names another port, or the probe and a declared port differ only in the order of their digits, which is a hint. Naming the port keeps the probe in step with it.",
  example: {
    bad: `
      args: [--port=3000]
      ports:
        - { name: web, containerPort: 3000 }
      readinessProbe:
        httpGet: { path: /ready, port: 8080 }`,
    good: `
      args: [--port=3000]
      ports:
        - { name: web, containerPort: 3000 }
      readinessProbe:
        httpGet: { path: /ready, port: web }`,
  },
  *checkContainer(context) {
    const { document, workload, container, configMaps } = context;
    const told = disagreementsIn(context, "port");
    yield* told.flatMap((found) => (found.program ? [] : wrongPort(context, found)));
    if (told.length > 0) return;
    const targets = networkChecksOf(container).filter((target) => !isHook(target));
    if (targets.some(({ declared }) => declared) || !workload.containers.every(({ ports }) => ports.complete)) return;
    for (const { port, dialsPod } of targets) {
      if (typeof port?.value !== "number" || !dialsPod) continue;
      const dialled = port.value;
      const declared = container.ports.items.flatMap(({ number }) => number ?? []);
      const meant = declared.find((number) => digitsOf(number) === digitsOf(dialled));
      if (meant === undefined) continue;
      const mentioned = workload.containers.some(
        (each) =>
          each.ports.items.some(({ number }) => (number ?? dialled) === dialled) ||
          settingsIn(each).some(({ value }) => mentionsPort(value, dialled)),
      );
      const isConfigured = configMaps.some(({ data }) => data.some(({ value }) => mentionsPort(value, dialled)));
      if (mentioned || isConfigured) continue;
      yield {
        range: port.entry.value.range,
        message: `Nothing else in the pod mentions port ${dialled}. Did you mean ${meant}?`,
        severity: "hint",
        fixes: [suggestedFix(`Use ${meant}`, setValue(document, port.entry.value, meant))],
      };
    }
  },
});

const digitsOf = (number: number): string => [...String(number)].sort().join("");
