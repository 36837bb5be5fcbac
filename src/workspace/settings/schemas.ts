import { PROBE_KINDS } from "../../kubernetes/pod";
import { ANSWERS } from "../../simulator/scenario";
import { SEVERITIES } from "./severity";
import type { Key, Shape } from "./shape";

const TIME: Shape = { type: "time" };
const TIME_OR_RANGE: Shape = { type: "either", scalar: TIME, collection: { type: "list", items: TIME } };
const TEXT: Shape = { type: "text" };
const EXIT_CODE: Shape = { type: "integer", least: 0, most: 255 };
const ANSWER: Shape = { type: "word", words: ANSWERS };

const key = (shape: Shape, description: string): Key => ({ shape, description });
const required = (shape: Shape, description: string): Key => ({ shape, description, required: true });
const mapping = (keys: Record<string, Key>): Shape => ({ type: "mapping", keys });
const listOf = (keys: Record<string, Key>): Shape => ({ type: "list", items: mapping(keys) });

const WORKLOAD = key(TEXT, "A workload's name, or Kind/name. * stands for any text.");
const CONTAINER = key(TEXT, "A container's name. * stands for any text.");

export const CONFIG_SHAPE = mapping({
  kubernetes: key({ type: "version" }, "The cluster's version, such as 1.33 or openshift-4.16."),
  exclude: key(
    { type: "list", items: TEXT },
    "Paths to leave alone, written as in .gitignore, from this file's folder.",
  ),
  rules: key(
    { type: "dictionary", names: "rule", values: { type: "word", words: ["off", ...SEVERITIES] } },
    "A severity, or off, for each rule that is to differ.",
  ),
  "starts-in": key(
    listOf({
      workload: WORKLOAD,
      container: CONTAINER,
      image: key(TEXT, "An image, with or without its tag. * stands for any text."),
      time: required(
        { type: "start" },
        "The longest that the program needs before it answers its probes: 45s, at-least-45s, at-most-45s or 45s..60s.",
      ),
    }),
    "Start-up times. The first entry that matches a container counts.",
  ),
  lag: key(
    listOf({
      workload: WORKLOAD,
      time: required(TIME_OR_RANGE, "A time, or the least and the most."),
    }),
    "For how long requests still reach a pod that has left its Service. The first entry that matches counts.",
  ),
  ignore: key(
    listOf({
      rule: required({ type: "name", names: "rule" }, "The rule whose findings to drop."),
      path: key(TEXT, "Only in these files, written as in .gitignore."),
      workload: WORKLOAD,
      container: CONTAINER,
      reason: key(TEXT, "Why, for the next reader."),
    }),
    "Findings to drop.",
  ),
  releases: key(
    listOf({
      name: required(TEXT, "What findings and --release call it."),
      chart: required(TEXT, "The chart's folder, from this file's."),
      values: key({ type: "list", items: TEXT }, "Values files, from this file's folder. Later ones win."),
    }),
    "How charts are really installed.",
  ),
  extends: key(TEXT, "A file of the same form, from this file's folder. This one overrides it."),
  require: key(
    listOf({
      probes: key({ type: "list", items: { type: "word", words: PROBE_KINDS } }, "The probes that a container needs."),
      "starts-in": key(TIME, "A start of this length must survive."),
      "stalls-for": key(TIME, "A stall of this length must be sat out."),
      "restart-within": key(TIME, "The most from the beginning of a hang to the kill."),
      path: key(TEXT, "Only in these files, written as in .gitignore."),
      workload: WORKLOAD,
      container: CONTAINER,
      reason: key(TEXT, "Why, for the next reader."),
    }),
    "The team's policy. Each breach is a finding of the rule policy.",
  ),
});

const HOOK = mapping({ takes: key(TIME, "How long the hook runs."), code: key(EXIT_CODE, "Its exit code.") });

const RUN = {
  phases: key(
    listOf({
      from: key(TIME, "When the phase begins, counted from this start."),
      probes: key(ANSWER, "How the program answers every probe."),
      startup: key(ANSWER, "How it answers the startup probe instead."),
      liveness: key(ANSWER, "How it answers the liveness probe instead."),
      readiness: key(ANSWER, "How it answers the readiness probe instead."),
      latency: key(TIME, "How long each answer takes."),
    }),
    "How the program answers its probes. Each phase lasts until the next.",
  ),
  exit: key(
    mapping({ after: key(TIME, "When, counted from this start."), code: key(EXIT_CODE, "Its exit code.") }),
    "The process ends by itself.",
  ),
  onSigterm: key(
    {
      type: "either",
      scalar: { type: "word", words: ["ignore"] },
      collection: mapping({
        exitAfter: key(TIME, "How long it takes to stop."),
        code: key(EXIT_CODE, "Its exit code."),
      }),
    },
    "What SIGTERM does. By default the process exits at once with code 0.",
  ),
  postStart: key(HOOK, "How the postStart hook behaves."),
  preStop: key(HOOK, "How the preStop hook behaves."),
};

const PROGRAMS: Shape = {
  type: "dictionary",
  names: "container",
  values: mapping({
    runs: key(listOf(RUN), "One entry for each start; the last repeats."),
    startsIn: key(
      TIME,
      "The start-up time that the runs were written for. If another is stated, those that are up then move with it.",
    ),
  }),
};

const ACTIONS = [
  "delete-pod",
  "restart-kubelet",
  "hang-runtime",
  "open-gate",
  "close-gate",
  "roll-out",
  "outage",
  "drain",
  "stop-kubelet",
  "start-kubelet",
  "add-machine",
  "create-check",
];

const SCENARIO = {
  duration: key(TIME, "How long to watch."),
  setup: key(
    TIME_OR_RANGE,
    "From the probe workers' first tick to the first container's start: a time, or a range to draw from.",
  ),
  containers: key(PROGRAMS, "How each container's program behaves."),
  previous: key(PROGRAMS, "In a rollout, how the programs of the old pods behave."),
  nodes: key(
    { type: "integer", least: 1, most: 5000 },
    "A DaemonSet's nodes, or the machines that a health check selects.",
  ),
  lag: key(
    TIME_OR_RANGE,
    "For how long requests still reach a pod that has left its Service: a time, or a range to draw from.",
  ),
  events: key(
    listOf({
      at: key(TIME, "When."),
      action: required({ type: "word", words: ACTIONS }, "What is done."),
      downFor: key(TIME, "For restart-kubelet: how long the kubelet is away."),
      lasts: key(TIME, "For outage: how long it lasts. By default 40 s."),
      fails: key(
        { type: "list", items: { type: "word", words: PROBE_KINDS } },
        "For outage: the probes that fail while it lasts. By default all.",
      ),
      container: key(
        { type: "name", names: "container" },
        "For outage: the one container that it hits. By default all.",
      ),
      gate: key(TEXT, "For open-gate and close-gate: which readiness gate. By default all."),
      machine: key(
        { type: "integer", least: 0, most: 4999 },
        "For stop-kubelet and start-kubelet: which machine, from 0.",
      ),
      joinsIn: key(TIME, "For add-machine: how long it needs to become a node."),
    }),
    "What is done to the pod, the workload or the machines.",
  ),
};

export const SCENARIO_SHAPE = mapping({
  ...SCENARIO,
  workloads: key(
    { type: "dictionary", names: "workload", values: mapping(SCENARIO) },
    "A scenario for each workload or health check, by Kind/name. It replaces the rest of the file for that one.",
  ),
});
