import type { Input } from "../../api/input";
import { placesIn } from "../../api/input";
import type { LintRequest } from "../../api/lint";
import { lint } from "../../api/lint";
import { visible } from "../../util/escape";
import { counted } from "../../util/words";
import { firstUndecoded } from "../../workspace/files";
import { isAtLeast, SEVERITIES } from "../../workspace/settings/severity";
import { operandFrom, STDIN, writeInput } from "../input";
import { EXIT, type Io, logFailure, UsageError } from "../io";
import { DEFAULT_BASELINE, openBaseline } from "../lint/baseline-file";
import { githubFormat } from "../lint/formats/github";
import { jsonFormat } from "../lint/formats/json";
import { sarifFormat } from "../lint/formats/sarif";
import { textFormat } from "../lint/formats/text";
import { reportsOf } from "../lint/report";
import { summaryOf } from "../lint/summary";
import { addToTally, emptyTally } from "../lint/tally";
import { type Options, parseOptions } from "../options";
import { releasesFor, warnOfRendering } from "../releases";
import { mustRender, SURVEY_OPTIONS, surveyedWorkspace } from "../survey";

const FORMATS = { text: textFormat, json: jsonFormat, sarif: sarifFormat, github: githubFormat };

const OPTIONS = {
  format: ["text", "json", "sarif", "github"],
  "fail-on": SEVERITIES,
  hints: "flag",
  verbose: "flag",
  fix: "flag",
  "stdin-filename": "text",
  baseline: "text",
  "update-baseline": "flag",
  ...SURVEY_OPTIONS,
} as const;

export async function run(args: string[], io: Io): Promise<number> {
  const { options, operands } = parseOptions(args, OPTIONS);
  refuseConflicts(options, operands);
  const workspace = await surveyedWorkspace(options, operands, io);
  const isUpdating = options["update-baseline"] === true;
  const baseline =
    options.baseline || isUpdating
      ? await openBaseline(options.baseline ?? DEFAULT_BASELINE, isUpdating, io)
      : undefined;

  const releases = releasesFor(workspace, options, io);
  const results = lint(workspace, { ...(await requestFrom(options, operands, io)), releases });
  const isVerbose = options.verbose === true;
  // What fails the run is never hidden.
  const listsHints = isVerbose || options.hints === true || options["fail-on"] === "hint";
  const format = FORMATS[options.format ?? "text"]({ colour: io.colour, listsHints, isVerbose });
  const tally = emptyTally();
  let [reported, hasFailed] = [0, false];
  await io.write(format.begin);
  for await (const result of results) {
    addToTally(result, tally);
    if (result.type === "note" || (result.type === "failed" && result.doing === "rendering"))
      warnOfRendering(`probelab: ${result.message}`, io);
    else if (result.type === "failed") io.warn(visible(`probelab: ${result.message}`));
    hasFailed ||= result.type === "failed";
    if (result.type !== "checked") continue;
    warnOfUndecoded(result.input, io);
    const { input, findings, isGoverningConfig } = result;
    const fresh = (!isGoverningConfig && baseline?.sift(input.path, findings, result.isUnasked)) || findings;
    tally.baselined += findings.length - fresh.length;
    for (const { severity } of fresh) tally.findings[severity]++;
    const printed = reportsOf(fresh, result)
      .map((report) => format.finding(report, reported++ === 0))
      .join("");
    if (printed) await io.write(printed);
    io.progress(`Checked ${counted(tally.files, "file")} so far`);
  }
  await baseline?.finish();
  await io.write(format.end(tally));
  if (options.format === "json" || options.format === "sarif") io.warn(summaryOf(tally, isVerbose));
  if (options.release !== undefined && tally.rendered === 0 && !hasFailed)
    throw new UsageError(`No chart or overlay here has a release "${options.release}".`);
  if (hasFailed) return EXIT.failed;
  const fails = SEVERITIES.some(
    (severity) => tally.findings[severity] > 0 && isAtLeast(severity, options["fail-on"] ?? "warning"),
  );
  return fails ? EXIT.found : EXIT.done;
}

async function requestFrom(options: Options<typeof OPTIONS>, named: string[], io: Io): Promise<LintRequest> {
  const stdinName = options["stdin-filename"];
  const operands = new Set(named.length > 0 ? named : [stdinName ? STDIN : "."]);
  return {
    operands: await Promise.all([...operands].map((operand) => operandFrom(operand, io, stdinName))),
    writeFixed: options.fix && writeInput,
    mustRender: mustRender(options),
    onRuleError: (rule, name, error) => logFailure(io, `checking ${rule} in ${name}`, error),
  };
}

function warnOfUndecoded(input: Input, io: Io): void {
  const offset = firstUndecoded(input);
  if (offset === undefined) return;
  io.warn(visible(`${placesIn(input)(offset)}: this is not UTF-8. The rest was checked. Save the file as UTF-8.`));
}

function refuseConflicts(options: Options<typeof OPTIONS>, operands: string[]): void {
  const readsStdin = operands.includes(STDIN) || (operands.length === 0 && options["stdin-filename"]);
  if (options.fix && readsStdin) throw new UsageError("--fix changes files, so it cannot work on standard input.");
}
