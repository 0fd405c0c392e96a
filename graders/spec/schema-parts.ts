// The schema's building blocks. Like schema.ts, this runs at build time only: the rest imports just its types.
import Type, { type Static, type TObject, type TOptional, type TProperties, type TSchema, type TUnsafe } from "typebox";
import { LANGUAGE_OPTIONS, LANGUAGES } from "../languages/table.ts";

export const definitions: Record<string, TSchema> = {};

/** Written once in the published schema, which keeps the generated validator small. */
export function named<T extends TSchema>(name: string, schema: T): TUnsafe<Static<T>> {
  definitions[name] = schema;
  return Type.Unsafe<Static<T>>({ $ref: `#/definitions/${name}` });
}

export function about<T extends TSchema>(description: string, schema: T): TUnsafe<Static<T>> {
  return Type.Unsafe<Static<T>>({ ...schema, description });
}

export function optional<T extends TSchema>(description: string, schema: T): TOptional<TUnsafe<Static<T>>> {
  return Type.Optional(about(description, schema));
}

/** The languages' own keys. Only `optionsIn` reads them, so they have no place in the types of a written spec. */
export function languageKeys(place: "toolchain" | "scene"): Record<never, TSchema> {
  const own = Object.entries(LANGUAGE_OPTIONS).filter(([, option]) => option.place === place);
  return Object.fromEntries(
    own.map(([key, { description, schema }]) => [
      key,
      optional(`${description} For ${titlesWith(key).join(", ")}.`, Type.Unsafe(schema)),
    ]),
  );
}

function titlesWith(key: string): string[] {
  return LANGUAGES.filter((language) => [language, ...(language.uses ?? [])].some(({ options }) => options?.[key])).map(
    ({ title }) => title,
  );
}

export function keys<P extends TProperties>(properties: P): TObject<P> {
  return Type.Object(properties, { additionalProperties: false });
}

/** Two shapes of different JSON types as one schema. With `anyOf`, ajv would report each mistake once per shape. */
export function either<A extends TSchema, B extends TSchema>(a: A, b: B): TUnsafe<Static<A> | Static<B>> {
  const types = [a, b].flatMap((schema) => (schema as { type?: string | string[] }).type ?? []);
  return Type.Unsafe<Static<A> | Static<B>>({ ...a, ...b, type: [...new Set(types)] });
}

export function oneOf<const Values extends readonly string[]>(...values: Values): TUnsafe<Values[number]> {
  return Type.Unsafe<Values[number]>({ type: "string", enum: values });
}

export function list<T extends TSchema>(item: T): TUnsafe<Static<T>[]> {
  return Type.Unsafe<Static<T>[]>({ type: "array", items: item, minItems: 1 });
}

export function mapOf<T extends TSchema>(value: T): TUnsafe<Record<string, Static<T>>> {
  return Type.Unsafe<Record<string, Static<T>>>({ type: "object", additionalProperties: value });
}

/**
 * Text, kept as typed: the reader takes the source of any scalar whose schema has these three types. `form` is the
 * wording of an error when the pattern does not match.
 */
export function text(rules: { minLength?: number; pattern?: string; form?: string } = {}): TUnsafe<string> {
  return Type.Unsafe<string>({ type: ["string", "number", "boolean"], ...rules });
}
