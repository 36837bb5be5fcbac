import { execFile, execFileSync, spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { folderWith, ROOT } from "../support/cli";

const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--no-audit", "--no-fund", "--loglevel=error"], { cwd, encoding: "utf8" });

function expectToWorkFrom(source: string) {
  const project = folderWith({ "package.json": "{}" });
  npm(project, "install", source);
  expectToWork(join(project, "node_modules/.bin/probelab"));
}

function expectToWork(program: string) {
  const cwd = folderWith({ "pod.yaml": readFileSync(join(ROOT, "examples/slow-start.yaml")) });
  const probelab = (...args) => spawnSync(program, args, { cwd, encoding: "utf8" });
  expect(probelab("lint", "pod.yaml")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("[start-killed-by-liveness]"),
  });
  expect(probelab("simulate", "pod.yaml")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("never becomes ready"),
  });
  expect(probelab("simulate", "pod.yaml", "--format", "html")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("<script"),
  });
}

describe("the CLI, installed in an empty folder", () => {
  it("works from npm pack, which holds only what it runs", () => {
    const folder = folderWith({});
    const [{ filename, files }] = JSON.parse(
      npm(ROOT, "pack", "--json", "--ignore-scripts", "--pack-destination", folder),
    );
    expect(files.map(({ path }) => path).sort()).toEqual([
      "LICENSE",
      "README.md",
      "dist/NOTICES.txt",
      "dist/cli.js",
      "dist/commands.js",
      "dist/extension.js", // npm always packs `main`.
      "dist/lsp.cache",
      "dist/lsp.js",
      "dist/report.js",
      "dist/timeline.js",
      "docs/rules.md",
      "media/report.css",
      "media/timeline.css",
      "package.json",
    ]);
    expectToWorkFrom(join(folder, filename));
  });

  it("works from a git URL", { timeout: 600_000 }, () => {
    expectToWorkFrom(`git+${pathToFileURL(ROOT).href}`);
  });
});

describe("the CLI, installed globally from a clone that has no build tools", { timeout: 600_000 }, () => {
  async function installed(argumentsFor: (clone: string) => string[]) {
    const [clone, prefix] = [folderWith({}), folderWith({})];
    execFileSync("git", ["clone", "--quiet", ROOT, clone]);
    // npm lends its scripts this project's tools and settings, which a user's shell does not have.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== "npm_config_local_prefix"));
    env.PATH = env.PATH.split(delimiter)
      .filter((folder) => !folder.includes("node_modules"))
      .join(delimiter);
    await promisify(execFile)("npm", ["install", "--global", ...argumentsFor(clone), "--loglevel=error"], {
      cwd: clone,
      env: { ...env, npm_config_prefix: prefix },
    });
    return join(prefix, "bin");
  }

  // Side by side, since each takes most of a minute.
  it("works as the hook that pre-commit installs, and from the clone itself", async () => {
    const [{ entry, language }] = parse(readFileSync(join(ROOT, ".pre-commit-hooks.yaml"), "utf8"));
    expect([language, entry]).toEqual(["node", "probelab lint"]);
    const bins = await Promise.all([
      installed((clone) => ["--allow-git=root", "--install-links", `git+${pathToFileURL(clone).href}`]),
      installed(() => ["."]),
    ]);
    for (const bin of bins) expectToWork(join(bin, "probelab"));
  });
});

describe("npm start", () => {
  const start = (PATH) =>
    spawnSync(process.execPath, ["--import", "tsx", "scripts/start.ts"], {
      cwd: ROOT,
      encoding: "utf8",
      env: { PATH },
    });

  it("opens VS Code on the examples, with the extension", () => {
    const folder = folderWith({ code: '#!/bin/sh\necho "$@"\n' });
    chmodSync(join(folder, "code"), 0o755);
    const root = ROOT.replace(/\/$/, "");
    expect(start(folder)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`--extensionDevelopmentPath=${root} ${root}/examples `),
    });
  });

  it("lints and simulates an example where there is no VS Code", () => {
    expect(start(folderWith({}))).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/warning: [\s\S]*never becomes ready/),
    });
  });
});
