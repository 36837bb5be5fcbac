import type { JobSpec, RolloutSpec } from "../kubernetes/controller";
import type {
  ContainerRole,
  HookHandler,
  HookKind,
  ProbeHandler,
  ProbeKind,
  RestartPolicy,
  TimingField,
} from "../kubernetes/pod";
import type { ParsedDocument } from "../syntax/document";
import type { Entry, Mapping, Range, Sequence, StringScalar } from "../syntax/tree";
import type { Resource } from "./resource";

/** A file, as the documents in it that can matter. */
export interface Manifest {
  text: string;
  documents: PlacedDocument[];
  /** A `sliceLength` left some documents unread. */
  isPartial?: true;
}

export interface PlacedDocument {
  /** Add this to the document's ranges to get offsets in the file. */
  offset: number;
  document: Document;
  /** The template that it was rendered from, by Helm's `# Source:` line. */
  source?: string;
  /** For an item of a large List, the comments above the List's first key. */
  preamble?: string;
}

/**
 * One YAML document, or one item of a large List. It depends on its own text alone and is never changed,
 * so it survives edits elsewhere in the file and can be the key of a cache.
 */
export interface Document extends ParsedDocument {
  /** What its file's place said of it, and the kind of its list if it has none. An edited text is read with the same. */
  form: Form;
  itemKind?: string | undefined;
  objects: KubernetesObject[];
  resources: Resource[];
  /** For a template, the same workload appears once for each choice of branches. */
  workloads: Workload[];
}

/** Anything with a `kind`, the items of Lists and Templates included. */
export interface KubernetesObject {
  apiVersion: string;
  kind: string;
  name: string;
  namespace?: string;
  node: Mapping;
}

/** Only in a complete workload does absence always prove something. The others mark their collections `open`. */
export type Form = "complete" | "template" | "patch" | "fragment";

export interface Workload {
  /** `Probes` for a fragment. */
  kind: string;
  name: string;
  form: Form;
  /** Which of the document's `roots` it was read from. */
  variant: number;
  /** Absent for a fragment in a file of values. */
  object?: KubernetesObject;
  /** Whether the API server itself validates this pod spec, as opposed to a controller of a custom resource. */
  builtIn: boolean;
  /** Its probes and grace period are those of the pod that Knative makes of it. */
  isKnative?: true;
  /** The pod spec. For a fragment, the mapping that holds its probes. */
  node: Mapping;
  /** The pod template's `metadata`. */
  metadata?: Mapping;
  /** Where to report on the workload as a whole. */
  range: Range;
  /** Init containers and sidecars first. Ephemeral containers are left out. */
  containers: Container[];
  restartPolicy: Field<RestartPolicy>;
  terminationGracePeriodSeconds: Field<number>;
  activeDeadlineSeconds: Field<number | undefined>;
  hostNetwork: Field<boolean>;
  controller?: Controller;
  /** A Deployment's progress deadline or a DeploymentConfig's timeout. */
  rolloutDeadline?: Field<number>;
}

/** A `ControllerSpec` whose values may be unknown. Its deadline is the workload's `rolloutDeadline`. */
export type Controller = WithFields<Omit<RolloutSpec, "deadlineSeconds">> | WithFields<JobSpec>;

type WithFields<Spec> = { [Key in keyof Required<Spec>]: Key extends "kind" ? Spec[Key] : Field<Spec[Key]> };

/**
 * A value and where it comes from. `default` covers a zero or null that the API server replaces.
 * `unknown` covers templated, invalid, conditional and possibly inherited values: `value` is then only a stand-in.
 */
export interface Field<Value> {
  origin: "written" | "default" | "unknown";
  value: Value;
  /** Present whenever the key is written. */
  entry?: Entry;
}

export interface Container {
  name: string;
  role: ContainerRole;
  node: Mapping;
  /** Where to report on the container as a whole: its name. */
  range: Range;
  image?: string;
  command?: Command;
  args?: Command;
  ports: Listing<Port>;
  /** Incomplete with `envFrom`, too. The image may always define more. */
  env: Listing<Variable>;
  probes: Partial<Record<ProbeKind, Probe>>;
  /** The probes that may exist though they are not seen, or that exist only under a template's condition. */
  uncertainProbes: ProbeKind[];
  /** In chart values, the probes that `enabled: false` switches off. */
  disabledProbes?: Partial<Record<ProbeKind, Probe>>;
  hooks: Partial<Record<HookKind, Hook>>;
}

export interface Listing<Item> {
  items: Item[];
  /** Whether there can be no others. */
  complete: boolean;
}

export interface Port {
  name?: string;
  number?: number;
  protocol: string;
  node: Mapping;
}

export interface Variable {
  name: string;
  /** Absent where it has a `valueFrom`. */
  value?: string;
  node: Mapping;
}

export interface Command {
  node: Sequence;
  /** An item that is not a string reads as its text; one that a template supplies, as a hole. */
  items: StringScalar[];
  /** Whether there can be no other items. */
  complete: boolean;
}

export interface Probe extends Record<TimingField, Field<number>> {
  kind: ProbeKind;
  /** The key that names it, such as `livenessProbe`. */
  entry: Entry;
  /** The mapping that holds its fields. */
  node: Mapping;
  handler?: Handler<ProbeHandler>;
  terminationGracePeriodSeconds: Field<number | undefined>;
}

export interface Hook {
  kind: HookKind;
  entry: Entry;
  node: Mapping;
  handler?: Handler<HookHandler>;
}

/** The first handler that is written. Each field is present only where its type has it and the text gives it. */
export interface Handler<Type = ProbeHandler | HookHandler> {
  type: Type;
  entry: Entry;
  node: Mapping;
  command?: Command;
  port?: Field<number | string | undefined>;
  host?: Field<string | undefined>;
  path?: Field<string>;
  scheme?: Field<string>;
  seconds?: Field<number>;
  headers?: { name: string; value: string }[];
  /** Of a gRPC probe. */
  service?: string;
  /** The container's declaration of `port`. */
  declaredPort?: Port;
  /** By way of its name if need be. */
  portNumber?: number;
  /** It names a port that the container certainly does not declare. */
  hasUnresolvedPort?: true;
  /** The container that sends it from inside the pod, in the kubelet's place. */
  sentBy?: string;
}

export const isKnown = (...fields: Field<unknown>[]): boolean => fields.every(({ origin }) => origin !== "unknown");

export const probesOf = (container: Container): Probe[] => Object.values(container.probes);

export const hooksOf = (container: Container): Hook[] => Object.values(container.hooks);

export const probesAndHooksOf = (container: Container): (Probe | Hook)[] => [
  ...probesOf(container),
  ...hooksOf(container),
];

/** The items of `command`, and then those of `args`. */
export const commandLineOf = ({ command, args }: Container): StringScalar[] => [
  ...(command?.items ?? []),
  ...(args?.items ?? []),
];

export const isProbe = (check: Probe | Hook): check is Probe => "periodSeconds" in check;

/** The last of that name wins. */
export const variableNamed = ({ env }: Container, name: string | undefined): Variable | undefined =>
  env.items.findLast((variable) => variable.name === name);

/** A command's items as they are written, joined by single spaces. */
export const joinedItems = (command: Command | undefined): string =>
  command?.items.map(({ value }) => value).join(" ") ?? "";

/** A startup probe may come from elsewhere, and hold liveness back. */
export const mayHaveUnseenStartup = ({ probes, uncertainProbes }: Container): boolean =>
  !probes.startup && uncertainProbes.includes("startup");

export const containersIn = ({ workloads }: Document): Container[] => workloads.flatMap(({ containers }) => containers);

export const showsProbe = ({ containers }: Workload): boolean => containers.some((each) => probesOf(each).length > 0);
