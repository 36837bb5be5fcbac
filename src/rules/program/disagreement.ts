import type { Container } from "../../manifest/model";
import { probesOf } from "../../manifest/model";
import type { Origin } from "../../programs/known/clue";
import { type Clues, cluesOf } from "../../programs/known/clues";
import { type Disagreement, disagreementsOf, type Refusal, refuserOf } from "../../programs/known/disagreements";
import { getOrCompute } from "../../util/cache";
import { nameOf } from "../../util/paths";
import type { ContainerContext, Problem } from "../rule";

/** By context, which is made anew whenever a container or anything that belongs with it changes. */
const clues = new WeakMap<ContainerContext, Clues>();
const disagreements = new WeakMap<ContainerContext, Disagreement[]>();

export const cluesIn = (context: ContainerContext): Clues => getOrCompute(clues, context, () => cluesOf(context));

const hasNetworkProbe = (container: Container): boolean =>
  probesOf(container).some(({ handler }) => handler?.portNumber);

export function disagreementsIn<Type extends Disagreement["type"]>(
  context: ContainerContext,
  ...types: Type[]
): (Disagreement & { type: Type })[] {
  const all = getOrCompute(disagreements, context, () =>
    hasNetworkProbe(context.container) ? disagreementsOf(context.container, refuserOf(context, cluesIn(context))) : [],
  );
  return all.filter((each): each is Disagreement & { type: Type } => types.includes(each.type as Type));
}

/** `With "server.port" in application.yaml, Spring Boot`, ready for a verb. */
export function subjectOf({ program, clue }: Refusal): string {
  const name = program ?? "the program probably";
  if (!clue) return `By default ${name}`;
  const { resource, written } = clue;
  const file = resource?.type === "config-map" ? `ConfigMap "${resource.name}"` : nameOf(resource?.name ?? "");
  return `With "${written}"${resource ? ` in ${file}` : ""}, ${name}`;
}

export const citing = (origin: Origin | undefined): Problem["related"] =>
  origin?.resource && { resource: origin.resource, range: origin.range };

/** A problem at one field of the probe's handler, or at the handler where that field is not written. */
export function problemAt(
  found: Disagreement,
  field: "port" | "path" | "scheme" | undefined,
  message: string,
  ...fixes: NonNullable<Problem["fixes"]>
): Problem {
  const { handler, clue, isCertain } = found;
  const range = (field && handler[field]?.entry?.value.range) ?? handler.entry.keyRange;
  return { range, message, severity: isCertain ? "warning" : "info", related: citing(clue), fixes };
}
