import { graceFor } from "../../analysis/remedies";
import { DEFAULT_GRACE_SECONDS, LEAST_GRACE_SECONDS } from "../../kubernetes/pod";
import { type Hook, isKnown, joinedItems } from "../../manifest/model";
import { ENDLESS_HOOK_SECONDS } from "../../simulator/scenario";
import { formatSeconds, parseDuration } from "../../util/duration";
import { type ContainerContext, defineRule, type Problem } from "../rule";
import { fixFor } from "./probes";

/** A hook that stops the program itself ends with the container, however long it would have slept. */
const STOPS_PROGRAM = /\b(?:p?kill(?:all)?|quit\w*|stop|shutdown|graceful-stop)\b/i;

const OWN_LIMIT = /(?:\btimeout|--max-time|--max-wait)[= ](\d+[sm]?)\b/;
const MAYBE_MILLISECONDS = 1000;

export const prestopExceedsGrace = defineRule({
  id: "prestop-exceeds-grace",
  severity: "warning",
  summary: "A preStop hook uses up the whole grace period.",
  why: "The hook's time comes off terminationGracePeriodSeconds, and SIGTERM only follows it. When the period is over the kubelet abandons the hook and allows the program 2 s before SIGKILL. Make the period cover the hook and the program's own shutdown.",
  example: {
    bad: `containers:
  - name: api
    image: api:1
    lifecycle:
      preStop:
        exec: { command: [sleep, "60"] }`,
    good: `terminationGracePeriodSeconds: 90
containers:
  - name: api
    image: api:1
    lifecycle:
      preStop:
        exec: { command: [sleep, "60"] }`,
  },
  *checkContainer(context) {
    const hook = context.container.hooks.preStop;
    if (!hook?.handler || !isKnown(context.workload.terminationGracePeriodSeconds)) return;
    const problem = overrun(context, hook) ?? overlongWait(context, hook);
    if (problem) yield problem;
  },
});

function overrun(context: ContainerContext, hook: Hook): Problem | undefined {
  const { workload } = context;
  const { container: spec } = context.assessment;
  const { value: grace, origin } = workload.terminationGracePeriodSeconds;
  const takes = spec.hooks.preStop?.sleepSeconds ?? 0;
  const range = hook.entry.keyRange;
  const fixes = (): Problem["fixes"] =>
    takes < ENDLESS_HOOK_SECONDS ? [fixFor(context, graceFor(workload, takes, DEFAULT_GRACE_SECONDS))] : [];
  // The API server itself refuses a sleep that is longer than the grace period.
  if (!spec.hooks.preStop || (hook.handler?.type === "sleep" && takes > grace)) return undefined;
  if (grace === 0) {
    const message =
      "With terminationGracePeriodSeconds 0 this hook is skipped, or gets a second at most. Allow it some time.";
    return { range, message, severity: takes > 1 ? undefined : "hint", fixes: fixes() };
  }

  const { sigterm, sigkill } = context.assessment.stop.delete;
  const left = sigkill - sigterm;
  const squeezed = left <= LEAST_GRACE_SECONDS && takes > LEAST_GRACE_SECONDS;
  if (takes <= grace && !squeezed) return undefined;
  const period = `${origin === "default" ? "the default" : "a"} ${formatSeconds(grace)} grace period`;
  const fact =
    takes > grace
      ? `This hook ${takes < ENDLESS_HOOK_SECONDS ? `takes ${formatSeconds(takes)}` : "never ends"}, so it is cut off at the end of ${period}`
      : `This hook takes ${formatSeconds(takes)} of ${period}`;
  const isCertain = takes >= grace && !STOPS_PROGRAM.test(wordsOf(hook));
  return {
    range,
    message: `${fact}, and "${spec.name}" has ${formatSeconds(left)} between SIGTERM and SIGKILL. ${takes < ENDLESS_HOOK_SECONDS ? "Raise terminationGracePeriodSeconds." : "Give it an end."}`,
    severity: isCertain ? undefined : "info",
    fixes: fixes(),
  };
}

/** A hook that waits for something, with a limit of its own that the grace period never lets it reach. */
function overlongWait(context: ContainerContext, hook: Hook): Problem | undefined {
  const { container: spec } = context.assessment;
  const grace = context.workload.terminationGracePeriodSeconds.value;
  const limit = parseDuration(OWN_LIMIT.exec(wordsOf(hook))?.[1] ?? "");
  if (hook.handler?.type !== "exec" || !limit || limit <= grace || limit >= MAYBE_MILLISECONDS) return undefined;
  return {
    range: hook.entry.keyRange,
    message: `This hook allows itself ${formatSeconds(limit)}, but is cut off after ${formatSeconds(grace)}, and "${spec.name}" is killed 2 s later. Raise terminationGracePeriodSeconds.`,
    severity: "hint",
    fixes: [fixFor(context, graceFor(context.workload, limit, DEFAULT_GRACE_SECONDS))],
  };
}

/** The command that a hook runs, or the path that it asks for. */
const wordsOf = ({ handler }: Hook): string => handler?.path?.value ?? joinedItems(handler?.command);
