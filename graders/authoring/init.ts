import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../files/disk.ts";
import { shippedCourse } from "../files/installation.ts";
import { recordGoldens } from "../grading/record.ts";
import { LANGUAGE_NAMES, languageNamed } from "../languages/table.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import { loadSpec } from "../spec/load.ts";
import { type CourseFiles, exampleDraft } from "./example.ts";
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
export async function init(course: string, id: string, options: InitOptions): Promise<Initialised> {
  if (!/^[A-Za-z0-9][\w-]*$/.test(id))
    throw new UsageError(`"${id}" cannot be an id. Use letters, digits, - and _, such as lab-3.`);
  const taken = [`specs/${id}.yaml`, `specs/${id}.yml`, `reference/${id}`, `fixtures/${id}`].find((path) =>
    existsSync(join(course, path)),
  );
  if (taken !== undefined) throw new UsageError(`${taken} exists already, and nothing was changed. Choose another id.`);
  const draft = await draftOf(id, options);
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

function draftOf(id: string, { language: name, from }: InitOptions): Promise<CourseFiles> {
  const known = LANGUAGE_NAMES.join(", ");
  const language = name === undefined ? undefined : languageNamed(name);
  if (name !== undefined && language === undefined)
    throw new UsageError(`init knows ${known}, and not "${name}". For another, write a spec with a "command".`);
  if (from !== undefined) return draftFrom(id, from, language);
  if (language !== undefined) return exampleDraft(id, language);
  throw new UsageError(`Say which language with --language (${known}), or give a solution with --from.`);
}
