import type { Json } from "../model/data.ts";
import { formatValue, isList, parseValue, type Value } from "./value.ts";

type ObjectValue = Extract<Value, { kind: "object" }>;

/** The names under which release 1 showed an exact number, as an object that held its text. */
const NUMBERS_AS_TEXT = ["Decimal", "BigDecimal", "Rational"];
const COMPLEX_AS_TEXT = /^(-?[\d./]+(?:e[+-]\d+)?)\+?(-?[\d./]+(?:e[+-]\d+)?)i$/;

/**
 * Two values in forms that can be compared. Goldens and specs outlive the way that values are shown, so what release 1
 * wrote for a value is read as what is written for it today.
 */
export function comparableForms(wanted: Value, got: Value): [Value, Value] {
  const current = wanted.kind === "object" ? currentForm(wanted, got) : undefined;
  const pair: [Value, Value] = [current === undefined ? wanted : parseValue(current), got];
  return pair[0].kind === got.kind ? pair : [realPart(pair[0]), realPart(got)];
}

/** A student's own class may have the same name and fields, and then it is compared field by field. */
function currentForm({ type, fields }: ObjectValue, got: Value): Json | undefined {
  if (got.kind === "object" && got.type === type && Object.keys(fields).every((name) => name in got.fields))
    return undefined;
  const { value, _numerator, _denominator, _parts, _raw_paths } = fields;
  if (NUMBERS_AS_TEXT.includes(type) && typeof value === "string") return numberFrom(value);
  // These are also the fields of a textbook's class, so only a true fraction is taken for one.
  if (type === "Fraction" && got.kind === "exact" && _numerator !== undefined && _denominator !== undefined)
    return { $exact: `${formatValue(_numerator)}/${formatValue(_denominator)}` };
  const [, real, imag] = (type === "Complex" && typeof value === "string" && COMPLEX_AS_TEXT.exec(value)) || [];
  if (real !== undefined && imag !== undefined)
    return { $object: type, fields: { real: numberFrom(real), imag: numberFrom(imag) } };
  const parts = _parts ?? _raw_paths;
  if (type.endsWith("Path") && isList(parts)) return { $object: "Path", fields: { value: pathFrom(parts) } };
  return undefined;
}

function numberFrom(text: string): Json {
  return /\d/.test(text) ? { $exact: text } : { $float: text };
}

function pathFrom(parts: readonly Json[]): string {
  const fromRoot = parts.findLastIndex((part) => String(part).startsWith("/"));
  const names = parts.slice(Math.max(0, fromRoot)).flatMap((part) => String(part).split("/"));
  return (fromRoot < 0 ? "" : "/") + names.filter((name) => name !== "" && name !== ".").join("/") || ".";
}

/** A complex number with no imaginary part is equal to a real one. */
function realPart(value: Value): Value {
  if (value.kind !== "object" || value.type.toLowerCase() !== "complex") return value;
  const { real, imag } = value.fields;
  return real !== undefined && imag === 0 ? parseValue(real) : value;
}
