import type { Lms } from "../student.ts";
import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import type { Download } from "./download.ts";
import { gradescope } from "./gradescope.ts";
import { moodle } from "./moodle.ts";

/** Tried in this order. Canvas is last, as its names are the least distinctive. */
export const DOWNLOADS: Readonly<Record<Lms, Download>> = { gradescope, moodle, blackboard, brightspace, canvas };
