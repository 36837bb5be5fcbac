import { PROBE_DEFAULTS, PROBE_HANDLERS, PROBE_KINDS, probeKey, TIMING_FIELDS } from "../kubernetes/pod";
import type { PlacedDocument } from "../manifest/model";
import { keyForKind } from "../manifest/workloads/fragments";
import { isScalarValue, printEntry, printScalar, USUAL_LOOK } from "../syntax/editing/print";
import { columnOf, lineBreakOf, startsLine } from "../syntax/lines";
import { type PlainMapping, toPlain } from "../syntax/plain";
import type { Layer } from "./layer";
import { holdsValues } from "./layer";
import { isTopicKey, keysOf } from "./markers";
import { originsBelow } from "./placement";
import type { Change, FileEdits, WriteOptions } from "./plan";
import { Plan } from "./plan";
import type { Rendering } from "./rendering";
import type { Step } from "./trail";
import { linksBelow, nodeAt, startsWith, stepsOf } from "./trail";
import { sets, trailIn, valueAt } from "./values";

const KIND_WORD = new RegExp(PROBE_KINDS.join("|"), "i");

/** How a chart may take a probe that it does not render yet. */
type Style = "with its check" | "timing alone" | "custom";

/** The ways in which a chart might take some changes, the likeliest first. Only rendering tells which does. */
export function* chartPlans(
  rendering: Rendering,
  placed: PlacedDocument,
  changes: Change[],
  { into, mayEditTemplates }: WriteOptions,
): Generator<FileEdits[]> {
  const { bundle, tracer } = rendering;
  const layers = bundle.layers.filter(holdsValues);

  /** The keys of the values that a rendered field is made from, or by its neighbours' would be. */
  function keysFor(steps: Step[]): Step[] | undefined {
    const isWritten = nodeAt(placed.document.roots[0], steps)?.kind === "scalar";
    const own = isWritten ? tracer.originOf(placed, steps) : undefined;
    if (own) return own.trail && keysOf(own.layer, own.trail);
    const topic = steps.findIndex(isTopicKey);
    for (let depth = steps.length; topic >= 0 && depth > topic; depth--) {
      const keys = keysOfGroup(steps.slice(0, depth));
      if (keys) return [...keys, ...steps.slice(depth)];
    }
    return keysBesideProbes(steps, topic >= 0 ? topic : steps.length - 1);
  }

  function keysOfGroup(steps: Step[]): Step[] | undefined {
    for (const { trail, origin } of originsBelow(rendering, placed, steps)) {
      const [keys, tail] = [origin.trail && keysOf(origin.layer, origin.trail), stepsOf(trail).slice(steps.length)];
      const head = keys?.slice(0, keys.length - tail.length);
      if (keys && head?.some(isTopicKey) && startsWith(keys.slice(head.length), tail)) return head;
    }
    return undefined;
  }

  /** Named like a sibling probe, or standing beside it. */
  function keysBesideProbes(steps: Step[], depth: number): Step[] {
    const [name, ...rest] = steps.slice(depth);
    const isInContainer = typeof steps[depth - 1] === "number";
    const probes = originsBelow(rendering, placed, isInContainer ? steps.slice(0, depth) : ["spec"]);
    const found = probes.find(({ origin }) => origin.trail?.some(({ step }) => KIND_WORD.test(String(step))));
    const model =
      found && keysOfGroup(stepsOf(found.trail).slice(0, found.trail.findIndex(({ step }) => isTopicKey(step)) + 1));
    const kind = PROBE_KINDS.find((each) => probeKey(each) === name);
    const own = bundle.layers.find(({ source }) => source === placed.source)?.prefix ?? [];
    if (!model) return [...own, name ?? "", ...rest];
    if (!kind) return [...model.slice(0, model.findIndex(isTopicKey)), name ?? "", ...rest];
    return [...model.map((key) => (typeof key === "string" ? keyForKind(key, kind) : key)), ...rest];
  }

  /** The user's file, unless a later one sets these keys. A list can only be changed where it is written. */
  function layerFor(keys: Step[]): Layer | undefined {
    const setter = layers.findLastIndex((layer) => sets(layer, keys));
    const home = layers.findLastIndex(({ file, prefix }) => file === into && startsWith(keys, prefix));
    if (keys.some((key) => typeof key === "number")) return layers[setter];
    return layers[Math.max(setter, home < 0 ? layers.length - 1 : home)];
  }

  function setValueAt(plan: Plan, keys: Step[], value: Change["value"]): void {
    const layer = layerFor(keys);
    const trail = layer && trailIn(layer, keys);
    const isOnlyHere = layers.every((each) => each === layer || !sets(each, keys));
    if (!layer || !trail) plan.fail();
    else if (value === undefined && isOnlyHere && sets(layer, keys)) plan.remove(layer, trail);
    else plan.set(layer, layer.root, keys.slice(layer.prefix.length), value ?? null);
  }

  function addProbe(plan: Plan, keys: Step[], probe: PlainMapping, style: Style): void {
    if (style === "custom") {
      const name = String(keys.at(-1)).replace(/^(?!custom)./, (first) => `custom${first.toUpperCase()}`);
      setValueAt(plan, [...keys.slice(0, -1), name], probe);
      return;
    }
    const defaultOf = (...more: Step[]): ReturnType<typeof valueAt> => valueAt(bundle, [...keys, ...more]);
    const flags = [keys, keys.slice(0, -1)].filter((each) => KIND_WORD.test(String(each.at(-1))));
    for (const flag of flags.map((each) => [...each, "enabled"]))
      if (valueAt(bundle, flag)) setValueAt(plan, flag, true);
    const hasCheck = PROBE_HANDLERS.some((handler) => defaultOf(handler));
    for (const handler of style === "with its check" && !hasCheck ? PROBE_HANDLERS : [])
      if (probe[handler]) setValueAt(plan, [...keys, handler], probe[handler]);
    for (const field of TIMING_FIELDS) {
      const [present, wanted] = [defaultOf(field), probe[field] ?? PROBE_DEFAULTS[field]];
      if (present ? toPlain(present) !== wanted : field in probe) setValueAt(plan, [...keys, field], wanted);
    }
  }

  function inTemplate(plan: Plan, { steps, value, isNew }: Change): void {
    const parent = steps.slice(0, -1);
    const siblings = linksBelow(nodeAt(placed.document.roots[0], parent));
    const lines = (isNew ? siblings : []).flatMap(({ step }) => tracer.writingOf(placed, [...parent, step]) ?? []);
    const origin = isNew
      ? lines.findLast(({ key, layer }) => key && startsLine(layer.text, key.start))
      : tracer.originOf(placed, steps);
    if (!origin || value === undefined || (origin.layer.role === "template" && !mayEditTemplates)) {
      plan.fail();
      return;
    }
    const { layer, key } = origin;
    if (isNew && key) {
      const [lineBreak, indent] = [lineBreakOf(layer.text), " ".repeat(columnOf(layer.text, key.start))];
      const entry = printEntry(String(steps.at(-1)), value, { ...USUAL_LOOK, lineBreak }, indent);
      plan.edit(layer, [{ start: key.start, end: key.start, text: entry + lineBreak + indent }]);
    } else if (origin.value && !origin.isComputed && isScalarValue(value)) {
      plan.edit(layer, [{ ...origin.value, text: printScalar(value, true) }]);
    } else plan.fail();
  }

  const isNewProbe = ({ steps, isNew }: Change): boolean => isNew && /Probe$/.test(String(steps.at(-1)));
  const hasDefaults = changes.some(
    (change) => isNewProbe(change) && linksBelow(valueAt(bundle, keysFor(change.steps) ?? [])).length > 0,
  );
  const styles: Style[] = hasDefaults ? ["timing alone", "with its check", "custom"] : ["with its check", "custom"];
  for (const addsToTemplates of [false, true]) {
    for (const style of styles) {
      const plan = new Plan();
      for (const change of changes) {
        const keys = addsToTemplates && change.isNew ? undefined : keysFor(change.steps);
        if (!keys) inTemplate(plan, change);
        else if (isNewProbe(change)) addProbe(plan, keys, change.value as PlainMapping, style);
        else setValueAt(plan, keys, change.value);
      }
      yield* plan.finish();
    }
  }
}
