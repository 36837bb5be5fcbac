/** Work that follows edits. It starts after a pause, and a run that an edit overtakes is stopped. */
export class Reruns {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private run: { abort: AbortController; done: Promise<void> } | undefined;

  constructor(
    private readonly work: (signal: AbortSignal) => Promise<void>,
    /** Not told of a run that was stopped. */
    private readonly onError: (error: unknown) => void,
  ) {}

  startIn(milliseconds: number): void {
    this.halt();
    this.timer = setTimeout(() => this.start(), milliseconds);
  }

  halt(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.run?.abort.abort();
  }

  /** Skips the pause, and settles when there is nothing left to do. */
  async settled(): Promise<void> {
    while (this.timer !== undefined || this.run) {
      if (this.timer !== undefined) this.start();
      await this.run?.done;
    }
  }

  private start(): void {
    this.halt();
    const abort = new AbortController();
    // The last run must have let go of what the two share first.
    const done = (this.run?.done ?? Promise.resolve())
      .then(() => (abort.signal.aborted ? undefined : this.work(abort.signal)))
      .catch((error) => void (abort.signal.aborted || this.onError(error)))
      .finally(() => {
        if (this.run?.abort === abort) this.run = undefined;
      });
    this.run = { abort, done };
  }
}
