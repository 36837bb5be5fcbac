import type { ContainerSpec } from "../../kubernetes/pod";
import { WATCHING_PROBES } from "../../kubernetes/pod";
import { USUAL_OUTAGE_SECONDS as OUTAGE } from "../../simulator/outages";
import type { RunScript, Scenario } from "../../simulator/scenario";
import { answerIn } from "../../simulator/scenario";
import type { WorkloadSubject } from "../../simulator/subject";
import { formatSeconds } from "../../util/duration";
import type { StartTime } from "../start-time";
import { formatStart } from "../start-time";
import { makeSameCheck } from "../target";
import { type AssumedProgram, type ProgramOptions, servedAWhile, withPhases } from "./assumed-program";

import type { ScenarioPreset } from "./presets";
import { hangOf, outageOf, slowRepliesOf, type Trouble } from "./troubles";

const SLOW_START = 120;
const SLOW_FOR = 60;
/** Timeouts are whole seconds, so this never ties with one. */
const SLOW_REPLY = 2.5;
const DRAIN = 5;
const KUBELET_DOWN = 5;
const ROLL_OUT_AT = 10;
/** What a container that is meant to end has left to do once its trouble is over. */
const WORK_LEFT = 60;

interface WhatIfInput {
  subject: WorkloadSubject;
  /** The container that it happens to. */
  focus: ContainerSpec;
  assume(container: ContainerSpec, options?: ProgramOptions): AssumedProgram;
}

interface WhatIf extends Pick<Scenario, "events" | "previous"> {
  programs: AssumedProgram[];
  /** The focus container's runs, where they are not just its program's. */
  runs?: RunScript[];
  assumptions: string[];
  /** It is no part of a pod's ordinary life. */
  isTrouble?: true;
}

export const WHAT_IFS: Record<ScenarioPreset, (input: WhatIfInput) => WhatIf> = {
  /** The start, and whatever else the manifest itself tells. */
  assumed: ({ subject, assume }) => ({
    programs: subject.pod.containers.map((container) => assume(container)),
    assumptions: [],
  }),

  "slow-start"(input) {
    const start = slower(input.assume(input.focus).start);
    return { programs: withOthers(input, input.assume(input.focus, { start })), assumptions: [], isTrouble: true };
  },

  "slow-restart"(input) {
    const { program, at, programs } = inService(input);
    const start = slower(program.start);
    const runs = [crashing(program, at), input.assume(input.focus, { start }).run];
    const crash = `${input.focus.name} crashes ${formatSeconds(at)} after its first start`;
    return {
      programs,
      runs,
      assumptions: [`${crash}, and then needs ${formatStart(start)} to start.`],
      isTrouble: true,
    };
  },

  hang(input) {
    const { program, at, programs } = inService(input);
    const { phase, notes } = hangOf(program);
    const runs = [withPhases(program, { from: at, ...phase }), input.assume(input.focus).run];
    const sentence = `${input.focus.name} hangs ${formatSeconds(at)} after its first start, until it is restarted.`;
    return { programs, runs, assumptions: [sentence, ...notes], isTrouble: true };
  },

  outage: (input) =>
    degrading(input, outageOf, OUTAGE, (when) => `Something that ${input.focus.name} needs is down ${when}.`),

  "slow-replies": (input) =>
    degrading(
      input,
      (program) => slowRepliesOf(program, SLOW_REPLY),
      SLOW_FOR,
      (when) => `${input.focus.name} takes ${formatSeconds(SLOW_REPLY)} over each reply ${when}.`,
    ),

  crash(input) {
    const { program, at, programs } = inService(input);
    const sentence = `${input.focus.name} exits with 1 after ${formatSeconds(at)}, every time.`;
    return { programs, runs: [crashing(program, at)], assumptions: [sentence], isTrouble: true };
  },

  deletion(input) {
    const { programs, at } = allInService(input);
    const program = programs.find(({ container }) => container === input.focus);
    const drains = program && !program.run.onSigterm;
    return {
      programs,
      runs: drains ? [{ ...program.run, onSigterm: { exitAfter: DRAIN, code: 0 } }] : undefined,
      events: [{ at, action: "delete-pod" }],
      assumptions: [
        `The pod is deleted after ${formatSeconds(at)}.`,
        ...(drains ? [`${input.focus.name} needs ${formatSeconds(DRAIN)} after SIGTERM to finish its requests.`] : []),
      ],
    };
  },

  "kubelet-restart"(input) {
    const { programs, at } = allInService(input);
    const back = at + KUBELET_DOWN;
    return {
      programs: programs.map((program) => ({ ...program, run: ending(input, program.container, program.run, back) })),
      events: [{ at, action: "restart-kubelet", downFor: KUBELET_DOWN }],
      assumptions: [
        `The kubelet stops after ${formatSeconds(at)} and is back ${formatSeconds(KUBELET_DOWN)} later.`,
        ...endingNote(input, back),
      ],
      isTrouble: true,
    };
  },

  rollout({ subject, assume }) {
    const programs = subject.pod.containers.map((container) => assume(container));
    // An old pod is healthy whatever the new text says, but it stops in the same way.
    const previous = programs
      .filter(({ container }) => container.role !== "init")
      .map(({ container, run: { preStop, onSigterm } }) => [
        container.name,
        { runs: [{ ...(preStop && { preStop }), ...(onSigterm && { onSigterm }) }] },
      ]);
    return {
      programs,
      previous: Object.fromEntries(previous),
      events: [{ at: ROLL_OUT_AT, action: "roll-out" }],
      assumptions: [`Healthy old pods are replaced, from ${formatSeconds(ROLL_OUT_AT)} on.`],
    };
  },

  "shared-outage"(input) {
    const { program, programs } = inService(input);
    const { phase, notes } = outageOf(program);
    const watchers = WATCHING_PROBES.filter((kind) => answerIn({ from: 0, ...phase }, kind) !== "ok");
    // A startup probe that makes the same check needs the same dependency.
    const isStartHit = watchers.some((kind) => makeSameCheck(program.facts, "startup", kind));
    const fails = [...(isStartHit ? (["startup"] as const) : []), ...watchers];
    const when = `for ${formatSeconds(OUTAGE)}, from ${formatSeconds(ROLL_OUT_AT)} on`;
    return {
      programs,
      events: [{ at: ROLL_OUT_AT, action: "outage", lasts: OUTAGE, fails, container: input.focus.name }],
      assumptions: [`Something that ${input.focus.name} needs in every replica is down ${when}.`, ...notes],
      isTrouble: true,
    };
  },

  drain: ({ subject, assume }) => ({
    programs: subject.pod.containers.map((container) => assume(container)),
    events: [{ at: ROLL_OUT_AT, action: "drain" }],
    assumptions: [
      `Nodes that hold every replica are drained from ${formatSeconds(ROLL_OUT_AT)} on, and other nodes have room at once.`,
    ],
    isTrouble: true,
  }),
};

const slower = ({ seconds, source }: StartTime): StartTime => ({
  seconds: source === "guessed" ? SLOW_START : Math.max(seconds * 2, 60),
  source: "guessed",
});

const crashing = ({ run }: AssumedProgram, after: number): RunScript => ({ ...run, exit: { after, code: 1 } });

function withOthers({ subject, focus, assume }: WhatIfInput, program: AssumedProgram): AssumedProgram[] {
  return subject.pod.containers.map((container) => (container === focus ? program : assume(container)));
}

/** The focus container up and serving, and a time after its start at which something can happen to it. */
function inService(input: WhatIfInput): { program: AssumedProgram; at: number; programs: AssumedProgram[] } {
  const program = input.assume(input.focus, { endless: true });
  return { program, at: servedAWhile(program, input.subject.pod), programs: withOthers(input, program) };
}

/** Every container up and serving, and a time after the pod's arrival at which something can happen to it. */
function allInService({ subject, assume }: WhatIfInput): { programs: AssumedProgram[]; at: number } {
  const programs = subject.pod.containers.map((container) => assume(container, { endless: container.role !== "init" }));
  let [waited, served] = [0, 0];
  for (const program of programs) {
    const { container, run, start } = program;
    if (container.role !== "init") served = Math.max(served, waited + servedAWhile(program, subject.pod));
    const { startup } = container.probes;
    waited += container.hooks.postStart?.sleepSeconds ?? run.postStart?.takes ?? 0;
    if (container.role === "init") waited += run.exit?.after ?? 0;
    else if (container.role === "sidecar" && startup) {
      waited += Math.max(start.seconds, startup.initialDelaySeconds) + startup.periodSeconds;
    }
  }
  return { programs, at: Math.ceil(served / 10) * 10 };
}

/** A passing trouble in the first run. */
function degrading(
  input: WhatIfInput,
  troubleOf: (program: AssumedProgram) => Trouble,
  lasts: number,
  say: (when: string) => string,
): WhatIf {
  const { program, at, programs } = inService(input);
  const { phase, notes } = troubleOf(program);
  const troubled = withPhases(program, { from: at, ...phase }, { from: at + lasts, probes: "ok" });
  const when = `for ${formatSeconds(lasts)}, from ${formatSeconds(at)} after its first start`;
  const runs = [troubled, program.run].map((run) => ending(input, input.focus, run, at + lasts));
  return { programs, runs, assumptions: [say(when), ...notes, ...endingNote(input, at + lasts)], isTrouble: true };
}

/** A Job's container still finishes, after the trouble that ends at this time. */
function ending({ subject }: WhatIfInput, container: ContainerSpec, run: RunScript, troubleEnds: number): RunScript {
  const ends = subject.controller?.kind === "Job" && container.role === "regular";
  return ends ? { ...run, exit: { after: troubleEnds + WORK_LEFT, code: 0 } } : run;
}

function endingNote({ subject }: WhatIfInput, troubleEnds: number): string[] {
  return subject.controller?.kind === "Job" ? [`Its work takes ${formatSeconds(troubleEnds + WORK_LEFT)}.`] : [];
}
