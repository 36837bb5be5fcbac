import { DockerfileParser, type Env, type From, type Instruction, type JSONInstruction } from "dockerfile-ast";
import type { Dockerfile } from "../../manifest/resource";
import { offsetsIn } from "../../syntax/lines";
import { HOLE, type Range } from "../../syntax/tree";

/** What a Dockerfile's last stage makes, with all that it takes over from earlier stages. */
export function readDockerfile(text: string): Dockerfile {
  const parsed = DockerfileParser.parse(text);
  const offsetOf = offsetsIn(text);
  const rangeOf = (instruction: Instruction): Range => {
    const { start, end } = instruction.getRange();
    const at = ({ line, character }: typeof start): number => offsetOf({ line: line + 1, column: character + 1 });
    return { start: at(start), end: at(end) };
  };
  const stages = new Map<string | null, Dockerfile>();
  let stage: Dockerfile = { env: [], copies: [] };
  let setsCmd = false;
  for (const instruction of parsed.getInstructions()) {
    const range = rangeOf(instruction);
    const filled = (value: string): string =>
      value.replace(
        /\$\{(\w+)[^}]*\}|\$(\w+)/g,
        (_, braced, bare) => parsed.resolveVariable(braced ?? bare, instruction.getRange().start.line) ?? HOLE,
      );
    switch (instruction.getKeyword()) {
      case "FROM": {
        const from = instruction as From;
        const base = filled(from.getImage() ?? "");
        stage = structuredClone(stages.get(base)) ?? { base, env: [], copies: [] };
        stages.set(from.getBuildStage(), stage);
        setsCmd = false;
        break;
      }
      case "ENV":
        for (const each of (instruction as Env).getProperties())
          stage.env.push({ name: each.getName(), value: filled(each.getValue() ?? ""), range });
        break;
      case "COPY":
      case "ADD": {
        const paths = listIn(instruction) ?? instruction.getArguments().map((each) => each.getValue());
        stage.copies.push(...paths.slice(0, -1).map((from) => ({ from, to: paths.at(-1) ?? "" })));
        break;
      }
      case "CMD":
        [stage.cmd, setsCmd] = [{ words: commandIn(instruction), range }, true];
        break;
      case "ENTRYPOINT":
        stage.entrypoint = { words: commandIn(instruction), range };
        if (!setsCmd) stage.cmd = undefined;
    }
  }
  return stage;
}

function listIn(instruction: Instruction): string[] | undefined {
  const list = instruction as JSONInstruction;
  if (!list.getOpeningBracket() || !list.getClosingBracket()) return undefined;
  return list.getJSONStrings().map((each) => each.getJSONValue().replace(/\\(["\\/])/g, "$1"));
}

const commandIn = (instruction: Instruction): string[] =>
  listIn(instruction) ?? ["/bin/sh", "-c", instruction.getArgumentsContent() ?? ""];
