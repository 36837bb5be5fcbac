import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { editsForChanges } from "../../src/manifest/changes";
import { readBack } from "../../src/manifest/read-back";
import { applyEdits, moveEntry, removeEntry, renameKey, replaceItems, setField } from "../../src/syntax/edits";
import { toPlain } from "../../src/syntax/plain";
import { entryOf, get } from "../../src/syntax/tree";
import { documentOf, firstIn } from "../support/manifest";
import { scaled } from "../support/runs";
import { dedent, manifestFrom } from "../support/text";

const scalar = fc.constantFrom(
  1,
  20,
  true,
  null,
  "word",
  "two words",
  "yes",
  "8080",
  "a: b",
  "it's",
  "x,y",
  "",
  "line\nbreak",
);
const key = fc.constantFrom("a", "b", "c", "d");
const { value, mapping } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 2 }, scalar, fc.array(tie("value"), { maxLength: 3 }), tie("mapping")),
  mapping: fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
}));

const WRITERS = [
  (data) => stringify(data, { version: "1.1", aliasDuplicateObjects: false }),
  (data) =>
    stringify(data, { version: "1.1", aliasDuplicateObjects: false, indentSeq: false, nullStr: "" }).replaceAll(
      "\n",
      "\r\n",
    ),
  (data) => stringify(data, { version: "1.1", aliasDuplicateObjects: false, collectionStyle: "flow" }),
  (data) => JSON.stringify(data),
  (data) => JSON.stringify(data, null, "\t"),
];

/** Holds an edit of the text against the same change of the data. */
function checkEdit(data, write, edit, expected) {
  const document = documentOf(write({ first: 0, list: [data], last: 0 }));
  const edits = readBack(document, edit(document, get(document.roots[0], "list").items[0]));
  const edited = documentOf(applyEdits(document.text, edits));
  expect(edited.syntaxErrors).toEqual([]);
  expect(toPlain(edited.roots[0])).toEqual({ first: 0, list: [expected], last: 0 });
  expect(edited.syntax).toBe(document.syntax);
}

const holds = (...args) =>
  fc.assert(fc.property(fc.constantFrom(...WRITERS), ...args), { seed: 1, numRuns: scaled(600) });

describe("in block YAML, flow YAML and JSON", () => {
  it("sets a field", () => {
    holds(mapping, key, value, (write, data, name, given) =>
      checkEdit(data, write, (document, node) => setField(document, node, name, given), { ...data, [name]: given }),
    );
  });

  it("removes an entry", () => {
    holds(mapping, value, mapping, (write, before, doomed, after) =>
      checkEdit(
        { ...before, x: doomed, ...after },
        write,
        (document, node) => removeEntry(document, node, entryOf(node, "x")),
        { ...before, ...after },
      ),
    );
  });

  it("moves an entry out of a child", () => {
    holds(mapping, value, mapping, (write, inner, moved, after) => {
      const edit = (document, node) => moveEntry(document, get(node, "child"), entryOf(get(node, "child"), "x"), node);
      checkEdit({ child: { ...inner, x: moved }, ...after }, write, edit, { child: inner, ...after, x: moved });
    });
  });

  it("splices a list", () => {
    holds(
      fc.array(scalar, { maxLength: 4 }),
      fc.nat(4),
      fc.nat(4),
      fc.array(scalar, { maxLength: 3 }),
      (write, items, at, count, values) => {
        const index = Math.min(at, items.length);
        const edit = (document, node) => replaceItems(document, get(node, "items"), index, count, values);
        checkEdit({ items }, write, edit, { items: items.toSpliced(index, count, ...values) });
      },
    );
  });
});

describe("what an edit keeps", () => {
  const edited = (text, edit) => {
    const document = documentOf(text);
    return applyEdits(text, edit(document, document.roots[0]));
  };

  it("keeps quotes and comments", () => {
    expect(edited("a: 'x' # why\n", (d, root) => setField(d, root, "a", "y"))).toBe("a: 'y' # why\n");
    expect(edited("'a': 1\n", (d, root) => renameKey(d, root.entries[0], "b"))).toBe("'b': 1\n");
    expect(edited("a: 1 # why\n\n# end\n", (d, root) => setField(d, root, "b", 2))).toBe("a: 1 # why\nb: 2\n\n# end\n");
    expect(edited("a: 1\nb: 2 # why\n", (d, root) => removeEntry(d, root, root.entries[1]))).toBe("a: 1\n# why\n");
  });

  it("moves an entry with its comment", () => {
    const move = (d, root) => moveEntry(d, get(root, "a"), get(root, "a").entries[0], root);
    expect(edited("a:\n  b: # why\n    c: 1\n  d: 2\n", move)).toBe("a:\n  d: 2\nb: # why\n  c: 1\n");
  });

  it("will not remove an anchor", () => {
    const document = documentOf("a: &x 1\nb: *x\n");
    expect(removeEntry(document, document.roots[0], document.roots[0].entries[0])).toBeUndefined();
  });
});

describe("changing a workload's fields", () => {
  function change(text, ...changes) {
    const { document, workload, container } = firstIn(text);
    const edits = editsForChanges(
      document,
      workload,
      changes.map(([path, value]) => ({ container: container.name, path: path.split("."), value })),
    );
    return edits && applyEdits(text, edits);
  }

  it("adds a probe with its sibling's handler, after that sibling's own new fields", () => {
    const before = manifestFrom("livenessProbe:\n  tcpSocket: {port: 80}");
    expect(
      change(
        before,
        ["startupProbe.periodSeconds", 5],
        ["livenessProbe.timeoutSeconds", 2],
        ["startupProbe.failureThreshold", 9],
      ),
    ).toBe(
      manifestFrom(`
        livenessProbe:
          tcpSocket: {port: 80}
          timeoutSeconds: 2
        startupProbe:
          tcpSocket:
            port: 80
          periodSeconds: 5
          failureThreshold: 9
      `),
    );
  });

  it("leaves a probe that shares an anchor as it behaved", () => {
    const before = manifestFrom("livenessProbe: &probe\n  periodSeconds: 5\nreadinessProbe: *probe");
    expect(change(before, ["livenessProbe.periodSeconds", 20])).toBe(
      manifestFrom("livenessProbe: &probe\n  periodSeconds: 20\nreadinessProbe:\n  <<: *probe\n  periodSeconds: 5"),
    );
  });

  it("keeps the value of an alias whose anchor it changes", () => {
    const probes = (period, timeout) =>
      manifestFrom(`livenessProbe:\n  periodSeconds: &n ${period}\n  timeoutSeconds: ${timeout}`);
    expect(change(probes(5, "*n"), ["livenessProbe.periodSeconds", 20])).toBe(probes(20, 5));
    expect(change(probes(5, "*n"), ["livenessProbe.periodSeconds", 20], ["livenessProbe.timeoutSeconds", 2])).toBe(
      probes(20, 2),
    );
  });

  it("parts a chart's nested probe from the one that it is an alias of", () => {
    const values = (period) =>
      `probes:\n  liveness: &p\n    spec: {periodSeconds: ${period}, timeoutSeconds: 2}\n  readiness:`;
    expect(change(`${values(5)} *p\n`, ["livenessProbe.periodSeconds", 20])).toBe(
      `${values(20)}\n    <<: *p\n    spec:\n      periodSeconds: 5\n      timeoutSeconds: 2\n`,
    );
  });

  it.each([
    ["another workload's probe", "a:\n  livenessProbe: &p {periodSeconds: 5}\nb:\n  livenessProbe: *p"],
    ["a sibling's nested fields", "probes:\n  liveness: {spec: &s {periodSeconds: 5}}\n  readiness: {spec: *s}"],
    [
      "another container",
      "kind: Pod\nspec:\n  containers:\n  - &a {name: a, livenessProbe: {periodSeconds: 5}}\n  - {<<: *a, name: b}",
    ],
  ])("refuses a change that would reach %s", (_, text) => {
    expect(change(text, ["livenessProbe.periodSeconds", 20])).toBeUndefined();
  });

  it("adds a field beside a block that holds a template", () => {
    const values = (more) =>
      `livenessProbe:\n  periodSeconds: 5\n${more}readinessProbe: |\n  periodSeconds: {{ .Values.period }}\n`;
    expect(change(values(""), ["livenessProbe.timeoutSeconds", 2])).toBe(values("  timeoutSeconds: 2\n"));
    expect(change(values(""), ["readinessProbe.timeoutSeconds", 2])).toBeUndefined();
  });

  it("copies a placeholder as it is written", () => {
    const values = 'livenessProbe:\n  tcpSocket: {port: "{{ .Values.port }}"}\n';
    expect(change(values, ["startupProbe.periodSeconds", 5])).toContain('tcpSocket:\n    port: "{{ .Values.port }}"');
  });

  it("writes the line ends of a file of lone carriage returns", () => {
    expect(change("livenessProbe:\r  periodSeconds: 5\r", ["livenessProbe.timeoutSeconds", 2])).toBe(
      "livenessProbe:\r  periodSeconds: 5\r  timeoutSeconds: 2\r",
    );
  });

  it("switches a chart's probe on, or adds one in the chart's own style", () => {
    const values =
      "livenessProbe: {enabled: true, periodSeconds: 5}\nstartupProbe: {enabled: false, periodSeconds: 5}\n";
    expect(change(values, ["startupProbe.periodSeconds", 7])).toContain(
      "startupProbe: {enabled: true, periodSeconds: 7}",
    );
    const nested = "probes:\n  liveness:\n    enabled: true\n    spec: {periodSeconds: 5}\n";
    expect(change(nested, ["startupProbe.periodSeconds", 7])).toBe(
      `${nested}  startup:\n    enabled: true\n    spec:\n      periodSeconds: 7\n`,
    );
  });

  it("never reaches across a template's action, or into its branch", () => {
    const before = manifestFrom(
      dedent(`
        livenessProbe:
          periodSeconds: {{ .Values.period }}
          {{- if .Values.slow }}
          timeoutSeconds: 5
          {{- end }}
      `),
    );
    expect(change(before, ["livenessProbe.periodSeconds", 5])).toBeUndefined();
    expect(change(before, ["livenessProbe.failureThreshold", 5])).toContain(
      "period }}\n        failureThreshold: 5\n        {{- if",
    );
  });
});
