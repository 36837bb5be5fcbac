import type { PlacedDocument } from "../manifest/model";
import { printBlock } from "../syntax/editing/print";
import { atEndOf, lookOf } from "../syntax/editing/text-edit";
import { indentAt, lineEnd } from "../syntax/lines";
import { type Plain, type PlainMapping, toPlain } from "../syntax/plain";
import { get, itemsOf, stringOf } from "../syntax/tree";
import { pathBelow } from "../util/paths";
import { type Layer, parseFile, textIn } from "./layer";
import { layersOfObject, sameTrailIn } from "./patches";
import type { Change, FileEdits, WriteOptions } from "./plan";
import { Plan } from "./plan";
import type { Rendering } from "./rendering";
import type { Step, Trail } from "./trail";
import { endOf, follow, trailTo } from "./trail";

/** The ways in which an overlay might take some changes. A base is shared, so it is changed only from within. */
export function* overlayPlans(
  rendering: Rendering,
  placed: PlacedDocument,
  changes: Change[],
  { into }: WriteOptions,
): Generator<FileEdits[]> {
  const { bundle, release, tracer } = rendering;
  const layers = layersOfObject(bundle.layers, placed);
  const [root] = placed.document.roots;
  const own = layers.filter(({ file }) => pathBelow(release.root, file) !== undefined);
  const homes = [...layers.filter(({ file }) => file === into), ...own.toReversed()];

  function write(plan: Plan, home: Layer, { steps, value }: Change): void {
    const setter = tracer.originOf(placed, steps) ?? tracer.writingOf(placed, steps);
    if (setter?.trail && bundle.layers.indexOf(setter.layer) >= bundle.layers.indexOf(home)) {
      const { layer, trail } = setter;
      if (value === undefined) plan.remove(layer, trail);
      else plan.set(layer, trail.at(-2)?.node ?? layer.root, [endOf(trail).step], value);
      return;
    }
    // Lists are matched by name, so the way into the last one must be there.
    const depth = steps.findLastIndex((step) => typeof step === "number") + 1;
    const way = sameTrailIn(home.root, follow(root, steps.slice(0, depth)));
    if (way) plan.set(home, way.at(-1)?.node ?? home.root, steps.slice(depth), value ?? null);
    else plan.fail();
  }

  for (const home of homes) {
    const plan = new Plan();
    for (const change of changes) write(plan, home, change);
    yield* plan.finish();
  }
  const base = layers.find(({ role }) => role === "base")?.root ?? root;
  const patch: PlainMapping = {};
  for (const steps of [["apiVersion"], ["kind"], ["metadata", "name"], ["metadata", "namespace"]]) {
    const trail = trailTo(base, steps);
    if (trail) graft(patch, trail, steps, toPlain(endOf(trail).node));
  }
  for (const { steps, value } of changes) graft(patch, follow(root, steps), steps, value ?? null);
  yield* withNewPatch(release.mainFile, textIn(bundle, release.mainFile), patch);
}

/** Adds a value to a strategic merge patch, in which an item of a list is known by its name. */
function graft(patch: PlainMapping, trail: Trail, steps: Step[], value: Plain): void {
  let holder = patch;
  for (const [at, step] of steps.entries()) {
    if (typeof step === "number") continue;
    if (at === steps.length - 1) holder[step] = value;
    else if (typeof steps[at + 1] === "number") {
      const name = stringOf(get(trail[at + 1]?.node, "name")) ?? "";
      holder[step] ??= [];
      const items = holder[step] as PlainMapping[];
      if (!items.some((item) => item.name === name)) items.push({ name });
      holder = items.find((item) => item.name === name) as PlainMapping;
    } else {
      holder[step] ??= {};
      holder = holder[step] as PlainMapping;
    }
  }
}

function withNewPatch(file: string, text: string, patch: PlainMapping): FileEdits[][] {
  const document = parseFile(text);
  const look = lookOf(document);
  const list = get(document.roots[0], "patches");
  const last = itemsOf(list).at(-1);
  if (list && (!last || (list.kind === "sequence" && list.flow))) return [];
  const indent = last ? indentAt(text, last.range.start) : look.step;
  const inner = `${indent}  ${look.step}`;
  const item = `${indent}- patch: |-${look.lineBreak}${inner}${printBlock(patch, look, inner)}`;
  const at = last && lineEnd(text, text.slice(0, last.range.end).trimEnd().length);
  const edit =
    at === undefined
      ? atEndOf(text, `patches:${look.lineBreak}${item}${look.lineBreak}`)
      : { start: at, end: at, text: look.lineBreak + item };
  return [[{ file, text, edits: [edit] }]];
}
