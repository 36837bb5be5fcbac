import { probeKindOf } from "../../kubernetes/pod";
import { programOf } from "../../simulator/scenario";
import { deletesPods } from "../assumptions";
import type { KnownFault } from "../target";
import { formatBudget } from "../time-range";
import { unsure } from "./certainty";
import { assessWritten, type PlayedWorkload } from "./played-workload";
import type { Verdict, VerdictId } from "./verdict";

type Likely = Pick<Verdict, "id" | "figures" | "message"> & { fault: KnownFault };

const KILLS: VerdictId[] = ["start-killed", "start-sometimes-killed"];

/** What `lint` expects to go wrong, and the simulator cannot play, makes a start or a stop a risk. Nothing else is sure. */
export function withLikelyFaults(played: PlayedWorkload, verdict: Verdict): Verdict {
  // The user's own scenario says how the program answers.
  if (!played.assumptions || verdict.status === "fails") return verdict;
  const all = (played.target.faults ?? []).flatMap((fault) => {
    const lead = leadOf(played, fault);
    return lead ? { ...lead, fault } : [];
  });
  const isOfStop = ({ fault }: Likely): boolean => fault.type !== "may-be-refused" && fault.field.path[1] === "preStop";
  const stops = deletesPods(played.scenario);
  const likely = (stops ? all.find(isOfStop) : undefined) ?? all.find((each) => !isOfStop(each));
  if (!likely) return verdict;
  const { fault, ...lead } = likely;
  const isStart = !played.isTrouble && !played.scenario.events?.length;
  const isAboutIt = isOfStop(likely) ? verdict.status !== "risk" : isStart;
  if (!isAboutIt) return verdict.status === "ok" ? unsure(verdict, lead.message) : verdict;
  if (KILLS.includes(verdict.id)) return verdict;
  return {
    ...lead,
    status: "risk",
    container: fault.field.container,
    details: [fault.message, "The timeline shows what happens if that is not so."],
    field: fault.field,
  };
}

function leadOf(played: PlayedWorkload, { type, field, allows }: KnownFault): Omit<Likely, "fault"> | undefined {
  const name = field.container ?? "the pod";
  const [key = "", hook] = field.path;
  const kind = probeKindOf(key);
  const what = key === "lifecycle" ? `The ${hook} hook` : kind ? `The ${kind} probe` : "A probe";
  const id = key === "lifecycle" ? "hook-likely-fails" : "probe-likely-fails";
  switch (type) {
    case "may-be-refused":
      return {
        id: "refused",
        figures: {},
        message: `The API server may refuse this ${played.subject.kind} or its pods.`,
      };
    case "fails":
      return { id, figures: {}, message: `${what} of ${name} is likely to fail.` };
    case "miswritten":
      return { id, figures: {}, message: `${what} of ${name} is likely not to run as it was meant to.` };
    case "unreachable":
      return { id: "likely-unreachable", figures: {}, message: `Requests are likely not to reach ${name}.` };
    case "slow-start": {
      const container = played.pod.containers.find((each) => each.name === name);
      const limit = container && assessWritten(played, container).startLimit;
      // A start-up time or a longer budget that is being tried in the panel settles it.
      if (!limit || limit.earliest > (allows ?? 0) || programOf(played.starts, name)?.source !== "guessed") return;
      const message = `${name} is killed if it takes more than ${formatBudget(limit)} to start, which is likely.`;
      return { id: "start-likely-killed", figures: { limit: limit.round }, message };
    }
    default:
      return undefined;
  }
}
