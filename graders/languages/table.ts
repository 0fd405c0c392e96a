import type { Toolchain } from "../model/assignment.ts";
import { c } from "./c/c.ts";
import { commanded } from "./generic/commanded.ts";
import { java } from "./java/java.ts";
import type { Language } from "./language.ts";
import { python } from "./python/python.ts";
import { ruby } from "./ruby/ruby.ts";

const LANGUAGES: Readonly<Record<string, Language>> = { java, ruby, python, c };

export const LANGUAGE_NAMES: readonly string[] = Object.keys(LANGUAGES);

export function languageNamed(name: string): Language | undefined {
  return Object.hasOwn(LANGUAGES, name) ? LANGUAGES[name] : undefined;
}

/** Any language works through the spec's `build` and `command`. One with a row here also works without them. */
export function languageOf(toolchain: Toolchain): Language {
  const own = languageNamed(toolchain.language);
  const hasCommands = toolchain.build !== undefined || toolchain.command !== undefined;
  return own !== undefined && !hasCommands ? own : commanded(own);
}
