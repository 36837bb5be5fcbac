import type { Assessment } from "../../analysis/assessment/assessment";
import type { StartTime } from "../../analysis/start-time";
import { type Container, type Handler, isKnown, joinedItems, mayHaveUnseenStartup } from "../../manifest/model";
import { imageNameOf } from "../../manifest/resource";
import { entriesOf, get } from "../../syntax/tree";
import { find, type Origin } from "./clue";
import type { Clues } from "./clues";
import { migrationSettingOf } from "./rows/jvm-frameworks";
import { isImage, rowsFor } from "./table";

/** A kind of program that is reported to start slowly. */
interface SlowRow {
  /** The names of its images, or of its rows in the table of programs. */
  image?: string;
  programs?: string[];
  shows?(clues: Clues): boolean;
  /** Only a probe of such a path waits for the slow part. */
  path?: RegExp;
  seconds: number;
  /** A clause. */
  why: string;
  source: string;
}

const BITNAMI = "The liveness budget in https://github.com/bitnami/charts, July 2026";

export const SLOW_ROWS: SlowRow[] = [
  {
    programs: ["vLLM", "Text Generation Inference", "Triton", "SGLang"],
    image: "sglang vllm text-embeddings-inference",
    shows: ({ container, settings, image }) =>
      entriesOf(get(container.node, "resources", "limits")).some(({ key }) => /\/(gpu|tpu|neuron)$/.test(key)) &&
      (/torchserve|tensorflow\/serving|\/nim\//.test(image) ||
        settings.some(({ name }) => /(^|-)model(-|$)|^(hf|hugging-?face)-/.test(name))),
    seconds: 300,
    why: "a model server answers only once it has fetched and loaded its weights, which takes minutes",
    source: "https://github.com/vllm-project/vllm/issues/17386: 160 s for a 1B model. Triton's own chart allows 300 s",
  },
  {
    programs: ["llama.cpp"],
    path: /health/,
    seconds: 120,
    why: "a model server is healthy only once it has fetched and loaded its weights, which can take minutes",
    source: "https://github.com/kserve/kserve/issues/5062: large models outlast 120 s",
  },
  {
    programs: ["Prometheus"],
    path: /\/-\/ready$/,
    seconds: 300,
    why: "Prometheus is not ready until it has replayed its write-ahead log, which can take minutes",
    source: "https://github.com/prometheus-operator/prometheus-operator allows 900 s",
  },
  {
    programs: ["Kafka"],
    seconds: 120,
    why: "after an unclean stop Kafka recovers its logs before it opens its port, which can take minutes",
    source: "https://github.com/strimzi/proposals/pull/83 and https://github.com/cal-itp/data-infra/pull/5147",
  },
  {
    programs: ["Elasticsearch"],
    seconds: 120,
    why: "Elasticsearch and OpenSearch can take two minutes to open their ports",
    source: `${BITNAMI}: 230 s`,
  },
  {
    programs: ["Keycloak"],
    seconds: 120,
    why: "Keycloak migrates its database before it answers, which can take minutes",
    source: "https://github.com/keycloak/keycloak/issues/35261. Its own quickstart allows 600 s",
  },
  {
    programs: ["Jenkins"],
    seconds: 120,
    why: "Jenkins can take two minutes to load its plugins and jobs",
    source: "https://github.com/jenkinsci/helm-charts allows 120 s",
  },
  {
    image: "mysql mariadb percona percona-server",
    seconds: 120,
    why: "the first start sets up the data directory, which can take two minutes, and a kill leaves it broken",
    source:
      "https://github.com/docker-library/mysql/issues/937 and https://github.com/kubeflow/katib/issues/1415: 120 s",
  },
  {
    image: "postgres postgresql postgis",
    seconds: 60,
    why: "the first start sets up the database, which can take a minute, and a kill leaves it half made",
    source: "https://github.com/mortise-org/mortise/issues/469: 60–90 s",
  },
  { image: "cassandra", seconds: 120, why: "Cassandra can take two minutes to start", source: `${BITNAMI}: 210 s` },
  { image: "sonarqube", seconds: 120, why: "SonarQube can take two minutes to start", source: `${BITNAMI}: 160 s` },
  { image: "rabbitmq", seconds: 60, why: "RabbitMQ can take a minute to start", source: `${BITNAMI}: 300 s` },
  { image: "mongo mongodb", seconds: 60, why: "MongoDB can take a minute to start", source: `${BITNAMI}: 150 s` },
];

/** https://github.com/egovernments/DIGIT-DevOps/pull/4893: Spring Boot took over 210 s on 0.2 of a core. */
const JVM = { coreSeconds: 40, mostSeconds: 120 };

/** https://github.com/kOlapsis/maintenant/pull/56: a budget of 95 s killed a migration. */
const MIGRATION_SECONDS = 120;
const MIGRATES =
  /^(?!echo|printf|test|\[).*\b(migrat(e|ions?)|db:prepare|(db|alembic( \S+)*?) upgrade|(goose|dbmate)( \S+)*? up|(database|liquibase( \S+)*?) update)\b/;

const JVM_IMAGE = /jdk|\bjre|^java(\d|$|-)|temurin|corretto|semeru|sapmachine|^(tomcat|jetty|wildfly)$/;
/** Such a check passes as soon as there is a process. */
const ASKS_NO_SERVER = /\b(pgrep|pidof|ps|kill|true|test|cat|ls|stat|echo)\b/;

export interface SlowStart {
  start: StartTime;
  why: string;
  /** What helps, beside more time. */
  advice?: string;
  origin?: Origin;
}

/** No row needs more, so with such a budget the program is not even looked at. */
const GENEROUS_SECONDS = 300;

/** Whoever wrote a startup probe that comes this near to our guess knows as much as we do. */
const NEARLY = 0.8;

const ANY_PROGRAM: SlowStart = {
  start: { seconds: 30, source: "guessed" },
  why: "its only attempt may come before any program is listening",
};

/** Where no time is stated, a likely start that the container's probes would kill. */
export function startLikelyKilled(
  container: Container,
  assessment: Assessment,
  clues: () => Clues,
): SlowStart | undefined {
  const { startLimit: limit, start } = assessment;
  const probe = limit && container.probes[limit.probe];
  if (!limit || !probe?.handler || start || limit.round.latest >= GENEROUS_SECONDS) return undefined;
  const { initialDelaySeconds: delay, periodSeconds, failureThreshold, handler } = probe;
  const mayBeHeldBack = container.hooks.postStart || mayHaveUnseenStartup(container);
  if (mayBeHeldBack || !isKnown(delay, periodSeconds, failureThreshold) || assessment.probes[limit.probe]?.fault)
    return undefined;
  const isSingle = failureThreshold.value === 1 && delay.value === 0 && handler.type !== "exec";
  const slow = likelySlowStart(clues(), handler) ?? (isSingle ? ANY_PROGRAM : undefined);
  const share = limit.probe === "startup" ? NEARLY : 1;
  return slow && limit.round.latest < slow.start.seconds * share ? slow : undefined;
}

/** The slowest start that programs of this kind are reported to need before they answer this check. */
function likelySlowStart(clues: Clues, handler: Handler): SlowStart | undefined {
  const script = joinedItems(handler.command);
  if (ASKS_NO_SERVER.test(script) && !/curl|wget|ping|isready|\bnc\b/.test(script)) return undefined;
  const programs = rowsFor(clues).map(({ name }) => name);
  const row = SLOW_ROWS.find(
    (each) =>
      (isImage(clues.image, each.image) ||
        each.shows?.(clues) ||
        each.programs?.some((name) => programs.includes(name))) &&
      (each.path?.test(handler.path?.value ?? "") ?? true),
  );
  const all = [row && { start: guess(row.seconds), why: row.why }, migrationIn(clues), jvmIn(clues, programs)];
  return all.flatMap((each) => each ?? []).sort((a, b) => b.start.seconds - a.start.seconds)[0];
}

const guess = (seconds: number): StartTime => ({ seconds, source: "guessed" });

function migrationIn(clues: Clues): SlowStart | undefined {
  // https://github.com/spring-projects/spring-boot/issues/32282
  const origin =
    clues.commands.slice(0, -1).find(({ line }) => MIGRATES.test(line))?.origin ?? migrationSettingOf(clues);
  return (
    origin && {
      start: guess(MIGRATION_SECONDS),
      why: "migrations run before the server listens, and a long one would be killed halfway",
      advice: "move them to an init container",
      origin,
    }
  );
}

function jvmIn({ container, commands, variables, image }: Clues, programs: string[]): SlowStart | undefined {
  const isSpring = programs.includes("Spring Boot");
  const isJvm =
    isSpring ||
    JVM_IMAGE.test(imageNameOf(image)) ||
    commands.some(({ line }) => /^java\b/.test(line)) ||
    find(
      variables,
      "java-opts java-tool-options jdk-java-options java-options jvm-opts catalina-opts java-opts-append",
    );
  const limit = get(container.node, "resources", "limits", "cpu");
  const written = limit?.kind === "scalar" ? String(limit.value) : "";
  const cores = written.endsWith("m") ? Number(written.slice(0, -1)) / 1000 : Number(written);
  if (!isJvm) return undefined;
  if (!(cores > 0 && cores < 1))
    return isSpring
      ? { start: guess(JVM.coreSeconds), why: `Spring Boot can take ${JVM.coreSeconds} s to start on a busy node` }
      : undefined;
  const seconds = Math.min(JVM.mostSeconds, Math.round(JVM.coreSeconds / cores / 10) * 10);
  return {
    start: guess(seconds),
    why: `a JVM that is limited to ${written} of CPU can take ${seconds} s to start`,
    advice: "raise the CPU limit",
  };
}
