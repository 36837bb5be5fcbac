import { kindAndName } from "../../kubernetes/object-name";
import { mentionsPort } from "../../programs/known/row";
import { holdsValues } from "../../releases/layer";
import { isInTopic, isTopicKey, keysOf } from "../../releases/markers";
import type { Origin } from "../../releases/origin";
import { lastPatchOf, layersOfObject, sameTrailIn } from "../../releases/patches";
import { headOf, originsBelow } from "../../releases/placement";
import type { RenderedContainer, Rendering } from "../../releases/rendering";
import { containersOf } from "../../releases/rendering";
import type { Step } from "../../releases/trail";
import { endOf, follow, leavesOf, nodeAt, textOfNode } from "../../releases/trail";
import { trailIn } from "../../releases/values";
import type { Node } from "../../syntax/tree";
import { get } from "../../syntax/tree";
import { nameOf } from "../../util/paths";
import type { NetworkCheck } from "../network/targets";
import { isHook, networkChecksOf } from "../network/targets";
import { defineMergeRule } from "./merge-rule";

const chartDialling = (port: string): string => `
      # templates/pod.yaml
      args: [--listen, "{{ .Values.port }}"]
      readinessProbe:
        httpGet:
          path: /ready
          port: ${port}
      # values.yaml
      port: 3000
      # values-prod.yaml
      port: 4000`;

export const portLeftBehind = defineMergeRule({
  id: "port-left-behind",
  severity: "info",
  summary: "An override or a patch moves a port, and either the probe or the container does not move with it.",
  why: "The two agreed in the defaults or the base only because both had the same number. A probe that dials a named port, or reads the same value as the container, stays in step.",
  example: { bad: chartDialling("3000"), good: chartDialling("{{ .Values.port }}") },
  yieldsTo: ["unlikely-port", "port-not-served", "outer-port-in-probe"],
  *checkRelease(rendering) {
    const find = rendering.release.tool === "helm" ? inChart : inOverlay;
    for (const rendered of containersOf(rendering)) {
      const { workload, container } = rendered;
      for (const check of networkChecksOf(container)) {
        const found =
          check.number && check.dialsPod && !isHook(check) && find(rendering, rendered, check, check.number);
        if (!found) continue;
        const { origin, message } = found;
        const about = { workload: kindAndName(workload), container: container.name, field: "ports" };
        yield { file: origin.layer.file, range: headOf(origin), message, ...about };
      }
    }
  },
});

type Finder = (
  rendering: Rendering,
  rendered: RenderedContainer,
  check: NetworkCheck,
  dialled: number,
) => { origin: Origin; message: string } | undefined;

/** Those outside probes and hooks. */
const textsIn = (node: Node | undefined): string[] =>
  [...leavesOf(node)].filter((trail) => !isInTopic(trail)).map((trail) => textOfNode(endOf(trail).node) ?? "");

const mentionIn = (node: Node | undefined, port: number): string | undefined =>
  textsIn(node).find((text) => mentionsPort(text, port));

const podSpecOf = ({ placed, steps }: RenderedContainer): Node | undefined =>
  nodeAt(placed.document.roots[0], steps.slice(0, -2));

const SETTINGS = ["args", "command", "env"];

const inOverlay: Finder = ({ bundle: { layers } }, rendered, _, dialled) => {
  const { placed, container, steps } = rendered;
  const base = layersOfObject(layers, placed).find(({ role }) => role === "base");
  const before = sameTrailIn(base?.root, follow(placed.document.roots[0], steps))?.at(-1)?.node;
  const isStillSet = SETTINGS.some((key) => mentionIn(get(container.node, key), dialled));
  const keys = [...(isStillSet ? [] : SETTINGS), ...(mentionIn(podSpecOf(rendered), dialled) ? [] : ["ports"])];
  for (const key of keys) {
    const was = mentionIn(get(before, key), dialled);
    const origin = was && lastPatchOf(layers, placed, [...steps, key]);
    // The same option with a variable for its value may well say the same.
    const option = /^-[\w.-]+=/.exec(was ?? "")?.[0];
    if (!origin || textsIn(get(container.node, key)).some((text) => text.startsWith(`${option}$`))) continue;
    const what = was === String(dialled) ? `port ${dialled}` : `"${was.trim().split("\n")[0]}"`;
    const message = `This patch takes ${what} out of "${key}", but a probe of "${container.name}" still dials ${dialled}. Check that the program still listens there.`;
    return { origin, message };
  }
  return undefined;
};

/** A port in the values that is laid over another. */
function moveOf(
  { bundle }: Rendering,
  { layer, trail }: Origin,
): { keys: Step[]; from: number; to: number } | undefined {
  if (!trail) return undefined;
  const keys = keysOf(layer, trail);
  const earlier = bundle.layers.slice(0, bundle.layers.indexOf(layer)).filter(holdsValues);
  const [from = 0] = earlier.flatMap((each) => Number(textOfNode(trailIn(each, keys)?.at(-1)?.node)) || []);
  const to = Number(textOfNode(endOf(trail).node));
  return from && to && from !== to && /port/i.test(keys.slice(-2).join()) ? { keys, from, to } : undefined;
}

const inChart: Finder = (rendering, rendered, { kind, handler }, dialled) => {
  const { placed, container, steps } = rendered;
  if (mentionIn(podSpecOf(rendered), dialled)) return undefined;
  const port = [...steps, `${kind}Probe`, handler.type, "port"];
  const [own, line] = [rendering.tracer.originOf(placed, port), rendering.tracer.writingOf(placed, port)];
  const ownMove = own && moveOf(rendering, own);
  // A port that is set for the probe alone was chosen for it.
  if (own && ownMove && !ownMove.keys.some(isTopicKey) && mentionIn(container.node, ownMove.from)) {
    const message = `This probe follows "${ownMove.keys.join(".")}" to ${dialled}, but "${container.name}" keeps port ${ownMove.from}. Dial the container's own port.`;
    return { origin: line ?? own, message };
  }
  for (const { origin } of ["ports", ...SETTINGS].flatMap((key) => originsBelow(rendering, placed, [...steps, key]))) {
    const move = moveOf(rendering, origin);
    if (move?.from !== dialled) continue;
    const fact = `${nameOf(origin.layer.file)} moves "${move.keys.join(".")}" to ${move.to}, but a probe of "${container.name}" still dials ${dialled}.`;
    return own?.layer.role === "template"
      ? { origin: own, message: `${fact} Read that value here, or use the port's name.` }
      : { origin, message: `${fact} Set the probe's port too.` };
  }
  // The chart's own default may have moved away from the number in its template.
  const [declared, ...others] = container.ports.items;
  const origin = rendering.tracer.originOf(placed, [...steps, "ports", 0, "containerPort"]);
  const isKnownElsewhere = rendering.file.documents.some(({ document }) => mentionIn(document.roots[0], dialled));
  if (own?.layer.role !== "template" || own.isComputed || !origin?.trail || others.length > 0) return undefined;
  if (isKnownElsewhere || /metric|prom/i.test(`${declared?.name} ${keysOf(origin.layer, origin.trail)}`))
    return undefined;
  const message = `"${container.name}" takes its only port, ${declared?.number}, from "${keysOf(origin.layer, origin.trail).join(".")}", and nothing else mentions ${dialled}. Read that value here, or use the port's name.`;
  return { origin: own, message };
};
