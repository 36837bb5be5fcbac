import { onlyOf } from "../../../util/groups";
import { nameOf } from "../../../util/paths";
import { type Clue, type ContainerFile, find, isOn } from "../clue";
import type { Clues } from "../clues";
import { evaluated, itemsIn, keywordIn, placeOf, placesOf, scopeOf, stringsIn } from "../code";
import type { Listener, ProgramRow, Service } from "../row";
import { addressIn, fileAt, hasVariable, hostsIn, listener, listenerAt, prefixFrom, tlsFrom, unprefixed } from "../row";
import { settingsOf, withoutComments } from "../settings-files";

const LOOPBACK = "127.0.0.1";

/** A call of this program, by itself or through Python, a package manager or an entry point. */
const callOf = (program: string): RegExp =>
  new RegExp(`^(?:(?:python\\S* -m|\\w+ run|\\S*-(?:run|instrument)|\\S*entrypoint\\S*) )?${program}`);

/** The settings module, and then those that it takes everything from. */
function djangoSettings(clues: Clues): ContainerFile[] {
  const moduleAt = (name: string): ContainerFile[] =>
    clues.files.filter(({ path }) =>
      `/${path}`.endsWith(`/${name.replace(/^\./, "settings.").replaceAll(".", "/")}.py`),
    );
  const named = find(clues.variables, "django-settings-module")?.value;
  const first = named ? moduleAt(named)[0] : fileAt(clues, /(^|\/)settings(\/prod(uction)?)?\.py$/);
  const chain = new Set(first && [first]);
  for (const { text } of chain)
    for (const [, name = ""] of text.matchAll(/^from ([\w.]+) import \*/gm))
      for (const file of moduleAt(name)) chain.add(file);
  return [...chain].map(withoutComments);
}

function django(clues: Clues): Service {
  const files = djangoSettings(clues);
  const fileWith = (name: string): ContainerFile | undefined =>
    files.find(({ text }) => new RegExp(`^\\s*${name}\\b`, "m").test(text));
  /** Only a setting that is assigned once, and then left alone. */
  const setting = (name: string): Clue | undefined => {
    const file = fileWith(name);
    const isOnce = file && placesOf(file, new RegExp(`(?<!["'\\w])(${name})\\b`)).length === 1;
    return isOnce ? evaluated(placeOf(file, new RegExp(`^(${name}) *= *`)), scopeOf(file, clues, "secret")) : undefined;
  };
  // Middleware that answers health checks is put first just to get round both settings.
  const getsRound = /^MIDDLEWARE\b[^\]]*(health|alive|probe|cidr)|^ALLOWED_CIDR|^\s*from \S*local\S* import \*/im;
  if (files.some(({ text }) => getsRound.test(text))) return { isCodeSeen: true };
  const forced = fileWith("SECURE_SSL_REDIRECT")
    ? setting("SECURE_SSL_REDIRECT")
    : find(clues.variables, "secure-ssl-redirect django-secure-ssl-redirect");
  const exempt = /^SECURE_REDIRECT_EXEMPT *= *(\[[^\]]*\]|.*)/m.exec(
    fileWith("SECURE_REDIRECT_EXEMPT")?.text ?? "",
  )?.[1];
  const patterns =
    exempt === undefined ? [] : stringsIn(exempt).map((text) => /[\w/-]+/.exec(text)?.[0].replace(/\/$/, "") ?? "");
  const spares = (path: string): boolean =>
    exempt !== undefined && (patterns.length === 0 || patterns.some((pattern) => path.includes(pattern)));
  const hosts = setting("ALLOWED_HOSTS");
  return {
    hosts: hostsIn(hosts, 400),
    redirect: forced && isOn(forced) ? { clue: forced, spares } : undefined,
    isCodeSeen: hosts !== undefined || files.some(({ text }) => /\bALLOWED_HOSTS *(\+=|\.append|\.extend)/.test(text)),
  };
}

function runserver({ commands }: Clues): Service {
  const call = commands.findLast(({ line }) => /\brunserver\b/.test(line));
  const operand =
    call?.line
      .replace(/.*\brunserver\b/, "")
      .split(" ")
      .find((word) => /^[^-]/.test(word)) ?? "8000";
  const { host = LOOPBACK, port } = addressIn(operand);
  return call && port ? { listeners: [{ port: { value: port }, host: { value: host } }] } : {};
}

/** A server that takes any number of `--bind`, and otherwise listens on loopback. */
function boundBy({ options }: Clues, inFile: Clue | undefined, mayBeElsewhere: boolean): Listener[] {
  const binds = options.filter(({ name }) => name === "bind" || name === "b");
  const told = (
    binds.length > 0 ? binds : inFile ? inFile.value.split(",").map((value) => ({ ...inFile, value })) : []
  ).map((clue) => listenerAt(clue, clue.value, 8000));
  const usual =
    mayBeElsewhere || find(options, "c config") ? [] : [{ port: { value: 8000 }, host: { value: LOOPBACK } }];
  return (told.length > 0 ? told : usual).map((each) => ({ ...each, tls: tlsFrom(find(options, "certfile")) }));
}

function gunicorn(clues: Clues): Service {
  const name = nameOf(find(clues.options, "c config")?.value ?? "gunicorn.conf.py");
  const file = clues.files.find(({ path }) => nameOf(path) === name);
  const inFile = file && evaluated(placeOf(file, /^(bind) *= */), scopeOf(file, clues));
  const scriptName = find(clues.variables, "script-name");
  return {
    listeners: boundBy(clues, inFile, Boolean(file ?? find(clues.variables, "port"))),
    endpoints: scriptName && [{ path: /^\/.*/, prefix: prefixFrom(scriptName) }],
  };
}

/** A server with an option for its host and one for its port, which variables with its prefix can stand in for. */
const withHostAndPort =
  (usualPort: number, usualHost: string, prefix?: string, host = "host h") =>
  (clues: Clues): Service => {
    const settings = [...clues.options, ...(prefix ? unprefixed(clues, prefix) : [])];
    const own = listener(settings, { port: "port p", host, usualPort, usualHost });
    return find(settings, "uds fd u unix-socket e endpoint listen")
      ? {}
      : { listeners: [{ ...own, tls: tlsFrom(find(settings, "ssl-certfile cert")) }] };
  };

function uwsgi(clues: Clues): Service {
  const line = clues.commands.map((each) => each.line).join(" ");
  const named = clues.files.filter(({ path }) => path.endsWith(".ini") && line.includes(nameOf(path)));
  if (named.length === 0 && /\.(ini|ya?ml|xml|json)\b/.test(line)) return {};
  const inFiles = named.flatMap(settingsOf).map((clue) => ({ ...clue, name: clue.name.replace(/^uwsgi-/, "") }));
  const settings = [...clues.options, ...unprefixed(clues, "uwsgi"), ...inFiles];
  const speaksHttp = find(settings, "protocol") !== undefined;
  return {
    listeners: settings.flatMap((clue): Listener[] => {
      if (/^(http|http(11)?-socket|stats)$/.test(clue.name)) return [listenerAt(clue)];
      const isOwn = /^(socket|s)$/.test(clue.name) && /:\d+$/.test(clue.value);
      return isOwn
        ? [{ ...listenerAt(clue), protocol: speaksHttp ? undefined : { value: "the uwsgi protocol", clue } }]
        : [];
    }),
    isOpen: settings.some(({ name }) => /^(https|shared-socket|include)/.test(name)),
  };
}

function mainScript(clues: Clues): ContainerFile | undefined {
  const [, module, name = `${module?.split(".").at(-1)}.py`] =
    clues.commands
      .map(({ line }) => /(?:^| run )python\S* (?:-u )?(?:-m ([\w.]+)|(\S+\.py))$/.exec(line))
      .findLast(Boolean) ?? [];
  const file = onlyOf(clues.files.filter(({ path }) => nameOf(path) === name));
  return file && withoutComments(file);
}

/** The one call in a script that starts its server, with `host` and `port` by name. */
const startedInScript =
  (call: RegExp, usualPort: number) =>
  (clues: Clues): Service => {
    const file = mainScript(clues);
    const place = file && placeOf(file, call);
    if (!file || !place || /\bSERVER_NAME\b/.test(file.text)) return {};
    const items = itemsIn(place.value);
    const unnamed = items.filter((item) => !/^\w+ *=/.test(item));
    if (unnamed.length > Number(place.written.startsWith("uvicorn")) || unnamed.some((item) => item.startsWith("*")))
      return {};
    const [port, host] = [
      ["port", `${usualPort}`],
      ["host", `"${LOOPBACK}"`],
    ].map(([name = "", usual]) => evaluated(place, scopeOf(file, clues), keywordIn(items, name) ?? usual));
    return {
      listeners: [
        {
          port: { value: Number(port?.value) || undefined, clue: port ?? place },
          host: host && { value: host.value, clue: host },
        },
      ],
      isOpen: /start_http_server|grpc/.test(file.text),
    };
  };

const UVICORN_RUN = /\b(uvicorn\.run)\(/;
const FLASK_RUN = /\b((?:app|application)\.run)\(/;

export const PYTHON_ROWS: ProgramRow[] = [
  { name: "Gunicorn", source: "Running it", versions: "20.1", command: callOf("gunicorn\\b"), serves: gunicorn },
  {
    name: "Hypercorn",
    source: "Running it",
    versions: "0.13",
    command: callOf("hypercorn\\b"),
    serves: (clues) => ({
      listeners: boundBy(clues, undefined, false),
      isOpen: Boolean(find(clues.options, "insecure-bind")),
    }),
  },
  {
    name: "Uvicorn",
    source: "Running it",
    versions: "0.17",
    command: callOf("uvicorn\\b"),
    shows: (clues) => UVICORN_RUN.test(mainScript(clues)?.text ?? ""),
    serves: (clues) =>
      (mainScript(clues) ? startedInScript(UVICORN_RUN, 8000) : withHostAndPort(8000, LOOPBACK, "uvicorn"))(clues),
  },
  {
    name: "Flask",
    source: "Running it",
    versions: "2.2",
    command: callOf("flask\\b.* run\\b"),
    shows: (clues) => /^from flask import/m.test(mainScript(clues)?.text ?? ""),
    serves: (clues) =>
      (mainScript(clues) ? startedInScript(FLASK_RUN, 5000) : withHostAndPort(5000, LOOPBACK, "flask-run"))(clues),
  },
  {
    name: "Daphne",
    source: "Running it",
    versions: "4.0",
    command: callOf("daphne\\b"),
    serves: withHostAndPort(8000, LOOPBACK, undefined, "bind b"),
  },
  {
    name: "FastAPI's development server",
    source: "https://fastapi.tiangolo.com/fastapi-cli",
    versions: "Its documentation in 2026",
    command: callOf("fastapi dev\\b"),
    serves: ({ options }) => ({ listeners: [listener(options, { port: "port", host: "host", usualHost: LOOPBACK })] }),
  },
  { name: "uWSGI", source: "Running it", versions: "2.0", command: callOf("uwsgi"), serves: uwsgi },
  {
    name: "Django's development server",
    source: "Running it",
    versions: "3.2",
    command: /\b(manage\.py|django-admin) runserver\b/,
    serves: runserver,
  },
  {
    name: "Django",
    source: "Running it",
    versions: "3.2",
    command: /\bmanage\.py\b/,
    shows: (clues) => hasVariable(clues, /^DJANGO_|^SECURE_SSL_REDIRECT$/) || djangoSettings(clues).length > 0,
    serves: django,
  },
];
