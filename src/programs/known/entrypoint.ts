import type { Container } from "../../manifest/model";
import type { ImageSource } from "../../manifest/resource";
import { readArguments } from "../../shell/parse";
import type { Call, Span, Word } from "../../shell/syntax";
import { callsIn, stepsOf } from "../../shell/walk";
import { hasHole } from "../../syntax/tree";
import { onlyOf } from "../../util/groups";
import { nameOf } from "../../util/paths";
import type { Clue, ContainerFile, Origin } from "./clue";
import { withReferences } from "./environment";
import { settingsOf } from "./settings-files";

/** What a container starts, followed through its image's entry point and through the scripts that can be read. */
export interface Entrypoint {
  /** The argument list, and then each script that it leads to. A package manager runs its script as a child. */
  stages: { root: Call; file?: ContainerFile; isChild?: true }[];
  /** The calls of all stages, in order. */
  calls: Call[];
  originOf(span: Span): Origin;
}

type Item = Pick<ContainerFile, "text" | "originOf">;

/** The word by which a script hands on its own arguments. */
export const PASSES_ON = /^"?\$\{?[@*]\}?"?$/;

const MOST_SCRIPTS = 4;
const LONGEST_TEXT = 20_000;
const SHEBANG = /^#! ?\S*\/(?:env +)?((?:ba|da|a)?sh)\b/;

export function entrypointOf(
  container: Container,
  build: ImageSource | undefined,
  files: ContainerFile[],
  variables: ReadonlyMap<string, Clue>,
): Entrypoint {
  const environment = new Map([...variables].flatMap(([name, { value }]) => (hasHole(value) ? [] : [[name, value]])));
  // Every text that is parsed gets a stretch of offsets of its own, so a span tells where it was written.
  const laidOut: (Item & { start: number })[] = [];
  let length = 0;
  const parse = (items: Item[]): Call =>
    readArguments(
      items.map((item) => {
        const start = length;
        length += item.text.length + 1;
        laidOut.push({ ...item, start });
        return { value: item.text, spanOf: (from, to) => ({ start: start + from, end: start + to }) };
      }),
      environment,
    );
  const originOf = ({ start, end }: Span): Origin => {
    const item = laidOut.findLast((each) => each.start <= start);
    return item?.originOf({ start: start - item.start, end: end - item.start }) ?? { range: container.range };
  };
  const items = argumentsOf(container, build, variables);
  const isReadable = items.length > 0 && items.every(({ text }) => text.length <= LONGEST_TEXT);
  const stages: Entrypoint["stages"] = isReadable ? [{ root: parse(items) }] : [];
  let given: Word[] = [];
  for (const { root } of stages) {
    const last = root.script ? stepsOf(root.script.body).at(-1) : root;
    if (last?.type === "call" && PASSES_ON.test(last.programWord?.raw ?? "") && given.length > 0) {
      stages.push({ root: parse(given.map((word) => ({ text: word.text, originOf: () => originOf(word) }))) });
      given = [];
      continue;
    }
    const packaged =
      last?.type === "call" && stages.length <= MOST_SCRIPTS ? packageScriptRunBy(last, files) : undefined;
    if (packaged) {
      stages.push({ root: parse([{ ...packaged, text: "sh" }, { ...packaged, text: "-c" }, packaged]), isChild: true });
      continue;
    }
    const file = last?.type === "call" ? scriptRunBy(last, files) : undefined;
    const shell = last?.type === "call" && last.shell ? last.program : SHEBANG.exec(file?.text ?? "")?.[1];
    if (!file || !shell || stages.length > MOST_SCRIPTS || file.text.length > LONGEST_TEXT) break;
    given = last?.type === "call" ? (last.shell?.parameters ?? last.args) : [];
    stages.push({ root: parse([{ ...file, text: shell }, { ...file, text: "-c" }, file]), file });
  }
  return { stages, calls: stages.flatMap(({ root }) => callsIn(root)), originOf };
}

/** `command` replaces the image's ENTRYPOINT and CMD, and `args` its CMD. */
function argumentsOf(
  { command, args }: Container,
  build: ImageSource | undefined,
  variables: ReadonlyMap<string, Clue>,
): Item[] {
  const [program, operands] = [command, args].map((list) =>
    list?.items.length
      ? list.items.map(
          ({ value, range }): Item => ({ text: withReferences(value, variables), originOf: () => ({ range }) }),
        )
      : undefined,
  );
  const [entrypoint = [], cmd = []] = [build?.dockerfile?.entrypoint, build?.dockerfile?.cmd].map((instruction) =>
    instruction?.words.map((text): Item => ({ text, originOf: () => ({ resource: build, range: instruction.range }) })),
  );
  return program ? [...program, ...(operands ?? [])] : [...entrypoint, ...(operands ?? cmd)];
}

function scriptRunBy({ shell, programWord }: Call, files: ContainerFile[]): ContainerFile | undefined {
  const path = (shell && !shell.options.includes("c") ? shell.operand : programWord)?.text ?? "";
  const namesakes = files.filter((file) => nameOf(file.path) === nameOf(path));
  const mayBeIt = namesakes.filter((file) => !file.path.startsWith("/") || !path.startsWith("/"));
  return namesakes.find((file) => file.path === path) ?? onlyOf(mayBeIt);
}

function packageScriptRunBy({ program, args }: Call, files: ContainerFile[]): Item | undefined {
  const file = /^(npm|yarn|pnpm)$/.test(program)
    ? files.find(({ path }) => nameOf(path) === "package.json")
    : undefined;
  const [name, ...passedOn] = args.map(({ text }) => text).filter((text) => text !== "run" && text !== "--");
  const script = file && settingsOf(file).find(({ written }) => written === `scripts.${name}`);
  return script && { text: [script.value, ...passedOn].join(" "), originOf: () => script };
}
