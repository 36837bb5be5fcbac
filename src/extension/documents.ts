import * as vscode from "vscode";
import { findingsOf } from "../language/diagnostics";
import { type EditorSettings, readEditorSettings } from "../language/editor-settings";
import { Pace } from "../language/pace";
import type { Host } from "../language/service";
import { LanguageService } from "../language/service";
import type { Source, Text } from "../language/source";
import { getOrCompute } from "../util/cache";
import { isAtOrBelow } from "../util/paths";
import type { Defaults, FileContext } from "../workspace/context";
import type { Render } from "../workspace/renderable";
import type { DiskChange } from "../workspace/workspace";
import { toPosition } from "./convert";
import { editorFiles, isInFileSystem, pathOf, uriOf } from "./files";
import type { Log } from "./log";
import { whyNotRendered } from "./may-render";
import { watchOuterFiles } from "./outer-files";
import { warn } from "./words";

const LANGUAGES = ["yaml", "json", "jsonc", "helm", "jinja", "jinja-yaml", "ansible", "ansible-jinja"];

export const SELECTOR: vscode.DocumentSelector = [
  ...LANGUAGES,
  // Templates have no language of their own until some extension gives them one.
  { language: "plaintext", pattern: "**/*.{yaml,yml}.{j2,jinja,jinja2,gotmpl,tpl}" },
];

export const isSupported = (document: vscode.TextDocument): boolean => vscode.languages.match(SELECTOR, document) > 0;

/** The extension host is shared, so a long file is read in pieces of some tens of milliseconds. */
const SLICE_LENGTH = 32 * 1024;

/** Joins the editor's documents to the language service. */
export class Documents implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly invalidated = new vscode.EventEmitter<void>();
  private readonly fileChanged = new vscode.EventEmitter<{ path?: string; how?: DiskChange }>();
  /** A document has been opened, or has to be read again. */
  readonly onDidChange = this.changed.event;
  /** Something other than their text has changed what documents mean. */
  readonly onDidInvalidate = this.invalidated.event;
  /** A file has changed, open or not. Without a path, anything may have. */
  readonly onDidChangeFile = this.fileChanged.event;

  readonly service: LanguageService;
  private readonly paces = new WeakMap<vscode.TextDocument, Pace>();
  private readonly subscriptions: vscode.Disposable[];
  private toldProblems: string[] = [];

  /** `originOf` gives the place whose configuration applies to rendered text. */
  constructor(
    log: Log,
    private readonly originOf: (uri: vscode.Uri) => vscode.Uri | undefined,
    render: Render | undefined,
  ) {
    this.service = new LanguageService(
      {
        files: editorFiles,
        roots: () => (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => pathOf(uri)),
        defaultsFor: (path) => this.defaultsFor(uriOf(path)),
        placeOf: (uri) => this.placeOf(vscode.Uri.parse(uri)),
        uriOf: (path) => uriOf(path).toString(),
        onChange: (uris) => this.invalidate(uris),
        onFileChange: (path, how) => this.fileChanged.fire({ path, how }),
        log: (doing, error) => log.error(doing, error),
        rendering: render && { render, mayRender: (path) => !whyNotRendered(uriOf(path)), tell: warn },
      },
      SLICE_LENGTH,
    );
    const { workspace } = vscode;
    const ours = this.service.workspace;
    // Every name, since a folder that comes or goes is reported without its files.
    const watcher = workspace.createFileSystemWatcher("**/*");
    this.subscriptions = [
      ...[this.changed, this.invalidated, this.fileChanged, watcher],
      watcher.onDidChange((uri) => ours.changedOnDisk(pathOf(uri), "edited")),
      ...[watcher.onDidCreate, watcher.onDidDelete].map((on) =>
        on((uri) => ours.changedOnDisk(pathOf(uri), "created-or-deleted")),
      ),
      watcher.onDidDelete((uri) => this.closeDeleted(uri)),
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("probelab") && ours.reconfigure()),
      watchOuterFiles((uri, isDeleted) => {
        ours.changedOnDisk(pathOf(uri), "created-or-deleted");
        if (isDeleted) this.closeDeleted(uri);
      }),
      workspace.onDidGrantWorkspaceTrust(() => ours.reconfigure()),
      workspace.onDidChangeWorkspaceFolders(() => ours.reconfigure()),
      workspace.onDidOpenTextDocument((document) => isSupported(document) && this.changed.fire(document)),
      workspace.onDidChangeTextDocument((event) => this.edited(event)),
      workspace.onDidCloseTextDocument(({ uri }) => ours.close(uri.toString())),
    ];
  }

  /** The document as it stands when the promise settles. Nothing if it has been closed meanwhile. */
  async read(document: vscode.TextDocument): Promise<Source | undefined> {
    const pace = this.paceOf(document);
    await pace.rest();
    if (document.isClosed) return undefined;
    return pace.timing(async () => {
      const source = await this.service.read(textOf(document));
      if (source) findingsOf(source);
      return document.isClosed ? undefined : source;
    });
  }

  /** The same once its chart or overlay has been rendered with it. */
  async readRendered(document: vscode.TextDocument): Promise<Source | undefined> {
    await this.read(document);
    await this.service.releases?.settled();
    return this.read(document);
  }

  /** Makes something of the reading of a document, which then counts towards the time that it rests for. */
  derive<Result>(document: vscode.TextDocument, work: () => Result): Result {
    return this.paceOf(document).adding(work);
  }

  /** Whether `read` would wait for a pause in the typing. */
  isResting(document: vscode.TextDocument): boolean {
    return this.paceOf(document).isResting;
  }

  contextOf(document: vscode.TextDocument): Promise<FileContext> | undefined {
    return document.isClosed ? undefined : this.service.contextOf(textOf(document));
  }

  dispose(): void {
    this.service.releases?.dispose();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private edited({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (!isSupported(document)) return;
    // A save is announced as an edit too. Its reading comes from the cache, and would pass a slow file off as quick.
    if (contentChanges.length > 0)
      this.paceOf(document).edited(document.offsetAt(new vscode.Position(document.lineCount, 0)));
    this.service.workspace.edited(document.uri.toString());
    this.changed.fire(document);
  }

  /** The editor holds a document for minutes after its last use, even when its file is gone. */
  private closeDeleted(deleted: vscode.Uri): void {
    const isShown = (document: vscode.TextDocument): boolean =>
      vscode.window.visibleTextEditors.some((editor) => editor.document === document);
    for (const document of vscode.workspace.textDocuments)
      if (isAtOrBelow(pathOf(deleted), pathOf(document.uri)) && !document.isDirty && !isShown(document))
        this.service.workspace.close(document.uri.toString());
  }

  private invalidate(uris: string[]): void {
    this.invalidated.fire();
    for (const document of vscode.workspace.textDocuments)
      if (uris.includes(document.uri.toString())) this.changed.fire(document);
  }

  private paceOf(document: vscode.TextDocument): Pace {
    return getOrCompute(this.paces, document, () => new Pace());
  }

  private placeOf(uri: vscode.Uri): ReturnType<Host["placeOf"]> {
    const origin = this.originOf(uri);
    if (origin) return { path: pathOf(origin), standing: "derived" };
    // An old revision's file system would answer every path with that one file.
    return { path: pathOf(uri), standing: isInFileSystem(uri) && uri.query === "" ? "file" : "nowhere" };
  }

  private defaultsFor(uri: vscode.Uri): Defaults {
    const { defaults, problems } = readEditorSettings(
      vscode.workspace.getConfiguration("probelab", uri) as EditorSettings,
    );
    for (const problem of problems.filter((each) => !this.toldProblems.includes(each))) warn(problem);
    if (problems.length > 0) this.toldProblems = problems;
    return defaults;
  }
}

function textOf(document: vscode.TextDocument): Text {
  return {
    uri: document.uri.toString(),
    get version(): number {
      return document.version;
    },
    getText: () => document.getText(),
    positionAt: (offset) => document.positionAt(offset),
    offsetAt: (position) => document.offsetAt(toPosition(position)),
  };
}
