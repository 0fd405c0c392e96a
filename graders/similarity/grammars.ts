import { LANGUAGES, languagesOf } from "../languages/table.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Grammar } from "../syntax/grammar.ts";

/**
 * The assignment's own grammar comes first, since two languages may share an extension. After it come those of any
 * other files that the spec asks for. A spec that gives neither clue is read with every grammar.
 */
export async function grammarsFor({ toolchain, handIn }: Assignment): Promise<Grammar[]> {
  const names = [...handIn.files, ...handIn.optionalFiles];
  const asked = LANGUAGES.filter(({ extensions }) =>
    extensions.some((end) => names.some((name) => name.endsWith(end))),
  );
  const languages = [...new Set([...languagesOf(toolchain), ...asked])];
  return Promise.all((languages.length > 0 ? languages : LANGUAGES).flatMap((language) => language.syntax?.() ?? []));
}
