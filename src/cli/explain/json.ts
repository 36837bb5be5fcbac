import type { Explanation } from "../../explain/explanation";

/** Events and conclusions of all pods together, each marked with its pod. Times count from that pod's `origin`. */
export function explanationsAsJson(explanations: Explanation[]): string {
  const events = explanations.flatMap(({ pod, trace }) => trace.events.map((event) => ({ ...event, pod })));
  return `${JSON.stringify({
    events: events.sort((a, b) => a.t - b.t),
    conclusions: explanations.flatMap(({ pod, conclusions }) =>
      conclusions.map((conclusion) => ({ ...conclusion, pod })),
    ),
    pods: explanations.map(({ pod, origin, summary, manifest, comparison, caveats, startsIn, prediction }) => ({
      name: pod,
      origin,
      healthy: summary?.isHealthy ?? false,
      summary: summary?.text,
      manifest:
        manifest?.file === undefined ? undefined : { file: manifest.file, workload: manifest.target.id, ...comparison },
      caveats,
      startsIn: startsIn.map((start) => ({ ...start, atLeast: start.bound === "at-least" })),
      prediction: prediction && {
        kubelet: prediction.trace.kubelet,
        scenario: prediction.scenario,
        parting: prediction.divergence ?? null,
      },
    })),
  })}\n`;
}
