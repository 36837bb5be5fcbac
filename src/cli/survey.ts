import { parseVersion } from "../kubernetes/version";
import type { Workspace } from "../workspace/workspace";
import { inputFrom, workspaceFor } from "./input";
import type { Io } from "./io";
import type { Options } from "./options";
import { RENDER_OPTIONS } from "./releases";

/** What `lint` and `report` share: both go through whole folders. */
export const SURVEY_OPTIONS = { "starts-in": "time", config: "text", ...RENDER_OPTIONS } as const;

type SurveyOptions = Options<typeof SURVEY_OPTIONS>;

export async function surveyedWorkspace(options: SurveyOptions, operands: string[], io: Io): Promise<Workspace> {
  const note = parseVersion(options.kubernetes ?? "")?.note;
  if (note) io.warn(note);
  const configPath = options.config && (await inputFrom(options.config, io)).path;
  const settings = {
    defaults: { startsIn: options["starts-in"] },
    overrides: { version: options.kubernetes, configPath },
  };
  return workspaceFor(io, settings, operands);
}

/** The user asked for a render, so one that fails is a failure of the command. */
export const mustRender = ({ render, release, values }: SurveyOptions): boolean => Boolean(render ?? release ?? values);
