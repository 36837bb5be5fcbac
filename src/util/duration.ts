const UNIT_SECONDS: Record<string, number> = {
  d: 86_400,
  h: 3600,
  m: 60,
  s: 1,
  ms: 1e-3,
  us: 1e-6,
  µs: 1e-6,
  ns: 1e-9,
};
const BARE_NUMBER = /^\d+(?:\.\d+)?$/;

export const TIME_SPELLINGS = "45, 45s, 2m or 1m30s";

/** The seconds in `45`, `45s`, `2m` or `1m30s`. */
export function parseDuration(text: string): number | undefined {
  const part = /(\d+(?:\.\d+)?|\.\d+)(ms|us|µs|ns|[dhms])/y;
  let seconds = BARE_NUMBER.test(text) ? Number(text) : undefined;
  if (seconds === undefined) {
    do {
      const [, amount, unit] = part.exec(text) ?? [];
      if (!unit) return undefined;
      seconds = (seconds ?? 0) + Number(amount) * (UNIT_SECONDS[unit] ?? 0);
    } while (part.lastIndex < text.length);
  }
  return Number.isFinite(seconds) ? seconds : undefined;
}

/** Seconds, as probes are written in them, until an hour makes them hard to read: `45 s`, `2.5 s`, `1 h 30 min`. */
export function formatSeconds(seconds: number): string {
  if (seconds < 3600) return `${rounded(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  const hours = `${Math.floor(minutes / 60)} h`;
  return minutes % 60 === 0 ? hours : `${hours} ${minutes % 60} min`;
}

/** `20–30 s`, or one figure where both ends read the same. */
export function formatSecondsRange(earliest: number, latest: number): string {
  const [from, to] = [formatSeconds(earliest), formatSeconds(latest)];
  if (from === to) return to;
  return latest < 3600 ? `${rounded(earliest)}–${to}` : `${from} to ${to}`;
}

const rounded = (seconds: number): number => (seconds < 10 ? Math.round(seconds * 10) / 10 : Math.round(seconds));

export const roundedToMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;
