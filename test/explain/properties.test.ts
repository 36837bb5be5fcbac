import fc from "fast-check";
import { expect, test } from "vitest";
import { explain } from "../../src/explain/explain";
import { EvidenceReader } from "../../src/explain/reader";
import { scaled } from "../support/runs";
import { read, recorded, recordedCases } from "./support";

const SEED = { seed: 7 };
const texts = recordedCases().flatMap((name) => {
  const { sets } = JSON.parse(recorded(name, "expect.json"));
  return sets.map(({ files }) => files.map((file) => recorded(name, file)).join("\n"));
});
const anyText = fc.nat(texts.length - 1).map((index) => texts[index]);
const positions = fc.array(fc.nat(1e6), { minLength: 1, maxLength: 12 });

function expectSound(text: string) {
  const lines = text.split("\n").length;
  for (const { trace, prediction, conclusions, startsIn } of explain(read(text))) {
    for (const { events, duration } of prediction ? [trace, prediction.trace] : [trace]) {
      expect(events.every(({ t }, index) => t >= (events[index - 1]?.t ?? 0) && t <= duration)).toBe(true);
    }
    for (const { message, advice, citations } of conclusions) {
      expect(`${message} ${advice}`).not.toMatch(/NaN|undefined|Infinity/);
      expect(citations.length > 0 && citations.every(({ line }) => line >= 1 && line <= lines)).toBe(true);
    }
    expect(startsIn.every(({ seconds }) => Number.isInteger(seconds) && seconds > 0)).toBe(true);
  }
}

test("any chunking of the bytes after the byte order mark gives the same evidence", () => {
  const property = fc.property(anyText, positions, fc.constantFrom("utf8", "utf16le"), (text, cuts, encoding) => {
    const written = `\uFEFF${text.replaceAll("failed", "failed ✗").replaceAll("\n", "\r\n")}`;
    const bytes = Buffer.from(written, encoding);
    const ends = [3, ...cuts.map((cut) => 3 + (cut % (bytes.length - 2))), bytes.length].sort((a, b) => a - b);
    const reader = new EvidenceReader();
    for (const [index, end] of ends.entries()) reader.add("0", bytes.subarray(ends[index - 1] ?? 0, end));
    expect(reader.finish()).toEqual(read(written));
  });
  fc.assert(property, { ...SEED, numRuns: scaled(40) });
});

test("text that is cut off anywhere is explained soundly", () => {
  const property = fc.property(anyText, fc.nat(1e6), fc.boolean(), (text, cut, keepsHead) =>
    expectSound(keepsHead ? text.slice(0, cut % text.length) : text.slice(cut % text.length)),
  );
  fc.assert(property, { ...SEED, numRuns: scaled(150) });
});

test("so is text with lines lost, moved or garbled", () => {
  const garbage = fc.constantFrom(
    "",
    "0",
    "99999999999",
    "-1",
    '"',
    "{",
    "[",
    ": ",
    "\n",
    "null",
    "constructor",
    "__proto__",
    "\x1b[",
  );
  const edit = fc.tuple(fc.constantFrom("drop", "move", "garble"), fc.nat(1e6), fc.nat(1e6), garbage);
  const property = fc.property(anyText, fc.array(edit, { minLength: 1, maxLength: 30, size: "max" }), (text, edits) => {
    const lines = text.split("\n");
    for (const [kind, at, other, word] of edits) {
      const [line = ""] = lines.splice(at % (lines.length || 1), 1);
      const parts = line.split(/\b/);
      if (kind === "move") lines.splice(other % (lines.length + 1), 0, line);
      if (kind === "garble") lines.splice(at % (lines.length + 1), 0, parts.with(other % parts.length, word).join(""));
    }
    expectSound(lines.join("\n"));
  });
  fc.assert(property, { ...SEED, numRuns: scaled(150) });
});

// A quadratic pattern would take minutes over these, and so overrun the suite's time limit.
test("a very long run of anything, anywhere in a line, is read", () => {
  const filler = fc.constantFrom(" ", "a", "1", "a-", "1s", '"', "\\", "{", "[", "a_", "a/", "a=", "\x1b[", ": ", "- ");
  const property = fc.property(anyText, fc.nat(1e6), filler, (text, at, piece) => {
    const cut = at % text.length;
    expectSound(text.slice(0, cut) + piece.repeat(200_000) + text.slice(cut));
  });
  fc.assert(property, { ...SEED, numRuns: scaled(80) });
});
