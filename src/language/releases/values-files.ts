import { parseFile } from "../../releases/layer";
import type { Release } from "../../releases/release";
import { printFlow, USUAL_LOOK } from "../../syntax/editing/print";
import { atEndOf } from "../../syntax/editing/text-edit";
import { applyEdits, type Edits, replaceItems, setField } from "../../syntax/edits";
import { lineBreakOf } from "../../syntax/lines";
import { asMapping, get, stringOf } from "../../syntax/tree";
import { commonFolderOf, joinPath, parentOf } from "../../util/paths";
import { readConfig } from "../../workspace/settings/config";

type Entry = { name: string; chart: string; values: string[] };

/** The edits after which a configuration installs a chart with the release's values files, in their order. */
export function editsToDeclare({ path, text }: { path: string; text: string }, release: Release): Edits {
  const folder = parentOf(path);
  const values = release.values.map((source) => relativePath(folder, source.path));
  const isOwn = (name: string | undefined, chart = ""): boolean =>
    name === release.name && joinPath(folder, chart) === release.root;
  const edits = editsOf(text, { name: release.name, chart: relativePath(folder, release.root), values }, isOwn);
  const { config, problems } = readConfig(applyEdits(text, edits ?? []));
  const declared = config.releases?.find(({ name, chart }) => isOwn(name, chart));
  return problems.length === 0 && declared && String(declared.values) === String(values) ? edits : undefined;
}

function editsOf(text: string, entry: Entry, isOwn: (name: string | undefined, chart?: string) => boolean): Edits {
  const document = parseFile(text);
  if (document.syntaxErrors.length > 0) return undefined;
  const root = asMapping(document.roots[0]);
  if (!root) {
    const lineBreak = lineBreakOf(text);
    const item = `  - ${printFlow(entry, { ...USUAL_LOOK, lineBreak })}`;
    return [atEndOf(text, ["releases:", item, ""].join(lineBreak))];
  }
  const list = get(root, "releases");
  if (list?.kind !== "sequence") return setField(document, root, "releases", [entry]);
  const own = asMapping(list.items.find((item) => isOwn(stringOf(get(item, "name")), stringOf(get(item, "chart")))));
  return own
    ? setField(document, own, "values", entry.values)
    : replaceItems(document, list, list.items.length, 0, [entry]);
}

function relativePath(folder: string, path: string): string {
  const common = commonFolderOf(`${folder}/`, `${path}/`);
  const ups = folder.slice(common.length).split("/").slice(1).fill("..");
  return [...ups, ...path.slice(common.length).split("/").slice(1)].join("/") || ".";
}
