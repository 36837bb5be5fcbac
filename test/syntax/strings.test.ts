import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { applyEdits, replaceInString } from "../../src/syntax/edits";
import { rangeInString } from "../../src/syntax/strings";
import { get } from "../../src/syntax/tree";
import { documentOf, firstIn } from "../support/manifest";
import { scaled } from "../support/runs";

const PARTS = [
  "a",
  "word",
  " ",
  "  ",
  "\n",
  "\n\n",
  "\t",
  "'",
  '"',
  "\\",
  "#",
  ": ",
  "$X",
  "é",
  "😀",
  "[",
  "-",
  "\u0007",
];
const text = fc.array(fc.constantFrom(...PARTS), { maxLength: 14 }).map((parts) => parts.join(""));
const STYLES = ["PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED", "JSON"];

/** A string that holds the word NEEDLE, written in any style, folded narrowly, with either kind of line end. */
const written = fc
  .record({ before: text, after: text, style: fc.constantFrom(...STYLES), crlf: fc.boolean() })
  .map(({ before, after, style, crlf }) => {
    const data = { outer: { key: `${before}NEEDLE${after}`, next: 1 } };
    const options = {
      defaultStringType: style,
      defaultKeyType: "PLAIN",
      lineWidth: 20,
      minContentWidth: 8,
      doubleQuotedMinMultiLineLength: 5,
    };
    const source = style === "JSON" ? JSON.stringify(data, null, 2).replace("é", "\\u00e9") : stringify(data, options);
    const document = documentOf(crlf ? source.replaceAll("\n", "\r\n") : source);
    return { document, scalar: get(document.roots[0], "outer", "key") };
  })
  .filter(({ document }) => document.syntaxErrors.length === 0 && document.text.includes("NEEDLE"));

describe("positions inside strings", () => {
  it("finds a word through every style, escape and fold", () => {
    fc.assert(
      fc.property(written, ({ document, scalar }) => {
        const at = scalar.value.indexOf("NEEDLE");
        const { start, end } = rangeInString(document, scalar, at, at + 6);
        expect(document.text.slice(start, end)).toBe("NEEDLE");
      }),
      { seed: 1, numRuns: scaled(1500) },
    );
  });

  it("replaces any stretch by any text, and changes nothing else", () => {
    fc.assert(
      fc.property(written, fc.nat(), fc.nat(), text, ({ document, scalar }, a, b, replacement) => {
        const characters = [...scalar.value];
        const [from, to] = [a, b]
          .map((n) => characters.slice(0, n % (characters.length + 1)).join("").length)
          .sort((x, y) => x - y);
        const edited = documentOf(applyEdits(document.text, replaceInString(document, scalar, from, to, replacement)));
        expect(edited.syntaxErrors).toEqual([]);
        expect(get(edited.roots[0], "outer", "key").value).toBe(
          scalar.value.slice(0, from) + replacement + scalar.value.slice(to),
        );
        expect(get(edited.roots[0], "outer", "next").value).toBe(1);
      }),
      { seed: 1, numRuns: scaled(1500) },
    );
  });

  it("steps over a Template's parameters, and never edits one", () => {
    const pod = { kind: "Pod", spec: { containers: [{ name: "a", command: ["use ${DB} as '$USER'"] }] } };
    const { document, container } = firstIn(
      JSON.stringify({
        kind: "Template",
        metadata: {},
        parameters: [{ name: "DB", value: "the database" }],
        objects: [pod],
      }),
    );
    const [script] = container.command.items;
    const underlined = (part) => {
      const { start, end } = rangeInString(
        document,
        script,
        script.value.indexOf(part),
        script.value.indexOf(part) + part.length,
      );
      return document.text.slice(start, end);
    };
    expect([underlined("'$USER'"), underlined("data")]).toEqual(["'$USER'", "${DB}"]);
    expect(replaceInString(document, script, 4, 7, "x")).toBeUndefined();
  });
});
