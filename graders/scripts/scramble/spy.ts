// Reads what fixtures/scramble/inputs/spy.rb shows.
import type { Shown } from "../../index.ts";

export interface Watched {
  readonly created: boolean;
  readonly extendsArray: boolean;
  readonly subclasses: readonly string[];
  /** The files that gave Words a `[]`. */
  readonly addedIn: readonly string[];
  /** The files that gave it one that reads no variable. */
  readonly stubbedIn: readonly string[];
  /** The files that declared Words, or reopened it. */
  readonly openedIn: readonly string[];
  readonly takesNoIndex: boolean;
  /** After the game, `[]` gave two different words for one index. */
  readonly changesAnswer: boolean;
  /** The entries of the object's own list, once `[]` has been used. */
  readonly stock: readonly string[];
}

export function watched(values: readonly Shown[]): Watched {
  return {
    created: values.some(({ label }) => label === "created"),
    extendsArray: values.some(({ label }) => label === "array"),
    subclasses: textsOf(values, "subclass"),
    addedIn: textsOf(values, "added"),
    stubbedIn: textsOf(values, "stub"),
    openedIn: [...new Set(textsOf(values, "opened"))],
    takesNoIndex: values.some(({ label }) => label === "no index"),
    changesAnswer: values.some(({ label }) => label === "changes"),
    stock: textsOf(values, "stock"),
  };
}

/** What `[]` returned. */
export function fetchedIn(values: readonly Shown[]): string[] {
  return textsOf(values, "fetched")
    .map((text) => text.trim())
    .filter((text) => /\p{L}/u.test(text));
}

function textsOf(values: readonly Shown[], label: string): string[] {
  return values.filter((shown) => shown.label === label).flatMap(({ value }) => [value].flat().map(String));
}
