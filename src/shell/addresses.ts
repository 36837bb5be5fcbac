import { holds, traitsOf } from "./knowledge";
import { optionValues } from "./launch";
import type { Call, Span, Word } from "./syntax";

export interface Address extends Span {
  /** It may hold `HOLE`. */
  host: string;
  port?: number;
}

/** The servers that a call connects to, as far as its arguments show. */
export function addressesOf(call: Call): Address[] {
  const sockets = call.redirects.flatMap(({ target }) => {
    const [, host, port] = /^\/dev\/tcp\/([^/]+)\/(.+)$/.exec(target?.text ?? "") ?? [];
    return target && host ? [address(target, host, port)] : [];
  });
  const { dials, defaultPort } = traitsOf(call.program) ?? {};
  if (!dials || !holds(dials, call)) return sockets;
  if (dials.url) return call.args.flatMap((word, index) => urlIn(word, call.args[index - 1]));
  if (dials.operands) {
    const index = call.args.findIndex(({ text }) => !/^-|^[\d.]{1,4}s?$/.test(text));
    const host = call.args[index];
    return host ? [address(host, host.text, call.args[index + 1]?.text)] : [];
  }
  const [host] = optionValues(call.args, dials.host);
  const [port] = optionValues(call.args, dials.port);
  const [name = "", ownPort] = /^[^:]*:[^:]*$/.test(host?.value ?? "") ? (host?.value.split(":") ?? []) : [host?.value];
  return [address(host ?? call, name, ownPort ?? port?.value ?? defaultPort)];
}

const address = ({ start, end }: Span, host: string, port: string | number | undefined): Address => ({
  start,
  end,
  host,
  port: Number(port) || undefined,
});

const TAKES_OTHER_TEXT = /^(-[HdeAuoOb]|--(header|data.*|referer|user.*|output.*|post-data|cacert|cert|key))$/;

function urlIn(word: Word, previous: Word | undefined): Address[] {
  if (TAKES_OTHER_TEXT.test(previous?.text ?? "")) return [];
  const [, scheme, host, port] =
    /^(?:(https?):\/\/(?:[^/@]*@)?)?(\[[\da-f:]+\]|[\w\uE000][\w.\uE000-]*)(?::([\d\uE000]+))?(?:[/?]|$)/.exec(
      word.text,
    ) ?? [];
  if (!host || !(scheme || port || isLocal(host))) return [];
  return [address(word, host, port ?? (scheme === "https" ? 443 : 80))];
}

/** The pod itself: a loopback address, a socket's path, or no host at all. */
export const isLocal = (host: string): boolean =>
  /^$|^\/|(^|[.-])localhost(\.|$)|^127\.|^0(\.0\.0\.0)?$|^\[?::1?\]?$/i.test(host);

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);
