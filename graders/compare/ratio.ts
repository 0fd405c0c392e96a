/** An exact number. The denominator is positive. */
export interface Ratio {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

/** More than a double holds. */
const SIGNIFICANT_DIGITS = 25;

/** Reads `-1/3`, `2.50` or `1E+3`. The bounds keep a forged number from taking minutes. */
export function parseRatio(text: string): Ratio | undefined {
  const [, above, below] = /^(-?\d{1,100000})\/([1-9]\d{0,100000})$/.exec(text) ?? [];
  if (above !== undefined && below !== undefined) return { numerator: BigInt(above), denominator: BigInt(below) };
  const [, whole, decimals = "", exponent = "0"] =
    /^(-?\d{1,100000})(?:\.(\d{1,100000}))?(?:e([+-]?\d{1,5}))?$/i.exec(text) ?? [];
  return whole === undefined ? undefined : scaled(BigInt(whole + decimals), 1n, Number(exponent) - decimals.length);
}

/** The nearest float, even where the numerator and the denominator are each too large for one. */
export function approximate({ numerator, denominator }: Ratio): number {
  if (denominator === 1n) return Number(numerator);
  const power = SIGNIFICANT_DIGITS + String(denominator).length - String(numerator).length;
  const shifted = scaled(numerator, denominator, power);
  return Number(`${shifted.numerator / shifted.denominator}e${-power}`);
}

function scaled(numerator: bigint, denominator: bigint, powerOfTen: number): Ratio {
  const factor = 10n ** BigInt(Math.abs(powerOfTen));
  return powerOfTen < 0
    ? { numerator, denominator: denominator * factor }
    : { numerator: numerator * factor, denominator };
}
