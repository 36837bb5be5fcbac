import { caveatsOf } from "../analysis/assumptions";
import { killBandsOf, play } from "../analysis/outcomes";
import type { Simulation } from "../analysis/simulation";
import { simulationOf } from "../analysis/simulation";
import type { SimulationRequest } from "../analysis/target";
import type { Explanation } from "../explain/explanation";
import type { Assumption } from "../kubernetes/assumption";
import { fieldKey } from "../kubernetes/field-ref";
import { type KubernetesVersion, parseVersion, provenanceOf, RECORDED_RELEASES } from "../kubernetes/version";
import { defaultDuration } from "../simulator/duration";
import type { Scenario } from "../simulator/scenario";
import { simulate } from "../simulator/simulate";
import type { Choices, TimeWindow } from "./choices";
import { fittedWindow } from "./fit";
import { type Account, lanesOf } from "./lanes/lanes";
import { type Departure, departuresOf } from "./own-scenario";
import type { EvidenceInput, ManifestInput, ShownTarget, TimelineInput } from "./protocol";
import { describeScenario } from "./scenario-words";
import { comparedSetup, type Setup, setupOf, withAdjustments } from "./setup";
import type { Take } from "./take";

/** All that is drawn, in seconds and words. The panel, the exports and the terminal differ only in how they draw it. */
export interface Picture {
  /** What it is of, such as `Deployment shop`. */
  title: string;
  /** One run, or two that are compared. */
  takes: Take[];
  duration: number;
  /** The stretch in which something happens. */
  fitted: TimeWindow;
  assumptions: Assumption[];
  /** Where a saved or drawn scenario plays something other than what is stated. */
  departures?: Departure[];
  /** For each version that was played, whether the model has been held against its recordings. */
  provenance: string[];
  manifest?: ShownTarget;
  observation?: Explanation;
}

const HEALTH_CHECK_PROVENANCE = "Read from source only: no health check was recorded.";

/** Nothing if the input has nothing to show. Throws `SimulationLimitError` for a scenario that is too long to play. */
export function pictureOf(input: TimelineInput, choices: Choices): Picture | undefined {
  if (input.mode === "explain") {
    const observation = shownObservation(input, choices);
    return observation && observedPicture(observation);
  }
  const setup = setupOf(input, choices);
  return setup && simulatedPicture(input, setup, choices);
}

function shownObservation({ observations }: EvidenceInput, choices: Choices): Explanation | undefined {
  return observations.find(({ pod }) => pod === choices.target) ?? observations[0];
}

/** One frame of a drag: the same timings under another scenario, up to `until`. The verdict waits for the drop. */
export function redrawn(picture: Picture, drawn: Scenario, until = picture.duration): Picture {
  const scenario = { ...drawn, duration: Math.min(until, picture.duration) };
  const takes = picture.takes.map((take) => {
    const { subject, timing } = take;
    if (!subject || !timing) return take;
    const account = { subject, scenario, trace: simulate({ subject, scenario, ...timing }) };
    return { ...take, ...account, lanes: lanesOf(account) };
  });
  return { ...picture, takes };
}

function simulatedPicture(input: ManifestInput, setup: Setup, choices: Choices): Picture {
  const requests = requestsOf(input, setup, choices);
  const duration =
    setup.scenario.duration ??
    Math.max(...requests.map(({ target, scenario }) => defaultDuration(target.subject, scenario)));
  const simulations = requests.map(({ label, ...request }) => ({
    ...simulationOf({ ...request, scenario: { ...request.scenario, duration } }),
    label,
  }));
  return pictureOfSimulations(simulations, { target: setup.target, lines: setup.lines }, choices);
}

/** One simulation, or two to compare. */
export function pictureOfSimulations(
  simulations: (Simulation & { label?: string })[],
  manifest: ShownTarget,
  choices: Choices,
): Picture {
  const ofOther = ({ request }: Simulation): boolean => request.target.id !== manifest.target.id;
  // Another release's programs are its own, so what is dragged here is not played there until it is let go.
  const takes = simulations.map((each) => ({ ...takeOf(each, choices), ...(ofOther(each) && { timing: undefined }) }));
  const assumptions = simulations.slice(0, 1).flatMap(assumptionsOf);
  const ofOthers = simulations.filter(ofOther).flatMap((other) =>
    assumptionsOf(other)
      .filter(({ text }) => !assumptions.some((own) => own.text === text))
      .map((assumption) => ({ ...assumption, text: `In ${other.label}: ${assumption.text}` })),
  );
  const duration = Math.max(...takes.map(({ trace }) => trace.duration));
  const versions = simulations.map(({ request }) => request.version);
  const { type, kind, name } = manifest.target.subject;
  const notes = versions.flatMap(({ note }) => note ?? []);
  return {
    title: `${kind} ${name}`,
    takes,
    duration,
    fitted: fittedWindow(takes, duration),
    assumptions: [...assumptions, ...ofOthers],
    departures: simulations
      .slice(0, 1)
      .flatMap(({ request }) => (request.assumptions ? [] : departuresOf(request.target, request.scenario))),
    provenance: [
      ...new Set([...notes, ...(type === "workload" ? provenanceOfAll(versions) : [HEALTH_CHECK_PROVENANCE])]),
    ],
    manifest,
  };
}

/** A check that cannot pass is no assumption to list once the verdict has named it. */
function assumptionsOf({ request, verdict: { id, field } }: Simulation): Assumption[] {
  const { scenario, target, assumptions = describeScenario(scenario, target.subject) } = request;
  const told = id === "probe-never-passes" && field ? fieldKey(field) : undefined;
  return [...assumptions.filter(({ about }) => !about || fieldKey(about) !== told), ...caveatsOf(request)];
}

function provenanceOfAll(versions: KubernetesVersion[]): string[] {
  const labels = [...new Set(versions.map(({ label }) => label))];
  const allRecorded = labels.length > 1 && labels.every((label) => RECORDED_RELEASES.includes(label));
  return allRecorded ? [`Tested against real ${labels.join(" and ")} kubelets.`] : versions.map(provenanceOf);
}

function requestsOf(input: ManifestInput, setup: Setup, choices: Choices): (SimulationRequest & { label?: string })[] {
  const { adjustments = [], compare } = choices;
  const adjusted = withAdjustments(setup, choices);
  if (compare?.against === "written" && adjustments.length > 0) {
    return [
      { ...setup, label: "Before" },
      { ...adjusted, label: "After" },
    ];
  }
  const compared = comparedSetup(input, setup, choices);
  if (compared) {
    const { name } = compared.target.subject;
    const label = name === setup.target.subject.name ? compared.release : `${compared.release} (${name})`;
    return [
      { ...adjusted, label: setup.release },
      { ...compared, label },
    ];
  }
  const other = compare?.against === "version" ? parseVersion(compare.version) : undefined;
  return other ? [adjusted, { ...adjusted, version: other }] : [adjusted];
}

function takeOf(
  { request, outcomes, verdict, label }: Simulation & { label?: string },
  { seed, timing = "typical" }: Choices,
): Take {
  const { target, scenario, version } = request;
  const shown = seed === undefined ? outcomes[timing] : play(request, seed);
  const account = {
    subject: target.subject,
    scenario,
    trace: shown.trace,
    killBands: killBandsOf(request, outcomes, shown),
  };
  return {
    ...account,
    label: label ?? versionName(version),
    name: target.subject.name,
    lanes: lanesOf(account),
    verdict,
    timing: { version, seed: shown.seed },
  };
}

export function observedPicture(observation: Explanation): Picture {
  const { pod, trace, manifest, prediction, caveats = [] } = observation;
  const subject = manifest?.target.subject;
  const accounts: (Account & { label: string })[] = [{ label: "What happened", subject, trace }];
  if (prediction)
    accounts.push({ label: "Predicted", subject, trace: prediction.trace, scenario: prediction.scenario });
  const takes = accounts.map((account) => ({ ...account, name: pod, lanes: lanesOf(account) }));
  const duration = Math.max(trace.duration, prediction?.trace.duration ?? 0, 10);
  const version = prediction && parseVersion(prediction.trace.kubelet);
  return {
    title: `Pod ${pod}`,
    takes,
    duration,
    fitted: fittedWindow(takes.slice(0, 1), duration),
    assumptions: caveats.map((text) => ({ text })),
    provenance: version ? [`Predicted for ${versionName(version)}.`, provenanceOf(version)] : [],
    manifest,
    observation,
  };
}

const versionName = ({ label }: KubernetesVersion): string =>
  label.startsWith("openshift-") ? label.replace("openshift-", "OpenShift ") : `Kubernetes ${label}`;
