import type { Linter } from "../parts.ts";

/** `language` is as the linter names it. It cannot tell that from a header's name. */
export function lintersFor(language: string): Readonly<Record<string, Linter>> {
  const args = ["--quiet", `--language=${language}`, "--template={file}:{line}:{column}: {message} [{id}]"];
  return { cppcheck: { args, defaults: ["--enable=warning,style,performance,portability"] } };
}
