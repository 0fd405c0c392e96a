import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import type { GradebookFormat } from "./format.ts";
import { moodle } from "./moodle.ts";

/** The systems whose sheets can be filled in, in the order in which they are tried on a roster. */
export const GRADEBOOKS = { moodle, canvas, brightspace, blackboard } as const satisfies Record<
  string,
  GradebookFormat
>;

export type Gradebook = keyof typeof GRADEBOOKS;
