import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../support/ports";
import type { Workbench } from "./driver/workbench";
import { PATIENTLY, shareWorkbench } from "./shared-workbench";

const POD = `apiVersion: v1
kind: Pod
metadata: { name: shop }
spec:
  containers:
    - name: api
      image: shop
      livenessProbe:
        httpGet: { path: /livez, port: 8080 }
        periodSeconds: 1
        failureThreshold: 2
`;
const EVIDENCE = "examples/evidence/slow-start.txt";
const files = {
  "unstated.yaml": readFileSync("examples/slow-start.yaml", "utf8")
    .replace(/^ *# probelab: starts-in.*\n/m, "")
    .replace("name: api", "name: shop"),
  "shop.yaml": POD,
  "other.yaml": POD,
  "server.cjs": `
const server = require("http").createServer((_, reply) => reply.end());
setTimeout(() => server.listen(process.env.PORT, "127.0.0.1"), 3000);
setTimeout(process.exit, 120_000); // It outlives an editor that is killed.
`,
};

let code: Workbench;
let folder: string;
const prepare = (path: string) => {
  folder = path;
};
shareWorkbench({ files, prepare }, (workbench) => {
  code = workbench;
});

test("a manifest with no stated time gets its warning by measuring, and then its fix", async () => {
  const port = await freePort();
  await code.openFile("shop.yaml");
  await expect.poll(() => code.lenses(), PATIENTLY).not.toEqual([]);
  await code.problems(0, 0);
  await code.runCommand("Probe Lab: Measure the program");
  await code.answer("The command that starts it", `PORT=${port} "${process.execPath}" server.cjs`);
  await code.answer("Each port of the container", `8080=${port}`);
  await code
    .notification("api starts in")
    .getByRole("button", { name: /^Write starts-in=\d+s$/ })
    .click();
  await code.problems(0, 1);
  await code.openFile("shop.yaml");
  await code.codeAction([9, 7], /Add a startup probe/);
  await code.problems(0, 0);
  expect(await code.visibleText()).toContain("startupProbe:");
});

test("a start-up time in a configuration above the opened folder counts from when it is written until it is deleted", async () => {
  await code.openFile("other.yaml");
  await expect.poll(() => code.lenses(), PATIENTLY).not.toEqual([]);
  await code.problems(0, 0);
  writeFileSync(join(folder, "../.probelab.yaml"), "starts-in: [{ workload: shop, time: 30s }]\n");
  await code.problems(0, 1);
  rmSync(join(folder, "../.probelab.yaml"));
  await code.problems(0, 0);
});

test("the timeline learns a start-up time from cluster output", async () => {
  onTestFinished(() => rmSync(join(folder, ".probelab.yaml"), { force: true }));
  const frame = await code.simulate("unstated.yaml");
  await code.page.evaluate((text) => navigator.clipboard.writeText(text), readFileSync(EVIDENCE, "utf8"));
  await frame.getByRole("button", { name: "From cluster…" }).click();
  await code.pick("The clipboard");
  await code.page.locator(".quick-input-widget", { hasText: "Deployment/shop" }).waitFor();
  await code.page.keyboard.press("Enter");
  await frame.locator(".guessed", { hasText: "Known to be at least" }).waitFor();
});

test("the walkthrough's second button simulates the example that its first has opened", async () => {
  await code.runCommand("Welcome: Open Walkthrough...");
  await code.pick("Get started with Probe Lab");
  await code.page.getByText("Open an example", { exact: true }).click();
  await code.page.locator(".codelens-decoration a").first().waitFor();
  await code.page.getByText("Watch it run", { exact: true }).click();
  await code.page.locator(".gettingStartedContainer").getByText("Simulate probes", { exact: true }).click();
  await code.webview(".verdict");
});
