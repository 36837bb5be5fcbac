import { probesOf } from "../../manifest/model";
import { hasHole } from "../../syntax/tree";
import { onlyOf } from "../../util/groups";
import { type Clue, type ContainerFile, find } from "./clue";
import type { Clues } from "./clues";

/** What is known of one program. Any of `image`, `command` and `shows` is enough to recognise it. */
export interface ProgramRow {
  name: string;
  /** Where its facts were read, and for which versions. */
  source: string;
  versions: string;
  /** The names of its public images, without their registry and owner. Spaces separate them. */
  image?: string;
  command?: RegExp;
  shows?(clues: Clues): boolean;
  serves?(clues: Clues): Service;
}

/** What a probe sends to a port. */
export interface Request {
  port: number;
  /** Absent for TCP and gRPC. What cannot be read is absent too. */
  http?: { path?: string; scheme?: string; headers?: { name: string; value: string }[] };
  /** It is sent from inside the pod, to loopback. */
  isLocal?: boolean;
}

/** The parts of an HTTP request that a program decides on. With no `host`, that is the pod's address. */
export interface HttpRequest {
  port: number;
  path: string;
  host?: string;
  isPlain: boolean;
  /** A header says that it came over TLS. */
  isForwarded: boolean;
  hasCredentials: boolean;
}

/** Why a request that reaches the program does not get 200. */
export type Rejection = { clue?: Clue } & (
  | { type: "host"; sent?: string; allowed?: string; status: number }
  /** `isServed` where the pod has the TLS port that it leads to. */
  | { type: "redirect"; isServed?: boolean }
  | { type: "denied"; status: number; remedy: string }
);

/** What a program will answer. What is absent is not known. */
export interface Service {
  listeners?: Listener[];
  /** It may listen on other ports too. */
  isOpen?: boolean;
  endpoints?: Endpoint[];
  /** It refuses a request for any other host. `.example.com` and `*.example.com` cover subdomains. */
  hosts?: { names: string[]; status: number; clue: Clue; spares?(path: string): boolean };
  /** It redirects plain HTTP to HTTPS. */
  redirect?: { clue: Clue; spares?(path: string): boolean };
  /** The code that decides on those two was read. */
  isCodeSeen?: boolean;
  /** The setting that makes it ask every client for a password. */
  login?: Clue;
  /** For a server whose own rules decide on each request. */
  rejects?(request: HttpRequest): Rejection | undefined;
}

/** A value, and the setting that gives it. With no setting, it is the program's default. */
export interface Told<Value> {
  value: Value;
  clue?: Clue;
}

export interface Listener {
  /** Its value is absent where the setting cannot be read. */
  port: Told<number | undefined>;
  host?: Told<string>;
  tls?: Told<boolean>;
  /** Where it is not HTTP/1.1. */
  protocol?: Told<string>;
}

/** Some of a program's own paths. */
export interface Endpoint {
  /** Matches the end of a probe's path that is meant for them. */
  path: RegExp;
  port?: Told<number | undefined>;
  /** What must stand before that end: empty, or with a leading slash. */
  prefix?: Told<string>;
  /** What that end is called instead. */
  renamed?(end: string): string;
  /** They are switched off. */
  off?: { clue?: Clue; remedy: string };
}

/** The parts of `8080`, `:8080`, `0.0.0.0`, `[::]:8080` or `https://localhost:8443/`. */
export function addressIn(text: string): { scheme?: string; host?: string; port?: number } {
  if (/^\d+$/.test(text)) return { port: Number(text) };
  const [, scheme, host, port] = /^(?:(\w+):\/\/)?(\[[^\]]*\]|::1?$|[^:/]*)(?::(\d+))?\/?$/.exec(text) ?? [];
  return { scheme, host: host || undefined, port: port ? Number(port) : undefined };
}

/** As a number of its own: not within a longer one, a hash, an IP address or a version. */
export const mentionsPort = (text: string, port: number): boolean =>
  new RegExp(`(?<!\\d\\.?)${port}(?!\\w|\\.\\d)`).test(text);

export const listenerAt = (clue: Clue, address = clue.value, usualPort?: number): Listener => {
  const { host, port } = addressIn(address);
  const isBareHost = host !== undefined && !hasHole(host) && !host.includes("$");
  return {
    port: { value: port ?? (isBareHost ? usualPort : undefined), clue },
    host: host ? { value: host, clue } : undefined,
  };
};

/** The names of the settings that place a listener, and its defaults. */
interface ListenerSettings {
  port?: string;
  host?: string;
  address?: string;
  usualPort?: number;
  usualHost?: string;
}

export function listener(settings: Clue[], { usualPort, usualHost, ...names }: ListenerSettings): Listener {
  const [port, host, address] = [names.port, names.host, names.address].map((each) => each && find(settings, each));
  if (address) return listenerAt(address, address.value, usualPort);
  return {
    port: port ? { value: addressIn(port.value).port, clue: port } : { value: usualPort },
    host: host ? { value: host.value, clue: host } : usualHost ? { value: usualHost } : undefined,
  };
}

export const tlsFrom = (clue: Clue | undefined, value = true): Told<boolean> | undefined =>
  clue && !hasHole(clue.value) ? { value, clue } : undefined;

export const hostsIn = (clue: Clue | undefined, status: number): Service["hosts"] =>
  clue?.value && !hasHole(clue.value) ? { names: clue.value.match(/[^\s,;"'[\]]+/g) ?? [], status, clue } : undefined;

/** The file whose path matches, if there is just one. */
export const fileAt = ({ files }: Clues, path: RegExp): ContainerFile | undefined =>
  onlyOf(files.filter((file) => path.test(file.path)));

/** Paths one below the other, each from a setting or a default. Nothing if one cannot be read. */
export function prefixFrom(...parts: (Clue | string | undefined)[]): Told<string> | undefined {
  const texts = parts.map((part) => (typeof part === "object" ? part.value : (part ?? "")));
  if (texts.some((text) => hasHole(text) || text.includes("$"))) return undefined;
  const segments = texts.flatMap((text) => text.replace(/^\w+:\/\/[^/]*/, "").split("/")).filter(Boolean);
  return {
    value: segments.map((segment) => `/${segment}`).join(""),
    clue: parts.find((part) => typeof part === "object"),
  };
}

export const hasVariable = ({ variables }: Clues, name: RegExp): boolean =>
  variables.some(({ written }) => name.test(written));

export const probesPath = ({ container }: Clues, path: RegExp): boolean =>
  probesOf(container).some(({ handler }) => path.test(handler?.path?.value ?? ""));

/** Variables with a program's own prefix, under the names of the options that they stand for. */
export const unprefixed = ({ variables }: Clues, prefix: string): Clue[] =>
  variables.flatMap((clue) =>
    clue.name.startsWith(`${prefix}-`) ? { ...clue, name: clue.name.slice(prefix.length + 1) } : [],
  );
