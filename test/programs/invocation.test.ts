import { expect, it } from "vitest";
import { invocationOf } from "../../src/programs/invocation";
import { decidingCommands, notesOn } from "../../src/programs/notes";
import { splitWords } from "../../src/shell/parse";
import { HOLE } from "../../src/syntax/tree";
import { containerOf, type Given, preStop, sh } from "../rules/commands/support";

function invoke(given: Given) {
  const { container } = containerOf(given);
  return invocationOf(container, container.probes.readiness ?? container.hooks.preStop);
}

it("rewrites a probe's items as the kubelet does", () => {
  const items = ["a", "$(PORT)", "-p$(SECRET)", "$(OTHER)", "$$(PORT)", "$$$$", "$(URL)", "${PORT}", "$(PORT"];
  expect(invoke(items).argv).toEqual([
    "a",
    "5433",
    "-p",
    "$(OTHER)",
    "$(PORT)",
    "$$",
    "http://localhost:$(PORT)",
    "${PORT}",
    "$(PORT",
  ]);
  expect(invoke(preStop(items)).argv).toEqual(items);
});

it("expands a reference inside a shell's substitution no more than the kubelet does", () => {
  expect(invoke(sh("test $(cat /run/$(PORT)) = $(PORT)")).argv[2]).toBe("test $(cat /run/$(PORT)) = 5433");
});

it("says who expands each variable", () => {
  const { variables } = invoke(sh(`psql -p $(PORT) -U "$USER" -W '$SECRET'`));
  expect(variables.map(({ written, expandedBy }) => [written, expandedBy])).toEqual([
    ["$(PORT)", "kubelet"],
    ["$USER", "shell"],
    ["$SECRET", "nobody"],
  ]);
});

it.each([
  ["a; b | c", ["c"]],
  ["a && b", ["a", "b"]],
  ["set -e; a; b", ["a", "b"]],
  ["if a; then exit 0; fi; exit 1", ["exit 0", "exit 1"]],
])("knows whose status counts in %j", (script, deciders) => {
  expect(decidingCommands(invoke(sh(script)))).toEqual(deciders);
});

it("notes an interactive shell, and the lack of any", () => {
  expect(notesOn(invoke(["sh", "-i", "-c", "a"]))).toEqual([expect.stringContaining("-i makes the shell interactive")]);
  expect(notesOn(invoke(["mongosh"]))).toEqual([
    expect.stringContaining("No shell"),
    expect.stringContaining("Node.js"),
  ]);
});

it("parses a command once", () => {
  const { container } = containerOf(["a"]);
  expect(invocationOf(container, container.probes.readiness)).toBe(invocationOf(container, container.probes.readiness));
});

it("takes the manifest's holes for unknown text", () => {
  expect([splitWords("ping -c1"), splitWords(`ping ${HOLE}`)]).toEqual([["ping", "-c1"], undefined]);
});
