// Type aliases, not interfaces: declarations travel in an observation, so they must be assignable to Json.

export type Visibility = "public" | "protected" | "package" | "private";

export type DeclaredMember = {
  readonly kind: "field" | "method" | "constructor";
  readonly name: string;
  readonly visibility: Visibility;
  /** Such as `static`, `final` and `abstract`. */
  readonly modifiers: readonly string[];
  /** A field's type or a method's result, in simple names: `List<GameState>`, `char[]`. Null if the language has none. */
  readonly type: string | null;
  /** Types where the language has them, otherwise names. The object itself is left out. */
  readonly parameters: readonly string[];
  /** How many of the parameters a caller may leave out. */
  readonly optional: number;
  /** Where it is declared. A member that the language makes by itself has no place. */
  readonly file?: string;
  readonly cell?: number;
  readonly line?: number;
};

/** A type, with the members that it declares or inherits from the student's other types. */
export type DeclaredType = {
  /** Empty for the top level of a file. */
  readonly name: string;
  /** `class`, `interface`, `enum`, `record` or `module`. */
  readonly kind: string;
  readonly visibility: Visibility;
  /** Every parent and interface, direct or not, by simple name. */
  readonly parents: readonly string[];
  readonly members: readonly DeclaredMember[];
  readonly file: string;
  readonly cell?: number;
  readonly line: number;
};
