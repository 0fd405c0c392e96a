export interface Progress {
  /** `ran` is false for a student who needed no program run. Those before the first who did say nothing of the time left. */
  advance(ran: boolean): void;
  end(): void;
}

export interface ProgressStream {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

export interface ProgressOptions {
  /** How a plain line starts. */
  readonly verb?: string;
  readonly now?: () => number;
  readonly env?: NodeJS.ProcessEnv;
}

const CLEAR_LINE = "\r\x1b[K";
const BAR_EVERY = 100;
const LINE_EVERY = 5_000;

/** A bar on a terminal; elsewhere, a plain line now and then. */
export function showProgress(
  total: number,
  things: string,
  stream: ProgressStream,
  { verb = "Graded", now = Date.now, env = process.env }: ProgressOptions = {},
): Progress {
  const bar = stream.isTTY === true && env.TERM !== "dumb";
  const started = now();
  let shown = started;
  let done = 0;
  let run = 0;
  const show = (): void => {
    shown = now();
    const left = run > 0 && done < total ? `, about ${duration(((shown - started) / run) * (total - done))} left` : "";
    const text = `${done}/${total} ${things}${left}`;
    stream.write(bar ? `${CLEAR_LINE}${barOf(done / total, (stream.columns || 80) - 48)}${text}` : `${verb} ${text}\n`);
  };
  if (bar) show();
  return {
    advance(ran) {
      done++;
      if (ran || run > 0) run++;
      if (done === total || now() - shown >= (bar ? BAR_EVERY : LINE_EVERY)) show();
    },
    end() {
      if (bar) stream.write(CLEAR_LINE);
    },
  };
}

function barOf(part: number, room: number): string {
  const width = Math.min(30, room);
  return width < 5 ? "" : `${"█".repeat(Math.floor(part * width)).padEnd(width, "░")} `;
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 90) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
