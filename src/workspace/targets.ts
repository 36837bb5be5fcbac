import type { SimulationTarget } from "../analysis/target";
import { kindAndName } from "../kubernetes/object-name";
import { readHealthCheck } from "../manifest/machine-health/health-check";
import { isKnown, type KubernetesObject, probesOf, type Workload } from "../manifest/model";
import { subjectOf } from "../manifest/spec";
import { standInsOf } from "../manifest/stand-ins";
import { meshOf } from "../manifest/traffic/mesh";
import { unplayedFieldsOf } from "../manifest/unplayed";
import { type Range, shifted } from "../syntax/tree";
import { assessmentOf } from "./assessments";
import { withTraffic } from "./routing";
import { type Settings, settingsOf } from "./settings/settings";
import type { SourceDocument, SourceFile } from "./source-file";
import { relatedTo, resourcesOf } from "./source-file";

/** A target, and the text that it was made from. */
export interface LocatedTarget {
  target: SimulationTarget;
  placed: SourceDocument;
  workload?: Workload;
  object?: KubernetesObject;
  /** All of its text, in the file. */
  range: Range;
}

/** Everything in a file that can be simulated, in the file's order. Documents that do not parse are left out. */
export function targetsOf({ documents }: SourceFile): LocatedTarget[] {
  const sound = documents.filter(({ document }) => document.syntaxErrors.length === 0);

  const targets = sound.flatMap((placed) => {
    const settings = settingsOf(placed);
    return [
      ...fullestVariants(placed.document.workloads).map((workload) => workloadTarget(workload, placed, settings)),
      ...onePerPlace(placed.document.objects).flatMap((object) => healthCheckTarget(object, placed, settings)),
    ];
  });
  const uses = new Map<string, number>();
  for (const { target } of targets) {
    const count = (uses.get(target.id) ?? 0) + 1;
    uses.set(target.id, count);
    if (count > 1) target.id += `#${count}`;
  }
  return targets;
}

function workloadTarget(workload: Workload, placed: SourceDocument, settings: Settings): LocatedTarget {
  const { kind, name, containers, object, node, form } = workload;
  const facts = containers.map((container) => [container.name, assessmentOf(placed, workload, container).facts]);
  const resources = resourcesOf(placed, workload);
  const target: SimulationTarget = {
    id: `${kind}/${name}`,
    subject: withTraffic(subjectOf(workload), workload, resources, settings.lagOf(workload)),
    mesh: meshOf(workload, resources)?.name,
    unplayed: unplayedFieldsOf(workload),
    programs: Object.fromEntries(facts),
    version: settings.versionText,
    unknowns: standInsOf(workload),
  };
  const text = object && workload.builtIn && form !== "fragment" ? object.node : node;
  return { target, placed, workload, object, range: shifted(text.range, placed.offset) };
}

function healthCheckTarget(object: KubernetesObject, placed: SourceDocument, settings: Settings): LocatedTarget[] {
  const check = readHealthCheck(object, relatedTo(placed, object, "machine-pool"));
  if (!check) return [];
  const { subject, unknowns } = check;
  const id = kindAndName(object);
  const target: SimulationTarget = {
    id,
    subject,
    programs: {},
    joinsIn: settings.joinsIn(object),
    version: settings.versionText,
    unknowns,
  };
  return [{ target, placed, object, range: shifted(object.node.range, placed.offset) }];
}

/** A template gives a workload once for each choice of branches. The one that shows the most of its probes is played. */
function fullestVariants(workloads: Workload[]): Workload[] {
  const shown = ({ containers }: Workload): number =>
    containers
      .flatMap(probesOf)
      .reduce((sum, probe) => sum + 2 + Number(isKnown(probe.periodSeconds, probe.failureThreshold)), 0);
  const best = new Map<string, Workload>();
  for (const workload of workloads.filter(({ containers }) => containers.length > 0)) {
    const key = `${workload.name} ${(workload.object?.node ?? workload.node).range.start}`;
    const rival = best.get(key);
    if (!rival) best.set(key, workload);
    else if (rival.variant === workload.variant) best.set(`${key} ${workload.node.range.start}`, workload);
    else if (shown(workload) > shown(rival)) best.set(key, workload);
  }
  return [...best.values()];
}

const onePerPlace = (objects: KubernetesObject[]): KubernetesObject[] =>
  [...new Map(objects.toReversed().map((object) => [object.node.range.start, object])).values()].reverse();
