import * as vscode from "vscode";

export const CANNOT_RENDER = "helm and kustomize cannot run here";

/** Why helm and kustomize may not be run for a file or a folder, as a clause. Nothing if they may. */
export function whyNotRendered(uri: vscode.Uri | undefined): string | undefined {
  if (uri && uri.scheme !== "file") return CANNOT_RENDER;
  if (!vscode.workspace.isTrusted) return "this workspace is not trusted";
  const isOn = vscode.workspace.getConfiguration("probelab", uri).get("render", true);
  return isOn ? undefined : "the setting probelab.render is off";
}
