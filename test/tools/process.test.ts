import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith, ROOT } from "../support/cli";
import { manifestFrom } from "../support/text";

const CLI = join(ROOT, "dist/cli.js");
const FAULTY = manifestFrom("readinessProbe: {httpGet: {port: http}}");

const capped = (args, options) =>
  spawnSync(process.execPath, ["--max-old-space-size=256", CLI, ...args], {
    encoding: "utf8",
    timeout: 50_000,
    ...options,
  });

describe("in 256 MB of heap", () => {
  const laughs = Array.from(
    { length: 99 },
    (_, n) => `a${n + 1}: &a${n + 1} {<<: *a${n}, k${n}: [*a${n}, *a${n}]}`,
  ).join("\n");

  it.each([
    ["nesting", `kind: Pod\nspec: ${"[".repeat(7_000_000)}`, "limit of 256 levels"],
    ["aliases", `kind: Pod\na0: &a0 {x: 1}\n${laughs}`, "limit of 1,000,000 nodes"],
    ["a document's size", `kind: Pod\nspec:\n${"  - x\n".repeat(4_000_000)}`, "limit of 8 MB"],
  ])("refuses what passes the limit on %s", (_, input, message) => {
    expect(capped(["lint", "-"], { input })).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });
  });

  it("reads a file of 64 MB", () => {
    const filler = `---\nkind: ConfigMap\ndata:\n  blob: ${"x".repeat(2 ** 20)}\n`.repeat(64);
    const { status, stdout } = capped(["lint", "-"], { input: `${filler}---\n${FAULTY}` });
    expect([status, stdout]).toEqual([1, expect.stringContaining("[unknown-port-name]")]);
  });
});

it("takes a closed pipe quietly, and still ends with the findings' code", async () => {
  const cwd = folderWith(Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`${index}.yaml`, FAULTY])));
  const child = spawn(process.execPath, [CLI, "lint"], { cwd });
  child.stdout.destroy();
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const [code] = await once(child, "close");
  expect([code, stderr.replace(/^Checked \d+ files? so far\n/gm, "")]).toEqual([1, ""]);
});

it.each([
  ["chart", "needs helm on the PATH. Install it"],
  ["overlay/production", "needs kustomize or kubectl on the PATH. Install either"],
])("says how to get the tool that renders examples/%s", (example, message) => {
  const result = capped(["lint", "--render", `examples/${example}`], { cwd: ROOT, env: { PATH: folderWith({}) } });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
