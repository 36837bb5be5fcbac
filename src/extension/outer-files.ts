import * as vscode from "vscode";
import { isContextFile } from "../workspace/contexts";

type Listener = (uri: vscode.Uri, isDeleted: boolean) => void;

/** The editor watches its own folders only, and a `.probelab.yaml` or a `Chart.yaml` may lie above them. */
export function watchOuterFiles(onChange: Listener): vscode.Disposable {
  let watching = watchAbove(onChange);
  const listener = vscode.workspace.onDidChangeWorkspaceFolders(() => {
    watching.dispose();
    watching = watchAbove(onChange);
  });
  return { dispose: () => vscode.Disposable.from(listener, watching).dispose() };
}

function watchAbove(onChange: Listener): vscode.Disposable {
  const folders = (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) => ancestorsOf(uri));
  const distinct = new Map(folders.map((uri) => [uri.toString(), uri]));
  return vscode.Disposable.from(
    ...[...distinct.values()].flatMap((folder) => {
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, "*"));
      const hear = (on: vscode.Event<vscode.Uri>, isDeleted = false): vscode.Disposable =>
        on((uri) => isContextFile(uri.path) && onChange(uri, isDeleted));
      return [watcher, hear(watcher.onDidChange), hear(watcher.onDidCreate), hear(watcher.onDidDelete, true)];
    }),
  );
}

function ancestorsOf(uri: vscode.Uri): vscode.Uri[] {
  const parent = vscode.Uri.joinPath(uri, "..");
  return parent.path.length < uri.path.length ? [parent, ...ancestorsOf(parent)] : [];
}
