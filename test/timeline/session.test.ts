import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { valueOfField, withChanges } from "../../src/analysis/changes";
import { tune } from "../../src/analysis/tuning/tune";
import { applicationOf } from "../../src/language/apply";
import { targetsIn } from "../../src/language/targets";
import { timelineInputOf } from "../../src/language/timeline-input";
import { Random } from "../../src/simulator/random";
import { changesOf } from "../../src/timeline/adjustments";
import { asSaved } from "../../src/timeline/own-scenario";
import { initialState, onShow, reduce, savedStateOf } from "../../src/timeline/panel/state";
import { setupOf } from "../../src/timeline/setup";
import { sketchOf, withSketch } from "../../src/timeline/sketch";
import { tunedChoices } from "../../src/timeline/tuned";
import { readScenario, withScenario } from "../../src/workspace/settings/scenario-file";
import { serviceOver } from "../support/language";
import { scaled } from "../support/runs";

// A random user at the panel, with real text behind it. Every workload has a container called app.

const manifestOf = ({ name, start, period, isHalfTyped }) => `apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name} }
spec:
  template:
    spec:
      ${isHalfTyped ? "container" : "containers"}:
        # probelab: starts-in=${start}s
        - name: app
          livenessProbe:
            httpGet: { path: /livez, port: 80 }
            periodSeconds: ${period}
`;
const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const durationIn = (file, id) => readScenario(file.scenarios).workloads?.[id]?.duration;

class Session {
  state = initialState(undefined);
  version = 0;
  service = serviceOver({});
  files = ["a", "b"].map((stem) => ({
    uri: `file:///app/${stem}.yaml`,
    scenarios: "# Kept by hand.\n",
    /** By id, what was last saved. A scenario is known by its duration. */
    saved: new Map(),
    workloads: ["web", "worker", "cron"].map((name) => ({ name, start: 10, period: 10 })),
  }));
  file = this.files[0];
  workload = this.file.workloads[0];

  constructor(readonly random: Random) {}

  pick = (items) => items[this.random.between(0, items.length - 1)];
  id = (workload = this.workload) => `Deployment/${workload.name}`;
  setup = () => setupOf(onShow(this.state).input, this.state.choices);
  send(action) {
    this.state = reduce(this.state, action.type === "show" ? overTheWire(action) : action);
  }
  choose = (choices) => this.send({ type: "choose", choices });

  async redraw(follow = undefined) {
    const text = this.file.workloads.map((each) => each.text ?? manifestOf(each)).join("---\n");
    this.document = TextDocument.create(this.file.uri, "yaml", ++this.version, text);
    this.service.workspace.close(this.file.uri);
    this.source = await this.service.read(this.document);
    this.send({ type: "show", input: { ...timelineInputOf(this.source, this.version, this.file.scenarios), follow } });
  }

  edit(fields) {
    Object.assign(this.workload, fields, { text: undefined });
    return this.redraw();
  }
}

const ACTIONS: Record<string, (session: Session) => unknown> = {
  turn(session) {
    session.workload = session.pick(session.file.workloads);
    session.send({ type: "follow", target: session.id() });
  },
  open(session) {
    session.file = session.pick(session.files);
    session.workload = session.pick(session.file.workloads);
    return session.redraw(session.id());
  },
  reload(session) {
    session.state = initialState(overTheWire(savedStateOf(session.state)));
    return session.redraw();
  },
  period: (session) => session.edit({ period: session.pick([3, 5, 10, 20]) }),
  state(session) {
    const start = session.workload.start + session.pick([5, 15]);
    return session.edit({ start, typed: undefined });
  },
  rename(session) {
    const { workload, file } = session;
    workload.drawn ??= file.saved.get(session.id());
    return session.edit({ name: `${workload.name}x` });
  },
  async retype(session) {
    await session.edit({ isHalfTyped: true });
    expect(session.setup().target.id).toBe(session.id());
    expect(onShow(session.state).stale).toBeDefined();
    await session.edit({ isHalfTyped: false });
  },
  type(session) {
    session.workload.typed = session.random.between(1, 100);
    session.choose({ starts: { app: session.workload.typed } });
  },
  draw(session) {
    const { scenario, container } = session.setup();
    const sketched = { container, later: false };
    const { start } = sketchOf(scenario, sketched);
    session.workload.drawn = session.random.between(300, 900);
    const drawn = withSketch(scenario, sketched, { start, stall: start + 50, recover: start + 60 });
    session.choose({ preset: "drawn", drawn: { ...drawn, duration: session.workload.drawn } });
  },
  tune(session) {
    const { workload } = session;
    const goals = { startsIn: workload.typed ?? workload.start, stallsFor: 40, restartWithin: 90 };
    session.choose(tunedChoices(session.setup(), "app", goals, session.state.choices));
    expect(session.state.choices.proof).toBeDefined();
  },
  discard: (session) => session.choose({ adjustments: undefined }),
  async apply(session) {
    const { adjustments = [], proof } = session.state.choices;
    if (adjustments.length === 0) return;
    const index = session.file.workloads.indexOf(session.workload);
    const request = { target: session.id(), changes: changesOf(adjustments), tuned: proof };
    const edits = (await applicationOf(session.source, request)).edit.changes[session.file.uri];
    session.send({ type: "asked", request: "apply" });
    session.workload.text = TextDocument.applyEdits(session.document, edits).split("---\n")[index];
    await session.redraw();
    session.send({ type: "outcome", ok: true, message: "Applied." });
    for (const change of adjustments) expect(valueOfField(session.setup().written.subject, change)).toBe(change.value);
  },
  async save(session) {
    const { file, workload } = session;
    if (!workload.drawn) return;
    session.choose({ preset: "drawn" });
    const { written, target, scenario } = session.setup();
    session.send({ type: "asked", request: "save-scenario" });
    const { text, losesComments } = withScenario(file.scenarios, written.id, asSaved(written, target, scenario));
    expect(losesComments).toBe(false);
    file.scenarios = text;
    file.saved.set(written.id, workload.drawn);
    workload.drawn = undefined;
    await session.redraw();
    // The user may have moved on before the answer comes.
    if (session.random.fraction() < 0.5) ACTIONS.turn(session);
    session.send({ type: "outcome", ok: true, message: "Saved." });
  },
};

function check(session: Session) {
  const { state, workload, file, source } = session;
  const { written, target, saved, version } = session.setup();
  const { adjustments = [], proof, drawn } = state.choices;
  expect(onShow(state).stale).toBeUndefined();
  expect(written).toEqual(overTheWire(targetsIn(source)[file.workloads.indexOf(workload)].target));
  expect(target.programs.app.start.seconds).toBe(workload.typed ?? workload.start);
  expect(drawn?.duration).toBe(workload.drawn);
  expect(saved?.duration).toBe(file.saved.get(written.id));
  for (const each of adjustments) expect(each.was).toBe(valueOfField(written.subject, each));
  if (proof || adjustments.length > 0) {
    const goals = { startsIn: proof ? target.programs.app.start.seconds : 0, stallsFor: 40, restartWithin: 90 };
    expect(tune(withChanges(written.subject, adjustments), "app", goals, version).changes).toEqual([]);
  }
  for (const each of session.files) {
    expect(each.scenarios).toMatch(/^# Kept by hand/);
    for (const [id, duration] of each.saved) expect(durationIn(each, id)).toBe(duration);
  }
}

const SEEDS = Array.from({ length: scaled(6) }, (_, index) => index + 1);

test.each(SEEDS)("what is on show belongs to the text, and no work is lost (seed %d)", async (seed) => {
  const session = new Session(new Random(seed));
  await session.redraw();
  const done = [];
  for (let step = 0; step < 70; step++) {
    done.push(session.pick(Object.keys(ACTIONS)));
    try {
      await ACTIONS[done.at(-1)](session);
      check(session);
    } catch (error) {
      error.message += ` (after ${done.join(", ")})`;
      throw error;
    }
  }
});
