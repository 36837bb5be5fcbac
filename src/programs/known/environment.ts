import type { Container } from "../../manifest/model";
import type { ConfigMap, ImageSource } from "../../manifest/resource";
import { get, HOLE, isOpenList, mappingsOf, type Node, stringOf } from "../../syntax/tree";
import { type Clue, clueFrom } from "./clue";

export interface Variables {
  /** By name, the most binding first: `env`, then `envFrom`, then the image's own. */
  variables: Map<string, Clue>;
  /** A ConfigMap that was not found, or a template, may set others. */
  mayHaveOthers: boolean;
  /** So may a Secret. */
  hasSecrets: boolean;
}

export function variablesOf(container: Container, configMaps: ConfigMap[], build: ImageSource | undefined): Variables {
  const variables = new Map<string, Clue>();
  const set = (clue: Clue): void => {
    variables.delete(clue.written);
    variables.set(clue.written, clue);
  };
  const named = (reference: Node | undefined): ConfigMap | undefined =>
    configMaps.find(({ name }) => name === stringOf(get(reference, "name")));
  let mayHaveOthers = ["env", "envFrom"].some((key) => isOpenList(get(container.node, key)));
  for (const { name, value, range } of build?.dockerfile?.env ?? [])
    set(clueFrom("variable", name, value, { resource: build, range }));
  for (const source of mappingsOf(get(container.node, "envFrom"))) {
    const [reference, prefix = ""] = [get(source, "configMapRef"), stringOf(get(source, "prefix"))];
    const resource = named(reference);
    mayHaveOthers ||= reference !== undefined && !resource;
    for (const { key, value, range } of resource?.data ?? [])
      set(clueFrom("variable", prefix + key, value, { resource, range }));
  }
  for (const { name, value, node } of container.env.items) {
    const reference = get(node, "valueFrom", "configMapKeyRef");
    const resource = named(reference);
    const entry = resource?.data.find(({ key }) => key === stringOf(get(reference, "key")));
    if (entry) set(clueFrom("variable", name, entry.value, { resource, range: entry.range }));
    else set(clueFrom("variable", name, withReferences(value ?? HOLE, variables), { range: node.range }));
  }
  const hasSecrets = mappingsOf(get(container.node, "envFrom")).some((source) => get(source, "secretRef"));
  return { variables: new Map([...variables].reverse()), mayHaveOthers, hasSecrets };
}

/** With each `$(NAME)` filled in, as the kubelet does. */
export const withReferences = (text: string, variables: ReadonlyMap<string, Clue>): string =>
  text.replace(/\$\(([A-Z_][\w.]*)\)/g, (_, name: string) => variables.get(name)?.value ?? HOLE);
