import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, ROOT, runCli } from "../support/cli";
import { measured } from "../support/measure";
import { freePort, serve } from "../support/ports";
import { manifestFrom } from "../support/text";

const LIVENESS = "livenessProbe: { httpGet: { port: 8080 }, timeoutSeconds: 30 }";
const POD = `terminationGracePeriodSeconds: 2\ncontainers:\n  - { name: app, image: app, ${LIVENESS} }`;
const listening = (port: number, answer = "response.end()") =>
  `require("http").createServer((request, response) => { ${answer} }).listen(${port}, "127.0.0.1");`;
const node = (script: string) => ["--", process.execPath, "-e", script];

/** The program starts a child that ignores SIGTERM and holds a port, and says so once it does. */
const withChild = (port: number) => {
  const child = `process.on("SIGTERM", () => {}); require("net").createServer().listen(${port}, () => console.log("child"))`;
  return `require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(child)}], { stdio: "inherit" });`;
};

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port);
  return once(server, "listening").then(
    () => Boolean(server.close()),
    () => false,
  );
}

it("times the start and the exit, and writes down the time of the probes that can kill", async () => {
  const port = await freePort();
  const answer = `first ??= Date.now(); response.writeHead(request.url === "/" || Date.now() > first + 1500 ? 200 : 503).end()`;
  const script = `let first; console.log("hello"); process.on("SIGTERM", () => setTimeout(process.exit, 300)); ${listening(port, answer)}`;
  const fields = `${LIVENESS}\nreadinessProbe: { httpGet: { port: 8080, path: /ready }, timeoutSeconds: 30 }`;
  const { code, startsIn, probes, stop, stderr, cwd } = await measured(fields, port, ["--write", ...node(script)]);
  const [liveness, readiness] = probes.map(({ passesAfter }) => passesAfter);
  expect([code, startsIn, stop.outcome]).toEqual([0, readiness, "exited"]);
  expect(readiness).toBeGreaterThan(1.5);
  expect(stop.exitsAfter).toBeGreaterThan(0.29);
  expect(stderr).toContain("hello");
  const written = readFileSync(join(cwd, "pod.yaml"), "utf8");
  expect(written.replace(new RegExp(` *# probelab: starts-in=${Math.ceil(liveness)}s\n`), "")).toBe(
    manifestFrom(fields),
  );
});

it("kills a program that ignores SIGTERM, and all that it started", async () => {
  const [port, childPort] = [await freePort(), await freePort()];
  const script = `process.on("SIGTERM", () => {}); ${withChild(childPort)} ${listening(port)}`;
  const { stop, stillOpen } = await measured(POD, port, ["--port", `9090=${childPort}`, ...node(script)]);
  expect([stop, stillOpen]).toEqual([{ exitsAfter: null, outcome: "killed" }, []]);
});

it("leaves no process behind on Ctrl+C", async () => {
  const [port, childPort] = [await freePort(), await freePort()];
  const script = `process.on("SIGTERM", () => {}); ${withChild(childPort)}`;
  const args = [join(ROOT, "dist/cli.js"), "measure", "pod.yaml", "--port", `8080=${port}`, ...node(script)];
  const cli = spawn(process.execPath, args, { cwd: folderWith({ "pod.yaml": manifestFrom(POD) }) });
  for await (const line of cli.stderr.iterator({ destroyOnReturn: false })) if (String(line).includes("child")) break;
  expect(await isFree(childPort)).toBe(false);
  cli.kill("SIGINT");
  expect(await once(cli, "exit")).toEqual([130, null]);
  expect(await isFree(childPort)).toBe(true);
});

it("does not wait for a command that has ended, and writes nothing", async () => {
  const { code, startsIn, stop, stderr } = await measured(POD, await freePort(), [
    "--write",
    ...node("process.exit(3)"),
  ]);
  expect([code, startsIn, stop.outcome]).toEqual([1, null, "exited-early"]);
  expect(stderr).toContain("Nothing was written");
});

it("does not take a forwarded port for a program that listens", async () => {
  const port = await freePort();
  const script = `let first; require("net").createServer((socket) => { first ??= Date.now(); socket.on("error", () => {}); if (Date.now() < first + 700) socket.end() }).listen(${port})`;
  const { startsIn } = await measured("livenessProbe: { tcpSocket: { port: 8080 } }", port, [
    ...node(script),
    "docker",
  ]);
  expect(startsIn).toBeGreaterThan(0.7);
});

it("refuses to time a start while something else has the port", async () => {
  const { code, stderr } = await measured(POD, await serve(createServer()), node(""));
  expect([code, stderr]).toEqual([2, expect.stringContaining("already listens")]);
});

it.each([
  [["--port", "8080"], "as in 8080=18080"],
  [["--write"], "needs a command"],
  [["--port", "9=9"], "no local port was given for the container's port 8080"],
  [["docker", "run"], 'Put "--" before'],
])("explains what is wrong with %s", async (args, words) => {
  const { code, stderr } = await runCli(["measure", "pod.yaml", ...args], { files: { "pod.yaml": manifestFrom(POD) } });
  expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
});

it("leaves the command its own options", async () => {
  const { code, stderr } = await measured(POD, await freePort(), ["--", "./missing", "--help"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("Cannot run ./missing: there is no such program")]);
});
