import type { ProbeKind, ProbeSpec } from "../../kubernetes/pod";
import { type Timer, toMs } from "../clock";
import type { Answer } from "../scenario";
import { answerIn } from "../scenario";
import type { Cause, EventOf, ProbeResult } from "../trace";
import type { Kubelet } from "./kubelet";
import { draw, LATENCIES } from "./latencies";
import { type ProbeOutcome, probeCause } from "./probe-causes";
import { phaseAt } from "./program";
import type { RuntimeContainer } from "./runtime";
import type { Container, Untimed } from "./world";

export type ProbeRecord = Untimed<EventOf<"probe">>;

const ATTEMPTS_ON_ERROR = 3;
/** gRPC redials a closed port after this long, and after 1.6 times as long each time. */
const FIRST_REDIAL_MS = 1000;
const LONGEST_REDIAL_MS = 120_000;

const RESULTS: Record<ProbeOutcome, ProbeResult> = {
  passed: "success",
  failed: "failure",
  refused: "failure",
  exited: "failure",
  "timed-out": "timeout",
  "timeout-discarded": "error",
  "unknown-port": "error",
  "nothing-to-enter": "error",
  cancelled: "error",
};

/** prober/prober.go and pkg/probe: runs one probe's handler against the program, one attempt at a time. */
export class Prober {
  private readonly timeoutMs: number;
  private readonly causes: Partial<Record<ProbeOutcome, Cause>> = {};
  private attempt: { target: RuntimeContainer; record: ProbeRecord; sentAt: number; answer: Timer } | undefined;

  constructor(
    private readonly kubelet: Kubelet,
    private readonly container: Container,
    private readonly kind: ProbeKind,
    private readonly probe: ProbeSpec,
    private readonly onResult: (record: ProbeRecord) => void,
  ) {
    this.timeoutMs = toMs(Math.max(1, probe.timeoutSeconds));
  }

  run(instance: RuntimeContainer): void {
    // A network probe goes to the pod's address, where a newer container may run before the kubelet has seen it.
    const listener = this.newest(instance);
    if (this.probe.unresolvedPort) this.send(listener, "unknown-port", 0);
    else if (this.probe.handler === "exec") this.exec(instance, ATTEMPTS_ON_ERROR);
    else if (this.probe.handler === "grpc" && !this.kubelet.world.behaviours.refusedGrpcFailsAtOnce)
      this.callGrpc(listener);
    else this.connect(listener, this.timeoutMs);
  }

  /** An exit breaks off the attempt that is waiting for its answer. */
  noteExit(instance: RuntimeContainer): void {
    const { attempt } = this;
    if (attempt?.target !== instance) return;
    this.attempt = undefined;
    attempt.answer.cancel();
    const took = (this.kubelet.world.clock.now - attempt.sentAt) / 1000;
    this.onResult(Object.assign(attempt.record, { result: RESULTS.exited, took, cause: this.causeOf("exited") }));
  }

  private newest(known: RuntimeContainer): RuntimeContainer {
    return this.kubelet.runtime.newest(this.container) ?? known;
  }

  private exec(instance: RuntimeContainer, attemptsLeft: number): void {
    const { world, routines, worker } = this.kubelet;
    routines.after(LATENCIES.startExec, () => {
      if (instance.exit) return this.send(this.newest(instance), "nothing-to-enter", 0);
      if (worker.terminating && world.behaviours["exec-readiness-freezes"]) return this.send(instance, "cancelled", 0);
      const [answer, latencyMs] = this.ask(instance, 0);
      const tookMs = draw(world.random, LATENCIES.reapProcess) + (answer === "refuse" ? 0 : latencyMs);
      const counts = tookMs < this.timeoutMs || (world.behaviours.lateExecAnswerCounts && Number.isFinite(tookMs));
      if (counts) return this.send(instance, answer === "ok" ? "passed" : "failed", tookMs);
      if (world.behaviours.execTimeoutFails) return this.send(instance, "timed-out", this.timeoutMs);
      const retry = attemptsLeft > 1 ? () => this.exec(instance, attemptsLeft - 1) : undefined;
      this.send(instance, "timeout-discarded", this.timeoutMs, retry);
    });
  }

  private callGrpc(listener: RuntimeContainer): void {
    let waitMs = 0;
    for (let pauseMs = FIRST_REDIAL_MS; this.ask(listener, waitMs)[0] === "refuse"; pauseMs *= 1.6) {
      waitMs += Math.round(Math.min(pauseMs, LONGEST_REDIAL_MS));
      if (waitMs >= this.timeoutMs || pauseMs > LONGEST_REDIAL_MS) {
        this.send(listener, "timed-out", this.timeoutMs, undefined, false);
        return;
      }
    }
    if (waitMs === 0) this.connect(listener, this.timeoutMs);
    else this.kubelet.routines.after(waitMs, () => this.connect(listener, this.timeoutMs - waitMs));
  }

  private connect(listener: RuntimeContainer, limitMs: number): void {
    const [answer, latencyMs] = this.ask(listener, 0);
    const networkMs = draw(this.kubelet.world.random, LATENCIES.networkProbe);
    if (answer === "refuse") this.send(listener, "refused", networkMs);
    else if (this.probe.handler === "tcpSocket") this.send(listener, "passed", networkMs);
    else if (networkMs + latencyMs >= limitMs) this.send(listener, "timed-out", limitMs);
    else this.send(listener, answer === "ok" ? "passed" : "failed", networkMs + latencyMs);
  }

  /** What the program would answer this much later, and how long it would take. */
  private ask({ program, startedAt, exit }: RuntimeContainer, laterMs: number): [Answer, number] {
    if (exit) return ["refuse", 0];
    const phase = phaseAt(program, this.kubelet.world.clock.now + laterMs - startedAt);
    const answer = answerIn(phase, this.kind);
    return [answer, answer === "hang" ? Number.POSITIVE_INFINITY : toMs(phase.latency ?? 0)];
  }

  private send(
    target: RuntimeContainer,
    outcome: ProbeOutcome,
    tookMs: number,
    retry?: () => void,
    connected = true,
  ): void {
    const { world, routines } = this.kubelet;
    const record = world.emit<ProbeRecord>({
      type: "probe",
      container: this.container.name,
      run: target.run,
      probe: this.kind,
      result: RESULTS[outcome],
      took: tookMs / 1000,
      streak: undefined,
      cause: this.causeOf(outcome),
    });
    const answer = routines.after(tookMs, () => {
      this.attempt = undefined;
      if (retry) retry();
      else this.onResult(record);
    });
    if (connected) this.attempt = { target, record, sentAt: world.clock.now, answer };
  }

  private causeOf(outcome: ProbeOutcome): Cause {
    this.causes[outcome] ??= probeCause(outcome, this.container, this.kind, this.probe);
    return this.causes[outcome];
  }
}
