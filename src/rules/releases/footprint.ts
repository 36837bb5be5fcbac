import { probesOf } from "../../manifest/model";
import { topicOf } from "../../releases/anchors";
import { holdsValues } from "../../releases/layer";
import { keysOf } from "../../releases/markers";
import { layersOfObject } from "../../releases/patches";
import { locateInSources } from "../../releases/placement";
import type { Rendering } from "../../releases/rendering";
import { writingIn } from "../../releases/values";
import type { Location } from "../../workspace/locations";

/** The parts of its sources that a release speaks for. */
export interface Footprint {
  /** Here the rendered pod is checked in place of the text. */
  covered: Location[];
  /** The values that reached the output. */
  read: Location[];
  /** Where each rendered probe is mainly set. */
  probes: Location[];
}

export function footprintOf(rendering: Rendering): Footprint {
  const { documents } = rendering.file;
  return {
    covered: rendering.release.tool === "helm" ? coveredInChart(rendering) : coveredInOverlay(rendering),
    read: rendering.landed.map(({ layer, node }) => ({ file: layer.file, range: node.range })),
    probes: documents.flatMap((placed) =>
      placed.document.workloads
        .flatMap(({ containers }) => containers.flatMap(probesOf))
        .map(({ entry }) => locateInSources(rendering, placed, entry.keyRange))
        // A file of helpers is not checked by itself, so its probes count for the chart.
        .map(({ file, range }) => ({ file: file.endsWith(".tpl") ? rendering.release.mainFile : file, range })),
    ),
  };
}

/** The lines of templates that were printed, and in each values file the probes of which any value was read. */
function coveredInChart({ printed, landed, bundle }: Rendering): Location[] {
  const probes = new Map(
    landed.flatMap(({ layer, trail }) => {
      const keys = topicOf(keysOf(layer, trail));
      return keys.length > 0 ? [[keys.join("."), keys] as const] : [];
    }),
  );
  const inValues = bundle.layers.filter(holdsValues).flatMap((layer) =>
    [...probes.values()].flatMap((keys) => {
      const range = writingIn(layer, keys)?.range;
      return range ? { file: layer.file, range } : [];
    }),
  );
  return [...inValues, ...[...printed].flatMap(([file, ranges]) => ranges.map((range) => ({ file, range })))];
}

function coveredInOverlay({ file: { documents }, bundle, landed }: Rendering): Location[] {
  const layers = new Set([
    ...documents.flatMap((placed) => layersOfObject(bundle.layers, placed)),
    ...landed.map(({ layer }) => layer),
  ]);
  return [...layers].flatMap(({ file, root }) => (root ? { file, range: root.range } : []));
}
