import { caseFolder } from "./cases/case-folder.ts";
import { classroom50 } from "./classroom/classroom50.ts";
import { githubClassroom } from "./classroom/github-classroom.ts";
import { gradescope } from "./gradescope/gradescope.ts";
import type { Importer } from "./importer.ts";
import { kattis } from "./kattis/kattis.ts";
import { nbgrader } from "./notebooks/nbgrader.ts";
import { otter } from "./notebooks/otter.ts";

/** The first that recognises a source reads it, so a format comes before any that it could be taken for. */
export const IMPORTERS: readonly Importer[] = [
  kattis,
  githubClassroom,
  otter,
  nbgrader,
  classroom50,
  gradescope,
  caseFolder,
];
