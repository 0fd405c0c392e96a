export interface Setting {
  /** An empty folder, for classes and their grades. */
  readonly scratch: string;
  readonly students: number;
  /** On how many students the slow baselines are timed. */
  readonly sample: number;
  readonly jobs: number;
  /** The shipped assignments to measure, for a row that would take them all. */
  readonly assignments?: readonly string[];
}

/** One line of the table. A figure with no target is there for context. */
export interface Figure {
  readonly work: string;
  readonly ours: string;
  readonly theirs: string;
  readonly figure: string;
  readonly target?: string;
  readonly holds?: boolean;
}

/** Measures both sides, and throws unless both really did the work. */
export type Row = (setting: Setting) => Promise<readonly Figure[]>;

export function duration(seconds: number): string {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 5 ? 2 : 1)} times`;
}
