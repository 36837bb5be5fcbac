import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { findingsOf } from "../../src/language/diagnostics";
import { lintFile } from "../../src/rules/lint";
import { Workspace } from "../../src/workspace/workspace";
import { folderWith, runCli } from "../support/cli";
import { filesOf, rethrow } from "../support/files";
import { serviceOver } from "../support/language";
import { podProbing, service } from "../support/objects";
import { scaled } from "../support/runs";
import { manifestFrom } from "../support/text";

const POD = podProbing(80);
const kustomization = (resources: string, more = "") => `resources: [${resources}]\n${more}`;

async function lintJson(cwd: string, ...args: string[]) {
  return JSON.parse((await runCli(["lint", "--format", "json", ...args], { cwd })).stdout).findings;
}

/** The port that the finding in a file says to use, which tells whose Service it saw. */
async function portSeenBy(file: string, files: Record<string, string>) {
  const cwd = folderWith(files);
  const alone = await lintJson(cwd, file);
  expect((await lintJson(cwd, ".")).filter((finding) => finding.file === file)).toEqual(alone);
  return alone
    .filter(({ rule }) => rule === "outer-port-in-probe")
    .map(({ message }) => Number(/Use (\d+)/.exec(message)[1]))[0];
}

it("gives a pod the same findings whether its Service is in its file or the next", async () => {
  const [together] = await lintJson(folderWith({ "pod.yaml": `${POD}---\n${service(8080)}` }));
  const [apart] = await lintJson(folderWith({ "pod.yaml": POD, "service.yaml": service(8080) }));
  expect(together).toMatchObject({ rule: "outer-port-in-probe", related: { file: "pod.yaml", line: 20 } });
  expect(apart).toEqual({ ...together, related: { ...together.related, file: "service.yaml", line: 8, endLine: 8 } });
});

it("does not put another example's Ingress in front of a Service of the same name", async () => {
  const ingress = `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: web, annotations: { kubernetes.io/ingress.class: gce } }
spec: { defaultBackend: { service: { name: web, port: { number: 80 } } } }`;
  const isCited = async (more: object) => {
    const cwd = folderWith({ "a/all.yaml": `${POD}---\n${service(8080)}`, "b/ingress.yaml": ingress, ...more });
    return (await lintJson(cwd, ".")).some(({ related }) => related?.file === "b/ingress.yaml");
  };
  expect(await isCited({})).toBe(true);
  expect(await isCited({ "b/service.yaml": service(1, { app: "other" }) })).toBe(false);
});

it("does not miss a port that an overlay's patch may add", async () => {
  const rulesWith = async (more: string) => {
    const cwd = folderWith({
      "base/kustomization.yaml": kustomization("pod.yaml"),
      "base/pod.yaml": POD,
      "all/kustomization.yaml": kustomization("../base, service.yaml", more),
      "all/service.yaml": service("https"),
    });
    return (await lintJson(cwd, "--no-render", ".")).map(({ rule }) => rule);
  };
  expect(await rulesWith("")).toContain("unknown-target-port");
  expect(await rulesWith("patches: [{ path: proxy.yaml }]")).not.toContain("unknown-target-port");
});

describe("in the tree, a pod at a/prod/pod.yaml", () => {
  it.each([
    ["sees a Service in the folder above", { "a/service.yaml": service(1) }, 1],
    ["sees one in a folder of Services", { "a/services/web.yaml": service(1) }, 1],
    [
      "sees one beside another application",
      { "a/db/all.yaml": `${service(1)}---\n${POD.replace("app: web", "app: db")}` },
      1,
    ],
    ["prefers the nearer of two", { "a/service.yaml": service(1), "a/prod/service.yaml": service(2) }, 2],
    [
      "tells environments apart by their names",
      { "services/production/web.yaml": service(1), "services/qa/web.yaml": service(2) },
      1,
    ],
    ["takes copies for one", { "a/x/web.yaml": service(1), "a/y/web.yaml": `# copy\n${service(1)}` }, 1],
    ["does not choose between two that differ", { "a/x/web.yaml": service(1), "a/y/web.yaml": service(2) }],
    ["does not see another environment's", { "a/staging/service.yaml": service(1) }],
    ["does not see one that has a pod of its own", { "a/eu/net/service.yaml": service(1), "a/eu/apps/pod.yaml": POD }],
    ["does not see a namesake's", { "a/prod/other.yaml": `${service(1)}---\n${POD}` }],
    [
      "shares one with a pod of another name",
      { "a/prod/stable.yaml": `${service(1)}---\n${podProbing(1, { name: "stable" })}` },
      1,
    ],
    ["does not see another namespace's", { "a/prod/service.yaml": service(1, { namespace: "other" }) }],
    ["takes no namespace for default", { "a/prod/service.yaml": service(1, { namespace: "default" }) }, 1],
    ["does not see one that selects others", { "a/prod/service.yaml": service(1, { app: "db" }) }],
    ["does not see one far away", { "b/c/d/e/service.yaml": service(1) }],
    ["does not see an ignored one", { "a/out/service.yaml": service(1), "a/.gitignore": "out/" }],
    ["does not see an excluded one", { "a/service.yaml": service(1), ".probelab.yaml": "exclude: [service.yaml]" }],
    ["does not see a chart's", { "a/chart/Chart.yaml": "name: c", "a/chart/templates/service.yaml": service(1) }],
    [
      "does not see an overlay's",
      { "a/k/kustomization.yaml": kustomization("service.yaml"), "a/k/service.yaml": service(1) },
    ],
    ["does not see a half-typed one", { "a/prod/service.yaml": `${service(1)}  oops\n` }],
  ])("%s", async (_, files, port?) => {
    expect(await portSeenBy("a/prod/pod.yaml", { "a/prod/pod.yaml": POD, ...files })).toBe(port);
  });
});

it("pairs the files of one folder by the words in their names", async () => {
  const files = {
    "pod-eu.yaml": POD,
    "pod-us.yaml": POD,
    "service-eu.yaml": service(1),
    "service-us.yaml": service(2),
  };
  expect([await portSeenBy("pod-eu.yaml", files), await portSeenBy("pod-us.yaml", files)]).toEqual([1, 2]);
});

it("keeps a chart's templates to themselves", async () => {
  const chart = { "c/Chart.yaml": "name: c", "c/templates/pod.yaml": POD, "service.yaml": service(2) };
  expect(await portSeenBy("c/templates/pod.yaml", chart)).toBeUndefined();
  expect(await portSeenBy("c/templates/pod.yaml", { ...chart, "c/templates/net/service.yaml": service(1) })).toBe(1);
});

describe("with Kustomize", () => {
  const base = { "base/kustomization.yaml": kustomization("pod.yaml"), "base/pod.yaml": POD };
  const overlay = (name: string, port: number) => ({
    [`overlays/${name}/kustomization.yaml`]: kustomization("../../base, service.yaml"),
    [`overlays/${name}/service.yaml`]: service(port),
  });
  const siblings = (ours: string, theirs: string, top = "") => ({
    "kustomization.yaml": kustomization("base, net", top),
    "base/kustomization.yaml": kustomization("pod.yaml", ours),
    "net/kustomization.yaml": kustomization("service.yaml", theirs),
    "net/service.yaml": service(1),
  });

  it.each([
    ["not a file that nothing lists", { "base/service.yaml": service(1) }],
    ["the one overlay that adds a Service", overlay("eu", 1), 1],
    ["neither of two overlays that differ", { ...overlay("eu", 1), ...overlay("us", 2) }],
    ["a sibling under one parent", siblings("", ""), 1],
    ["not a sibling in another namespace", siblings("namespace: a", "namespace: b")],
    [
      "a sibling that the parent moves to the same namespace",
      siblings("namespace: a", "namespace: b", "namespace: c"),
      1,
    ],
    ["not a sibling whose selector gains a label", siblings("", "commonLabels: { team: net }")],
    ["through a cycle", { ...siblings("", ""), "net/kustomization.yaml": kustomization("service.yaml, ..") }, 1],
  ])("a base sees %s", async (_, files, port?) => {
    expect(await portSeenBy("base/pod.yaml", { ...base, ...files })).toBe(port);
  });

  it("an overlay sees its base's Service, in the overlay's namespace", async () => {
    const files = {
      "far/a/b/c/base/kustomization.yaml": kustomization("service.yaml"),
      "far/a/b/c/base/service.yaml": service(1, { namespace: "old" }),
      "prod/kustomization.yaml": kustomization("../far/a/b/c/base, pod.yaml", "namespace: shop"),
      "prod/pod.yaml": POD,
    };
    expect(await portSeenBy("prod/pod.yaml", files)).toBe(1);
  });
});

it("looks as far from a subfolder of a repository as from its top, and never beyond it", async () => {
  const cwd = folderWith({
    "repo/.git/HEAD": "",
    "repo/a/pod.yaml": POD,
    "repo/b/web.yaml": service(1),
    "web.yaml": service(2, { name: "outer" }),
  });
  const [{ related }] = await lintJson(`${cwd}/repo/a`, "pod.yaml");
  expect(related.file).toBe("../b/web.yaml");
  const files = { "repo/.git/HEAD": "", "repo/pod.yaml": POD, "web.yaml": service(2) };
  expect(await portSeenBy("repo/pod.yaml", files)).toBeUndefined();
});

it("shows standard input the files around it only if it is given a name", async () => {
  const options = { files: { "service.yaml": service(1) }, stdin: POD };
  expect((await runCli(["lint", "-"], options)).stdout).toContain("No findings");
  expect((await runCli(["lint", "--stdin-filename", "pod.yaml"], options)).stdout).toContain(
    "Service/web: service.yaml:8",
  );
});

it("consults a ConfigMap that the pod reads", async () => {
  const pod = manifestFrom(
    "args: [--port=3000]\nenvFrom: [{ configMapRef: { name: settings } }]\nreadinessProbe: { httpGet: { port: 8080 } }",
  );
  const rulesWith = async (name: string) => {
    const configMap = `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name} }\ndata: { ADMIN_PORT: "8080" }`;
    return (await lintJson(folderWith({ "pod.yaml": pod, "settings.yaml": configMap }))).map(({ rule }) => rule);
  };
  expect([await rulesWith("settings"), await rulesWith("other")]).toEqual([[], ["unlikely-port"]]);
});

it("counts a health check's machines in another file", async () => {
  const pool =
    "apiVersion: cluster.x-k8s.io/v1beta1\nkind: MachineDeployment\nmetadata: { name: p }\nspec: { clusterName: c, replicas: 2 }";
  const check = `apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: { name: c }
spec:
  clusterName: c
  selector: { matchLabels: { cluster.x-k8s.io/deployment-name: p } }
  maxUnhealthy: 40%
  unhealthyConditions: [{ type: Ready, status: Unknown, timeout: 5m }]`;
  expect(await lintJson(folderWith({ "check.yaml": check, "pool.yaml": pool }))).toContainEqual(
    expect.objectContaining({ severity: "warning", message: expect.stringContaining("40% of 2 machines") }),
  );
});

describe("in an editor", () => {
  const documentAt = (path: string, text: string) => TextDocument.create(`file://${path}`, "yaml", 1, text);

  it("a file's own findings come before any other file is read, and the rest when the index has them", async () => {
    const onChange = vi.fn();
    const language = serviceOver({ "/app/service.yaml": service(1) }, { onChange });
    const pod = documentAt("/app/pod.yaml", POD);
    expect(findingsOf(await language.read(pod))).toEqual([]);
    await language.workspace.settled();
    expect(onChange.mock.calls).toEqual([[[pod.uri]]]);
    expect(findingsOf(await language.read(pod))).toMatchObject([{ related: { file: "/app/service.yaml" } }]);
  });

  it.each([
    ["its own file", "/app/pod.yaml", `${POD}---\n${service(1)}`],
    ["the next file", "/app/service.yaml", `kind: Namespace\n---\n${service(1)}`],
  ])("the link to a Service in %s follows an edit above it", async (_, path, text) => {
    const language = serviceOver({ "/app/pod.yaml": POD, [path]: text });
    const edited = documentAt(path, text);
    const pod = path === "/app/pod.yaml" ? edited : documentAt("/app/pod.yaml", POD);
    async function citedLine() {
      await language.read(edited);
      await language.read(pod);
      await language.workspace.settled();
      return findingsOf(await language.read(pod))[0].related.start.line;
    }
    const before = await citedLine();
    TextDocument.update(edited, [{ text: `# a note\n${text}` }], 2);
    expect(await citedLine()).toBe(before + 1);
  });

  it("after any edits, saves, deletions and closes, it has been told all that a fresh run finds", async () => {
    const paths = ["a/one.yaml", "a/two.yaml", "b/one.yaml", "b/c/two.yaml", "a/kustomization.yaml"].map(
      (path) => `/app/${path}`,
    );
    const texts = [POD, service(1), service(2), `${service(3)}---\n${POD}`, "", kustomization("one.yaml, two.yaml")];
    const step = fc.tuple(
      fc.constantFrom("type", "type", "write", "write", "delete", "close"),
      fc.constantFrom(...paths),
      fc.constantFrom(...texts),
      fc.boolean(),
    );
    let crossings = 0;
    const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), async (steps) => {
      const disk: Record<string, string> = {};
      const open = new Map<string, TextDocument>();
      const shown = new Map<string, unknown>();
      const owed = new Set<string>();
      const language = serviceOver(disk, {
        onChange: (uris) => uris.map((uri) => owed.add(uri.slice("file://".length))),
      });
      async function settle() {
        do {
          for (const path of owed) {
            owed.delete(path);
            if (open.has(path)) shown.set(path, findingsOf(await language.read(open.get(path))));
          }
          await language.workspace.settled();
        } while (owed.size > 0);
      }
      for (const [action, path, text, waits] of steps) {
        const existed = path in disk;
        if (action === "type") {
          open.set(path, TextDocument.update(open.get(path) ?? documentAt(path, ""), [{ text }], 2));
          language.open(open.get(path));
          language.workspace.edited(`file://${path}`);
          owed.add(path);
        } else if (action === "close") {
          open.delete(path);
          language.workspace.close(`file://${path}`);
        } else {
          if (action === "write") disk[path] = text;
          else delete disk[path];
          language.workspace.changedOnDisk(path, existed && action === "write" ? "edited" : "created-or-deleted");
        }
        if (waits) await settle();
      }
      await settle();
      const current = {
        ...disk,
        ...Object.fromEntries([...open].map(([path, document]) => [path, document.getText()])),
      };
      const fresh = new Workspace({ files: filesOf(current), roots: () => ["/app"], log: rethrow });
      for (const path of open.keys()) {
        const expected = lintFile(await fresh.load(current[path], await fresh.contextOf(path)));
        expect(shown.get(path)).toEqual(expected);
        crossings += expected.filter(({ related }) => related && related.file !== path).length;
      }
    });
    await fc.assert(property, { seed: 11, numRuns: scaled(300) });
    expect(crossings).toBeGreaterThan(10);
  });
});
