import { InputError } from "../../api/input";
import { planMeasuring, withStartStated } from "../../api/measure";
import { loadTarget } from "../../api/targets";
import type { Measurement } from "../../measure/measurement";
import { MeasureError, passes, startOf, startToState } from "../../measure/measurement";
import { DEFAULT_WAIT_SECONDS, parsePorts } from "../../measure/plan";
import { describeMeasurement, describeProbe } from "../../measure/wording";
import { measure } from "../../node/measure/measure";
import { roundedToMilliseconds } from "../../util/duration";
import { visible } from "../../util/escape";
import { inputFrom, STDIN, workspaceFor, writeInput } from "../input";
import { EXIT, type Io, UsageError } from "../io";
import { parseOptions } from "../options";

const OPTIONS = {
  workload: "text",
  container: "text",
  port: "texts",
  wait: "time",
  write: "flag",
  format: ["text", "json"],
} as const;

const INTERRUPTIONS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
/** As a shell reports Ctrl+C. */
const INTERRUPTED = 130;

export async function run(args: string[], io: Io): Promise<number> {
  const dashes = args.includes("--") ? args.indexOf("--") : args.length;
  const argv = args.slice(dashes + 1);
  const { options, operands } = parseOptions(args.slice(0, dashes), OPTIONS);
  const [operand] = operands;
  if (operand === undefined || operands.length > 1)
    throw new UsageError('measure takes one file. Put "--" before the command that starts the program.');
  if (options.write && operand === STDIN) throw new UsageError("--write needs a file, not standard input.");
  if (options.write && argv.length === 0) throw new UsageError("--write needs a command, whose start it times.");
  const ports = parsePorts(options.port ?? []);
  if (!ports) throw new UsageError("--port takes the container's port and a local one, as in 8080=18080.");

  const input = await inputFrom(operand, io);
  const workspace = workspaceFor(io, { overrides: { version: options.kubernetes } });
  const located = await loadTarget(workspace, input, options.workload);
  const { container, plan } = planMeasuring(located, options.container, ports);
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const signal of INTERRUPTIONS) process.on(signal, interrupt);
  const measurement = await measure(plan, {
    command: argv.length > 0 ? { argv, cwd: io.cwd, onOutput: (text) => io.warn(text.replace(/\n$/, "")) } : undefined,
    waitSeconds: options.wait ?? DEFAULT_WAIT_SECONDS,
    signal: interruption.signal,
    onProgress: (text) => io.progress(visible(text).slice(0, io.columns - 1)),
  })
    .catch((error: unknown) => {
      throw error instanceof MeasureError ? new InputError(error.message) : error;
    })
    .finally(() => {
      for (const signal of INTERRUPTIONS) process.off(signal, interrupt);
    });

  await io.write(options.format === "json" ? asJson(measurement) : asText(measurement));
  if (interruption.signal.aborted) return INTERRUPTED;
  const seconds = startToState(measurement);
  if (options.write && seconds === undefined) io.warn("Nothing was written, since a probe never passed.");
  else if (options.write && seconds !== undefined) {
    const text = withStartStated(input.text, located, container, seconds);
    if (text === undefined)
      throw new InputError(`Cannot write a start-up time into ${input.name}. State it in .probelab.yaml.`);
    await writeInput(input, text);
    io.warn(visible(`Wrote starts-in=${seconds}s for ${container.name} in ${input.name}.`));
  }
  const hasFailed = measurement.probes.some((result) => passes(result) === false);
  return hasFailed ? EXIT.found : EXIT.done;
}

const asText = (measurement: Measurement): string =>
  `${describeMeasurement(measurement)
    .map((lines) => lines.map(visible).join("\n"))
    .join("\n\n")}\n`;

function asJson({ probes, stop, stillOpen }: Measurement): string {
  const rounded = (seconds: number | undefined): number | null =>
    seconds === undefined ? null : roundedToMilliseconds(seconds);
  const result = {
    startsIn: rounded(startOf(probes)),
    probes: probes.map((result) => ({
      probe: result.probe,
      passes: passes(result),
      message: describeProbe(result),
      ...("attempts" in result && {
        passesAfter: rounded(result.passesAfter),
        replySeconds: result.attempts.map(({ seconds }) => rounded(seconds)),
      }),
    })),
    stop: { exitsAfter: rounded(stop.outcome === "exited" ? stop.exitsAfter : undefined), outcome: stop.outcome },
    stillOpen,
  };
  return `${JSON.stringify(result, null, 2)}\n`;
}
