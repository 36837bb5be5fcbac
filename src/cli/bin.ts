import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Io } from "./io";
import { loadServer } from "./lsp/compiled";

const QUIET_MS = 2000;
const { stdout, stderr, env } = process;

/** A reader that has seen enough, such as `head`, is no error, and the exit code still tells of the findings. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE" || error.code === "ERR_STREAM_DESTROYED") return;
  stderr.write(`probelab: cannot write the output: ${error.message}\n`);
  process.exit(2);
}

let lastProgress = performance.now();
let progressShows = false;

function clearProgress(): void {
  if (progressShows) stderr.write("\r\u001b[K");
  progressShows = false;
}

const io: Io = {
  cwd: process.cwd(),
  home: dirname(__dirname),
  stdin: () => process.stdin,
  write(text) {
    clearProgress();
    return new Promise((done) => stdout.write(text, () => done()));
  },
  warn(text) {
    clearProgress();
    stderr.write(`${text}\n`);
  },
  progress(text) {
    const now = performance.now();
    if (now < QUIET_MS || now - lastProgress < (stderr.isTTY ? 100 : 5000)) return;
    lastProgress = now;
    progressShows = stderr.isTTY;
    stderr.write(progressShows ? `\r\u001b[K${text}` : `${text}\n`);
  },
  columns: stdout.columns || 100,
  colour: env.FORCE_COLOR ? env.FORCE_COLOR !== "0" : stdout.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb",
};

stdout.on("error", ignoreClosedPipe);
stderr.on("error", () => {});

const SERVER_FLAGS = [
  // The server keeps little. Left alone, V8 would grow its young generation by some 30 MB all the same.
  "--semi-space-growth-factor=1",
  // On few cores, the threads that inline what a long file has made hot hold up the first keystrokes.
  "--no-turbo-inlining",
  // Most rules run once a keystroke, and would take many of those to earn their inline caches.
  "--no-lazy-feedback-allocation",
];

const args = process.argv.slice(2);
const isServer = args[0] === "lsp" && args.includes("--stdio");
// This comes first, since V8 rejects bytecode once a flag has changed.
const { main }: Pick<typeof import("./main"), "main"> = isServer
  ? loadServer(__dirname)
  : require(join(__dirname, "commands.js"));
if (isServer) setFlagsFromString(SERVER_FLAGS.join(" "));
// On a large machine V8 lets the heap reach four times what is in use.
else setFlagsFromString("--heap-growing-percent=50");
void main(args, io).then((code) => {
  clearProgress();
  process.exitCode = code;
});
