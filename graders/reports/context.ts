import type { Reveal } from "../model/assignment.ts";
import type { Work } from "../model/work.ts";

export interface ReportContext {
  readonly reveal: Reveal;
  /** The command that runs one check. */
  readonly rerun: (checkKey: string) => string;
  /** Where each graded file is in the submission, so that an annotation lands on the right one. */
  readonly origins: Work["origins"];
}

export interface RenderContext extends ReportContext {
  readonly colour: boolean;
  readonly env: NodeJS.ProcessEnv;
}
