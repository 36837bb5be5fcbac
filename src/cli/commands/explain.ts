import { explainOutput } from "../../api/explain";
import type { Explanation } from "../../explain/explanation";
import { parseVersion } from "../../kubernetes/version";
import { observedPicture } from "../../timeline/picture";
import type { EvidenceInput } from "../../timeline/protocol";
import { explanationsAsJson } from "../explain/json";
import { sourcesFrom } from "../explain/sources";
import { explanationsAsText } from "../explain/text";
import { operandFrom, STDIN, workspaceFor } from "../input";
import { EXIT, type Io, UsageError } from "../io";
import { parseOptions } from "../options";
import { pageOf } from "../picture";
import { releasesFor } from "../releases";

const OPTIONS = {
  manifest: "text",
  "no-manifest": "flag",
  "no-render": "flag",
  pod: "text",
  format: ["text", "json", "html"],
} as const;

/** A page and the JSON are made to be sent to others. */
const withoutPaths = (explanation: Explanation): Explanation => ({
  ...explanation,
  conclusions: explanation.conclusions.map((each) => ({
    ...each,
    links: each.links?.map(({ path, ...link }) => link),
  })),
});

export async function run(args: string[], io: Io): Promise<number> {
  const { options, operands } = parseOptions(args, OPTIONS);
  const { pod, format = "text" } = options;
  if (operands.length === 0) throw new UsageError("explain takes files of cluster output, or - for standard input.");
  if (options.manifest === STDIN && operands.includes(STDIN))
    throw new UsageError("Standard input can be the evidence or the manifest, not both.");
  if (options.manifest !== undefined && options["no-manifest"])
    throw new UsageError("Give either --manifest or --no-manifest.");

  const manifest = options["no-manifest"] ? undefined : await operandFrom(options.manifest ?? ".", io);
  const isGuess = options.manifest === undefined;
  const version = parseVersion(options.kubernetes ?? "");
  if (version?.note) io.warn(version.note);
  const sources = sourcesFrom(operands, io);
  const workspace = workspaceFor(io, {}, options.manifest === undefined ? [] : [options.manifest]);
  const releases = releasesFor(workspace, options, io);
  const found = await explainOutput(workspace, { sources, pod, manifest, isGuess, releases, version });
  const explanations = found.map(withoutPaths);
  const title = sources.map(({ name }) => name).join(", ");
  const page: EvidenceInput = { mode: "explain", title, source: title, observations: explanations };
  if (format === "html") await io.write(pageOf(page, observedPicture(explanations[0] as Explanation), {}, io));
  else if (format === "json") await io.write(explanationsAsJson(explanations));
  else await io.write(explanationsAsText(explanations, io));
  return EXIT.done;
}
