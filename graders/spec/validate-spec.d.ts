// The types of dist/validate-spec.js, which the build generates from schema.ts.
import type { ValidateFunction } from "ajv";

/** As much of JSON Schema as schema.ts uses. */
export interface SchemaNode {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, SchemaNode>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: SchemaNode | false;
  readonly items?: SchemaNode;
  readonly definitions?: Readonly<Record<string, SchemaNode>>;
  readonly description?: string;
  readonly form?: string;
}

export const validate: ValidateFunction;
export const schema: SchemaNode;
