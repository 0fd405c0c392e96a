import { join } from "node:path";
import { recordGoldens } from "../grading/record.ts";
import { LANGUAGE_NAMES, languageNamed } from "../languages/table.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import { loadSpec } from "../spec/load.ts";
import { exampleDraft } from "./example.ts";
import { draftFrom } from "./from-solution.ts";
import { addToCourse, type CourseFiles, requireFreeId } from "./new-assignment.ts";

export interface InitOptions {
  readonly language?: string;
  /** The example is a notebook. */
  readonly notebook?: boolean;
  /** A solution to draft the spec from. */
  readonly from?: string;
}

export interface Initialised {
  /** Paths in the course, goldens aside. */
  readonly written: readonly string[];
  /** Why the goldens could not be recorded here. */
  readonly unrecorded?: string;
}

/** Adds an assignment to the course in `course`, which may be an empty folder. It overwrites nothing of the user's. */
export async function init(course: string, id: string, options: InitOptions): Promise<Initialised> {
  requireFreeId(course, id);
  const written = addToCourse(course, await draftOf(id, options));
  try {
    const [flaw] = (await recordGoldens(await loadSpec(join(course, `specs/${id}.yaml`)))).flaws;
    return { written, unrecorded: flaw && `In ${flaw[0]}, ${flaw[1].problem}.` };
  } catch (error) {
    if (error instanceof GraderError) return { written, unrecorded: error.message };
    throw error;
  }
}

function draftOf(id: string, { language: name, from, notebook }: InitOptions): Promise<CourseFiles> {
  const known = LANGUAGE_NAMES.join(", ");
  const language = name === undefined ? undefined : languageNamed(name);
  if (name !== undefined && language === undefined)
    throw new UsageError(`init knows ${known}, and not "${name}". For another, write a spec with a "command".`);
  if (from !== undefined) return draftFrom(id, from, language);
  if (language !== undefined) return exampleDraft(id, language, notebook);
  throw new UsageError(`Say which language with --language (${known}), or give a solution with --from.`);
}
