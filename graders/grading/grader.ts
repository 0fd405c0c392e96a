import { findToolsFor } from "../checks/tools.ts";
import { ownSecrets, thisBuild } from "../files/installation.ts";
import type { MissingTool } from "../languages/language.ts";
import type { FoundTools } from "../languages/tools.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { inEachLanguage, inLanguage } from "../model/in-language.ts";
import type { Observations } from "../model/observation.ts";
import type { Environment } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { openSandbox } from "../sandbox/open.ts";
import type { SandboxOptions } from "../sandbox/sandbox.ts";
import { Gate } from "./gate.ts";
import { describeMissing, type LanguageGrader, languageGrader, type Observe, versionsOf } from "./language-grader.ts";
import type { ObserveOptions } from "./observe-work.ts";
import { ValidatorRunners } from "./validator-runners.ts";

export { describeMissing };

/** Observes submissions of one assignment, any number at a time. */
export interface Grader {
  readonly assignment: Assignment;
  readonly environment: Environment;
  /** The checks that need one of these are skipped. Of several languages, one that can run is enough to leave it empty. */
  readonly missing: readonly MissingTool[];
  observe(work: Work, options?: ObserveOptions): Promise<Observations>;
  /** For other checks or limits, with the same toolchain and tools. It starts nothing, and is closed with this one. */
  varied(assignment: Assignment): Observer;
  close(): Promise<void>;
}

export type Observer = Pick<Grader, "assignment" | "environment" | "observe">;

/** For work that means nothing unless every check can run. */
export async function openWholeGrader(assignment: Assignment, options: SandboxOptions): Promise<Grader> {
  const grader = await openGrader(assignment, options);
  if (grader.missing.length === 0) return grader;
  await grader.close();
  throw new GraderError(
    [...grader.missing.map(describeMissing), "Nothing was graded, and earlier results are as they were."].join("\n"),
  );
}

/** For code that is not the user's own: it runs unconfined only when that was asked for. */
export async function refuseUnconfined(grader: Grader, asked: SandboxLevel | undefined): Promise<Grader> {
  if (grader.environment.sandbox !== "none" || asked === "none") return grader;
  await grader.close();
  throw new GraderError(
    "This machine offers no sandbox, so students' programs could read the goldens and change your files. " +
      'Run "goldstar doctor" to see how to get one, or add --no-sandbox to grade without.',
  );
}

export async function openGrader(assignment: Assignment, options: SandboxOptions): Promise<Grader> {
  const [{ found, blocking, byLanguage }, sandbox] = await Promise.all([
    findToolsFor(assignment),
    openSandbox({ ...options, secret: [...options.secret, ownSecrets()] }),
  ]);
  const environment = { goldstar: thisBuild().version, sandbox: sandbox.level, tools: versionsOf(found) };
  const validators = new ValidatorRunners();
  // A class is graded though one of its languages is not installed, so staff must hear of whoever used that one.
  const lacking = assignment.otherLanguages && blocking.length === 0 ? "error" : "skipped";
  const shared = { sandbox, jobs: options.jobs, gate: new Gate(), validators, lacking } as const;
  const graders = new Map(
    inEachLanguage(assignment).map((one, index) => [
      one.toolchain.language,
      languageGrader(one, byLanguage[index] as FoundTools, shared),
    ]),
  );

  function varied(assignment: Assignment): Observer {
    const observers = new Map<Assignment, Observe>();
    const observe: Observe = (work, options) => {
      const own = inLanguage(assignment, work.program?.language);
      const observer = observers.get(own) ?? (graders.get(own.toolchain.language) as LanguageGrader).observerOf(own);
      observers.set(own, observer);
      return observer(work, options);
    };
    return { assignment, environment, observe };
  }

  return {
    ...varied(assignment),
    missing: blocking,
    varied,
    async close(): Promise<void> {
      await validators.close();
      for (const grader of graders.values()) await grader.close();
      await sandbox.close();
    },
  };
}
