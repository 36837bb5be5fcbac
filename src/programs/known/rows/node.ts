import { onlyOf } from "../../../util/groups";
import { nameOf } from "../../../util/paths";
import type { ContainerFile } from "../clue";
import type { Clues } from "../clues";
import { evaluated, itemsIn, keywordIn, placeOf, scopeOf } from "../code";
import { type Endpoint, listener, type ProgramRow, prefixFrom, type Service } from "../row";
import { withoutComments } from "../settings-files";

const RUNS_FILE = /^(?:npx )?(?:node|tsx|ts-node)(?: -\S+)* ([\w.-]+?)(?:\.[cm]?[jt]s)?(?: |$)/;

/** The file that is run, or the TypeScript that it is compiled from. */
export function mainFileOf({ commands, files }: Clues): ContainerFile | undefined {
  const name = commands.map(({ line }) => RUNS_FILE.exec(line)?.[1]).findLast(Boolean);
  const file = onlyOf(files.filter(({ path }) => name && /^(.*)\.[cm]?[jt]s$/.exec(nameOf(path))?.[1] === name));
  return file && withoutComments(file);
}

/** The one `listen(3000, "localhost")` or `listen({ port, host })` of that file. */
function node(clues: Clues): Service {
  const file = mainFileOf(clues);
  const call = file && placeOf(file, /\.(listen)\(/);
  if (!file || !call) return {};
  const [first = "", second] = itemsIn(call.value);
  const fields = first.startsWith("{") ? itemsIn(first.slice(1)) : undefined;
  const isCallback = second === undefined || /^(\(|function\b|async\b|\w+ *=>)/.test(second);
  const written = fields
    ? [keywordIn(fields, "port"), keywordIn(fields, "host")]
    : [first, isCallback ? undefined : second];
  const isFastify =
    /["']fastify["']|\bFastifyAdapter\b/.test(file.text) && !fields?.some((each) => each.startsWith("..."));
  const [port, host] = [
    written[0],
    written[1] ?? (isFastify && (fields || /\d|port/i.test(first)) ? '"localhost"' : undefined),
  ].map((code) => (code === undefined ? undefined : evaluated(call, scopeOf(file, clues), code)));
  return {
    listeners: [
      {
        port: port ? { value: Number(port.value) || undefined, clue: port } : { value: undefined },
        host: host && { value: host.value, clue: host },
      },
    ],
    endpoints: nestPrefix(file, clues),
    isOpen: /metrics|health.?port|terminus|lightship/i.test(file.text),
  };
}

/** Only one with no exclusions, and with no route that is added beside the controllers. */
function nestPrefix(file: ContainerFile, clues: Clues): Endpoint[] {
  const call = placeOf(file, /\.(setGlobalPrefix)\(/);
  const [prefix, options] = itemsIn(call?.value ?? "");
  const clue =
    options || /getHttpAdapter|\.use\(["'`]/.test(file.text)
      ? undefined
      : evaluated(call, scopeOf(file, clues), prefix);
  return clue ? [{ path: /^\/.*/, prefix: prefixFrom(clue) }] : [];
}

export const NODE_ROWS: ProgramRow[] = [
  {
    name: "Vite",
    source: "https://vite.dev/config/server-options and /preview-options",
    versions: "7",
    command: /^(?:npx )?vite(?! build)\b/,
    serves({ options, files }) {
      const mayBeSet = files.some(({ path, text }) => path.startsWith("vite.config") && /\bhost\b/.test(text));
      const own = listener(options, { port: "port", host: "host", usualHost: mayBeSet ? undefined : "localhost" });
      return { listeners: [own] };
    },
  },
  {
    name: "Node.js",
    source: "Running it, https://github.com/fastify/fastify/issues/1612, and public uses of NestJS's setGlobalPrefix",
    versions: "20; Fastify 5",
    command: RUNS_FILE,
    serves: node,
  },
];
