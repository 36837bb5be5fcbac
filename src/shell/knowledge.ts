import { PROGRAMS } from "./catalogue";
import { IMAGES } from "./images";
import type { Launch } from "./syntax";
import type { Condition, ImageRow, Traits } from "./traits";

let traitsByName: Map<string, Traits> | undefined;

/** Finds `python3.12` under `python`, and `kafka-topics.sh` under `kafka-topics`. */
export function traitsOf(program: string): Traits | undefined {
  traitsByName ??= indexPrograms();
  const name = program.replace(/\.(sh|exe)$|(?<=^(python|php|ruby))[\d.]+$/, "");
  // A script of the user's called test.sh or exit.sh is not the utility of that name.
  const found = traitsByName.get(name);
  return program.endsWith(".sh") && !found?.boots ? undefined : found;
}

function indexPrograms(): Map<string, Traits> {
  const index = new Map<string, Traits>();
  for (const { names, ...traits } of PROGRAMS) {
    for (const name of namesIn(names)) index.set(name, { ...index.get(name), ...traits });
  }
  return index;
}

export const namesIn = (list: string | undefined): string[] => list?.split(/\s+/) ?? [];

export const argumentLine = ({ args }: Launch): string => args.map(({ text }) => text).join(" ");

/** The program's name, and then its arguments. */
export const callLine = (launch: Launch): string => `${launch.program} ${argumentLine(launch)}`.trimEnd();

export function holds(condition: Condition | undefined, launch: Launch): boolean {
  if (!condition) return false;
  const line = argumentLine(launch);
  return (condition.when?.test(line) ?? true) && !condition.unless?.test(line);
}

const LONGEST_IMAGE_NAME = 400;

export function imageRow(image: string | undefined, trait: "lacks" | "sh"): ImageRow | undefined {
  if (!image || image.length > LONGEST_IMAGE_NAME) return undefined;
  const name = image.replace(/@.*/, "");
  // A digest with no tag may be any release.
  const tagged = /:[^/]*$/.test(name) ? name : `${name}:${name === image ? "latest" : "pinned"}`;
  return IMAGES.find((row) => row[trait] && row.image.test(tagged));
}
