import { expect, it, onTestFinished, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { rowsOf } from "../../src/api/report";
import { LiveReport } from "../../src/language/report/live-report";
import { noticeOf, treeOf } from "../../src/language/report/tree";
import { runCli } from "../support/cli";
import { filesOf, rethrow } from "../support/files";
import { serviceOver } from "../support/language";
import { below, chartWith, LIVENESS, podWith } from "../support/releases";

const pod = (name, failureThreshold) =>
  `# probelab: starts-in=45s\n${podWith(`livenessProbe: { httpGet: { port: http }, failureThreshold: ${failureThreshold} }`)}`.replace(
    "{ name: shop }",
    `{ name: "${name}", labels: { app: shop } }`,
  );
const serviceTo = (port) =>
  `apiVersion: v1\nkind: Service\nmetadata: { name: shop }\nspec: { selector: { app: shop }, ports: [{ port: 80, targetPort: ${port} }] }\n`;

function viewOver(own) {
  const files = below("/app", own);
  const disk = filesOf(files);
  const read = vi.spyOn(disk, "read");
  const service = serviceOver(files, { files: disk, onFileChange: (path, how) => live.changed(path, how) });
  const { workspace } = service;
  const [states, opened] = [[], []];
  const live = new LiveReport(workspace, {
    folders: () => [{ path: "/app", isFolder: true, nameOf: (path) => path.slice("/app/".length) }],
    rendererAt: () => ({ unrendered: "this workspace is not trusted" }),
    readUnsaved: () =>
      Promise.all(opened.filter(({ uri }) => workspace.isOpen(uri)).map((document) => service.read(document))),
    onChange: (state) => states.push(state),
    log: rethrow,
  });
  onTestFinished(() => live.dispose());
  const rows = async () => {
    await live.settled();
    return rowsOf(states.at(-1).report);
  };
  const causes = async () => (await rows()).map(({ workload, cause }) => `${workload} ${cause.id}`);
  const type = (name, text) => {
    const document = TextDocument.create(`file:///app/${name}`, "yaml", 1, files[`/app/${name}`]);
    opened.push(document);
    service.open(document);
    TextDocument.update(document, [{ text }], 2);
    workspace.edited(document.uri);
  };
  const store = (name, text) => {
    if (text === undefined) delete files[`/app/${name}`];
    else files[`/app/${name}`] = text;
    workspace.changedOnDisk(`/app/${name.split("/")[0]}`, "created-or-deleted");
  };
  return { live, workspace, states, read, rows, causes, type, store };
}

const FILES = { "a.yaml": pod("patient", 12), "b.yaml": pod("hasty", 3) };

it("reads nothing until it is shown, and then has the rows of `report`", async () => {
  const { live, states, read, rows, store } = viewOver(FILES);
  store("a.yaml", FILES["a.yaml"]);
  await live.settled();
  expect([states, read.mock.calls]).toEqual([[], []]);

  live.setShown(true);
  const { workloads } = JSON.parse((await runCli(["report", "--format", "json"], { files: FILES })).stdout);
  expect(await rows()).toMatchObject(workloads.map(({ namespace, release, cause, ...rest }) => rest));
  expect([states[0].phase, states.at(-1).phase]).toEqual(["working", "done"]);
});

it("follows an unsaved edit, plays nothing else again, and goes back when the edit is dropped", async () => {
  const { live, workspace, rows, causes, type } = viewOver(FILES);
  live.setShown(true);
  const [, patient] = await rows();
  type("b.yaml", pod("hasty", 13));
  expect(await causes()).not.toContain("Pod/hasty never-starts");
  expect(await rows()).toSatisfy((all) => all.includes(patient));
  workspace.close("file:///app/b.yaml");
  expect(await causes()).toContain("Pod/hasty never-starts");
});

it("follows what another file holds for a workload", async () => {
  const { live, causes, type } = viewOver({ "a.yaml": FILES["a.yaml"], "service.yaml": serviceTo("http") });
  live.setShown(true);
  expect(await causes()).not.toEqual(["Pod/patient likely-unreachable"]);
  type("service.yaml", serviceTo("web"));
  expect(await causes()).toEqual(["Pod/patient likely-unreachable"]);
});

it("follows files and folders that come and go, but not a build's output", async () => {
  const { live, read, rows, store } = viewOver({ "a.yaml": FILES["a.yaml"] });
  live.setShown(true);
  await rows();
  read.mockClear();
  store("app.jar", "PK");
  expect([(await rows()).length, read.mock.calls]).toEqual([1, []]);
  store("more/b.yaml", FILES["b.yaml"]);
  expect(await rows()).toHaveLength(2);
  store("more/b.yaml", undefined);
  expect(await rows()).toHaveLength(1);
});

it("waits while it is hidden or stopped, and then catches up", async () => {
  const { live, states, rows, store } = viewOver(FILES);
  live.setShown(true);
  live.refresh();
  live.stop();
  store("c.yaml", pod("third", 3));
  expect(await rows()).toEqual([]);
  expect(noticeOf(states.at(-1), undefined)).toMatch(/^Stopped/);
  live.refresh();
  expect(await rows()).toHaveLength(3);

  live.setShown(false);
  store("c.yaml", undefined);
  expect(await rows()).toHaveLength(3);
  live.setShown(true);
  expect(await rows()).toHaveLength(2);
});

it("stops in the middle of a run, and keeps the rows that it has", async () => {
  const { live, workspace, states, rows } = viewOver(FILES);
  const load = workspace.loadInTurn.bind(workspace);
  vi.spyOn(workspace, "loadInTurn").mockImplementation((text, context) => {
    if (context.path === "/app/b.yaml") live.stop();
    return load(text, context);
  });
  live.setShown(true);
  expect(await rows()).toMatchObject([{ workload: "Pod/patient" }]);
  expect(states.at(-1).phase).toBe("stopped");
});

it("says so when charts are read as text, and keeps markup out of its tooltips", async () => {
  const name = "[a](command:b) <b>$(zap)";
  const files = { "a.yaml": pod("a", 3).replace("name: api", `name: "${name}"`), ...below("c", chartWith(LIVENESS)) };
  const { live, states, rows } = viewOver(files);
  live.setShown(true);
  await rows();
  expect(noticeOf(states.at(-1), "this workspace is not trusted")).toContain("not rendered, since this workspace");
  const [row] = treeOf(states.at(-1).report)[0].children();
  for (const node of [row, row.children()[0]]) {
    expect(node.tooltip()).toContain("\\[a\\](command:b) \\<b\\>\\$(zap)");
    expect(node.tooltip().replaceAll(`\`${name}\``, "")).not.toContain("<b>");
  }
});

it("gives a group that is open only as the worst a new id once something worse comes in", async () => {
  const { live, states, rows, store } = viewOver({ "a.yaml": FILES["a.yaml"] });
  const groups = () => rows().then(() => treeOf(states.at(-1).report));
  live.setShown(true);
  const [alone] = await groups();
  store("b.yaml", FILES["b.yaml"]);
  const second = (await groups())[1];
  expect([alone.isOpen, second.isOpen, second.label]).toEqual([true, false, alone.label]);
  expect(second.id).not.toBe(alone.id);
  expect(second.children()[0].id).toBe(alone.children()[0].id);
});
