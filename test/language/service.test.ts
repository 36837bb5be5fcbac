import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { quickFixesAt } from "../../src/language/code-actions";
import { completionsAt } from "../../src/language/completion";
import { diagnosticsOf, findingsOf } from "../../src/language/diagnostics";
import { readEditorSettings } from "../../src/language/editor-settings";
import { hoverAt } from "../../src/language/hover";
import { inlayHintsIn } from "../../src/language/inlay-hints";
import { lensesOf } from "../../src/language/lenses";
import { Pace } from "../../src/language/pace";
import { focusAt } from "../../src/language/targets";
import { timelineInputOf } from "../../src/language/timeline-input";
import { filesOf } from "../support/files";
import { open, serviceOver } from "../support/language";
import { scaled } from "../support/runs";
import { manifestFrom } from "../support/text";

afterEach(() => vi.useRealTimers());

const FAULTY = `
  ports: [{ name: web, containerPort: 80 }]
  livenessProbe:
    httpGet: { port: wbe }
  readinessProbe:
    exec: { command: [sh, -c, "check $(A)"] }
    periodSeconds: 5
  lifecycle: { preStop: { sleep: { seconds: 5 } } }
`;

test("the configuration counts once the service is told that it changed", async () => {
  const files: Record<string, string> = {};
  const { service, document, source } = await open(FAULTY, { files });
  expect(diagnosticsOf(source)).toContainEqual(expect.objectContaining({ code: "unknown-port-name", severity: 2 }));
  files["/.probelab.yaml"] = "exclude: [app]";
  expect(await service.read(document)).toBe(source);
  service.workspace.changedOnDisk("/.probelab.yaml", "created-or-deleted");
  expect(diagnosticsOf(await service.read(document))).toEqual([]);
});

test("a change of the configuration during a reading is not lost", async () => {
  const files: Record<string, string> = {};
  const { service, document } = await open(FAULTY, { files });
  const reading = service.read(document);
  files["/.probelab.yaml"] = "exclude: [app]";
  service.workspace.changedOnDisk("/.probelab.yaml", "created-or-deleted");
  expect(diagnosticsOf(await reading)).toEqual([]);
});

test("a finding in rendered text names its template", async () => {
  const { source } = await open(`# Source: chart/templates/pod.yaml\n${manifestFrom(FAULTY)}`);
  expect(diagnosticsOf(source)[0]?.message).toContain("It comes from chart/templates/pod.yaml.");
});

test("a name cannot drive a terminal editor through a finding or a fix", async () => {
  const { source, whole } = await open(FAULTY.replace("name: web", 'name: "web\\x9b"'));
  const said = [
    ...diagnosticsOf(source).map(({ message }) => message),
    ...quickFixesAt(source, whole).map(({ title }) => title),
  ];
  expect(findingsOf(source)).toContainEqual(expect.objectContaining({ message: expect.stringContaining("\u009b") }));
  expect(said.join()).toContain("web\\u009b");
  expect(said.join()).not.toContain("\u009b");
});

test("our own files are checked, and not as manifests", async () => {
  const { source } = await open("containers:\n  api: { run: [] }", { path: "/a.scenario.yaml" });
  expect(diagnosticsOf(source)).toMatchObject([
    { code: "invalid-setting", range: { start: { line: 1, character: 9 } } },
  ]);
});

test("other YAML is not parsed and costs no look at the disk, until it becomes a manifest", async () => {
  const files = filesOf({});
  const [read, list] = [vi.spyOn(files, "read"), vi.spyOn(files, "list")];
  const service = serviceOver({}, { files });
  const document = TextDocument.create("file:///a/ci.yaml", "yaml", 1, "jobs: { broken");
  expect((await service.read(document)).file.documents).toEqual([]);
  expect([read.mock.calls, list.mock.calls]).toEqual([[], []]);
  TextDocument.update(document, [{ text: "livenessProbe: { periodSeconds: 5 }" }], 2);
  expect(lensesOf(await service.read(document))).toHaveLength(1);
  expect(read).toHaveBeenCalledWith("/a/.probelab.yaml");
});

test("after any edits, no feature fails and each answers as for a fresh reading", async () => {
  const edit = fc.tuple(
    fc.nat(400),
    fc.nat(6),
    fc.constantFrom("", " ", "\n", ":", "{", "'", "- ", "---\n", "{{ .a }}", "#", "0"),
  );
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
    const { service, document, whole } = await open(FAULTY);
    for (const [offset, length, text] of edits) {
      const range = { start: document.positionAt(offset), end: document.positionAt(offset + length) };
      TextDocument.update(document, [{ range, text }], document.version + 1);
      const answers = async () => {
        const source = await service.read(document);
        const atCursor = [
          await hoverAt(source, range.start),
          await completionsAt(source, range.start),
          focusAt(source, range.start),
        ];
        const inFile = [
          diagnosticsOf(source),
          lensesOf(source),
          inlayHintsIn(source, whole),
          quickFixesAt(source, whole),
        ];
        return [atCursor, inFile, timelineInputOf(source, 1, undefined)];
      };
      const incremental = await answers();
      service.workspace.close(document.uri);
      expect(incremental).toEqual(await answers());
    }
  });
  await fc.assert(property, { seed: 8, numRuns: scaled(30) });
});

test("a thousand edits, opens and closes leave no reading behind", async () => {
  setFlagsFromString("--expose-gc");
  const { service, document: first } = await open("livenessProbe: { httpGet: { port: 80 } }");
  const readings: WeakRef<object>[] = [];
  async function read(document: TextDocument) {
    const source = await service.read(document);
    expect([diagnosticsOf(source).length, lensesOf(source).length]).toEqual([0, 1]);
    readings.push(
      ...[source.context, ...source.file.documents.map((each) => each.document)].map((each) => new WeakRef(each)),
    );
  }
  const text = first.getText();
  for (let round = 0; round < 1000; round++) {
    await read(TextDocument.update(first, [{ text: `${text} # ${round}` }], round + 2));
    await read(TextDocument.create(`file:///${round}.yaml`, "yaml", 1, text));
    service.workspace.close(`file:///${round}.yaml`);
  }
  await new Promise((resolve) => setTimeout(resolve));
  runInNewContext("gc")();
  // The open file's context and document, and what the last round's stack may still hold.
  expect(new Set(readings.flatMap((each) => each.deref() ?? [])).size).toBeLessThan(8);
});

test("a long file is read in slices, between which it can be edited", async () => {
  const { document: one, source: small } = await open(FAULTY);
  const document = TextDocument.create(
    "file:///long.yaml",
    "yaml",
    1,
    `${one.getText()}\n---\n# `.repeat(6).replace(/# /g, (_, at) => `# ${at}\n`),
  );
  const service = serviceOver({}, {}, 1);
  const reading = service.read(document);
  await new Promise((resolve) => setTimeout(resolve));
  TextDocument.update(document, [{ text: `${document.getText()}${one.getText()}` }], 2);
  expect(diagnosticsOf(await reading)).toHaveLength(7 * diagnosticsOf(small).length);
});

test("a slow document rests while it is typed in, and a quick one does not", async () => {
  vi.useFakeTimers();
  const pace = new Pace();
  await pace.timing(async () => vi.advanceTimersByTime(200));
  await pace.timing(async () => "from a cache");
  pace.edited(1e6);
  const rested = vi.fn();
  void pace.rest().then(rested);
  for (let keystroke = 0; keystroke < 20; keystroke++) {
    await vi.advanceTimersByTimeAsync(150);
    pace.edited(1e6);
  }
  expect(rested).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1500);
  expect(rested).toHaveBeenCalled();

  await pace.timing(async () => vi.advanceTimersByTime(2));
  pace.edited(1e6);
  expect(pace.isResting).toBe(false);
  await pace.timing(async () => vi.advanceTimersByTime(2));
  pace.adding(() => vi.advanceTimersByTime(100));
  pace.edited(1e6);
  expect(pace.isResting).toBe(true);
  pace.edited(500);
  expect(pace.isResting).toBe(false);
});

test("a faulty setting is named and left out", () => {
  expect(readEditorSettings({ kubernetesVersion: "latest", startsIn: "1m30s" })).toEqual({
    defaults: { startsIn: 90 },
    problems: [expect.stringContaining('probelab.kubernetesVersion: "latest" is not')],
  });
});

test("a part that was not checked is marked on its first line, with the reason and no rule", async () => {
  const text = "kind: Service\n---\nkind: HelmChart\nspec:\n  values: |\n    livenessProbe: [\n";
  const { source } = await open(text, { path: "/app/chart.yaml" });
  const [diagnostic, ...others] = diagnosticsOf(source);
  expect(diagnostic).toMatchObject({
    severity: 3,
    message: expect.stringMatching(/^Not checked: .*does not parse/),
    range: { start: { line: 5 }, end: { line: 5 } },
  });
  expect([diagnostic.code, others]).toEqual([undefined, []]);
});
