import type { Json } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { asMap, formatValue, isList, parseValue, type Value } from "./value.ts";

type ObjectValue = Extract<Value, { kind: "object" }>;

/** The names under which release 1 showed an exact number, as an object that held its text. */
const NUMBERS_AS_TEXT = ["Decimal", "BigDecimal", "Rational"];
const TYPES_OF_ARRAY = /^(?:Categorical|(?:Integer|Floating|Boolean|(?:Arrow)?String|Datetime)Array)$/;
const STANDARD_TYPES: Readonly<Record<string, string>> = { Timestamp: "datetime", Timedelta: "timedelta" };
const COMPLEX_AS_TEXT = /^(-?[\d./]+(?:e[+-]\d+)?)\+?(-?[\d./]+(?:e[+-]\d+)?)i$/;

/**
 * Two values in forms that can be compared. Goldens and specs outlive the way that values are shown, so what release 1
 * wrote for a value is read as what is written for it today.
 */
export function comparableForms(wanted: Value, got: Value): [Value, Value] {
  if (wanted.kind === "map" && got.kind === "frame") return [wanted, parseValue(asMap(got))];
  if (wanted.kind === "integer" && got.kind === "object")
    return [wanted, asNanoseconds(wanted.value, got) ?? realPart(got)];
  const current = wanted.kind === "object" ? currentForm(wanted, got) : undefined;
  const pair: [Value, Value] = [standardForm(current === undefined ? wanted : parseValue(current)), standardForm(got)];
  return pair[0].kind === pair[1].kind ? pair : [realPart(pair[0]), realPart(pair[1])];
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
  if (got.kind === "list" && (("_id" in fields && type.endsWith("Index")) || TYPES_OF_ARRAY.test(type)))
    return itemsFrom(type, fields);
  const parts = _parts ?? _raw_paths;
  if (type.endsWith("Path") && isList(parts)) return { $object: "Path", fields: { value: pathFrom(parts) } };
  return undefined;
}

/** Release 1 showed an index or a typed array by its private fields, which for some types left out the items. */
function itemsFrom(type: string, { _data, _range, _mask }: ObjectValue["fields"]): Json {
  const items = _data ?? _range;
  if (!isList(items))
    throw new GraderError(`The golden holds a ${type} without its items, so it proves nothing. Run: goldstar golden`);
  return items.map((item, at) => (isList(_mask) && _mask[at] ? { $float: "NaN" } : item));
}

/** Release 1 showed the times in an array as whole nanoseconds. */
function asNanoseconds(wanted: bigint, { type, fields }: ObjectValue): Value | undefined {
  const { value, days, seconds, microseconds } = fields;
  const [, whole, fraction = "0"] = /^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)(?:\.(\d{6}))?$/.exec(String(value)) ?? [];
  const [inSeconds, rest] =
    type === "timedelta"
      ? [Number(days) * 86_400 + Number(seconds), Number(microseconds)]
      : [type === "datetime" ? Date.parse(`${whole?.replace(" ", "T")}Z`) / 1000 : Number.NaN, Number(fraction)];
  if (wanted === 0n || !Number.isInteger(inSeconds) || !Number.isInteger(rest)) return undefined;
  return { kind: "integer", value: (BigInt(inSeconds) * 1_000_000n + BigInt(rest)) * 1000n };
}

/** A data library's own times and missing values equal the standard ones. */
function standardForm(value: Value): Value {
  if (value.kind !== "object") return value;
  if (value.type === "NAType" || value.type === "NaTType") return { kind: "float", value: Number.NaN };
  return Object.hasOwn(STANDARD_TYPES, value.type) ? { ...value, type: STANDARD_TYPES[value.type] ?? "" } : value;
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
