import { runningIn } from "../kubernetes/pod";
import { type Container, probesOf, type Workload } from "../manifest/model";
import { canMatter } from "../manifest/relevance";
import { checkedTargetsOf } from "../rules/known-faults";
import { mayHaveActions } from "../syntax/template/actions";
import { didYouMean } from "../util/spelling";
import { mistakesInConfig } from "../workspace/settings/config";
import { statementsIn } from "../workspace/settings/directives";
import type { LocatedTarget } from "../workspace/targets";
import type { Workspace } from "../workspace/workspace";
import type { Input } from "./input";
import { ChoiceError, contextOfInput, InputError, refuseMistakes, refuseOtherLanguage } from "./input";

/**
 * What a text holds that can be simulated. A syntax error or a faulty setting is refused,
 * since the answer would be about something other than what the user meant.
 */
export async function loadTargets(workspace: Workspace, input: Input): Promise<LocatedTarget[]> {
  if (!input.isAnonymous) refuseOtherLanguage(input);
  const context = await contextOfInput(workspace, input);
  for (const config of context.configFiles) refuseMistakes({ ...config, name: config.path }, mistakesInConfig(config));
  const file = await workspace.load(input.text, context);
  for (const { document, offset } of file.documents) {
    if (!canMatter(document.text)) continue;
    refuseMistakes(input, [...document.syntaxErrors, ...statementsIn(document).mistakes], offset);
  }
  return checkedTargetsOf(file);
}

/** The one that is wanted, by its name or as `Kind/name`; or the only one. */
export async function loadTarget(
  workspace: Workspace,
  input: Input,
  wanted: string | undefined,
): Promise<LocatedTarget> {
  return pickTarget(input, await loadTargets(workspace, input), wanted);
}

export function pickTarget(input: Input, all: LocatedTarget[], wanted: string | undefined): LocatedTarget {
  if (all.length === 0) {
    const advice = mayHaveActions(input.text)
      ? " If its template hides one, render it and pass the result on standard input."
      : "";
    throw new InputError(`${input.name} has no pod, probe or MachineHealthCheck to simulate.${advice}`);
  }
  const byId = all.filter(({ target }) => target.id.toLowerCase() === wanted?.toLowerCase());
  const matching =
    byId.length > 0 ? byId : all.filter(({ target }) => wanted === undefined || target.subject.name === wanted);
  const [only, another] = matching;
  if (only && !another) return only;
  const refusal = (problem: string, choices: LocatedTarget[]): ChoiceError =>
    new ChoiceError(
      `${input.name} has ${problem}`,
      "workload",
      choices.map(({ target }) => target.id),
    );
  if (only) throw refusal(`several workloads${wanted === undefined ? "" : ` named "${wanted}"`}.`, matching);
  const names = all.map(({ target }) => target.subject.name);
  throw refusal(`no workload "${wanted}".${didYouMean(wanted ?? "", names)}`, all);
}

/** The one that is named, or the only one that has probes. */
export function chooseContainer(workload: Workload, wanted: string | undefined): Container {
  const serving = runningIn(workload);
  const probed = serving.filter((container) => probesOf(container).length > 0);
  const likely = probed.length > 0 ? probed : serving;
  const [only, another] = wanted === undefined ? likely : serving.filter(({ name }) => name === wanted);
  if (only && !another) return only;
  const names = (only ? likely : serving).map(({ name }) => name);
  const problem = only
    ? "There are several containers."
    : `There is no container ${wanted === undefined ? "" : `"${wanted}" `}that can have probes.${didYouMean(wanted ?? "", names)}`;
  throw new ChoiceError(problem, "container", names);
}
