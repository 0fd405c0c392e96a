import { languageNamed } from "../languages/table.ts";
import type { SourceSearch } from "../syntax/patterns.ts";

/** Undefined for a language that can have no `source` checks. */
export async function sourceSearchOf(name: string): Promise<SourceSearch | undefined> {
  const language = languageNamed(name);
  if (language?.sourceSearch !== undefined) return language.sourceSearch();
  const grammar = await language?.syntax?.();
  return grammar && (await import("../syntax/patterns.ts")).searchBy(name, grammar);
}
