import fc from "fast-check";
import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { readManifest } from "../../../src/manifest/read";
import { factsOf } from "../../../src/programs/facts";
import { invocationOf } from "../../../src/programs/invocation";
import { decidingCommands, notesOn } from "../../../src/programs/notes";
import { COMMAND_RULES } from "../../../src/rules/commands";
import { applyEdits } from "../../../src/syntax/edits";
import { scaled } from "../../support/runs";
import { liveness, podOf, postStart, preStop, sh } from "./support";

const TOKENS = `sh -c exec sleep 5 curl localhost ps -ef grep pgrep -f find -mmin rm tee exit timeout env redis-cli ping
  if then else fi while until for in do done case esac [ ] [[ ]] (( )) ( ) { } ; ;; && || | & > < << <<< 2>&1 ! # \\ ' " \`
  $ $$ $( $(PORT) $(SECRET) $(URL) $SECRET \${PORT} \${ {{ }} = a=b * é 😀 constructor`.split(/\s+/);
const line = fc
  .array(fc.tuple(fc.constantFrom(...TOKENS), fc.constantFrom(" ", " ", " ", "", "\n")), { maxLength: 14 })
  .map((pieces) => pieces.flat().join(""));
const command = fc.oneof(
  line.map(sh),
  fc.array(fc.oneof(fc.constantFrom(...TOKENS), line, fc.string()), { maxLength: 5 }),
);

function examine(items: string[], lineWidth = 0) {
  const lifecycle = { ...preStop([...items]).lifecycle, ...postStart([...items]).lifecycle };
  const text = stringify(podOf({ command: items, ...liveness([...items]), lifecycle }), {
    lineWidth,
    minContentWidth: 0,
  });
  const problems = readManifest(text).documents.flatMap(({ document }) =>
    document.workloads.flatMap((workload) => {
      const [container] = workload.containers;
      factsOf(workload, container, undefined);
      const invocation = container.probes.liveness && invocationOf(container, container.probes.liveness);
      const sentences = invocation ? [...notesOn(invocation), ...decidingCommands(invocation)] : [];
      expect(sentences.join()).not.toMatch(/undefined|\uE000/);
      return COMMAND_RULES.flatMap((rule) => [
        ...rule.checkContainer({ document, workload, container, services: [], configMaps: [], sources: [] }),
      ]);
    }),
  );
  return { text, problems };
}

it("gives sound ranges, messages and fixes for any command", () => {
  const property = fc.property(command, fc.constantFrom(0, 30), (items, lineWidth) => {
    const { text, problems } = examine(items, lineWidth);
    for (const { range, message, fixes = [] } of problems) {
      expect(range.start < range.end && range.end <= text.length).toBe(true);
      expect(message).not.toMatch(/undefined|NaN|\uE000/);
      for (const fix of fixes.filter(Boolean)) expect(() => parse(applyEdits(text, fix.edits))).not.toThrow();
    }
  });
  fc.assert(property, { seed: 4, numRuns: scaled(150) });
});

it.each(["$(", "(", "if a; then ", "a | ", "a && ", "a; ", "sh -c ", "env ", "$$", "-a", "{{", "`"])(
  "finishes on %j repeated hundreds of times",
  (piece) => {
    const { text, problems } = examine(sh(`${piece.repeat(600)}a`));
    expect(problems.every(({ range }) => range.end <= text.length)).toBe(true);
  },
);
