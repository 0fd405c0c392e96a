const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };

/** The schema has checked the form of each. */
export function milliseconds(written: string): number {
  return Math.round(Number.parseFloat(written) * (MILLISECONDS[written.replace(/[^a-z]/g, "")] ?? 1));
}

/** A kilobyte is 1024 bytes, as it is to `-Xmx` and `ulimit`. */
export function bytes(written: string): number {
  const unit = written.replace(/[^a-z]/gi, "").charAt(0);
  return Math.round(Number.parseFloat(written) * 1024 ** "BKMG".indexOf(unit.toUpperCase()));
}
