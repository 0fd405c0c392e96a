import type { Toolchain } from "../model/assignment.ts";
import { GraderError } from "../model/errors.ts";
import type { Notebook } from "../model/notebook.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { c } from "./c/c.ts";
import { cpp } from "./cpp/cpp.ts";
import { commanded } from "./generic/commanded.ts";
import { java } from "./java/java.ts";
import { javascript } from "./javascript/javascript.ts";
import type { Language, Running } from "./language.ts";
import type { LanguageOption } from "./parts.ts";
import { isNotebook, readNotebook } from "./python/notebook/read.ts";
import { python } from "./python/python.ts";
import { ruby } from "./ruby/ruby.ts";
import { sql } from "./sql/sql.ts";
import { typescript } from "./typescript/typescript.ts";

export const LANGUAGES: readonly Language[] = [java, ruby, python, c, cpp, javascript, typescript, sql];

export const LANGUAGE_NAMES: readonly string[] = LANGUAGES.map(({ name }) => name);

const UNBUFFERING = LANGUAGES.flatMap(({ unbuffering }) => unbuffering ?? []);

/** A spec in any language may have any of these keys. Two languages that share a key share its definition. */
export const LANGUAGE_OPTIONS: Readonly<Record<string, LanguageOption>> = Object.fromEntries(
  LANGUAGES.flatMap(({ options = {} }) => Object.entries(options)),
);

export const LANGUAGE_CONSTRUCTS: Readonly<Record<string, string>> = Object.fromEntries(
  LANGUAGES.flatMap(({ constructs = {} }) => Object.entries(constructs)),
);

export function languageNamed(name: string): Language | undefined {
  return LANGUAGES.find((language) => language.name === name);
}

/** What decides how far a language has a say in a spec. */
type LanguageChoice = {
  readonly language: string;
  readonly build?: unknown;
  readonly command?: unknown;
  readonly checkCommands?: true;
};

/** The spec's language, and then those that it builds on. Empty for a language with no row here. */
export function languagesOf({ language }: Pick<Toolchain, "language">): readonly Language[] {
  const own = languageNamed(language);
  return own === undefined ? [] : [own, ...(own.uses ?? [])];
}

/** Whether the spec's files and its `version` are the language's to choose and to check. */
export function isGoverned({ language, command }: LanguageChoice): boolean {
  const own = languageNamed(language);
  return own !== undefined && (command === undefined || own.governsCommands === true);
}

/** Any language works through the spec's `build` and `command`. One with a row here also works without them. */
export function languageOf(choice: LanguageChoice): Running {
  const own = languageNamed(choice.language);
  const hasCommands = choice.build !== undefined || choice.command !== undefined || choice.checkCommands;
  return own !== undefined && !hasCommands ? own : commanded(own, isGoverned(choice), UNBUFFERING);
}

export { isNotebook };

/** Undefined for a file that is not named as a notebook. A notebook is read alike whatever the spec's language. */
export function notebookIn(path: string, bytes: Uint8Array): Notebook | undefined {
  return isNotebook(path) ? readNotebook(bytes) : undefined;
}

/** For a check that reads source. The spec's loader has refused such a check in a language with no grammar. */
export async function grammarOf(name: string): Promise<Grammar> {
  const grammar = await languageNamed(name)?.syntax?.();
  if (grammar === undefined) throw new GraderError(`Goldstar has no grammar for ${name}.`);
  return grammar;
}
