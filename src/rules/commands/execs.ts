import { type Container, type Document, type Hook, isProbe, type Probe, probesAndHooksOf } from "../../manifest/model";
import { listMistakeOf } from "../../programs/argument-lists";
import { type Invocation, invocationOf } from "../../programs/invocation";
import { itemAt } from "../../programs/parsed-command";
import type { VariableFault, VariableUse } from "../../programs/variables";
import type { Span } from "../../shell/syntax";
import { rangeInString } from "../../syntax/strings";
import type { Range } from "../../syntax/tree";
import { getOrCompute } from "../../util/cache";

/** An exec probe or hook, with what it runs. */
export interface Exec<Owner = Probe | Hook> {
  owner: Owner;
  invocation: Invocation;
}

export function execsAsWritten<Owner extends Probe | Hook>(container: Container, owners: Owner[]): Exec<Owner>[] {
  return owners.flatMap((owner) => {
    const invocation = invocationOf(container, owner);
    return invocation ? [{ owner, invocation }] : [];
  });
}

/** A list that is cut in the wrong places gets one finding: the rest would only follow from it. */
const isWellFormed = ({ invocation }: Exec): boolean => !listMistakeOf(invocation);

const execs = new WeakMap<Container, Exec[]>();

export const execsOf = (container: Container): Exec[] =>
  getOrCompute(execs, container, () => execsAsWritten(container, probesAndHooksOf(container)).filter(isWellFormed));

export const execProbesOf = (container: Container): Exec<Probe>[] =>
  execsOf(container).filter((exec): exec is Exec<Probe> => isProbe(exec.owner));

export function execHookOf(container: Container, kind: Hook["kind"]): Invocation | undefined {
  return execsOf(container).find(({ owner }) => owner.kind === kind)?.invocation;
}

export function variablesWith(container: Container, ...faults: VariableFault[]): (Exec & { use: VariableUse })[] {
  return execsOf(container).flatMap((exec) =>
    exec.invocation.variables.filter(({ fault }) => fault && faults.includes(fault)).map((use) => ({ ...exec, use })),
  );
}

/** Where a span of the command line is written. */
export function rangeOf(document: Document, invocation: Invocation, { start, end }: Span): Range {
  const first = itemAt(invocation, start);
  const last = itemAt(invocation, Math.max(start, end - 1));
  if (!first || !last) return invocation.container.range;
  const inItem = ({ scalar, start: offset }: typeof first): Range => {
    const length = scalar.value.trimEnd().length;
    return rangeInString(document, scalar, Math.max(0, start - offset), Math.min(end - offset, length));
  };
  const [from, to] = [inItem(first), inItem(last)];
  if (from.start >= from.end) return first.scalar.range;
  // An alias may put the last item anywhere.
  return to.end > from.start ? { start: from.start, end: to.end } : from;
}

/** `the liveness probe`, `the preStop hook`. */
export const nameOf = (owner: Probe | Hook): string => `the ${owner.kind} ${isProbe(owner) ? "probe" : "hook"}`;

/** What follows when a probe passes though it should not. */
export const UNNOTICED = {
  startup: "counts the container as started at once",
  liveness: "never restarts a broken container",
  readiness: "never takes a broken container out of service",
};
