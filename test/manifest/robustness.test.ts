import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readManifest } from "../../src/manifest/read";
import { lintFile } from "../../src/rules/lint";
import { lintProjectFile } from "../../src/rules/project-files";
import { splitDocuments } from "../../src/syntax/parse/split";
import { findActions } from "../../src/syntax/template/actions";
import { choicesOf, structureOf } from "../../src/syntax/template/branches";
import { mask } from "../../src/syntax/template/mask";
import { formatSeconds, parseDuration } from "../../src/util/duration";
import { bareContext } from "../../src/workspace/context";
import { standaloneFile } from "../../src/workspace/source-file";
import { targetsOf } from "../../src/workspace/targets";
import { ROOT } from "../support/cli";
import { scaled } from "../support/runs";

const example = (name: string) => readFileSync(`${ROOT}/examples/${name}`, "utf8");
const SERVICE =
  "apiVersion: v1\nkind: Service\nmetadata: {name: shop}\nspec:\n  selector: {app: shop}\n  ports: [{port: 80, targetPort: 8080}]\n";
const SAMPLES = [
  [example("slow-start.yaml"), SERVICE, example("startup-probe-skipped.yaml")].join("---\n"),
  ...[
    "sidecars.yaml",
    "readiness-quoting.json",
    "late-health-check.yaml",
    "chart/values.yaml",
    "chart/templates/deployment.yaml",
  ].map(example),
];
const SCRAPS = [
  "",
  "\n",
  "\r\n",
  " ",
  "\t",
  "---\n",
  "- ",
  ": ",
  "#",
  "'",
  '"',
  "[",
  "}",
  "|\n",
  "&a ",
  "*a",
  "<<: ",
  "{{",
  "}}",
  "{{ if .x }}",
  "{{ else }}",
  "{{ end }}",
  "{% x %}",
  "# probelab: ",
  "ignore=",
  "${NAME}",
  "9",
  "😀",
];

const edit = fc.record({ at: fc.nat(), removed: fc.nat(12), inserted: fc.constantFrom(...SCRAPS) });
const applied = (text, { at, removed, inserted }) => {
  const start = at % (text.length + 1);
  return text.slice(0, start) + inserted + text.slice(start + removed);
};
const mutated = (samples) =>
  fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 5 }))
    .map(([text, edits]) => edits.reduce(applied, text));
const context = bareContext();

function expectSaneFindings(text, findings) {
  for (const { range, fixes } of findings) {
    for (const { start, end } of [range, ...fixes.flatMap(({ edits }) => edits)]) {
      expect(0 <= start && start <= end && end <= text.length, `${start}–${end} of ${text.length}`).toBe(true);
    }
  }
}

it.each(SAMPLES.map((text, index) => [index, text]))("reads and checks the prefixes of sample %i", (index, text) => {
  const stride = Math.ceil(12 / scaled(4));
  for (let length = index % stride; length <= text.length; length += stride) {
    const prefix = text.slice(0, length);
    expectSaneFindings(prefix, lintFile(standaloneFile(readManifest(prefix), context)));
  }
});

it("gives after any series of edits what a fresh read gives", () => {
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES), fc.array(edit, { minLength: 1, maxLength: 5 }), (sample, edits) => {
      let manifest = readManifest(sample);
      for (const each of edits) {
        lintFile(standaloneFile(manifest, context));
        manifest = readManifest(applied(manifest.text, each), {}, manifest);
      }
      const fresh = readManifest(manifest.text);
      const findings = lintFile(standaloneFile(manifest, context));
      expectSaneFindings(manifest.text, findings);
      expect(findings).toEqual(lintFile(standaloneFile(fresh, context)));
      const targets = (read) =>
        targetsOf(standaloneFile(read, context)).map(({ target, range }) => ({ target, range }));
      expect(targets(manifest)).toEqual(targets(fresh));
    }),
    { seed: 1, numRuns: scaled(250) },
  );
});

it("splits a file into pieces that join up to it again", () => {
  fc.assert(
    fc.property(mutated(SAMPLES), (text) => {
      const pieces = splitDocuments(text);
      expect(pieces.map((piece) => piece.text).join("")).toBe(text);
      expect(pieces.every((piece) => text.startsWith(piece.text, piece.offset))).toBe(true);
    }),
    { seed: 1, numRuns: scaled(500) },
  );
});

it("masks a template without moving or inventing a character", () => {
  fc.assert(
    fc.property(mutated(SAMPLES.slice(-1)), (template) => {
      const { trunk, actions } = structureOf(template, findActions(template));
      for (const dropped of choicesOf(trunk).choices) {
        const { text } = mask(template, actions, dropped);
        expect(text).toHaveLength(template.length);
        expect(text.split("").every((unit, at) => unit === template[at] || " \n\uE000".includes(unit))).toBe(true);
      }
    }),
    { seed: 1, numRuns: scaled(300) },
  );
});

it("checks any mutation of a scenario", () => {
  fc.assert(
    fc.property(mutated([example("failed-prestop.scenario.yaml")]), (text) =>
      expectSaneFindings(text, lintProjectFile("a.scenario.yaml", text)),
    ),
    { seed: 1, numRuns: scaled(300) },
  );
});

it("reads every spelling of a time, and nothing else", () => {
  fc.assert(
    fc.property(fc.nat(50), fc.nat(59), fc.nat(59), (h, m, s) => {
      expect([parseDuration(`${h}h${m}m${s}s`), parseDuration(`${s}`)]).toEqual([h * 3600 + m * 60 + s, s]);
    }),
    { seed: 1 },
  );
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."019.smh- e") }), (text) => {
      expect(parseDuration(text) !== undefined).toBe(/^\d+(\.\d+)?$|^((\d+(\.\d+)?|\.\d+)(ms|[smh]))+$/.test(text));
    }),
    { seed: 1, numRuns: scaled(2000) },
  );
  expect([2.54, 45.4, 5400].map(formatSeconds)).toEqual(["2.5 s", "45 s", "1 h 30 min"]);
});
