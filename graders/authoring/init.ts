import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../files/disk.ts";
import { shippedCourse } from "../files/installation.ts";
import { recordGoldens } from "../grading/record.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import { loadSpec } from "../spec/load.ts";
import { EXAMPLE_LANGUAGES, exampleDraft } from "./example.ts";
import { draftFrom } from "./from-solution.ts";

export interface InitOptions {
  readonly language?: string;
  /** A solution to draft the spec from. */
  readonly from?: string;
}

export interface Initialised {
  /** Paths in the course, goldens aside. */
  readonly written: readonly string[];
  /** Why the goldens could not be recorded here. */
  readonly unrecorded?: string;
}

const SCHEMA = "specs/spec.schema.json";

/** Adds an assignment to the course in `course`, which may be an empty folder. It overwrites nothing of the user's. */
export async function init(course: string, id: string, { language, from }: InitOptions): Promise<Initialised> {
  if (!/^[A-Za-z0-9][\w-]*$/.test(id))
    throw new UsageError(`"${id}" cannot be an id. Use letters, digits, - and _, such as lab-3.`);
  const taken = [`specs/${id}.yaml`, `specs/${id}.yml`, `reference/${id}`, `fixtures/${id}`].find((path) =>
    existsSync(join(course, path)),
  );
  if (taken !== undefined) throw new UsageError(`${taken} exists already, and nothing was changed. Choose another id.`);
  const known = EXAMPLE_LANGUAGES.join(", ");
  if (from === undefined && language === undefined)
    throw new UsageError(`Say which language with --language (${known}), or give a solution with --from.`);
  if (language !== undefined && !EXAMPLE_LANGUAGES.includes(language))
    throw new UsageError(`init knows ${known}, and not "${language}". For another, write a spec with a "command".`);
  const draft = from === undefined ? exampleDraft(id, language as string) : await draftFrom(id, from, language);
  for (const [path, content] of draft) writeAtomically(join(course, path), content);
  writeAtomically(join(course, SCHEMA), readFileSync(join(shippedCourse(), SCHEMA)));
  const written = [...draft.keys(), SCHEMA];
  try {
    const [flaw] = (await recordGoldens(await loadSpec(join(course, `specs/${id}.yaml`)))).flaws;
    return { written, unrecorded: flaw && `In ${flaw[0]}, ${flaw[1].problem}.` };
  } catch (error) {
    if (error instanceof GraderError) return { written, unrecorded: error.message };
    throw error;
  }
}
