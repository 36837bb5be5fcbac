import { report, rowsOf } from "../../api/report";
import type { ReportRequest } from "../../api/report-parts";
import { counted } from "../../util/words";
import { operandFrom } from "../input";
import { EXIT, type Io, logFailure, UsageError } from "../io";
import { parseOptions } from "../options";
import { releasesFor, warnOfRendering } from "../releases";
import { FORMATS } from "../report/formats";
import { mustRender, SURVEY_OPTIONS, surveyedWorkspace } from "../survey";

const OPTIONS = { format: ["text", "json", "markdown", "html"], ...SURVEY_OPTIONS } as const;

export async function run(args: string[], io: Io): Promise<number> {
  const { options, operands } = parseOptions(args, OPTIONS);
  const workspace = await surveyedWorkspace(options, operands, io);
  const named = new Set(operands.length > 0 ? operands : ["."]);
  const releases = releasesFor(workspace, options, io) ?? { unrendered: "--no-render is given" };
  const request: ReportRequest = {
    releasesAt: () => releases,
    operands: await Promise.all([...named].map((operand) => operandFrom(operand, io))),
    mustRender: mustRender(options),
    onError: (where, error) => logFailure(io, `playing ${where}`, error),
  };
  const result = await report(workspace, request, (rows) => io.progress(`Played ${counted(rows, "workload")} so far`));
  const failures = result.omissions.filter(({ isFailure }) => isFailure);
  for (const { message } of failures) warnOfRendering(`probelab: ${message}`, io);
  if (options.release !== undefined && failures.length === 0 && !rowsOf(result).some(({ release }) => release))
    throw new UsageError(`No chart or overlay here has a release "${options.release}" with a workload.`);
  await io.write(FORMATS[options.format ?? "text"](result, io));
  return failures.length > 0 ? EXIT.failed : EXIT.done;
}
