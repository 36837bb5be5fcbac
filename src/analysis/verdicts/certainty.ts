import type { ContainerSpec } from "../../kubernetes/pod";
import { probeKey, runningIn } from "../../kubernetes/pod";
import { programOf } from "../../simulator/scenario";
import { formatSeconds } from "../../util/duration";
import { deletesPods, unknownsPlayed, unplayedIn } from "../assumptions";
import type { StartTime } from "../start-time";
import { formatStart, mayBeQuicker, mayBeSlower } from "../start-time";
import type { SimulationRequest } from "../target";
import { formatBudget } from "../time-range";
import type { PlayedWorkload } from "./played-workload";
import { assessWritten } from "./played-workload";
import { formatTimes } from "./times";
import { MOST_DETAILS, type Verdict, type VerdictId } from "./verdict";

// A simulation needs a value for everything. These keep a verdict from claiming more than those values are worth.

/** What goes wrong however long any program takes to start. */
const WHATEVER_THE_START: VerdictId[] = ["probe-never-passes", "init-stuck", "poststart-fails", "poststart-stuck"];

/** What goes wrong before any trouble comes, unless a slow start is the trouble. */
const OF_THE_FIRST_START: VerdictId[] = ["start-killed", "ready-after-deadline"];

const GIVE_THE_LIMIT: VerdictId[] = [...WHATEVER_THE_START, "start-killed", "start-sometimes-killed"];

/** A failure that rests on a guess, or on trouble that was only imagined, is a risk. */
export function failsOnlyIfCertain(played: PlayedWorkload, verdict: Verdict): Verdict {
  const { id, status, container, figures } = verdict;
  if (status !== "fails" || WHATEVER_THE_START.includes(id)) return verdict;
  if (id === "drain-blocked") {
    const isGuessed = unknownsPlayed(played).some(({ about }) => about?.path.at(-1) === "replicas");
    return isGuessed ? { ...verdict, status: "risk" } : verdict;
  }
  const isAbout = (name: string | undefined): boolean => container === undefined || name === container;
  const starts = startsThatMatter(played).flatMap(({ spec, start }) => (isAbout(spec.name) ? start : []));
  if (
    id === "start-killed" &&
    killedAtUsualStart(played).some(({ name }) => isAbout(name)) &&
    unknownsPlayed(played).length === 0
  )
    return verdict;
  const isImagined = OF_THE_FIRST_START.includes(id)
    ? starts.some(({ seconds }) => (figures.needs ?? 0) > seconds)
    : played.isTrouble;
  const restsOnStandIn = unknownsPlayed(played).some(({ about }) => isAbout(about?.container));
  const mayBeInTime = startsThatMatter(played).some(
    ({ spec, start }) =>
      isAbout(spec.name) && mayBeQuicker(start) && assessWritten(played, spec).startOutcome?.fate !== "killed",
  );
  return isImagined || restsOnStandIn || mayBeInTime ? { ...verdict, status: "risk" } : verdict;
}

/** Nothing is fine while a start could be slower than the one that was played. The message gives the limit. */
export function withUnknownStart(played: PlayedWorkload, verdict: Verdict): Verdict {
  if (verdict.status === "fails" || GIVE_THE_LIMIT.includes(verdict.id)) return verdict;
  const [tightest] = startsThatMatter(played)
    .filter(({ start }) => mayBeSlower(start))
    .map(({ spec, start }) => ({ name: spec.name, start, limit: assessWritten(played, spec).startLimit }))
    .toSorted((a, b) => (a.limit?.earliest ?? Number.MAX_VALUE) - (b.limit?.earliest ?? Number.MAX_VALUE));
  if (!tightest) return verdict;
  const { name, start, limit } = tightest;
  const known = start.source === "guessed" ? "is not stated" : `is only known to be ${formatStart(start)}`;
  const killed = limit && `is killed if it takes more than ${formatBudget(limit)} to start`;
  const doubt = killed ? `${name} ${killed}` : `${name} may take any time to start, since no probe kills a slow start`;
  const unstated = `The start-up time of ${name} ${known}.`;
  if (verdict.status !== "ok") {
    const details = [...verdict.details.slice(0, MOST_DETAILS - 1), `${doubt}, and its start-up time ${known}.`];
    return limit ? { ...verdict, details } : verdict;
  }
  if (verdict.id !== "ready") {
    return {
      ...verdict,
      status: "unknown",
      figures: { ...verdict.figures, limit: limit?.round },
      message: killed ? qualified(verdict, `but ${verdict.container === name ? killed : doubt}`) : verdict.message,
      details: [unstated, ...verdict.details],
    };
  }
  return {
    id: "start-unknown",
    status: "unknown",
    container: name,
    figures: { limit: limit?.round },
    message: `${doubt}.`,
    details: [
      unstated,
      `If it takes ${formatSeconds(start.seconds)}, the pod is ready ${formatTimes(verdict.figures.after)} after it starts.`,
      ...verdict.details,
    ],
    field: limit ? { container: name, path: [probeKey(limit.probe)] } : verdict.field,
  };
}

/** Nor while the text leaves open a value that was played, or sets one that was not. */
export function withUnknownValues(request: SimulationRequest, verdict: Verdict): Verdict {
  const [unplayed] = unplayedIn(request);
  const doubt = unknownsPlayed(request).length > 0 ? "That assumes values that the text leaves open." : unplayed?.text;
  return verdict.status === "ok" && doubt ? unsure(verdict, doubt) : verdict;
}

/** Nor while a postStart hook can wait for ever. */
export function withUnknownWait({ pod, target }: PlayedWorkload, verdict: Verdict): Verdict {
  const waiting = pod.containers.find(({ name }) => programOf(target.programs, name)?.waits?.includes("postStart"));
  if (verdict.status !== "ok" || !waiting) return verdict;
  return unsure(
    verdict,
    `The postStart hook of ${waiting.name} waits with no limit, and holds the pod up until it returns.`,
  );
}

/** Nor is a pod's stop, while a proxy that was not played takes part in it. */
export function withUnplayedMesh({ target: { mesh }, scenario }: PlayedWorkload, verdict: Verdict): Verdict {
  if (!mesh) return verdict;
  const note = `${mesh} adds a proxy to the pod. Its start, its shutdown and its handling of probes are not simulated.`;
  if (verdict.status === "ok" && deletesPods(scenario)) return unsure(verdict, note);
  return { ...verdict, details: [...verdict.details.slice(0, MOST_DETAILS - 1), note] };
}

/** Nor is what happens to replicas that are up, if none would ever get that far. */
export function withUnreachedService(played: PlayedWorkload, verdict: Verdict): Verdict {
  const [blocked] = [
    ...killedAtUsualStart(played),
    ...played.pod.containers.filter((spec) => spec.role !== "init" && !assessWritten(played, spec).ready),
  ];
  if (verdict.status !== "ok" || !blocked) return verdict;
  return {
    ...verdict,
    status: "unknown",
    message: qualified(verdict, `but ${blocked.name} never becomes ready in the first place`),
  };
}

export const unsure = (verdict: Verdict, doubt: string): Verdict => ({
  ...verdict,
  status: "unknown",
  details: [doubt, ...verdict.details],
});

export const qualified = ({ message }: Verdict, clause: string): string => `${message.slice(0, -1)}, ${clause}.`;

const killedAtUsualStart = (played: PlayedWorkload): ContainerSpec[] =>
  played.pod.containers.filter((spec) => assessWritten(played, spec).startOutcome?.fate === "killed");

/** Those of the probed containers; or if none is probed, of all that serve. */
function startsThatMatter({ pod, starts }: PlayedWorkload): { spec: ContainerSpec; start: StartTime }[] {
  const serving = runningIn(pod);
  const probed = serving.filter(({ probes }) => Object.keys(probes).length > 0);
  return (probed.length > 0 ? probed : serving).flatMap((spec) => {
    const start = programOf(starts, spec.name);
    return start ? [{ spec, start }] : [];
  });
}
