import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "./support/cli";

const MODEL = ["util", "kubernetes", "syntax", "shell", "manifest"];
const CORE = [...MODEL, "simulator", "analysis", "programs", "workspace"];
const LSP_TYPES = ["vscode-languageserver-types", "vscode-languageserver-textdocument"];
const HOSTED = [
  ...CORE,
  "releases",
  "explain",
  "measure",
  "rules",
  "api",
  "timeline",
  "language",
  "node",
  "node:",
  ...LSP_TYPES,
];

/** What each folder of src/ may import besides itself: other folders, and packages. */
const ALLOWED = {
  util: ["@exodus"],
  kubernetes: ["util"],
  syntax: ["util", "yaml", "jsonc-parser"],
  shell: ["util", "syntax", "unbash"],
  manifest: ["util", "kubernetes", "syntax"],
  simulator: ["util", "kubernetes"],
  analysis: ["util", "kubernetes", "simulator"],
  programs: [...MODEL, "simulator", "analysis", "dot-properties"],
  workspace: [...CORE, "dockerfile-ast", "ignore"],
  explain: [...CORE, "yaml", "jsonc-parser", "@exodus"],
  releases: [...CORE, "ignore"],
  measure: CORE,
  rules: [...CORE, "releases"],
  api: [...CORE, "releases", "explain", "measure", "rules"],
  timeline: ["util", "kubernetes", "simulator", "analysis", "explain", "preact", "preact-render-to-string"],
  language: [...CORE, "releases", "rules", "api", "timeline", ...LSP_TYPES],
  node: ["util", "syntax", "workspace", "measure", "node:", "write-file-atomic"],
  extension: [...HOSTED, "vscode"],
  cli: [...HOSTED, "vscode-languageserver", "package.json"],
};

const sources = readdirSync(`${ROOT}/src`, { recursive: true, encoding: "utf8" })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path: path.replaceAll("\\", "/"), text: readFileSync(`${ROOT}/src/${path}`, "utf8") }));

/** Packages by name, and our own files by their path below src/. Imports of types count too. */
function importsOf({ path, text }) {
  return [...text.matchAll(/(?:^import|^export|^\}).* from "([^"]+)";$|\bimport\("([^"]+)"\)/gm)].map(
    ([, fixed, lazy]) => {
      const specifier = fixed ?? lazy;
      if (!specifier.startsWith(".")) return specifier.startsWith("node:") ? "node:" : specifier;
      const stem = posix.join(posix.dirname(path), specifier);
      return [".ts", ".tsx", "/index.ts"].map((end) => stem + end).find((file) => PATHS.has(file)) ?? stem.slice(3);
    },
  );
}

const PATHS = new Set(sources.map(({ path }) => path));
const IMPORTS = new Map(sources.map((source) => [source.path, importsOf(source)]));
const folderOf = (path) => path.split("/")[0];

/** The nodes of a graph that lead back to themselves. */
function inCycles(graph) {
  return [...graph.keys()].filter((start) => {
    const reached = new Set(graph.get(start));
    for (const node of reached) for (const next of graph.get(node) ?? []) reached.add(next);
    return reached.has(start);
  });
}

it("imports only in the directions that docs/architecture.md gives", () => {
  expect(new Set([...PATHS].map(folderOf))).toEqual(new Set(Object.keys(ALLOWED)));
  const forbidden = [...IMPORTS].flatMap(([path, imports]) =>
    imports
      .filter((to) => ![folderOf(path), ...ALLOWED[folderOf(path)]].includes(folderOf(to)))
      .map((to) => `${path} imports ${to}`),
  );
  expect(forbidden).toEqual([]);
});

it("has no cycle of imports, except among the kubelet's own parts", () => {
  const cyclic = inCycles(IMPORTS);
  // They call each other as the real ones do, which also shows that cycles are found.
  expect(cyclic).toContain("simulator/kubelet/kubelet.ts");
  expect(cyclic.filter((path) => !path.startsWith("simulator/kubelet/"))).toEqual([]);
  const folders = Object.entries(ALLOWED).map(([from, to]) => [from, to.filter((each) => each !== from)]);
  expect(inCycles(new Map(folders))).toEqual([]);
});

it("works out a container's limits in the assessment alone", () => {
  const users = [...IMPORTS].filter(([, imports]) => imports.includes("analysis/assessment/formulas.ts"));
  expect(users.map(([path]) => path)).toEqual(["analysis/assessment/assess.ts"]);
});

it("keeps the simulator and its analysis free of the clock and of chance", () => {
  const pure = sources.filter(({ path }) => /^(?:simulator|analysis)\//.test(path));
  expect(pure.length).toBeGreaterThan(0);
  expect(
    pure.filter(({ text }) => /\bDate\b|Math\.random|performance\.|setTimeout/.test(text)).map(({ path }) => path),
  ).toEqual([]);
});

it("reaches no further than loopback, and runs programs only to render and to measure", () => {
  const using = (pattern) => sources.filter(({ text }) => pattern.test(text)).map(({ path }) => path);
  expect(
    using(/"node:(?:https?2?|net|tls|dgram|dns)"|(?<!\.|async |private )\bfetch\(|XMLHttpRequest|WebSocket/).sort(),
  ).toEqual(["node/measure/grpc.ts", "node/measure/http.ts", "node/measure/loopback.ts"]);
  // The other two speak over the sockets that it opens.
  expect(using(/"node:net"/)).toEqual(["node/measure/loopback.ts"]);
  expect(using(/"node:child_process"/).sort()).toEqual(["node/measure/program.ts", "node/render.ts"]);
});

it("reads edits back only when they are asked for, never while a rule runs", () => {
  const callers = sources.filter(
    ({ path, text }) => path.startsWith("rules/") && /\b(?:readBack|editsForChanges)\(/.test(text),
  );
  expect(callers.map(({ path }) => path)).toEqual(["rules/fix-all.ts", "rules/releases/source-fixes.ts"]);
});
