import { type StartBounds, spellStart } from "../analysis/start-time";
import type { WorkloadStart } from "../explain/learn";
import { boundsOf, slowestOf } from "../explain/start-times";
import { parseFile } from "../releases/layer";
import { printEntry, USUAL_LOOK } from "../syntax/editing/print";
import { atEndOf } from "../syntax/editing/text-edit";
import { applyEdits, type Edits, replaceItems, setField, type TextEdit, together } from "../syntax/edits";
import { lineBreakOf } from "../syntax/lines";
import { asMapping, get, stringOf } from "../syntax/tree";
import { groupBy } from "../util/groups";
import { parentOf, pathBelow } from "../util/paths";
import { CONFIG_NAME, type Config, readConfig, selects } from "../workspace/settings/config";
import { type Input, InputError, refuseMistakes } from "./input";

/** An entry for `starts-in` in a configuration. */
interface StartEntry {
  workload: string;
  container: string;
  /** Only where programs of several images go by these names. */
  image?: string;
  time: StartBounds;
}

/** An entry, and the image that it was learned from. */
export type LearnedEntry = StartEntry & { ran?: string };

/** For the programs that are shown to need time. An entry holds in every namespace, so the slowest counts. */
export function entriesFor(starts: WorkloadStart[]): LearnedEntry[] {
  const namesakes = groupBy(starts, ({ workload, container }) => `${workload} ${container}`);
  return [...namesakes.values()].flatMap((named) => {
    const programs = groupBy(named, ({ image }) => (named.every((each) => each.image) ? patternFor(image ?? "") : ""));
    return [...programs].flatMap(([pattern, alike]) => {
      const [{ workload, container, image: ran }, time] = [alike[0] as WorkloadStart, boundsOf(slowestOf(alike))];
      return time ? [{ workload, container, image: programs.size > 1 ? pattern : undefined, time, ran }] : [];
    });
  });
}

/** An image without its registry and its tag, which differ between environments. */
const patternFor = (image: string): string => image.replace(/^.*\//, "*/").replace(/[:@].*/, "");

/** What is stated stays, unless the evidence shows a slower start, or the end of one that was left open. */
export const outdoes = (time: StartBounds, stated: StartBounds): boolean =>
  (time.from ?? time.seconds) > stated.seconds ||
  (stated.bound === "at-least" && time.bound === "at-most" && time.seconds >= stated.seconds);

function isNews({ workload, container, ran, time }: LearnedEntry, entries: Config["starts-in"]): boolean {
  const [kind, name] = workload.split("/");
  const stated = entries?.find((entry) => selects(entry, { kind, name, container, image: ran }))?.time;
  return !stated || outdoes(time, stated);
}

/**
 * `inForce` is the configuration that holds in the file's folder, with what it extends.
 * A file with mistakes is refused, since it may not mean what it says.
 */
export function newsAmong(
  entries: LearnedEntry[],
  input: Pick<Input, "name" | "text">,
  inForce: Config,
): LearnedEntry[] {
  refuseMistakes(input, readConfig(input.text).problems);
  return entries.filter((entry) => isNews(entry, inForce["starts-in"]));
}

/** Only the nearest configuration counts, so a new one at `path` takes over the one that held there. */
export function newConfigAt(path: string, above: string | undefined): string {
  const below = above === undefined ? undefined : pathBelow(parentOf(above), parentOf(path));
  return below ? `extends: ${"../".repeat(below.split("/").length)}${CONFIG_NAME}\n` : "";
}

/** The edits that put entries into a configuration. */
export function editsToState(input: Pick<Input, "name" | "text">, entries: LearnedEntry[]): TextEdit[] {
  const edits = editsOf(input.text, entries);
  const config = edits && readConfig(applyEdits(input.text, edits)).config;
  if (!config || entries.some((entry) => isNews(entry, config["starts-in"])))
    throw new InputError(
      `Cannot add to starts-in in ${input.name}, which is unchanged: an anchor or another entry is in the way.`,
    );
  return edits;
}

function editsOf(text: string, entries: StartEntry[]): Edits {
  const document = parseFile(text);
  const root = asMapping(document.roots[0]);
  const plain = entries.map(({ workload, container, image, time }) => ({
    workload,
    container,
    ...(image !== undefined && { image }),
    time: spellStart(time),
  }));
  if (!root) {
    const look = { ...USUAL_LOOK, lineBreak: lineBreakOf(text) };
    return [atEndOf(text, printEntry("starts-in", plain, look, "") + look.lineBreak)];
  }
  const list = get(root, "starts-in");
  if (list?.kind !== "sequence") return setField(document, root, "starts-in", plain);
  const own = plain.map(({ workload, container, image }) =>
    asMapping(
      list.items.find(
        (item) =>
          stringOf(get(item, "workload")) === workload &&
          stringOf(get(item, "container")) === container &&
          stringOf(get(item, "image")) === image,
      ),
    ),
  );
  const added = plain.filter((_, index) => !own[index]);
  // The first entry that matches counts, so a new one goes before any pattern.
  return together(
    added.length > 0 ? replaceItems(document, list, 0, 0, added) : [],
    ...plain.map(({ time }, index) => (own[index] ? setField(document, own[index], "time", time) : [])),
  );
}
