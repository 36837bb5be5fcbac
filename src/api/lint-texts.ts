import type { Skipped } from "../syntax/document";
import { addIfNew } from "../util/groups";
import type { FileContext } from "../workspace/context";
import type { Workspace } from "../workspace/workspace";
import type { Input, Operand } from "./input";
import { contextOfInput, type InputError, readInput } from "./input";

export interface TextToCheck {
  type: "text";
  input: Input;
  context: FileContext;
  nameOf(path: string): string;
  /** It was not read from its file. */
  isGiven?: true;
}

export type Unchecked =
  | { type: "skipped"; path: string; name: string; why: keyof typeof WHY_SKIPPED }
  | { type: "note"; message: string }
  | { type: "foreign"; input: Input; skipped: Skipped[] }
  | { type: "failed"; doing: "reading" | "rendering" | "writing"; message: string };

export const WHY_SKIPPED = {
  excluded: "The configuration excludes it.",
  ignored: "It is in .gitignore.",
  unrendered: "It could not be rendered, so only its text was checked.",
};

/** Reads what the operands stand for, one text at a time and each once. */
export async function* textsOf(workspace: Workspace, operands: Operand[]): AsyncGenerator<TextToCheck | Unchecked> {
  const seen = new Set<string>();
  const isNew = (path: string): boolean => addIfNew(seen, path);
  for (const operand of operands) {
    if ("text" in operand) {
      const context = await contextOfInput(workspace, operand);
      const text = { type: "text", input: operand, context, nameOf: operand.nameOf, isGiven: true } as const;
      yield context.excluded ? { type: "skipped", path: operand.path, name: operand.name, why: "excluded" } : text;
      continue;
    }
    const { nameOf: nameFor } = operand;
    for await (const found of operand.isFolder
      ? workspace.walk(operand.path)
      : [{ type: "file", path: operand.path } as const]) {
      const { path } = found;
      if (found.type === "unreadable")
        yield { type: "failed", doing: "reading", message: `Cannot read ${nameFor(path)}: ${found.reason}` };
      else if (found.type === "ignored") yield { type: "skipped", path, name: nameFor(path), why: "ignored" };
      else if (found.type === "foreign") yield* isNew(path) ? foreignProbes(workspace, path, nameFor(path)) : [];
      else if (isNew(path)) {
        const context = await workspace.contextOf(path);
        const misnamed = context.misnamedConfigPath;
        if (misnamed && isNew(misnamed)) yield await fileText(workspace, await workspace.contextOf(misnamed), nameFor);
        yield context.excluded
          ? { type: "skipped", path, name: nameFor(path), why: "excluded" }
          : await fileText(workspace, context, nameFor);
      }
    }
  }
}

/** The first probe of a file in a language that is not read, so that it is not passed over in silence. */
async function* foreignProbes(workspace: Workspace, path: string, name: string): AsyncGenerator<Unchecked> {
  const text = (await workspace.textOf(path)) ?? "";
  const start = text.search(/(?:liveness|readiness|startup)_?probe/i);
  if (start < 0 || (await workspace.contextOf(path)).excluded) return;
  const skipped = [{ range: { start, end: start + 1 }, reason: "It has probes, but only YAML and JSON are read." }];
  yield { type: "foreign", input: { name, path, text }, skipped };
}

export async function fileText(
  workspace: Workspace,
  context: FileContext,
  nameFor: (path: string) => string,
): Promise<TextToCheck | Unchecked> {
  try {
    return {
      type: "text",
      input: await readInput(workspace, context.path, nameFor(context.path)),
      context,
      nameOf: nameFor,
    };
  } catch (error) {
    return { type: "failed", doing: "reading", message: (error as InputError).message };
  }
}
