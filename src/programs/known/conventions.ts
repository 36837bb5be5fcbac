import { imageNameOf } from "../../manifest/resource";
import { isLoopback } from "../../shell/addresses";
import { HOLE } from "../../syntax/tree";
import { addIfNew, onlyOf } from "../../util/groups";
import { type Clue, find, isOff, isOn } from "./clue";
import type { Clues } from "./clues";
import type { Fault } from "./faults";
import type { Endpoint, Listener, Request, Service } from "./row";
import { addressIn, hostsIn, listenerAt, mentionsPort, prefixFrom, probesPath, tlsFrom } from "./row";
import { settingsOf } from "./settings-files";

const SECTION = "(?:(?:server|http|https|web|app|api|secure|health|healthz)-){0,2}";
const LISTENS = new RegExp(`^(${SECTION})(?:port|(?:listen|bind)(?:-(?:port|addr|address|on))?|addr|address)$`);
const TLS = /^(tls|ssl|https)-(enabled?|cert(ificate)?(-?(file|path))?)$|^(enable-)?(tls|ssl)$/;
const BASE_PATH = new RegExp(
  `^${SECTION}(context-?path|base-?(url-?)?path|(route|url|path)-prefix|url-base|base-?url|sub-?path|context-root|(rails-)?relative-url-root)$`,
);
const HEALTH_ADDRESS = /^(health-)?health(z|-probe|-?check)?-(bind-|listen-)?(addr|address|port)$/;
const HEALTH = "health(z|-?checks?|-endpoint)?";
const HEALTH_SWITCH = new RegExp(`^((en|dis)able-${HEALTH}|${HEALTH}-(en|dis)abled?)$`);
const BINDS = /^((server|http|web)-(host|address)|((server|http|web)-)?(bind|listen)(-(addr|address|host|ip))?)$/;
/** Lists with any other first word tend to be of hosts that the program may call, or that may call it. */
const ALLOWED_HOSTS = /^(?!cors|proxy|webhook|ssrf|oauth|image|api|vite|url)([a-z]+-)?allowed-hosts$/;
/** Programs that have these tend to keep them at the root. */
const STAYS_AT_ROOT = /^\/((readyz|livez|metrics)\b.*)?$/;

const FOR_HEALTH = /health|probe|metrics|admin|manage|status|telemetry|monitor/;

/** What the names of a program's settings usually mean. It serves where the table says nothing. */
export function conventionsOf(clues: Clues): Service {
  const settings = ownSettingsOf(clues);
  const listeners = settings.flatMap((clue) => {
    const section = LISTENS.exec(clue.name)?.[1];
    const { port, host } = addressIn(clue.value);
    // An address with a name in it is more likely one to dial.
    if (section === undefined || !port || (host && !/^(0\.0\.0\.0|\*|\[::1?\]|localhost|127\.0\.0\.1)$/.test(host)))
      return [];
    const sibling = (name: RegExp): Clue | undefined =>
      settings.find(
        (other) =>
          other.form === clue.form && other.name.startsWith(section) && name.test(other.name.slice(section.length)),
      );
    const secures = sibling(/^(tls|ssl|https)-enabled?$/) ?? sibling(TLS);
    const isSecured = secures && (/cert/.test(secures.name) ? secures.value !== "" : isOn(secures));
    const hasTlsPort = settings.some(({ name }) => /(https|tls|ssl|secure)-(listen-)?(port|addr|address)$/.test(name));
    const own = listenerAt(clue);
    const bound = sibling(section ? /^(host|address|bind)$/ : /^host(name)?$/);
    return {
      ...own,
      host: own.host ?? (bound && { value: bound.value, clue: bound }),
      tls: isSecured && !hasTlsPort && !/health/.test(section) ? tlsFrom(secures) : undefined,
    };
  });
  const base = settings.find(
    ({ name, value }) =>
      BASE_PATH.test(name) &&
      /^\/[\w-]+(\/[\w-]+)?\/?$/.test(/url-?path$/.test(name) ? value.replace(/^\/?/, "/") : value),
  );
  const isStorage = [...clues.mounts.seen, ...clues.mounts.unseen].some((mount) => base?.value.startsWith(mount));
  const hasUnrelatedProbe = probesPath(clues, STAYS_AT_ROOT) || clues.container.ports.items.length > 1;
  // Kibana leaves its base path to the proxy, unless it is told not to.
  const isStripped = /kibana|dashboards/.test(clues.image) && !isOn(find(settings, "server.rewriteBasePath"));
  const forced = find(settings, "assume-ssl rails-assume-ssl")
    ? undefined
    : find(settings, "force-ssl rails-force-ssl force-https");
  const knowsOwnAddress = clues.variables.some(({ name }) => /(^|-)(pod-ip|cidr)(-|$)/.test(name));
  const hosts = settings.find(({ name, form }) => form === "variable" && ALLOWED_HOSTS.test(name));
  const moved =
    base && !isStorage && !isStripped && !hasUnrelatedProbe ? [{ path: /^\/.+/, prefix: prefixFrom(base) }] : [];
  return {
    listeners:
      listeners.length > 0 ? listeners : [...securedOnlyPort(clues, settings), ...boundOnlyHost(settings)].slice(0, 1),
    isOpen: true,
    endpoints: [...healthOff(settings), ...healthApart(settings), ...moved],
    hosts: knowsOwnAddress ? undefined : hostsIn(hosts, 400),
    redirect: forced && isOn(forced) ? { clue: forced } : undefined,
  };
}

/** A program that is given an address for its health checks answers them there. */
function healthApart(settings: Clue[]): Endpoint[] {
  const [clue, other] = settings.filter(({ name }) => HEALTH_ADDRESS.test(name));
  return clue && !other ? [{ path: /^\/(healthz|readyz|livez)$/, port: listenerAt(clue).port }] : [];
}

function healthOff(settings: Clue[]): Endpoint[] {
  const clue = settings.find(
    (each) => HEALTH_SWITCH.test(each.name) && (each.name.includes("disable") ? isOn(each) : isOff(each)),
  );
  return clue ? [{ path: /health/, off: { clue, remedy: "Turn the endpoint on." } }] : [];
}

/** An address with no port holds for the program's only one. Those on the command line are another rule's. */
function boundOnlyHost(settings: Clue[]): Listener[] {
  const clue = settings.find(({ name, value, resource }) => resource && BINDS.test(name) && isLoopback(value));
  return clue ? [{ port: { value: undefined }, host: { value: clue.value, clue } }] : [];
}

/** A certificate on the command line is for the only port that the container declares. */
function securedOnlyPort({ container }: Clues, settings: Clue[]): Listener[] {
  const only = onlyOf(container.ports.items);
  const clue = settings.find(({ form, name }) => form === "option" && /^(tls|ssl)-cert(-?file)?$/.test(name));
  const hasOtherListener = settings.some(({ name }) => /(^|-)(port|addr|address|listen)$/.test(name));
  const isMeant = clue?.value && only?.number && !hasOtherListener && !FOR_HEALTH.test(only.name ?? "");
  return isMeant ? [{ port: { value: only.number }, tls: tlsFrom(clue) }] : [];
}

/** Without the program's own name in front: `ROUTER_HTTP_PORT` is the `http-port` of the image `router`. */
function ownSettingsOf({ settings, mounts, container }: Clues): Clue[] {
  const names = [imageNameOf(container.image ?? ""), container.name].map((name) => `${name.toLowerCase()}-`);
  // One word of that name is enough for a base path, but POSTGRES_PORT is not the port of `postgres-exporter`.
  const words = names.flatMap((name) => name.match(/[^-]+-/g) ?? []);
  const prefixOf = (setting: string): string | undefined =>
    [...names, ...(/path$/.test(setting) ? words : [])].find((name) => setting.startsWith(name));
  const seen = new Set<string>();
  return [...settings, ...mounts.files.flatMap(settingsOf)]
    .map((clue) => ({ ...clue, name: clue.name.slice(prefixOf(clue.name)?.length) }))
    .filter(({ name }) => addIfNew(seen, name));
}

/** What a copied probe tends to have. */
const STOCK_PORTS = [80, 3000, 5000, 8000, 8080];

/** Without a row a program may have ports of its own, so the manifest's own list of ports must bear the setting out. */
export function strayPort({ listeners = [] }: Service, { port, http }: Request, clues: Clues): Fault | undefined {
  const { container, settings, mounts } = clues;
  const declared = container.ports.items.filter(({ protocol }) => protocol === "TCP");
  const texts = [...settings.map(({ value }) => value), ...mounts.files.map(({ text }) => text)];
  const mayBeSet = settings.some(
    ({ name, value }) =>
      /(^|-)(port|addr|address)$/.test(name) &&
      value.includes(HOLE) &&
      /health|probe|admin|manage|http|listen/.test(name),
  );
  if (!container.ports.complete || mayBeSet || texts.some((text) => mentionsPort(text, port))) return undefined;
  const faultAt = (told: Listener | undefined): Fault | undefined =>
    told?.port.value && told.port.clue
      ? { type: "port", port: told.port.value, clue: told.port.clue, isListening: false }
      : undefined;
  // A setting and a declared port that are both called "http" mean the same one.
  const namesake = listeners.find((each) => /\bhttp\b/.test(each.port.clue?.name ?? ""));
  const isHttp = /^http\b/.test(declared.find(({ number }) => number === port)?.name ?? "");
  if (isHttp && namesake && !declared.some(({ number }) => number === namesake.port.value)) return faultAt(namesake);

  const aside = declared.length > 1 ? declared.filter(({ name }) => FOR_HEALTH.test(name ?? "")) : [];
  const [only, other] = declared.filter((each) => !aside.includes(each));
  const told = listeners.find((listener) => listener.port.value === only?.number) ?? listeners[0];
  if (other || aside.some(({ number }) => number === port || number === told?.port.value)) return undefined;
  const isStale = only?.number === port && !FOR_HEALTH.test(only.name ?? "");
  const mayBeHealthPort =
    (/^\/(healthz|readyz|livez|ready|live|actuator)\b/.test(http?.path ?? "") || FOR_HEALTH.test(only?.name ?? "")) &&
    !STOCK_PORTS.includes(port);
  const isAgreedOn = only ? only.number === told?.port.value && !mayBeHealthPort : STOCK_PORTS.includes(port);
  return isStale || isAgreedOn ? faultAt(told) : undefined;
}
