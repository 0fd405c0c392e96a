import type { Toolchain } from "../model/assignment.ts";
import { c } from "./c/c.ts";
import { commanded } from "./generic/commanded.ts";
import { java } from "./java/java.ts";
import type { Language } from "./language.ts";
import { python } from "./python/python.ts";
import { ruby } from "./ruby/ruby.ts";

const LANGUAGES: Readonly<Record<string, Language>> = { c, java, python, ruby };

/** Any language works through the spec's `build` and `command`. One with a row here also works without them. */
export function languageOf(toolchain: Toolchain): Language {
  const own = Object.hasOwn(LANGUAGES, toolchain.language) ? LANGUAGES[toolchain.language] : undefined;
  const hasCommands = toolchain.build !== undefined || toolchain.command !== undefined;
  return own !== undefined && !hasCommands ? own : commanded(own);
}
