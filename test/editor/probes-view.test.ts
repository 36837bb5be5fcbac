import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { below, chartWith, LIVENESS, overlayWith, podWith } from "../support/releases";
import type { Workbench } from "./driver/workbench";
import { PATIENTLY, shareWorkbench } from "./shared-workbench";

const MARKUP = "$(zap) <b>[a](command:b)";
const PATIENT = `${LIVENESS}  failureThreshold: 9\n`;
const named = (name, text) => text.replace("{ name: shop }", `{ name: "${name}" }`);

const files = {
  ".probelab.yaml": "starts-in: [{ container: api, time: 45s }]",
  ...below("repo/chart", { ...chartWith(PATIENT), "values-prod.yaml": "livenessProbe:\n  failureThreshold: 2\n" }),
  ...below("repo/overlay", overlayWith(PATIENT, "livenessProbe:\n  failureThreshold: 5")),
  "repo/plain.yaml": named("plain", podWith(PATIENT)),
  "repo/markup.yaml": named(MARKUP, podWith(PATIENT)),
};

function keepOnlyOurFiles(folder) {
  for (const name of readdirSync(folder))
    if (name !== "repo" && name !== ".probelab.yaml") rmSync(join(folder, name), { recursive: true });
}

let code: Workbench;
shareWorkbench({ files, prepare: keepOnlyOurFiles }, (workbench) => (code = workbench));

const view = () => code.page.locator(".part.panel");
const rowsAt = (level) => view().locator(`.monaco-list-row[aria-level="${level}"]`);
const labelsAt = (level) => rowsAt(level).locator(".label-name").allInnerTexts();
const notice = () => view().locator(".message").innerText();

async function showView() {
  await code.runCommand("Probes: Focus on Probes View");
  await expect.poll(notice, PATIENTLY).toMatch(/^5 workloads: 1 failing/);
}

test("the view has the causes of `report`, and its worst row moves once it is fixed", async () => {
  await showView();
  const printed = execFileSync("node", [resolve("dist/cli.js"), "report", "--format", "json"], { cwd: code.folder });
  const causes = new Set(JSON.parse(String(printed)).workloads.map(({ cause }) => cause.title));
  expect(await labelsAt(1)).toEqual([...causes]);
  expect(await labelsAt(2)).toEqual(["Pod/shop (prod)", "Pod/shop (repo/overlay/prod)"]);

  await rowsAt(2).first().click();
  await code.page.locator(".tab.active", { hasText: "values-prod.yaml" }).waitFor();
  await code.problems(0, 1);
  await code.codeAction([1, 3], /Make liveness wait 45 s/);
  await expect.poll(notice, PATIENTLY).toMatch(/^5 workloads: 1 at risk/);
  expect(await code.page.locator(".tab.dirty").count()).toBe(1);
  expect((await labelsAt(1))[0]).toBe("Sometimes killed before it has started");
  expect(await rowsAt(2).first().innerText()).toContain("repo/overlay/prod/patch.yaml");
});

test("a row opens the timeline of its release, and a what-if opens its own", async () => {
  await showView();
  const row = rowsAt(2).filter({ hasText: "values-prod.yaml" });
  await row.hover();
  await row.getByRole("button", { name: "Open the timeline" }).click();
  const headline = (await code.webview("svg.chart")).locator(".verdict-headline");
  await headline.filter({ hasText: "kills it 10–20 s after each start, but it needs 45 s" }).waitFor();

  await row.locator(".monaco-tl-twistie").click();
  await rowsAt(3)
    .filter({ hasText: /^Slow start/ })
    .click();
  await headline.filter({ hasText: /but it needs (?!45 s)/ }).waitFor();
});

test("a name with markup stays text", async () => {
  await showView();
  await code.runCommand("View: Toggle Maximized Panel");
  for (const closed = rowsAt(1).and(view().locator('[aria-expanded="false"]')); await closed.count(); )
    await closed.first().click();
  const row = rowsAt(2).filter({ hasText: "markup.yaml" });
  expect((await row.locator(".label-name").innerText()).replaceAll("\u2060", "")).toBe(`Pod/${MARKUP}`);
  expect(await row.locator("b, .codicon-zap").count()).toBe(0);
});
