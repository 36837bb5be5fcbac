import type { KillingProbe } from "../kubernetes/pod";
import { SimulationLimitError } from "../simulator/limit";
import { programOf } from "../simulator/scenario";
import { assess } from "./assessment/assess";
import { explore } from "./outcomes";
import { presetsFor, type ScenarioPreset } from "./scenarios/presets";
import { mainContainer } from "./scenarios/scenarios";
import { requestFor } from "./simulation";
import type { StartTime } from "./start-time";
import { type SimulationRequest, type SimulationTarget, versionOf } from "./target";
import type { TimeRange } from "./time-range";
import { CAUSES, type Cause, type Evidence, rankOf } from "./verdicts/causes";
import { verdictOf } from "./verdicts/judge";
import { gravityOf, type Status, type Verdict } from "./verdicts/verdict";

/** A borderline outcome is still found, since `explore` seeks what the formulas promise. */
const TIMINGS = 2;

/** Every what-if of one target at a glance. */
export interface Overview {
  /** The worst of its verdicts'. */
  status: Status;
  /** The most harmful of the things that give it that status, with the what-if that shows it and its verdict. */
  cause: Cause;
  scenario: ScenarioPreset;
  verdict: Verdict;
  /** The places in `CAUSES` of that cause and then of all its others, to order workloads by. */
  ranks: number[];
  scenarios: Partial<Record<ScenarioPreset, Verdict>>;
  limits?: Limits | undefined;
}

/** What the probes allow the container that the cause is about. These come from formulas, and hold at all timings. */
export interface Limits {
  container: string;
  /** How long it may take to start. */
  start: Limit;
  needs?: StartTime | undefined;
  /** The stall that gets it killed. */
  stall: Limit;
  /** From the beginning of a hang to the kill. */
  hang: Limit;
}

/** `none` where no probe kills for it, and `unknown` where the text does not show the probe's timing. */
export type Limit = TimeRange | "none" | "unknown";

/** `pause` is awaited before each what-if, and may throw to stop. */
export async function overviewOf(target: SimulationTarget, pause: () => Promise<void>): Promise<Overview> {
  const played: (Evidence & { rank: number })[] = [];
  for (const { id: scenario } of presetsFor(target)) {
    await pause();
    const evidence = { target, scenario, verdict: quickVerdict(requestFor(target, scenario)) };
    played.push({ ...evidence, rank: rankOf(evidence) });
  }
  const ranked = played.toSorted((a, b) => gravityOf(b.verdict) - gravityOf(a.verdict) || a.rank - b.rank);
  const { scenario, verdict, rank } = ranked[0] as (typeof played)[number];
  return {
    status: verdict.status,
    cause: CAUSES[rank] as Cause,
    scenario,
    verdict,
    ranks: [...new Set(ranked.map((each) => each.rank))],
    scenarios: Object.fromEntries(played.map((each) => [each.scenario, each.verdict])),
    limits: limitsOf(target, verdict),
  };
}

/** The worst status first; within it the most harmful cause, and then the workload that has the worse of the rest. */
export function worstFirst(a: Overview, b: Overview): number {
  const at = a.ranks.findIndex((rank, index) => rank !== b.ranks[index]);
  const rankIn = ({ ranks }: Overview): number => ranks[at < 0 ? a.ranks.length : at] ?? CAUSES.length;
  return gravityOf(b) - gravityOf(a) || rankIn(a) - rankIn(b);
}

/** Targets with the same key have the same overview: no verdict names its workload. */
export const overviewKeyOf = (target: SimulationTarget): string =>
  JSON.stringify({ ...target, id: undefined, subject: { ...target.subject, name: undefined } });

function quickVerdict(request: SimulationRequest): Verdict {
  try {
    return verdictOf(request, explore(request, TIMINGS));
  } catch (error) {
    if (!(error instanceof SimulationLimitError)) throw error;
    return { id: "not-reached", status: "unknown", figures: {}, message: "It is too long to play.", details: [] };
  }
}

function limitsOf(target: SimulationTarget, verdict: Verdict): Limits | undefined {
  const { subject } = target;
  if (subject.type !== "workload") return undefined;
  const blamed = subject.pod.containers.find(({ name }) => name === verdict.container);
  const container = blamed && Object.keys(blamed.probes).length > 0 ? blamed : mainContainer(subject);
  if (!container) return undefined;
  const assessment = assess(container, subject.pod, versionOf(target), programOf(target.programs, container.name));
  const { facts, probes, start, startLimit } = assessment;
  const isOpen = (kind: KillingProbe): boolean => facts.open?.[kind] !== undefined;
  const ofLiveness = (range: TimeRange | undefined): Limit => (isOpen("liveness") ? "unknown" : (range ?? "none"));
  const isStartOpen = isOpen("startup") || (startLimit?.probe !== "startup" && isOpen("liveness"));
  return {
    container: container.name,
    start: isStartOpen ? "unknown" : (startLimit?.round ?? "none"),
    needs: start?.source === "guessed" ? undefined : start,
    stall: ofLiveness(probes.liveness?.stall?.round),
    hang: ofLiveness(probes.liveness?.onHang?.round),
  };
}
