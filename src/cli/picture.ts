import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Choices } from "../timeline/choices";
import type { PageAssets } from "../timeline/export/html";
import { exportHtml } from "../timeline/export/html";
import { exportSvg } from "../timeline/export/svg";
import type { Picture } from "../timeline/picture";
import type { TimelineInput } from "../timeline/protocol";
import { drawInTerminal } from "../timeline/terminal";
import type { Io } from "./io";
import { painter } from "./paint";

export const drawnFor = (io: Io, picture: Picture, choices: Choices): string =>
  drawInTerminal(picture, choices, { columns: io.columns, paint: painter(io.colour) });

/** The page that the editor exports. It plays `input` itself; `picture` is what it shows without scripts. */
export function pageOf(input: TimelineInput, picture: Picture, choices: Choices, io: Io): string {
  return exportHtml(input, timelineAssets(io), exportSvg(picture, choices), choices);
}

export const assetOf = (path: string, io: Io): string => readFileSync(join(io.home, path), "utf8");

export const timelineAssets = (io: Io): PageAssets => ({
  script: assetOf("dist/timeline.js", io),
  style: assetOf("media/timeline.css", io),
});
