import type { ErrorObject } from "ajv";
import { validate } from "#validate-spec";
import type { WrittenSpec } from "./schema.ts";
import type { SpecSource } from "./source.ts";
import { didYouMean, nearest } from "./spelling.ts";
import { isText, type Path, shapeAt } from "./yaml-reader.ts";

export interface Validated {
  /** Valid in shape: what was wrong has been reported, and cut out, so that the later checks can report theirs too. */
  readonly spec: WrittenSpec;
  /** Whether a key of the mapping at this path was cut out or made up. What follows from that is no news. */
  readonly damaged: (path: Path) => boolean;
}

type Container = Record<string | number, unknown>;

const STAND_INS: Readonly<Container> = { id: "unnamed", language: "unnamed", files: "*", points: 0 };
const TYPE_NAMES: Readonly<Record<string, string>> = {
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  string: "text",
  array: "a list",
  object: "keys with values",
  null: "empty",
};

export function validateSpec(source: SpecSource): Validated {
  const { data } = source;
  const damage = new Set<string>();
  for (let round = 0; !validate(data); round++) {
    const errors = (validate.errors ?? []).map((error) => ({ error, path: pathOf(error, data) }));
    if (round === 0) {
      for (const { error, path } of errors) reportError(source, error, path);
      if (errors.some(({ error, path }) => isOutOfPlace(error, path))) source.throwSlipBehindProblems();
    }
    if (round > 8 || !Array.isArray(valueAt(data, ["rubric"]))) source.throwProblems();
    for (const { error, path } of errors) mend(data, error, path, damage);
  }
  return { spec: data as WrittenSpec, damaged: (path) => damage.has(path.join("\0")) };
}

/** Such as " in check clues/repeats". */
export function placeOf(data: unknown, path: Path): string {
  const name = (depth: number): string =>
    String(valueAt(data, [...path.slice(0, depth), "id"]) ?? `#${Number(path[depth - 1]) + 1}`);
  if (path[0] !== "rubric" || path.length < 2) return "";
  return path[2] === "checks" && path.length >= 4 ? ` in check ${name(2)}/${name(4)}` : ` in rubric line ${name(2)}`;
}

function reportError(source: SpecSource, { keyword, params }: ErrorObject, path: Path): void {
  const place = placeOf(source.data, path);
  const shape = shapeAt(path);
  const known = Object.keys(shape.properties ?? {});
  const written = Object.keys(valueAt(source.data, path) ?? {});
  const meant = written.map((key) => nearest(key, known));
  if (keyword === "additionalProperties") {
    const key: string = params.additionalProperty;
    const lacking = (shape.required ?? []).filter((needed) => !meant.includes(needed)).map((needed) => `"${needed}"`);
    const instead = lacking.length > 0 ? ` It lacks ${lacking.join(" and ")}.` : "";
    const advice = didYouMean(key, known) || `${instead} The keys here are: ${known.join(", ")}.`;
    source.report([...path, key], `unknown key "${key}"${place}.${advice}`, { at: "key", cause: key + advice });
  } else if (keyword === "required") {
    const key: string = params.missingProperty;
    // The key may be there under another name, and is then told with that.
    if (!meant.includes(key) && (shape.additionalProperties !== false || !meant.includes(undefined)))
      source.report(path, `"${key}" is missing${place}. Add it. ${shape.properties?.[key]?.description ?? ""}`.trim());
  } else {
    const typed = source.typedAt(path);
    const key = path.findLast((step) => typeof step === "string");
    const subject =
      key === undefined ? "the spec" : typeof path.at(-1) === "number" ? `each item of "${key}"` : `"${key}"`;
    const found = typed ? `, not "${typed.split("\n")[0]}"` : "";
    source.report(
      path,
      `${subject}${place} must ${demand(keyword, params, path)}${found}.${tip(keyword, params, typed)}`,
    );
  }
}

/** Whether the error is of a kind that a misplaced line gives, and no mere wrong value or misspelt key. */
function isOutOfPlace({ keyword, params }: ErrorObject, path: Path): boolean {
  if (keyword === "required") return params.missingProperty === "id";
  if (keyword !== "additionalProperties") return keyword === "type" || keyword === "minLength";
  const key: string = params.additionalProperty;
  return /[^\w-]|^-/.test(key) || nearest(key, Object.keys(shapeAt(path).properties ?? {})) === undefined;
}

function demand(keyword: string, params: ErrorObject["params"], path: Path): string {
  const shape = shapeAt(path);
  switch (keyword) {
    case "type": {
      const types = [shape.type ?? []].flat().filter((type) => !isText(shape) || !["number", "boolean"].includes(type));
      return `be ${types.map((type) => TYPE_NAMES[type]).join(" or ")}`;
    }
    case "pattern":
      return `be ${shape.form}`;
    case "enum":
      return `be one of ${params.allowedValues.join(", ")}`;
    case "const":
      return `be ${params.allowedValue}`;
    case "minimum":
      return `be at least ${params.limit}`;
    case "exclusiveMinimum":
      return `be more than ${params.limit}`;
    case "maximum":
      return `be at most ${params.limit}`;
    default:
      return "have something in it";
  }
}

function tip(keyword: string, params: ErrorObject["params"], typed = ""): string {
  if (keyword === "enum") return didYouMean(typed, params.allowedValues);
  if (keyword === "type" && params.type === "array" && typed !== "")
    return " Put it in [brackets], with commas between items.";
  if (/^\d+,\d+/.test(typed)) return " Write decimals with a point.";
  return keyword === "type" && /^\d+(\.\d+)?$/.test(typed) && /number|integer/.test(params.type)
    ? " Write it without quotes."
    : "";
}

function mend(data: unknown, { keyword, params }: ErrorObject, path: Path, damage: Set<string>): void {
  const mapping = valueAt(data, path) as Container | undefined;
  if (mapping === undefined) return;
  if (keyword === "additionalProperties") {
    const meant = nearest(params.additionalProperty, Object.keys(shapeAt(path).properties ?? {}));
    if (meant === undefined) damage.add(path.join("\0"));
    else mapping[meant] = mapping[params.additionalProperty];
    delete mapping[params.additionalProperty];
  } else if (keyword === "required" && isBackbone(path)) {
    mapping[params.missingProperty] = STAND_INS[params.missingProperty];
    damage.add(path.join("\0"));
  } else if (isBackbone(path)) {
    (valueAt(data, path.slice(0, -1)) as Container)[path.at(-1) ?? 0] = {};
  } else {
    const depth = path.findLastIndex((step) => typeof step === "string");
    delete (valueAt(data, path.slice(0, depth)) as Container)[path[depth] ?? 0];
    for (let outer = depth; outer >= 0; outer--) {
      damage.add(path.slice(0, outer).join("\0"));
      if (isBackbone(path.slice(0, outer))) break;
    }
  }
}

/** The spec, a rubric line or a check. These are kept whatever is wrong with them, so that positions stay true. */
function isBackbone(path: Path): boolean {
  return /^(rubric\/\d+(\/checks\/\d+)?)?$/.test(path.join("/"));
}

function pathOf({ instancePath }: ErrorObject, data: unknown): Path {
  const path: (string | number)[] = [];
  for (const step of instancePath.split("/").slice(1)) {
    path.push(Array.isArray(valueAt(data, path)) ? Number(step) : step.replaceAll("~1", "/").replaceAll("~0", "~"));
  }
  return path;
}

function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((value, step) => (value as Container | null | undefined)?.[step], data);
}
