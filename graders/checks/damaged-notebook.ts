import { notebookIn } from "../languages/table.ts";
import type { Tree } from "../model/data.ts";
import type { Fault } from "../model/observation.ts";

/** A notebook that cannot be opened holds no code to search, which must not pass for code that breaks no rule. */
export function damagedNotebook(names: readonly string[], files: Tree): Fault | undefined {
  for (const name of names) {
    const bytes = files.get(name);
    const notebook = bytes && notebookIn(name, bytes);
    if (notebook !== undefined && "problem" in notebook)
      return {
        cause: "does-not-compile",
        reason: `${name} ${notebook.problem}`,
        advice: notebook.advice,
        ...(notebook.damaged && { doubtful: true }),
      };
  }
  return undefined;
}
