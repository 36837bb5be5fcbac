import { withChanges } from "../analysis/changes";
import { presetsFor } from "../analysis/scenarios/presets";
import { mainContainer } from "../analysis/scenarios/scenarios";
import { requestFor } from "../analysis/simulation";
import { statedStart } from "../analysis/start-time";
import type { SimulationRequest, SimulationTarget } from "../analysis/target";
import { versionOf } from "../analysis/target";
import type { ContainerSpec } from "../kubernetes/pod";
import { runningIn } from "../kubernetes/pod";
import { parseVersion } from "../kubernetes/version";
import { programOf, type Scenario } from "../simulator/scenario";
import type { Choices } from "./choices";
import { drawnScenario, withTimes } from "./own-scenario";
import type { ManifestInput, ShownTarget } from "./protocol";
import { comparedRelease, counterpartOf } from "./releases";

/** The choices made good: each one that is missing, or no longer possible, has its default. */
export interface Setup extends SimulationRequest, ShownTarget {
  preset: NonNullable<Choices["preset"]>;
  /** The target as the text has it. `target` also has the times that were chosen in the panel. */
  written: SimulationTarget;
  /** The container that the controls are about. */
  container?: ContainerSpec;
}

function shownTarget({ targets, follow }: ManifestInput, choices: Choices): ShownTarget | undefined {
  return targets.find(({ target }) => target.id === (choices.target ?? follow)) ?? targets[0];
}

export function setupOf(input: ManifestInput, choices: Choices): Setup | undefined {
  const shown = shownTarget(input, choices);
  if (!shown) return undefined;
  const target = asTried(shown.target, choices);
  const { subject } = target;
  const version = parseVersion(choices.version ?? "") ?? versionOf(target);
  const named = servingContainers(shown).find(({ name }) => name === choices.container);
  const container = named ?? (subject.type === "workload" ? mainContainer(subject) : undefined);

  const wanted = choices.preset ?? "saved";
  const own = ownScenario(target, shown.saved, wanted, choices);
  const preset = presetsFor(target).find(({ id }) => id === wanted)?.id ?? "assumed";
  const request = requestFor(target, own ?? preset, { container: named?.name });
  const scenario = choices.nodes === undefined ? request.scenario : { ...request.scenario, nodes: choices.nodes };
  return { ...shown, ...request, scenario, written: shown.target, version, container, preset: own ? wanted : preset };
}

/** The same workload and the same choices in the release that it is compared with. Changes are not tried there. */
export function comparedSetup(input: ManifestInput, setup: Setup, choices: Choices): Setup | undefined {
  const release = comparedRelease(setup, choices);
  const other = release === undefined ? undefined : counterpartOf(input, setup, release);
  const container = setup.container?.name;
  return other && setupOf({ ...input, targets: [{ ...other, saved: setup.saved }] }, { ...choices, container });
}

/** The target as if the text stated the times and the pool size that were chosen in the panel. */
export function asTried(target: SimulationTarget, { starts = {}, joinsIn, nodes }: Choices): SimulationTarget {
  const { subject, programs } = target;
  if (subject.type !== "workload") {
    const check = { ...subject.check, machines: nodes ?? subject.check.machines };
    return { ...target, subject: { ...subject, check }, joinsIn: joinsIn ?? target.joinsIn };
  }
  const timed = Object.entries(starts).map(([name, seconds]) => [
    name,
    { ...programOf(programs, name), start: statedStart(seconds) },
  ]);
  return { ...target, programs: { ...programs, ...Object.fromEntries(timed) } };
}

/** The request with the changes that are being tried. */
export function withAdjustments(setup: Setup, { adjustments = [] }: Choices): SimulationRequest {
  return { ...setup, target: { ...setup.target, subject: withChanges(setup.target.subject, adjustments) } };
}

function ownScenario(
  target: SimulationTarget,
  saved: Scenario | undefined,
  preset: Setup["preset"],
  choices: Choices,
): Scenario | undefined {
  if (preset === "saved") return saved && withTimes(target, saved, choices);
  const drawn = preset === "drawn" ? drawnScenario(target, choices) : undefined;
  return drawn && withTimes(target, drawn, { joinsIn: choices.joinsIn });
}

/** Those that can have probes: all but plain init containers. */
export function servingContainers({ target: { subject } }: ShownTarget): ContainerSpec[] {
  return subject.type === "workload" ? runningIn(subject.pod) : [];
}
